"""What is being searched for, and the quick settling that every idea goes through."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from math import sqrt

import numpy as np

from game.engine.arrays import (
    Floats,
    Indices,
    Spots,
    as_points,
    divided,
    squared,
    squared_table,
    totals_by,
)
from game.engine.centers import customers, employ
from game.engine.consultant import MAX_STEPS
from game.engine.costs import Cost, fares
from game.engine.groups import Groups
from game.engine.median import toward_medians
from game.engine.plan import LARGE_TOWN, Plan, nearest_plan
from game.engine.search.budget import Work
from game.engine.town import Town

PROGRESS = 1 - 1e-9  # a cost must fall below this share of the last to count as lower
SETTLED = 1 - 1e-8
STRIDE = 1.8  # any overshoot short of double still lowers the cost, and saves half the steps
DRIVEWAYS_TRIED = 4


@dataclass(frozen=True, eq=False)
class Job:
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
        moving = (100 + 0.025 * houses) * (1 + 0.8 * (self.cost == "gas") + 1.5 * self.driveways)
        return self.nearest_work + moving + 0.006 * self.trucks * len(self.vacant)


@dataclass(frozen=True, eq=False)
class Draft:
    """Trucks, with every house at its nearest."""

    job: Job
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
        return fares(self.job.town.spots - self.spots[self.owners], self.job.cost)

    @cached_property
    def runners_up(self) -> tuple[Indices, Floats]:
        """Each house's second nearest truck, and its fare from there."""
        houses = np.arange(len(self.job.town))
        gaps = squared_table(self.job.town.spots, self.spots)
        gaps[houses, self.owners] = np.inf
        trucks = gaps.argmin(axis=1)
        return trucks, self.job.fares_for(gaps[houses, trucks])

    def per_truck(self, values: Floats) -> Floats:
        """The houses' values, summed for each truck."""
        return totals_by(self.owners, values, len(self.spots))

    def beats(self, other: "Draft") -> bool:
        return self.cost < other.cost * PROGRESS


def settled(job: Job, spots: Spots, max_steps: int = MAX_STEPS) -> Work[Draft]:
    """The consultant's loop in a hurry: trucks overshoot, and medians are only approached."""
    last_cost, last_drives = np.inf, np.zeros(len(spots), dtype=np.complex128)
    for step in range(max_steps + 1):
        plan = nearest_plan(job.town, as_points(spots))
        busy, groups = customers(job.town, plan)
        here = spots[busy]
        bills = groups.bills(here, job.cost)
        cost = float(bills.sum())
        yield job.step_work
        if cost >= last_cost * SETTLED or step == max_steps:
            break

        there = toward_centers(job, groups, here)
        if job.driveways:
            # Trucks that start off a driveway must park, whatever it costs.
            strayed = ~np.logical_or.reduceat(groups.spots == groups.spread(here), groups.starts)
            strayed &= (here[:, None] != job.vacant).all(axis=1)
            there = _parked(job, groups, there, here, np.where(strayed, np.inf, bills))
            cost = np.inf if strayed.any() else cost
        elif job.cost == "inertia":
            drives = there - here
            onward = (drives * last_drives[busy].conjugate()).real > 0
            there += drives * onward * (STRIDE - 1)
            last_drives[busy] = drives
        last_cost, spots = cost, spots.copy()
        spots[busy] = there
        if len(busy) < len(spots):
            idle = ~np.isin(np.arange(len(spots)), busy)
            spots = employ(job.town, plan.with_trucks(as_points(spots)), idle).spots
    return Draft(job, plan, cost)


def toward_centers(job: Job, groups: Groups, spots: Spots) -> Spots:
    """Each group's mean, or a spot well on the way to its median."""
    if job.cost == "gas":
        return toward_medians(groups, spots, STRIDE)
    pull = groups.total((groups.spots - groups.spread(spots)) * groups.orders)
    return spots + divided(pull, groups.total(groups.orders))


def _parked(job: Job, groups: Groups, centers: Spots, spots: Spots, bills: Floats) -> Spots:
    """The cheapest of the houses nearest each centre, where it is cheaper than `bills`."""
    tried = DRIVEWAYS_TRIED if job.cost == "gas" else 1
    for driveways in chain(_own(groups, centers, tried), nearest_vacant(job, centers, tried)):
        offers = groups.bills(driveways, job.cost)
        spots, bills = np.where(offers < bills, driveways, spots), np.fmin(offers, bills)
    return spots


def _own(groups: Groups, centers: Spots, count: int) -> Iterator[Spots]:
    """Each group's house nearest its centre, then its second nearest, and so on."""
    gaps = squared(groups.spots - groups.spread(centers))
    for _ in range(count):
        houses = groups.least(gaps)
        gaps[houses] = np.inf
        yield groups.spots[houses]


def nearest_vacant(job: Job, centers: Spots, count: int) -> Iterator[Spots]:
    """The vacant house nearest each centre, then the second nearest, and so on."""
    gaps = squared_table(centers, job.vacant)
    for _ in range(min(count, len(job.vacant))):
        houses = gaps.argmin(axis=1)
        gaps[np.arange(len(centers)), houses] = np.inf
        yield job.vacant[houses]
