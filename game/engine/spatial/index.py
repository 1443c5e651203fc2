"""Finding every house's nearest truck while looking at few of the houses.

The houses are sorted so that those in a row are neighbours, and cut into blocks of equal size. A
block goes whole to a truck when no other can be nearer to any house in it, so only the blocks on a
border are opened.
"""

import numpy as np

from game.engine.arrays import (
    ROUNDING,
    Assignment,
    Floats,
    Indices,
    Points,
    raise_mmap_threshold,
    run_starts,
)
from game.engine.spatial.cache import ArrayCache
from game.engine.spatial.candidates import BoundingCircles, Candidates
from game.engine.spatial.hilbert import hilbert_order
from game.engine.spatial.parallel import in_parallel


class BlockIndex:
    """`houses` and `orders` are the town's, in the blocks' `order`."""

    def __init__(self, houses: Points, orders: Floats) -> None:
        raise_mmap_threshold()
        axes = np.ascontiguousarray(houses.T)
        self.order: Indices = hilbert_order(axes)
        # Larger blocks are fewer to measure but dearer to open. The cube root balances the two.
        self._bits = len(houses).bit_length() // 3
        size = 1 << self._bits
        columns = _sorted_columns(axes, orders, self.order, spare=-len(houses) % size)
        self.houses: Points = columns[:2, : len(houses)].T
        self.orders: Floats = columns[2, : len(houses)]
        self._table = columns.reshape(3, -1, size)  # by column, block and house
        parts = in_parallel(lambda part: _summaries(columns[:, part], size), columns.shape[1], size)
        self._totals, lows, highs = map(np.hstack, zip(*parts, strict=True))
        self._circles = BoundingCircles(lows, highs, size)
        self._latest: Candidates | None = None
        # Apart, so that the consultant's steps do not evict the plans on screen.
        self.file_order_cache, self.block_order_cache = ArrayCache(), ArrayCache(4)

    def nearest(self, trucks: Points) -> Assignment:
        """Each house's nearest truck, in the blocks' order."""
        candidates = self._latest  # read once: another thread may replace it
        if not (candidates and candidates.hold_for(trucks)):
            candidates = self._latest = self._circles.candidates(trucks)
        owners = candidates.owners.reshape(self._table.shape[1:]).copy()
        for border in candidates.borders:
            owners[border.blocks] = border.winners(trucks, self._table[:2])
        return owners.ravel()[: len(self.order)]

    def run_means(self, starts: Indices) -> tuple[Points, Floats]:
        """The mean and the orders of each run of houses, given where the runs begin.

        Whole blocks are summed beforehand, so only those in which a run begins are opened. Running
        sums would be simpler, but subtracting two loses the digits of a small run in a large town.
        """
        blocks = starts >> self._bits
        opened = blocks[run_starts(blocks)]
        shut = self._totals.copy()
        shut[:, opened] = 0
        terms = self._table.take(opened, axis=1)
        # `terms` leaves out the shut blocks, so each run begins that many houses earlier in it.
        shut_before = np.empty(shut.shape[1], dtype=np.intp)
        shut_before[opened] = opened - np.arange(len(opened))
        within = starts - (shut_before[blocks] << self._bits)
        firsts = terms.reshape(3, -1)[:2].take(within, axis=1)
        terms[:2] *= terms[2]
        # The blocks up to the next opened one are in the same run as this one's last house.
        terms[:, :, -1] += np.add.reduceat(shut, opened, axis=1)
        sums = np.add.reduceat(terms.reshape(3, -1), within, axis=1)
        means = sums[:2] / np.where(sums[2] > 0, sums[2], np.inf)
        # A run of houses on one spot has its mean exactly there, whatever the sum rounded to.
        np.copyto(means, firsts, where=np.abs(means - firsts) <= ROUNDING * np.abs(firsts))
        return means.T, sums[2]


def _sorted_columns(axes: Floats, orders: Floats, order: Indices, spare: int) -> Floats:
    """x, y and orders. Copies of the last house, which order nothing, fill up the last block."""
    columns = np.empty((3, len(order) + spare))
    one_each = bool((orders == 1).all())
    sources = (*axes,) if one_each else (*axes, orders)

    def fill(part: slice) -> None:
        columns[len(sources) :, part] = 1
        for source, column in zip(sources, columns, strict=False):
            source.take(order[part], out=column[part], mode="wrap")  # "raise" would copy twice

    in_parallel(fill, len(order))
    columns[:, len(order) :] = np.append(axes[:, order[-1]], 0)[:, None]
    return columns


def _summaries(columns: Floats, size: int) -> tuple[Floats, Floats, Floats]:
    """Each block's sums of orders × x, orders × y and orders; its least x and y; its greatest."""
    table = columns.reshape(3, -1, size)
    axes, orders = table[:2], table[2]
    totals = np.vstack([np.einsum("abh,bh->ab", axes, orders), np.einsum("bh->b", orders)])
    firsts = np.arange(0, orders.size, size)
    lows, highs = (
        np.array([pick.reduceat(axis, firsts) for axis in columns[:2]])
        for pick in (np.minimum, np.maximum)
    )
    return totals, lows, highs
