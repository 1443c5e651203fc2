"""Which trucks are candidates for a block: those that may be nearest to some house in it."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from game.engine.arrays import (
    TINY,
    Assignment,
    Flags,
    Floats,
    Points,
    batches,
    farthest_drive,
    squared_in_place,
)
from game.engine.spatial.resolve import BorderBlocks, border_blocks

BLOCKS_AT_ONCE = 4096
MOST_BLURRED = 0.2  # the share of blocks that float32 may blur, as in a district far from the rest
LEAST_DIAMETER = 1e-18  # float32 squares anything less to nothing
LEEWAY = 0.1  # of a typical block's diameter. More is valid for longer, but opens more blocks


@dataclass(frozen=True, eq=False)
class Candidates:
    """Valid until a truck has moved farther than the leeway, so late in a run they are reused."""

    trucks: Points
    leeway: float
    owners: Assignment  # for each house; right unless its block is on a border
    borders: list[BorderBlocks]

    def hold_for(self, trucks: Points) -> bool:
        same_fleet = len(trucks) == len(self.trucks)
        return same_fleet and farthest_drive(self.trucks, trucks) <= self.leeway


class BoundingCircles:
    """A circle round each block. A spare candidate does no harm, so quick float32 mostly does."""

    def __init__(self, lows: Floats, highs: Floats, block_size: int) -> None:
        self._block_size = block_size
        middles = (lows + highs) / 2
        corners = np.maximum(highs - middles, middles - lows)
        diameters = 2 * np.sqrt(squared_in_place(corners) + TINY)
        halfway = len(diameters) // 2
        self._leeway = LEEWAY * float(np.partition(diameters, halfway)[halfway])
        # Measured from one of the blocks, the bulk of a town keeps its digits beside a stray.
        self._origin = middles[:, halfway, None].copy()
        middles -= self._origin
        remoteness = np.abs(middles).sum(axis=0)
        blurred = np.mean(_slack(np.float32) * remoteness > diameters) > MOST_BLURRED
        self._precision = np.float64 if blurred else np.float32
        diameters += 2 * self._leeway + _slack(self._precision) * remoteness
        self._unit = diameters.max()
        self._middles = (middles / self._unit).astype(self._precision)[:, None]
        self._diameters = (diameters / self._unit + LEAST_DIAMETER).astype(self._precision)

    def candidates(self, trucks: Points) -> Candidates:
        is_candidate = self._is_candidate(trucks)
        numbers = np.arange(len(trucks), dtype=np.uint8)[:, None]
        owners = (is_candidate.view(np.uint8) * numbers).max(axis=0).repeat(self._block_size)
        borders = list(border_blocks(is_candidate, self._block_size))
        return Candidates(trucks.copy(), self._leeway, owners, borders)

    def _is_candidate(self, trucks: Points) -> Flags:
        """A row for each truck and a column for each block.

        Walking from a block's middle to a house brings a truck at most a radius nearer, and takes
        the nearest at most a radius away. So a candidate is within a diameter of the nearest.
        """
        is_candidate = np.empty((len(trucks), len(self._diameters)), dtype=bool)
        with np.errstate(over="ignore"):  # a truck at infinity is ruled out, unless all are
            stands = ((trucks.T - self._origin) / self._unit).astype(self._precision, order="C")
            for batch in batches(len(self._diameters), BLOCKS_AT_ONCE):
                gaps = squared_in_place(self._middles[..., batch] - stands[..., None])
                reach = np.sqrt(gaps.min(axis=0)) + self._diameters[batch]
                is_candidate[:, batch] = gaps <= reach * reach * (1 + _slack(self._precision))
        return is_candidate


@cache
def _slack(precision: type[np.floating[Any]]) -> float:
    """More than all the rounding, which can then add a candidate but never drop one."""
    return 32 * float(np.finfo(precision).eps)
