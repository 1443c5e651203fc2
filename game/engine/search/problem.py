"""What is being searched for, and a clustering that answers it."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt

import numpy as np

from game.engine.arrays import Floats, Indices, Spots, squared_table, totals_by
from game.engine.costs import Cost, fares
from game.engine.plan import LARGE_TOWN, Plan
from game.engine.town import Town

PROGRESS = 1 - 1e-9  # a cost must fall below this share of the last to count as lower


@dataclass(frozen=True, eq=False)
class Problem:
    town: Town  # every house has orders, and there are more places than trucks
    trucks: int
    cost: Cost
    driveways: bool
    vacant: Spots  # driveways besides the town's: houses that order nothing
    rng: np.random.Generator

    def fares_for(self, gaps: Floats) -> Floats:
        """What an order costs over each of these distances²."""
        return np.sqrt(gaps) if self.cost == "gas" else gaps

    @property
    def parks_on_means(self) -> bool:
        return self.cost == "inertia" and not self.driveways

    @property
    def table_work(self) -> float:
        """The work of measuring from every house to every truck."""
        return 30 + len(self.town) * (0.02 + 0.0025 * self.trucks)

    @property
    def nearest_work(self) -> float:
        houses = len(self.town)
        return self.table_work if houses < LARGE_TOWN else 150 + 0.5 * sqrt(houses * self.trucks)

    @property
    def step_work(self) -> float:
        houses = len(self.town)
        if self.parks_on_means and houses >= LARGE_TOWN:
            return 1.5 * self.nearest_work
        moving = (100 + 0.025 * houses) * (1 + 0.8 * (self.cost == "gas") + 1.5 * self.driveways)
        return self.nearest_work + moving + 0.006 * self.trucks * len(self.vacant)


@dataclass(frozen=True, eq=False)
class Clustering:
    """Trucks, with every house at its nearest."""

    problem: Problem
    plan: Plan
    cost: float

    @property
    def spots(self) -> Spots:
        return self.plan.spots

    @cached_property
    def owners(self) -> Indices:
        return self.plan.assignment.astype(np.intp)

    @cached_property
    def fares(self) -> Floats:
        return fares(self.problem.town.spots - self.spots[self.owners], self.problem.cost)

    @cached_property
    def runners_up(self) -> tuple[Indices, Floats]:
        """Each house's second nearest truck, and its fare from there."""
        houses = np.arange(len(self.problem.town))
        gaps = squared_table(self.problem.town.spots, self.spots)
        gaps[houses, self.owners] = np.inf
        trucks = gaps.argmin(axis=1)
        return trucks, self.problem.fares_for(gaps[houses, trucks])

    def per_truck(self, values: Floats) -> Floats:
        """The houses' values, summed for each truck."""
        return totals_by(self.owners, values, len(self.spots))

    def beats(self, other: "Clustering") -> bool:
        return self.cost < other.cost * PROGRESS
