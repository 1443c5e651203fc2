"""Groups of houses laid end to end, so that one NumPy call serves them all."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.engine.arrays import Flags, Floats, Indices, Item, Spots, divided, run_lengths
from game.engine.costs import Cost, fares


@dataclass(frozen=True, eq=False)
class Groups:
    """Every group has at least one house."""

    spots: Spots
    orders: Floats
    starts: Indices
    lengths: Indices

    @classmethod
    def starting_at(cls, starts: Indices, spots: Spots, orders: Floats) -> "Groups":
        return cls(spots, orders, starts, run_lengths(starts, len(spots)))

    def __len__(self) -> int:
        return len(self.starts)

    def span(self, group: int) -> slice:
        return slice(self.starts[group], self.starts[group] + self.lengths[group])

    def spans(self, groups: Indices) -> Indices:
        """The houses of these groups, one group after another."""
        lengths = self.lengths[groups]
        shifts = self.starts[groups] + lengths - lengths.cumsum()
        houses: Indices = np.arange(lengths.sum()) + shifts.repeat(lengths)
        return houses

    def only(self, kept: Flags) -> "Groups":
        houses, lengths = self.spread(kept), self.lengths[kept]
        return Groups(self.spots[houses], self.orders[houses], lengths.cumsum() - lengths, lengths)

    def spread(self, values: NDArray[Item]) -> NDArray[Item]:
        """Each group's value, once for each of its houses."""
        return values.repeat(self.lengths)

    def total(self, values: NDArray[Item]) -> NDArray[Item]:
        """The houses' values, summed for each group."""
        return np.add.reduceat(values, self.starts)

    def least(self, values: Floats) -> Indices:
        """The first house of each group that has the group's least value."""
        ties = (values == self.spread(np.minimum.reduceat(values, self.starts))).nonzero()[0]
        firsts: Indices = ties[ties.searchsorted(self.starts)]
        return firsts

    def bills(self, trucks: Spots, cost: Cost) -> Floats:
        """What each group costs to serve from its truck."""
        return self.total(self.orders * fares(self.spots - self.spread(trucks), cost))

    def means(self) -> Spots:
        firsts = self.spots[self.starts]
        moments = self.total((self.spots - self.spread(firsts)) * self.orders)
        return firsts + divided(moments, self.total(self.orders))
