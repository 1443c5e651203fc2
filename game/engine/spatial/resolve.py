"""Blocks with several candidate trucks, and which of those each house goes to."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from game.engine.arrays import Assignment, Flags, Floats, Indices, Points, squared_in_place
from game.engine.limits import MAX_TRUCKS

MAX_GAPS = 1 << 16  # measured at once, so that they fit the processor's cache


class BorderBlocks:
    """Candidates laid out in rounds: every block's first, then every block's second, and so on.

    The blocks with the most candidates lead, so each round lines up with the head of the first,
    and comparing two rounds is one NumPy call.
    """

    def __init__(self, is_candidate: Flags, blocks: Indices, counts: Indices) -> None:
        self.blocks = blocks
        turns = np.arange(counts[0])[:, None]
        exists = turns < counts
        by_block = is_candidate.take(blocks, axis=1).T.ravel().nonzero()[0]
        by_round = by_block[(counts.cumsum() - counts + turns)[exists]]
        slots = by_round // len(is_candidate)
        self._pair_blocks = blocks[slots]
        self._pair_trucks = by_round - slots * len(is_candidate)
        self._round_ends = exists.sum(axis=1).cumsum().tolist()

    def winners(self, trucks: Points, houses: Floats) -> Assignment:
        """The nearest truck of each house in these blocks. `houses` is by axis, block and house."""
        offsets = houses.take(self._pair_blocks, axis=1)
        offsets -= trucks.T.take(self._pair_trucks, axis=1)[:, :, None]
        gaps = squared_in_place(offsets)
        rivals: Assignment = self._pair_trucks.astype(np.uint8)[:, None].repeat(gaps.shape[1], 1)
        for start, end in pairwise(self._round_ends):
            least, winners, theirs = gaps[: end - start], rivals[: end - start], gaps[start:end]
            # Later rounds hold later trucks, which win only if they are strictly nearer.
            np.maximum(winners, rivals[start:end] * (theirs < least).view(np.uint8), out=winners)
            np.minimum(least, theirs, out=least)
        return rivals[: len(self.blocks)]


def border_blocks(is_candidate: Flags, block_size: int) -> Iterator[BorderBlocks]:
    """A batch at a time. `is_candidate` has a row for each truck and a column for each block."""
    tally = is_candidate.view(np.uint8).sum(axis=0, dtype=np.uint8)
    blocks = (tally > 1).nonzero()[0]
    blocks = blocks[(MAX_TRUCKS - tally[blocks]).argsort(kind="stable")]  # the most first
    counts = tally[blocks].astype(np.intp)
    while len(blocks):
        cut = counts.cumsum().searchsorted(MAX_GAPS // block_size)
        yield BorderBlocks(is_candidate, blocks[:cut], counts[:cut])
        blocks, counts = blocks[cut:], counts[cut:]
