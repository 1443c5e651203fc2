"""A plan: where the trucks stand, and each house's truck."""

import numpy as np
from numpy.typing import ArrayLike

from game.engine.arrays import (
    BATCH,
    Assignment,
    Points,
    Spots,
    as_spots,
    batches,
    frozen,
    squared_table,
)
from game.engine.display import Displayable
from game.engine.spatial.labels import Edited, Listed, Runs, Stored
from game.engine.town import Town
from game.engine.units import magnification

LARGE_TOWN = 2500  # from this many houses on, blocks are quicker than measuring everything


class Plan(Displayable):
    """Nothing about a plan changes once it is made. Its `town` is not always known."""

    def __init__(
        self, trucks: ArrayLike, assignment: ArrayLike | Stored, town: Town | None = None
    ) -> None:
        self.trucks: Points = frozen(np.array(trucks, dtype=np.float64, order="C"))
        self.spots: Spots = as_spots(self.trucks)  # the same as x + iy
        if not isinstance(assignment, Stored):
            assignment = Listed(np.array(assignment, dtype=np.uint8))
        self.stored: Stored = assignment
        self.town = town

    def __repr__(self) -> str:
        return f"<Plan with trucks at {self.trucks.tolist()}>"

    @property
    def assignment(self) -> Assignment:
        """Each house's truck, in file order."""
        return self.stored.in_file_order()

    def is_for(self, town: Town) -> bool:
        if self.town is None:
            return len(self.assignment) == len(town)
        return self.town is town or np.array_equal(self.town.houses, town.houses)

    def runs_in(self, town: Town) -> Runs | None:
        """The assignment as runs through this town's blocks, if it is stored that way."""
        stored = self.stored
        return stored if isinstance(stored, Runs) and stored.blocks is town.blocks else None

    def with_trucks(self, trucks: ArrayLike) -> "Plan":
        """The same customers, served from other places. Extra trucks start with none."""
        return Plan(trucks, self.stored, self.town)

    def with_houses(self, houses: ArrayLike, trucks: ArrayLike) -> "Plan":
        """These houses passed to one truck, or to one each."""
        changed = np.asarray(houses, dtype=np.intp)
        edited = Edited(self.stored, changed, np.array(trucks, dtype=np.uint8))
        assignment = edited.in_file_order()
        # A change takes five bytes a house, and a full list one.
        worth_sharing = len(assignment) >= max(LARGE_TOWN, 5 * changed.size)
        stored = edited if worth_sharing else Listed(assignment, edited.cache)
        return Plan(self.trucks, stored, self.town)


def nearest_plan(town: Town, trucks: ArrayLike) -> Plan:
    """Every house with its nearest truck; of equally near ones, the first."""
    points = np.asarray(trucks, dtype=np.float64)
    if town.units.curved:
        return Plan(points, _nearest_on_the_globe(town.spots, as_spots(points)), town)
    if len(town) < LARGE_TOWN:
        return Plan(points, squared_table(as_spots(points), town.spots).argmin(axis=0), town)
    return Plan(points, Runs(town.blocks, town.blocks.nearest(points)), town)


def _nearest_on_the_globe(houses: Spots, trucks: Spots) -> Assignment:
    """A chord² is the map's distance², divided by the magnification at each end."""
    owners, shrink = np.empty(len(houses), np.uint8), 1 / magnification(trucks)
    for batch in batches(len(houses), BATCH // len(trucks)):
        owners[batch] = (squared_table(houses[batch], trucks) * shrink).argmin(axis=1)
    return owners


def switched(before: Plan, after: Plan) -> int:
    """How many houses have a different truck."""
    old, new = before.stored, after.stored
    if old is new:
        return 0
    if isinstance(old, Runs) and isinstance(new, Runs) and old.blocks is new.blocks:
        return int(np.count_nonzero(old.in_block_order() != new.in_block_order()))
    return int(np.count_nonzero(before.assignment != after.assignment))


def same_plan(a: Plan, b: Plan) -> bool:
    return np.array_equal(a.trucks, b.trucks) and switched(a, b) == 0
