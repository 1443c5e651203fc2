"""Houses so far out that the rest of the town is a speck on the map. Most are typing errors."""

import numpy as np

from game.engine.town import Town
from game.rules.wording import counted, shortened

_FEWEST_HOUSES = 100  # in a smaller town, a far house is plain to see
_FAR = 5  # times the width of the town's middle 98%


def remarks_on_strays(town: Town) -> list[str]:
    if len(town) < _FEWEST_HOUSES:
        return []
    sample = np.sort(town.houses[:: 1 + len(town) // 5000], axis=0)
    low, high = sample[len(sample) // 100], sample[-1 - len(sample) // 100]
    across, up = (
        np.abs(axis - middle) for axis, middle in zip(town.houses.T, (low + high) / 2, strict=True)
    )
    reach, width = np.maximum(across, up), (high - low).max()
    strays = int(np.count_nonzero(reach > _FAR * width))
    if not (strays and width):
        return []
    farthest = shortened(town.house_name(int(reach.argmax())), 40)
    which = (
        f"{counted(strays, 'house')}, such as {farthest}, lie"
        if strays > 1
        else f"One house, {farthest}, lies"
    )
    return [f"{which} far from the rest, so the town looks small."]
