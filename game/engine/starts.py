"""Where the trucks stand before the consultant begins."""

from typing import Literal

import numpy as np

from game.engine.arrays import Floats, Points, as_points, batches, squared
from game.engine.limits import check_seed, check_trucks
from game.engine.town import Town

Start = Literal["kmeans++", "random"]


def place_trucks(town: Town, count: int, start: Start = "kmeans++", seed: int = 0) -> Points:
    """Trucks on distinct places, drawn by their orders; k-means++ favours those far from a truck.

    When the places run out, the remaining trucks wait beside the first.
    """
    check_trucks(count)
    check_seed(seed)
    rng = np.random.default_rng(seed)
    trucks = np.full(count, town.spots[draw(rng, town.orders)])
    gaps = np.full(len(town), np.inf)
    chances = np.empty(len(town))
    for truck in range(1, count):
        for batch in batches(len(town)):
            gap = gaps[batch]
            np.minimum(gap, squared(town.spots[batch] - trucks[truck - 1]), out=gap)
            chances[batch] = odds(town.orders[batch], gap, start)
        if not chances.any():
            break
        trucks[truck] = town.spots[draw(rng, chances)]
    return as_points(trucks)


def odds(orders: Floats, gaps: Floats, start: Start) -> Floats:
    """Of each house being drawn next, given its distance² to the nearest truck so far."""
    return orders * (gaps if start == "kmeans++" else gaps > 0)


def draw(rng: np.random.Generator, chances: Floats) -> int:
    """An index, with odds in proportion to its chance."""
    ladder = chances.cumsum()
    ladder /= ladder[-1]
    return int(ladder.searchsorted(rng.random(), side="right"))
