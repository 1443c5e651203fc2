"""What a plan costs: gas is orders × distance, inertia is orders × distance²."""

from typing import Literal

import numpy as np

from game.engine.arrays import Floats, Indices
from game.engine.plan import Plan
from game.engine.town import Town

Cost = Literal["gas", "inertia"]


def gas(town: Town, plan: Plan) -> float:
    return float((town.orders * distances(town, plan)).sum())


def inertia(town: Town, plan: Plan) -> float:
    return float(town.orders @ ((town.houses - plan.trucks[plan.assignment]) ** 2).sum(axis=1))


def bill(town: Town, plan: Plan, cost: Cost) -> float:
    return gas(town, plan) if cost == "gas" else inertia(town, plan)


def distances(town: Town, plan: Plan) -> Floats:
    """From each house to its truck, in file order."""
    return np.asarray(np.hypot(*(town.houses - plan.trucks[plan.assignment]).T))


def sizes(plan: Plan) -> Indices:
    """How many houses each truck has."""
    return np.bincount(plan.assignment, minlength=len(plan.trucks))


def idle_trucks(town: Town, plan: Plan) -> list[int]:
    """The trucks that have no orders."""
    orders = np.bincount(plan.assignment, town.orders, len(plan.trucks))
    return [int(truck) for truck in np.flatnonzero(orders == 0)]
