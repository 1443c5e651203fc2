"""Trucks' positions as a file gives them."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from game.engine.arrays import Points, corners
from game.engine.town import Town
from game.rules.wording import amount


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


@lru_cache(maxsize=1)  # the window asks in every frame
def _width(town: Town) -> float:
    return float(np.ptp(corners(town.surveyed), axis=0).max())


def position_writer(spots: Sequence[Sequence[float]], town: Town) -> Callable[[float], str]:
    """Writes a coordinate finely enough for the town's width, and to tell these spots apart."""
    width = _width(town)
    writers: list[Callable[[float], str]] = [amount] * (width >= 1 and not town.units.geographic)
    fewest = 6 if town.units.geographic else 2 - min(0, int(np.floor(np.log10(width or 1))))
    writers += (f"{{:,.{decimals}f}}".format for decimals in range(fewest, 13))
    distinct = len(set(map(tuple, spots)))
    apart = (w for w in writers if len({(w(x), w(y)) for x, y in spots}) == distinct)
    return next(apart, repr)


def locations(town: Town, points: Points) -> list[str]:
    """Points of the map as the window writes them."""
    spots = town.units.to_file(points).tolist()
    write = position_writer(spots, town)
    if town.units.geographic:
        return [f"{write(abs(y))}° {'NS'[y < 0]}, {write(abs(x))}° {'EW'[x < 0]}" for x, y in spots]
    return [f"({write(x).replace(',', '')}, {write(y).replace(',', '')})" for x, y in spots]
