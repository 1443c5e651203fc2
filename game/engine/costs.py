"""What a plan costs: gas is orders × distance, inertia is orders × distance²."""

from typing import Literal

import numpy as np

from game.engine.arrays import Floats, Indices, Spots, batches, squared, totals_by
from game.engine.plan import Plan
from game.engine.spatial.labels import Runs
from game.engine.spatial.parallel import in_parallel
from game.engine.town import Town

Cost = Literal["gas", "inertia"]


def gas(town: Town, plan: Plan) -> float:
    return bill(town, plan, "gas")


def inertia(town: Town, plan: Plan) -> float:
    return bill(town, plan, "inertia")


def bill(town: Town, plan: Plan, cost: Cost) -> float:
    return bills(town, plan, cost)[0]


def bills(town: Town, plan: Plan, *costs: Cost) -> list[float]:
    """Each of these costs, from one pass over the houses in whichever order is at hand."""
    if town.units.curved:
        rides = distances(town, plan)
        return [float((town.orders * rides ** (1 if cost == "gas" else 2)).sum()) for cost in costs]
    if runs := plan.runs_in(town):
        houses, orders, owners = runs.blocks.houses, runs.blocks.orders, runs.in_block_order()
    else:
        houses, orders, owners = town.houses, town.orders, plan.assignment

    def subtotals(part: slice) -> list[float]:
        totals = [0.0] * len(costs)
        for batch in batches(part.stop, start=part.start):
            trips = plan.spots.take(owners[batch])
            trips.real -= houses[batch, 0]
            trips.imag -= houses[batch, 1]
            for at, cost in enumerate(costs):
                prices = fares(trips, cost)
                prices *= orders[batch]
                totals[at] += float(prices.sum())
        return totals

    return [sum(parts) for parts in zip(*in_parallel(subtotals, len(town)), strict=True)]


def fares(trips: Spots, cost: Cost) -> Floats:
    """What one order costs on each of these trips."""
    return np.abs(trips) if cost == "gas" else squared(trips)


def distances(town: Town, plan: Plan) -> Floats:
    """From each house to its truck, in file order."""
    return np.abs(town.units.trips(plan.spots.take(plan.assignment), town.spots))


def sizes(plan: Plan) -> Indices:
    """How many houses each truck has."""
    if isinstance(runs := plan.stored, Runs):
        return np.bincount(runs.owners, runs.lengths, len(plan.trucks)).astype(np.intp)
    return np.bincount(plan.assignment, minlength=len(plan.trucks))


def loads(town: Town, plan: Plan) -> Floats:
    """How many orders each truck has."""
    runs = plan.runs_in(town)
    owners, orders = (runs.owners, runs.run_means()[1]) if runs else (plan.assignment, town.orders)
    return totals_by(owners, orders, len(plan.trucks))


def idle_trucks(town: Town, plan: Plan) -> list[int]:
    """The trucks that have no orders."""
    return [int(truck) for truck in np.flatnonzero(loads(town, plan) == 0)]
