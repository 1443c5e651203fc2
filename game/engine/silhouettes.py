"""Silhouettes: how much nearer a house is to its own truck's houses than to the next truck's.

A value runs from -1 to 1. Houses count by their orders, as they do in every cost.
"""

from dataclasses import dataclass

import numpy as np

from game.engine.arrays import Floats, Indices, batches, run_starts, squared_table
from game.engine.plan import Plan
from game.engine.tasks import Task
from game.engine.town import Town

SAMPLE = 5000  # the work is houses², so a larger town is judged by this many


@dataclass(frozen=True, eq=False)
class Silhouettes:
    houses: Indices  # those that order, or a sample of them; in file order
    values: Floats
    mean: float
    sampled: bool


def silhouettes(town: Town, plan: Plan, seed: int = 0) -> Task[Silhouettes | None]:
    """None unless two trucks have orders."""
    houses, orders, sampled = _judged(town, plan, seed)
    by_truck = plan.assignment[houses].argsort(kind="stable")
    owners = plan.assignment[houses[by_truck]]
    starts = run_starts(owners)
    if len(starts) < 2:
        return None
    spots, orders = town.spots[houses[by_truck]], orders[by_truck]
    groups = owners[starts].searchsorted(owners)

    totals = np.empty((len(spots), len(starts)))
    for batch in batches(len(spots), 16):
        if town.units.curved:
            distances = np.abs(town.units.trips(spots[batch, None], spots))
        else:
            distances = np.sqrt(squared_table(spots[batch], spots))
        distances *= orders
        totals[batch] = np.add.reduceat(distances, starts, axis=1)
        if batch.start % 128 == 0:
            yield batch.start / len(spots)

    scores = silhouette_values(totals, groups, orders)
    values = np.empty(len(spots))
    values[by_truck] = scores
    return Silhouettes(houses, values, float(np.average(scores, weights=orders)), sampled)


def silhouette_values(totals: Floats, groups: Indices, orders: Floats) -> Floats:
    """`totals` has a row for each house: its orders × distances, summed over each group."""
    loads = np.bincount(groups, orders, totals.shape[1])
    company = loads[groups] - left_out(orders)
    at_home = np.arange(len(groups)), groups
    own = totals[at_home] / np.where(company > 0, company, 1)
    averages = np.divide(totals, loads, out=np.full(totals.shape, np.inf), where=loads > 0)
    averages[at_home] = np.inf
    other = averages.min(axis=1)
    farther = np.maximum(own, other)
    known = (company > 0) & (farther > 0) & (farther < np.inf)
    values: Floats = np.divide(other - own, farther, out=np.zeros(len(own)), where=known)
    return values


def left_out(orders: Floats) -> Floats:
    """How much of each house is left out of its own group.

    One with several whole orders is that many houses, of which only one is left out. Orders that
    are not counts of anything leave with their house.
    """
    return np.minimum(orders, 1) if (orders % 1 == 0).all() else orders


def drawn_by_orders(town: Town, shuffled: Indices, size: int, rng: np.random.Generator) -> Indices:
    """The houses of evenly spaced orders, so that a few large customers cannot be missed."""
    ladder = town.orders[shuffled].cumsum()
    rungs = (np.arange(size) + rng.random()) / size * ladder[-1]
    drawn: Indices = shuffled[ladder.searchsorted(rungs)]
    return drawn


def _judged(town: Town, plan: Plan, seed: int) -> tuple[Indices, Floats, bool]:
    """The houses to judge by, what each counts for, and whether they are a sample."""
    houses = town.orders.nonzero()[0]
    if len(houses) <= SAMPLE:
        return houses, town.orders[houses], False
    rng = np.random.default_rng(seed)
    houses = rng.permutation(houses)
    drawn = drawn_by_orders(town, houses, SAMPLE, rng)
    # So that no small group is missed, each truck that the draw passed over adds a house.
    one_each = np.full(len(plan.trucks), -1)
    one_each[plan.assignment[houses]] = houses
    one_each[plan.assignment[drawn]] = -1
    drawn, counts = np.unique(np.append(drawn, one_each[one_each >= 0]), return_counts=True)
    return drawn, counts.astype(np.float64), True
