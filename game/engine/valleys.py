"""Whether houses thin out between trucks, as they do between groups that touch."""

from itertools import combinations

import numpy as np

from game.engine.arrays import Indices, Spots
from game.engine.plan import Plan
from game.engine.town import Town

BAND = 1 / 3  # of the way from one truck to the other
DEPTH = 2 / 3  # a valley has at most this share of the places beside it
DEVIATIONS = 2.5  # of such counts, by chance


def has_valleys(town: Town, plan: Plan, houses: Indices) -> bool:
    """Between every two trucks, judged by these houses. A block of flats counts once."""
    owners = plan.assignment[houses]
    places = {truck: np.unique(town.spots[houses[owners == truck]]) for truck in np.unique(owners)}
    return all(
        _is_valley(np.append(places[a], places[b]), plan.spots[a], plan.spots[b])
        for a, b in combinations(places, 2)
    )


def _is_valley(places: Spots, start: complex, end: complex) -> bool:
    """In a single bell or an even town, the middle has at least the ends' geometric mean."""
    along = ((places - start) / (end - start)).real
    first, middle, last = (np.count_nonzero(abs(along - at) < BAND / 2) for at in (0, 0.5, 1))
    beside = np.sqrt(first * last)
    is_deep = middle < min(first, last, DEPTH * beside)
    return bool(is_deep and beside - middle > DEVIATIONS * np.sqrt(beside + middle))
