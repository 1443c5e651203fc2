"""The search in a town that is measured on the globe, where the flat search is only a start."""

from collections.abc import Iterator

import numpy as np

from game.engine import sphere
from game.engine.arrays import Points, Spots, as_points
from game.engine.centers import center_for, customers, move_trucks
from game.engine.costs import Cost, bill, distances
from game.engine.plan import Plan, nearest_plan, switched
from game.engine.search.problem import Problem
from game.engine.starts import draw
from game.engine.town import Town
from game.engine.units import magnification

TRIES = 12  # in vain, for each truck


def flattened(town: Town, cost: Cost) -> Town:
    """The map as a plain town, with fewer orders where it magnifies: short rides cost the same."""
    magnified = magnification(town.spots) ** (1 if cost == "gas" else 2)
    return Town(town.houses, town.orders / town.orders.max() / magnified)


def improving(
    town: Town, problem: Problem, plan: Plan, budget: float
) -> Iterator[tuple[Spots | None, float]]:
    """Run the consultant; then again and again with one truck sent elsewhere.

    Yields any trucks that are cheaper than all before, and the share of the budget that is spent.
    """
    best, least, spent, in_vain = plan, np.inf, 0.0, 0
    step_work = 2000 + (0.8 + 0.004 * problem.trucks) * len(town)
    while in_vain < TRIES * (problem.trucks > 1) * problem.trucks + 1:
        settled = False
        while not settled and (spent < budget or spent < 2 * step_work):
            before, plan = plan, nearest_plan(town, _centered(town, problem, plan))
            settled, spent = not switched(before, plan), spent + step_work
            yield None, min(spent / budget, 1)
        cost = bill(town, plan, problem.cost)
        in_vain = 0 if cost < least * (1 - 1e-9) else in_vain + 1
        if not in_vain:
            best, least = plan, cost
            yield best.spots, min(spent / budget, 1)
        if spent >= budget:
            return
        plan = _shaken(town, problem, best)


def _centered(town: Town, problem: Problem, plan: Plan) -> Points:
    if not problem.driveways:
        return move_trucks(town, plan, center_for(problem.cost, driveways=False)).trucks
    spots, (busy, groups) = plan.spots.copy(), customers(town, plan)
    spots[busy] = sphere.medoids(town.units, groups, spots[busy], problem.cost, town.spots)
    return as_points(spots)


def _shaken(town: Town, problem: Problem, plan: Plan) -> Plan:
    spots = plan.spots.copy()
    house = draw(problem.rng, town.orders * distances(town, plan))
    spots[problem.rng.integers(len(spots))] = town.spots[house]
    return nearest_plan(town, as_points(spots))
