"""A plan: where the trucks stand, and each house's truck."""

import numpy as np
from numpy.typing import ArrayLike

from game.engine.arrays import Assignment, Points
from game.engine.town import Town


class Plan:
    """Nothing about a plan changes once it is made."""

    def __init__(self, trucks: ArrayLike, assignment: ArrayLike) -> None:
        self.trucks: Points = np.array(trucks, dtype=np.float64)
        self.assignment: Assignment = np.array(assignment, dtype=np.uint8)
        self.trucks.flags.writeable = self.assignment.flags.writeable = False

    def with_trucks(self, trucks: ArrayLike) -> "Plan":
        """The same customers, served from other places. Extra trucks start with none."""
        return Plan(trucks, self.assignment)

    def with_houses(self, houses: ArrayLike, trucks: ArrayLike) -> "Plan":
        """These houses passed to one truck, or to one each."""
        assignment = self.assignment.copy()
        assignment[np.asarray(houses, dtype=np.intp)] = trucks
        return Plan(self.trucks, assignment)


def nearest_plan(town: Town, trucks: ArrayLike) -> Plan:
    """Every house with its nearest truck; of equally near ones, the first."""
    spots = np.asarray(trucks, dtype=np.float64)
    return Plan(spots, ((town.houses[:, None] - spots) ** 2).sum(axis=2).argmin(axis=1))


def switched(before: Plan, after: Plan) -> int:
    """How many houses have a different truck."""
    return int(np.count_nonzero(before.assignment != after.assignment))


def same_plan(a: Plan, b: Plan) -> bool:
    return np.array_equal(a.trucks, b.trucks) and switched(a, b) == 0
