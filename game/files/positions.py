"""Trucks' positions as a file gives them."""

import numpy as np

from game.engine.arrays import Points
from game.engine.town import Town


def in_file_units(town: Town, trucks: Points) -> Points:
    """Free of the rounding that the trip to the map and back adds, wherever that can be told."""
    spots = np.array(town.units.to_file(trucks))
    tidy = np.array([[float(f"{number:.12g}") for number in spot] for spot in spots])
    same = (town.units.to_map(tidy) == trucks).all(axis=1)
    spots[same] = tidy[same]
    for truck in np.flatnonzero(~same):
        parked_at = town.houses_at(trucks[truck])
        if parked_at.size:
            spots[truck] = town.surveyed[parked_at[0]]
    return spots
