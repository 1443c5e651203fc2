"""Houses so far out that the rest of the town is a speck on the map. Most are typing errors."""

from typing import NamedTuple

import numpy as np

from game.engine.arrays import Floats, Points, corners
from game.engine.town import Town
from game.rules.wording import counted, shortened

_FEWEST_HOUSES = 100  # in a smaller town, a far house is plain to see
_FAR = 5  # times the width of the town's middle 98%


class Strays(NamedTuple):
    bulk: Points  # the corners of the town without them
    remark: str


def strays_of(town: Town) -> Strays | None:
    remoteness = _remoteness(town.houses)
    far = remoteness > _FAR
    if not (count := int(np.count_nonzero(far))):
        return None
    name = shortened(town.house_name(int(remoteness.argmax())), 40)
    which = (
        f"{counted(count, 'house')}, such as {name}, lie"
        if count > 1
        else f"One house, {name}, lies"
    )
    remark = f"{which} far from the rest, off the map. Fit to town (0) shows everything."
    return Strays(corners(town.houses[~far]), remark)


def _remoteness(houses: Points) -> Floats:
    """From the middle, in widths of the town."""
    if len(houses) < _FEWEST_HOUSES:
        return np.zeros(len(houses))
    sample = np.sort(houses[:: 1 + len(houses) // 5000], axis=0)
    low, high = sample[len(sample) // 100], sample[-1 - len(sample) // 100]
    across, up = (
        np.abs(axis - middle) for axis, middle in zip(houses.T, (low + high) / 2, strict=True)
    )
    return np.asarray(np.maximum(across, up) / ((high - low).max() or np.inf))
