"""Cells that several trucks claim, and how those claims fare on the cells' parts.

A claim says that a truck may be nearest to some house of a cell. It is one number, a mark: the
cell in the high bits and the truck in the low ones, so sorting orders claims by cell, then truck.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.engine.arrays import TINY, Floats, Indices, Item, Spots, squared

FAN_BITS = 4
FAN = 1 << FAN_BITS  # the parts of a cell
TRUCK_BITS = 8
TRUCK_MASK = (1 << TRUCK_BITS) - 1
MARGIN = 1 + 1e-12  # so that rounding can only uphold a claim, never drop one

Marks = NDArray[np.int32]


def reach(least: Floats, diameters: Floats) -> Floats:
    """The distance² from a cell's middle beyond which a truck is nearest to none of its houses.

    `least` is the distance² to the nearest truck. Walking from the middle to a house brings a truck
    at most a radius nearer, and takes the nearest at most a radius away.
    """
    return np.square(np.sqrt(least) + diameters) * MARGIN + TINY


class Disputes:
    """Claims laid out in rounds: every cell's first claim, then every cell's second, and so on.

    The cells with the most claims lead, so each round lines up with the head of the first, and
    comparing two rounds is one NumPy call.
    """

    def __init__(self, claims: Marks, firsts: Indices, counts: Indices) -> None:
        busiest = (~counts.astype(np.uint8)).argsort(kind="stable")[: np.count_nonzero(counts > 1)]
        turns = np.arange(counts[busiest[0]])[:, None]
        exists = turns < counts[busiest]
        claims = claims[(firsts[busiest] + turns)[exists]]
        self._cells = (claims >> TRUCK_BITS).astype(np.intp)
        self._claimants = (claims & TRUCK_MASK).astype(np.intp)
        self._rounds = list(pairwise([0, *exists.sum(axis=1).cumsum().tolist()]))

    def upheld(self, trucks: Spots, middles: Spots, diameters: Floats) -> Marks:
        """The claims that still stand on the smaller cells that make up these, sorted."""
        gaps = self._gaps(trucks, middles)
        least = gaps[: self._rounds[0][1]].copy()
        for start, end in self._rounds[1:]:
            np.minimum(least[: end - start], gaps[start:end], out=least[: end - start])
        limit = reach(least, parts_of(diameters, self._cells[: len(least)]))
        within = [gaps[start:end] <= limit[: end - start] for start, end in self._rounds]
        parts = np.concatenate(within).ravel().nonzero()[0]
        claims = self._marks(parts, self._claimants[parts >> FAN_BITS])
        claims.sort()
        return claims

    def awards(self, trucks: Spots, houses: Spots) -> Marks:
        """For the smallest cells: a mark on each house that begins a run with one nearest truck."""
        gaps = self._gaps(trucks, houses)
        rivals = self._claimants.astype(np.uint8).repeat(FAN).reshape(-1, FAN)
        for start, end in self._rounds[1:]:
            least, owners = gaps[: end - start], rivals[: end - start]
            # Later rounds hold later trucks, which win only if they are strictly nearer.
            np.maximum(owners, rivals[start:end] * (gaps[start:end] < least), out=owners)
            np.minimum(least, gaps[start:end], out=least)
        nearest = rivals[: self._rounds[0][1]].ravel()
        begins = np.empty(len(nearest), dtype=bool)
        np.not_equal(nearest[1:], nearest[:-1], out=begins[1:])
        begins[::FAN] = True
        parts = begins.nonzero()[0]
        return self._marks(parts, nearest[parts])

    def _gaps(self, trucks: Spots, spots: Spots) -> Floats:
        """A row for each claim: the distance² from its truck to each part of its cell."""
        offsets = parts_of(spots, self._cells)
        offsets -= trucks[self._claimants].repeat(FAN).reshape(-1, FAN)
        return squared(offsets)

    def _marks(self, parts: Indices, trucks: Indices | NDArray[np.uint8]) -> Marks:
        places = self._cells[parts >> FAN_BITS] << FAN_BITS | parts & FAN - 1
        return np.asarray(places << TRUCK_BITS | trucks, dtype=np.int32)


def parts_of(parts: NDArray[Item], cells: Indices) -> NDArray[Item]:
    return parts.reshape(-1, FAN).take(cells, axis=0)
