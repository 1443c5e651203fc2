"""Which trucks may be nearest to some house of a block."""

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
from game.engine.spatial.resolve import Disputes, disputes_among

BLOCKS_AT_ONCE = 4096
MOST_BLURRED = 0.2  # the share of blocks that float32 may blur, as in a district far from the rest
LEAST_DIAMETER = 1e-18  # float32 squares anything less to nothing
LEEWAY = 0.1  # of a typical block's diameter. More keeps claims for longer, but opens more blocks


@dataclass(frozen=True, eq=False)
class Claims:
    """They hold while no truck strays farther than the leeway, which late in a run is long."""

    trucks: Points
    leeway: float
    owners: Assignment  # for each house; right unless its block is in dispute
    disputes: list[Disputes]

    def hold_for(self, trucks: Points) -> bool:
        same_fleet = len(trucks) == len(self.trucks)
        return same_fleet and farthest_drive(self.trucks, trucks) <= self.leeway


class Circles:
    """A circle round each block. Claims need only be generous, so quick float32 mostly does."""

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

    def claims(self, trucks: Points) -> Claims:
        claimed = self._claimed(trucks)
        numbers = np.arange(len(trucks), dtype=np.uint8)[:, None]
        owners = (claimed.view(np.uint8) * numbers).max(axis=0).repeat(self._block_size)
        disputes = list(disputes_among(claimed, self._block_size))
        return Claims(trucks.copy(), self._leeway, owners, disputes)

    def _claimed(self, trucks: Points) -> Flags:
        """A row for each truck and a column for each block.

        Walking from a block's middle to a house brings a truck at most a radius nearer, and takes
        the nearest at most a radius away. So a truck claims within a diameter of the nearest.
        """
        claimed = np.empty((len(trucks), len(self._diameters)), dtype=bool)
        with np.errstate(over="ignore"):  # a truck at infinity claims nothing, unless all are there
            stands = ((trucks.T - self._origin) / self._unit).astype(self._precision, order="C")
            for batch in batches(len(self._diameters), BLOCKS_AT_ONCE):
                gaps = squared_in_place(self._middles[..., batch] - stands[..., None])
                reach = np.sqrt(gaps.min(axis=0)) + self._diameters[batch]
                claimed[:, batch] = gaps <= reach * reach * (1 + _slack(self._precision))
        return claimed


@cache
def _slack(precision: type[np.floating[Any]]) -> float:
    """More than all the rounding, which can then uphold a claim but never drop one."""
    return 32 * float(np.finfo(precision).eps)
