"""The medoid: the house from which a group of houses costs the least gas."""

import numpy as np

from game.engine.arrays import Floats, Spots
from game.engine.median import NEAR

TIE = 1 + 1e-13
# Only houses evenly spaced on a ring need more, and then all cost the same to five digits.
MAX_LOOKS = 1024


def medoid(houses: Spots, orders: Floats, median: complex, truck: complex) -> complex:
    """Of equally cheap houses, the one the truck is on, or else the first.

    Gas is convex, so the slope at one house puts a floor under the gas from every other. Looking
    first near the median, then wherever the floor is lowest, soon rules out all the rest.
    """
    hopefuls, floors = houses, np.zeros(len(houses))
    bills: dict[complex, float] = {}
    house = truck if (houses == truck).any() else houses[np.abs(houses - median).argmin()]
    for _ in range(MAX_LOOKS):
        away = house - houses
        distances = np.abs(away)
        gas = bills[house] = float((orders * distances).sum())
        slope = (away / np.maximum(distances, NEAR) * orders).sum()
        steps = hopefuls - house
        rise = (steps * slope.conjugate()).real + orders[distances == 0].sum() * np.abs(steps)
        # The floor is a difference of large numbers, so it is lowered by their rounding.
        floors = np.maximum(floors, gas / TIE + rise - (TIE - 1) * np.abs(rise))
        hopeful = (floors <= min(bills.values()) * TIE) & (steps != 0)
        hopefuls, floors = hopefuls[hopeful], floors[hopeful]
        if not len(hopefuls):
            break
        house = hopefuls[floors.argmin()]

    least = min(bills.values())
    cheapest = [house for house, gas in bills.items() if gas <= least * TIE]
    return min(cheapest, key=lambda house: (house != truck, int((houses == house).argmax())))
