"""Coresets: small weighted towns that stand in for a large one."""

import numpy as np

from game.engine.arrays import Floats, Points, as_points, as_spots, squared, totals_by
from game.engine.limits import MAX_COORDINATE, MAX_HOUSES, MAX_ORDERS
from game.engine.search.budget import Work
from game.engine.search.problem import Problem
from game.engine.town import Town

SAMPLE = 4096


def customers_only(town: Town) -> Town:
    """The places that order, each with all its houses' orders. It costs the same to serve."""
    ordering = town.orders > 0
    sample = town.spots[ordering.nonzero()[0][:: max(ordering.sum() // SAMPLE, 1)]]
    # Merging means sorting, which a large town of mostly distinct houses would not repay.
    if len(town) > 16 * SAMPLE and len(np.unique(sample)) > 0.9 * SAMPLE:
        return town if ordering.all() else Town(town.houses[ordering], town.orders[ordering])
    places, place_of = town.places
    orders = totals_by(place_of, town.orders, len(places))
    return _town(as_points(places[orders > 0]), orders[orders > 0])


def coreset(problem: Problem, town: Town, size: int) -> Work[Town]:
    """At most `size` cells of neighbouring houses, each as one house at their mean.

    The cells with the most inertia are halved again and again, so a far house stays alone. For
    driveways a cell stands at one of its houses, so that the coreset's plans suit the town too.
    """
    turned = town.spots * np.exp(2j * np.pi * problem.rng.random())
    x, y, orders = turned.real.copy(), turned.imag.copy(), town.orders
    cells, count = np.zeros(len(town), dtype=np.intp), 1
    while count < size:
        weights = totals_by(cells, orders, count)
        spreads = []
        for axis in (x, y):
            axis -= (totals_by(cells, orders * axis, count) / weights).take(cells)
            spreads.append(totals_by(cells, orders * axis * axis, count))
            yield 40 + 0.012 * len(town)
        inertias = spreads[0] + spreads[1]
        halved = (-inertias).argsort(kind="stable")[: min(size - count, 1 + count * 2 // 3)]
        is_halved = np.zeros(count, dtype=bool)
        is_halved[halved] = True
        beyond = np.where((spreads[0] > spreads[1]).take(cells), x, y) > 0
        halves = 2 * cells + (beyond & is_halved.take(cells))
        used = np.bincount(halves) > 0
        if used.sum() == count:
            break
        cells, count = (used.cumsum() - 1).take(halves), int(used.sum())
        yield 40 + 0.015 * len(town)

    weights = totals_by(cells, orders, count)
    means = [totals_by(cells, orders * axis, count) / weights for axis in town.houses.T]
    positions = np.column_stack(means).clip(-MAX_COORDINATE, MAX_COORDINATE)
    if problem.driveways:
        gaps = squared(town.spots - as_spots(positions).take(cells))
        least = np.full(count, np.inf)
        np.minimum.at(least, cells, gaps)
        middlemost = gaps == least.take(cells)
        positions[cells[middlemost]] = town.houses[middlemost]
    return _town(positions, weights)


def _town(houses: Points, orders: Floats) -> Town:
    """Summed orders can pass a town's limit. Scaling them all alike changes no plan."""
    return Town(houses, orders / MAX_HOUSES if orders.max() > MAX_ORDERS else orders)
