"""Driveways. A truck may park at any house: its own, another truck's, or one with no orders."""

from itertools import islice

import numpy as np

from game.engine.arrays import Floats, Spots, as_points, corners, squared
from game.engine.centers import customers
from game.engine.costs import Cost
from game.engine.medoid import MAX_PROBES, probes
from game.engine.plan import Plan
from game.engine.search.budget import Work
from game.engine.town import Town

CHEAPER = 1 - 1e-12  # by more than rounding


def vacant_driveways(town: Town) -> Spots:
    """The places with no orders, but for those so far out that any customer's house is better."""
    if town.orders.all():
        return town.spots[:0]
    places, place_of = town.places
    vacant: Spots = places[np.bincount(place_of, town.orders) == 0]
    low, high = corners(town.houses[town.orders > 0])
    reach, points = np.hypot(*(high - low)), as_points(vacant)
    return vacant.compress(((points >= low - reach) & (points <= high + reach)).all(axis=1))


def reparked(town: Town, plan: Plan, cost: Cost) -> Work[tuple[Spots, bool]]:
    """Each parked truck at the best house in town for its customers, and whether that is sure."""
    busy, groups = customers(town, plan)
    spots, sure = plan.spots.copy(), True
    for group, truck in enumerate(busy):
        houses, orders = groups.spots[groups.span(group)], groups.orders[groups.span(group)]
        if cost == "inertia":
            spots[truck] = _nearest_the_mean(town.spots, houses, orders, spots[truck])
        else:
            spots[truck], is_least = yield from _least_gas(town.spots, houses, orders, spots[truck])
            sure &= is_least
        yield 30 + 0.008 * len(town)
    return spots, sure


def _nearest_the_mean(driveways: Spots, houses: Spots, orders: Floats, truck: complex) -> complex:
    to_mean = ((houses - truck) * orders).sum() / orders.sum()
    nearest: complex = driveways[squared(driveways - truck - to_mean).argmin()]
    return nearest if abs(nearest - truck - to_mean) < abs(to_mean) * CHEAPER else truck


def _least_gas(
    driveways: Spots, houses: Spots, orders: Floats, truck: complex
) -> Work[tuple[complex, bool]]:
    least = float((orders * np.abs(houses - truck)).sum())
    # From more than twice the average trip away, the average trip can only be longer.
    near = driveways[np.abs(driveways - truck) <= 2 * least / orders.sum()]
    probing = probes(houses, orders, near, truck, margin=CHEAPER)
    for driveway, gas in islice(probing, MAX_PROBES):
        if gas < least * CHEAPER:
            truck, least = driveway, gas
        yield 50 + 0.03 * len(houses)
    return truck, next(probing, None) is None
