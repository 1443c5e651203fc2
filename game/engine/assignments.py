"""Ways to store each house's truck.

The window keeps hundreds of plans, so those of a large town are stored small: as runs along the
quadtree, or as changes to another plan. Their full arrays are built on demand.
"""

import weakref
from collections import deque
from collections.abc import Callable

import numpy as np

from game.engine.arrays import (
    ROUNDING,
    Assignment,
    Floats,
    Indices,
    Spots,
    divided,
    frozen,
    run_lengths,
)
from game.engine.quadtree import Quadtree

# The only strong references to built arrays: older ones are freed unless someone is using them.
_recently_built: deque[Assignment] = deque(maxlen=6)


class _OnDemand:
    """An array that is remembered only while it is recent. Two threads at worst build it twice."""

    def __init__(self) -> None:
        self.peek: Callable[[], Assignment | None] = lambda: None

    def get(self, build: Callable[[], Assignment]) -> Assignment:
        array = self.peek()
        if array is None:
            array = frozen(build())
            self.peek = weakref.ref(array)
            _recently_built.append(array)
        return array


class Listed:
    """A truck for each house, in file order."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = frozen(assignment)

    def in_file_order(self) -> Assignment:
        return self._assignment


class Runs:
    """Stretches of the quadtree's order, each served by one truck."""

    def __init__(self, tree: Quadtree, starts: Indices, owners: Assignment) -> None:
        self.tree = tree
        self.owners = owners
        self._starts = starts.astype(np.int32)
        self._tree_order = _OnDemand()
        self._file_order = _OnDemand()

    @property
    def starts(self) -> Indices:
        return self._starts.astype(np.intp)

    @property
    def lengths(self) -> Indices:
        return run_lengths(self.starts, len(self.tree.order))

    def in_tree_order(self) -> Assignment:
        return self._tree_order.get(lambda: self.owners.repeat(self.lengths))

    def in_file_order(self) -> Assignment:
        return self._file_order.get(lambda: self.in_tree_order().take(self.tree.ranks))

    def parcels(self) -> tuple[Spots, Floats]:
        """Each run as one house: its mean, and its orders."""
        starts = self.starts
        orders, moments = self.tree.totals(starts)
        means, firsts = divided(moments, orders), self.tree.spots[starts]
        # A run of houses on one spot has its mean exactly there, whatever the sum rounded to.
        return np.where(np.abs(means - firsts) <= ROUNDING * np.abs(firsts), firsts, means), orders


class Edited:
    """Another assignment, with some houses passed to other trucks."""

    def __init__(self, earlier: "Stored", houses: Indices, trucks: Assignment) -> None:
        self._earlier = earlier
        self._houses = houses.astype(np.int32)
        self._trucks = trucks
        self._file_order = _OnDemand()

    def in_file_order(self) -> Assignment:
        return self._file_order.get(self._replay)

    def _replay(self) -> Assignment:
        edits, base = [self], self._earlier
        while isinstance(base, Edited) and base._file_order.peek() is None:
            edits.append(base)
            base = base._earlier
        assignment = base.in_file_order().copy()
        for edit in reversed(edits):
            assignment[edit._houses] = edit._trucks
        return assignment


Stored = Listed | Runs | Edited
