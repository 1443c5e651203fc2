"""The medoid: the house from which a group of houses costs the least gas."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from game.engine.arrays import Floats, Spots
from game.engine.median import NEAR

TIE = 1 + 1e-13
# Only houses evenly spaced on a ring need more, and then all cost the same to five digits.
MAX_PROBES = 1024


def medoid(houses: Spots, orders: Floats, median: complex, truck: complex) -> complex:
    """Of equally cheap houses, the one the truck is on, or else the first."""
    first = truck if (houses == truck).any() else houses[np.abs(houses - median).argmin()]
    bills = dict(islice(probes(houses, orders, houses, first, margin=TIE), MAX_PROBES))
    least = min(bills.values())
    cheapest = [house for house, gas in bills.items() if gas <= least * TIE]
    return min(cheapest, key=lambda house: (house != truck, int((houses == house).argmax())))


def probes(
    houses: Spots, orders: Floats, candidates: Spots, spot: complex, margin: float
) -> Iterator[tuple[complex, float]]:
    """The gas from `spot`, then from each candidate that may be within `margin` × the least.

    Gas is convex, so the slope at one spot puts a floor under the gas from every other. Probing
    wherever the floor is lowest soon rules out all the rest.
    """
    floors, least = np.zeros(len(candidates)), np.inf
    while True:
        away = spot - houses
        distances = np.abs(away)
        gas = float((orders * distances).sum())
        yield spot, gas
        least = min(least, gas)
        slope = (away / np.maximum(distances, NEAR) * orders).sum()
        steps = candidates - spot
        rise = (steps * slope.conjugate()).real + orders[distances == 0].sum() * np.abs(steps)
        # The floor is a difference of large numbers, so it is lowered by their rounding.
        floors = np.maximum(floors, gas / TIE + rise - (TIE - 1) * np.abs(rise))
        possible = (floors <= least * margin) & (steps != 0)
        candidates, floors = candidates[possible], floors[possible]
        if not len(candidates):
            return
        spot = candidates[floors.argmin()]
