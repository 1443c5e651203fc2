"""Finding every house's nearest truck while looking at few of the houses.

The houses are sorted along a quadtree. Sixteen in a row make a cell, sixteen cells make a larger
cell, and so on. A cell goes whole to a truck when no other can be nearer to any house in it, so
only the cells on a border are opened.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from game.engine.arrays import (
    Assignment,
    Floats,
    Indices,
    Item,
    Points,
    Spots,
    as_points,
    as_spots,
    batches,
    run_lengths,
    run_starts,
    squared_table,
)
from game.engine.disputes import (
    FAN,
    FAN_BITS,
    TRUCK_BITS,
    TRUCK_MASK,
    Disputes,
    Marks,
    parts_of,
    reach,
)
from game.engine.hilbert import hilbert_order

TOP_CELLS = 512  # the largest cells, which are measured against every truck, are at most this many
MAX_CLAIMS = 8192  # weighed at once; bounds the memory when many trucks crowd one spot


@dataclass(frozen=True, eq=False)
class Cells:
    """All the cells of one size, as circles round their houses."""

    middles: Spots
    diameters: Floats


class Quadtree:
    """`spots` and `orders` are the town's, in the tree's `order`."""

    def __init__(self, spots: Spots, orders: Floats) -> None:
        depth = next(depth for depth in count(1) if len(spots) <= TOP_CELLS * FAN**depth)
        # Copies of the last house fill up the last cells.
        padded = np.pad(hilbert_order(spots), (0, -len(spots) % FAN**depth), mode="edge")
        self._padded_spots = spots.take(padded)
        self._levels = list(_levels(self._padded_spots, depth))
        self.order: Indices = padded[: len(spots)]
        self.spots: Spots = self._padded_spots[: len(spots)]
        one_each = bool((orders == 1).all())
        self._padded_orders = np.ones(len(padded)) if one_each else orders.take(padded)
        self._padded_orders[len(spots) :] = 0
        self.orders: Floats = self._padded_orders[: len(spots)]

    @cached_property
    def ranks(self) -> Indices:
        """Each house's place in the tree's order."""
        ranks = np.empty_like(self.order)
        ranks[self.order] = np.arange(len(ranks))
        return ranks

    def totals(self, starts: Indices) -> tuple[Floats, Spots]:
        """The orders, and the orders × position, of runs of houses that begin at `starts`.

        Whole cells are summed beforehand, so only those in which a run begins are opened. Running
        sums would be simpler, but subtracting two loses the digits of a small run in a large town.
        """
        cells = starts >> FAN_BITS
        firsts = run_starts(cells)
        opened = cells[firsts]
        slots = np.arange(len(opened)).repeat(run_lengths(firsts, len(cells)))
        within = slots << FAN_BITS | starts & FAN - 1
        orders = parts_of(self._padded_orders, opened).ravel()
        moments = parts_of(self._padded_spots, opened).ravel() * orders

        def summed(of_houses: NDArray[Item], of_cells: NDArray[Item]) -> NDArray[Item]:
            closed = of_cells.copy()
            closed[opened] = 0
            sums: NDArray[Item] = np.add.reduceat(of_houses, within)
            np.add(sums, np.add.reduceat(closed, cells), out=sums)
            return sums

        return summed(orders, self._cell_totals[0]), summed(moments, self._cell_totals[1])

    @cached_property
    def _cell_totals(self) -> tuple[Floats, Spots]:
        spots, orders = self._padded_spots, self._padded_orders
        moments = [_cell_sums(spots[batch] * orders[batch]) for batch in batches(len(spots))]
        return _cell_sums(orders), np.concatenate(moments)

    def nearest(self, trucks: Spots) -> tuple[Indices, Assignment]:
        """Runs of houses that share a nearest truck: where each begins, and that truck."""
        top = self._levels[-1]
        gaps = squared_table(trucks, top.middles)
        # Of trucks on one spot, only the first can get a house.
        gaps[(trucks[:, None] == trucks).argmax(axis=1) < np.arange(len(trucks))] = np.inf
        standing = gaps <= reach(gaps.min(axis=0), top.diameters)
        cells, claimants = np.divmod(np.flatnonzero(standing.T), len(trucks))
        claims = (cells << TRUCK_BITS | claimants).astype(np.int32)

        awards = np.concatenate(list(self._awards(len(self._levels), claims, trucks)))
        awards.sort()
        awards = awards[: awards.searchsorted(np.int32(len(self.spots) << TRUCK_BITS))]
        owners = awards.astype(np.uint8)
        starts = run_starts(owners)
        return (awards[starts] >> TRUCK_BITS).astype(np.intp), owners[starts]

    def _awards(self, level: int, claims: Marks, trucks: Spots) -> Iterator[Marks]:
        """Give away the cells that one truck claims, and open the rest.

        An award marks a house with the truck that serves it and the houses up to the next award.
        """
        firsts = run_starts(claims >> TRUCK_BITS)
        if len(claims) > MAX_CLAIMS:
            for half in np.split(claims, [firsts[len(firsts) // 2]]):
                yield from self._awards(level, half, trucks)
            return

        counts = run_lengths(firsts, len(claims))
        sole = claims[firsts[counts == 1]]
        yield (sole & ~TRUCK_MASK) << FAN_BITS * level | sole & TRUCK_MASK
        if len(sole) == len(claims):
            return
        disputes = Disputes(claims, firsts, counts)
        if level == 1:
            yield disputes.awards(trucks, self._padded_spots)
        else:
            parts = self._levels[level - 2]
            upheld = disputes.upheld(trucks, parts.middles, parts.diameters)
            yield from self._awards(level - 1, upheld, trucks)


def _levels(spots: Spots, depth: int) -> Iterator[Cells]:
    """The cells of each size, smallest first."""
    low = high = as_points(spots)
    for _ in range(depth):
        low, high = _corners(np.minimum, low), _corners(np.maximum, high)
        middles = (low + high) / 2
        radii = np.abs(as_spots(np.maximum(high - middles, middles - low)))
        yield Cells(as_spots(middles), 2 * radii)


def _corners(pick: np.ufunc, corners: Points) -> Points:
    """The least or the greatest x and y in each cell."""
    spots = as_spots(corners)
    # NumPy reduces a few long rows much faster than many short ones.
    turned = (spots[batch].reshape(-1, FAN).T.copy() for batch in batches(len(spots)))
    return np.concatenate([pick.reduce(rows.view(np.float64)) for rows in turned]).reshape(-1, 2)


def _cell_sums(values: NDArray[Item]) -> NDArray[Item]:
    return np.add.reduceat(values, np.arange(0, len(values), FAN))
