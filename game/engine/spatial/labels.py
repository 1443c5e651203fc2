"""Ways to store each house's truck.

The window keeps hundreds of plans, so those of a large town are stored small: as runs through the
town's blocks, or as changes to another plan. Their full arrays are built on demand, and the most
recently used are cached: by the town's index, or else by the listed plan that the others came from.
"""

import numpy as np

from game.engine.arrays import Assignment, Floats, Indices, Points, frozen, run_lengths, run_starts
from game.engine.spatial.cache import ArrayCache
from game.engine.spatial.index import BlockIndex


class Listed:
    """A truck for each house, in file order."""

    def __init__(self, assignment: Assignment, cache: ArrayCache | None = None) -> None:
        self._assignment = frozen(assignment)
        self.cache = cache or ArrayCache()

    def in_file_order(self) -> Assignment:
        return self._assignment


class Runs:
    """Stretches of the blocks' order, each served by one truck."""

    def __init__(self, blocks: BlockIndex, in_block_order: Assignment) -> None:
        starts = run_starts(in_block_order)
        self.blocks = blocks
        self.owners = in_block_order[starts]
        self._starts = starts.astype(np.int32)
        self.cache = blocks.file_order_cache
        self._key = object()  # as a key, `self` would tie the index and its cache into a cycle
        blocks.block_order_cache.get(self._key, lambda: in_block_order)

    @property
    def starts(self) -> Indices:
        return self._starts.astype(np.intp)

    @property
    def lengths(self) -> Indices:
        return run_lengths(self.starts, len(self.blocks.order))

    def in_block_order(self) -> Assignment:
        cache = self.blocks.block_order_cache
        return cache.get(self._key, lambda: self.owners.repeat(self.lengths))

    def in_file_order(self) -> Assignment:
        return self.cache.get(self._key, self._unsorted)

    def _unsorted(self) -> Assignment:
        assignment = np.empty(len(self.blocks.order), dtype=np.uint8)
        assignment[self.blocks.order] = self.in_block_order()
        return assignment

    def run_means(self) -> tuple[Points, Floats]:
        """Each run as one house: its mean, and its orders."""
        return self.blocks.run_means(self.starts)


class Edited:
    """Another assignment, with some houses passed to other trucks."""

    def __init__(self, earlier: "Stored", houses: Indices, trucks: Assignment) -> None:
        self._earlier = earlier
        self._houses = houses.astype(np.int32)
        self._trucks = trucks
        self.cache: ArrayCache = earlier.cache
        self._key = object()

    def in_file_order(self) -> Assignment:
        return self.cache.get(self._key, self._replay)

    def _replay(self) -> Assignment:
        edits, base = [self], self._earlier
        while isinstance(base, Edited) and base._key not in base.cache:
            edits.append(base)
            base = base._earlier
        assignment = base.in_file_order().copy()
        for edit in reversed(edits):
            assignment[edit._houses] = edit._trucks
        return assignment


Stored = Listed | Runs | Edited
