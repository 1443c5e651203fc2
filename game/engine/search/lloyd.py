"""The search's own version of Lloyd's algorithm, which trades exact steps for speed."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from game.engine.arrays import Floats, Spots, as_points, divided, squared, squared_table
from game.engine.centers import customers, move_trucks, relocate_idle
from game.engine.consultant import MAX_STEPS
from game.engine.costs import inertia
from game.engine.groups import Groups
from game.engine.median import STRIDE, toward_medians
from game.engine.plan import nearest_plan
from game.engine.search.budget import Work
from game.engine.search.problem import Clustering, Problem

SETTLED = 1 - 1e-8
DRIVEWAYS_TRIED = 4


def settled(problem: Problem, spots: Spots, max_steps: int = MAX_STEPS) -> Work[Clustering]:
    """Reassign and move until the cost stops falling. Steps overshoot; medians are approximate."""
    settle = _on_means if problem.parks_on_means else _on_other_centers
    return settle(problem, spots, max_steps)


def _on_means(problem: Problem, spots: Spots, max_steps: int) -> Work[Clustering]:
    """Blocks give a large town's means with no pass over its houses, so only the end is billed."""
    town, last_drives = problem.town, np.zeros(len(spots), dtype=np.complex128)
    plan = nearest_plan(town, as_points(spots))
    for _ in range(max_steps):
        yield problem.step_work
        spots = move_trucks(town, plan).spots
        drives = spots - plan.spots
        if not drives.any():
            break
        onward = (drives * last_drives.conjugate()).real > 0
        plan = nearest_plan(town, as_points(spots + drives * onward * (STRIDE - 1)))
        last_drives = drives
    return Clustering(problem, plan, inertia(town, plan))


def _on_other_centers(problem: Problem, spots: Spots, max_steps: int) -> Work[Clustering]:
    last_cost = np.inf
    for step in range(max_steps + 1):
        plan = nearest_plan(problem.town, as_points(spots))
        busy, groups = customers(problem.town, plan)
        here = spots[busy]
        bills = groups.bills(here, problem.cost)
        cost = float(bills.sum())
        yield problem.step_work
        if cost >= last_cost * SETTLED or step == max_steps:
            break

        there = toward_centers(problem, groups, here)
        if problem.driveways:
            # Trucks that start off a driveway must park, whatever it costs.
            strayed = ~np.logical_or.reduceat(groups.spots == groups.spread(here), groups.starts)
            strayed &= (here[:, None] != problem.vacant).all(axis=1)
            there = _parked(problem, groups, there, here, np.where(strayed, np.inf, bills))
            cost = np.inf if strayed.any() else cost
        last_cost, spots = cost, spots.copy()
        spots[busy] = there
        if len(busy) < len(spots):
            idle = ~np.isin(np.arange(len(spots)), busy)
            spots = relocate_idle(problem.town, plan.with_trucks(as_points(spots)), idle).spots
    return Clustering(problem, plan, cost)


def toward_centers(problem: Problem, groups: Groups, spots: Spots) -> Spots:
    """Each group's mean, or a spot well on the way to its median."""
    if problem.cost == "gas":
        return toward_medians(groups, spots)
    pull = groups.total((groups.spots - groups.spread(spots)) * groups.orders)
    return spots + divided(pull, groups.total(groups.orders))


def _parked(problem: Problem, groups: Groups, centers: Spots, spots: Spots, bills: Floats) -> Spots:
    """The cheapest of the houses nearest each centre, where it is cheaper than `bills`."""
    tried = DRIVEWAYS_TRIED if problem.cost == "gas" else 1
    for driveways in chain(_own(groups, centers, tried), nearest_vacant(problem, centers, tried)):
        offers = groups.bills(driveways, problem.cost)
        spots, bills = np.where(offers < bills, driveways, spots), np.fmin(offers, bills)
    return spots


def _own(groups: Groups, centers: Spots, count: int) -> Iterator[Spots]:
    """Each group's house nearest its centre, then its second nearest, and so on."""
    gaps = squared(groups.spots - groups.spread(centers))
    for _ in range(count):
        houses = groups.least(gaps)
        gaps[houses] = np.inf
        yield groups.spots[houses]


def nearest_vacant(problem: Problem, centers: Spots, count: int) -> Iterator[Spots]:
    """The vacant house nearest each centre, then the second nearest, and so on."""
    gaps = squared_table(centers, problem.vacant)
    for _ in range(min(count, len(problem.vacant))):
        houses = gaps.argmin(axis=1)
        gaps[np.arange(len(centers)), houses] = np.inf
        yield problem.vacant[houses]
