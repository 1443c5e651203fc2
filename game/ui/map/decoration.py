"""Where trees, wheat and ripples go: always the same for a town, and clear of its houses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.arrays import Indices, Points

_SMOOTH_ENOUGH = 80  # corners


class Area(NamedTuple):
    kind: str
    outline: Points


def smoothed(outline: Points) -> Points:
    while len(outline) <= _SMOOTH_ENOUGH:
        following = np.roll(outline, -1, axis=0)
        quarters = (0.75 * outline + 0.25 * following, 0.25 * outline + 0.75 * following)
        outline = np.stack(quarters, axis=1).reshape(-1, 2)
    return outline


def plant(houses: Points, areas: Sequence[Area], wooded: bool) -> dict[str, Points]:
    """The places of each kind of sprite, from the back of the picture to the front."""
    low, high = houses.min(axis=0), houses.max(axis=0)
    middle, reach = (low + high) / 2, (high - low).max()
    random = np.random.default_rng(len(houses))
    copses = middle + random.uniform(-1, 1, (55, 1, 2)) * reach
    trees = (copses + random.normal(0, 0.024, (55, 4, 2)) * reach).reshape(-1, 2)
    rows = np.mgrid[-22:23, -22:23].reshape(2, -1).T
    grid = middle + (rows + (rows[:, 1:] % 2) * (0.5, 0)) * reach * 0.045  # staggered
    scattered = (grid + random.normal(0, 0.008, grid.shape) * reach)[
        random.random(len(grid)) < 0.55
    ]
    sparse = scattered[::3]

    def within(points: Points, *kinds: str) -> Indices:
        """How many of the corners of a small box around each point lie in such an area."""
        corners = points + np.array([[(-1, 1)], [(1, 1)], [(-1, -1)], [(1, -1)]]) * reach * 0.018
        count = np.zeros(len(points), int)
        for area in areas:
            if area.kind in kinds:
                count = np.maximum(count, sum(inside(corner, area.outline) for corner in corners))
        return count

    at_sea = any(area.kind == "island" for area in areas)
    wild = (within(trees, "water", "field", "plaza", "park") == 0) & wooded
    wild &= within(trees, "island") == 4 * at_sea
    trees = np.vstack([trees[wild], scattered[within(scattered, "park") == 4]])
    wet = (within(sparse, "water") == 4) | (
        at_sea & (within(sparse, "island") == 0) & (np.arange(len(sparse)) % 3 == 0)
    )
    places = {"ripple": sparse[wet], "wheat": grid[within(grid, "field") == 4], "tree": trees}
    for kind, points in places.items():
        room = np.linalg.norm(points[:, None] - houses, axis=2).min(axis=1)
        clear = points[room > (0.075 if kind == "tree" else 0.03) * reach]
        places[kind] = clear[np.argsort(-clear[:, 1])]
    return places


def inside(points: Points, outline: Points) -> NDArray[np.bool_]:
    """Whether a ray to the right of each point crosses the outline an odd number of times."""
    found = ((points >= outline.min(axis=0)) & (points <= outline.max(axis=0))).all(axis=1)
    a = outline[:: 1 + len(outline) // 150] - points[found, None]
    b = np.roll(a, -1, axis=1)
    rising = b[..., 1] > 0
    spans = (a[..., 1] > 0) != rising
    to_the_right = (a[..., 0] * b[..., 1] > a[..., 1] * b[..., 0]) == rising
    found[found] = (spans & to_the_right).sum(axis=1) % 2 == 1
    return np.asarray(found)
