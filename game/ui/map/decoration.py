"""Where the scenery goes: always the same for a town, and clear of its houses."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.arrays import Floats, Indices, Points
from game.ui.places import Place, Prop

_SMOOTH_ENOUGH = 80  # corners
_BEACH = 0.11  # of the town's width, from its last house to the sea
_ELBOW_ROOM = 0.022  # the same, between two trees


class Area(NamedTuple):
    kind: str
    outline: Points


class Planting(NamedTuple):
    """The prop with that index stands at each place. They are drawn in this order."""

    props: list[Prop]
    which: Indices
    places: Points


def smoothed(outline: Points) -> Points:
    while len(outline) <= _SMOOTH_ENOUGH:
        following = np.roll(outline, -1, axis=0)
        quarters = (0.75 * outline + 0.25 * following, 0.25 * outline + 0.75 * following)
        outline = np.stack(quarters, axis=1).reshape(-1, 2)
    return outline


def sea_beside(houses: Points) -> Area:
    """To the west and the south."""
    low, reach = houses.min(axis=0), np.ptp(houses, axis=0).max()
    along = np.arange(4, 0, -0.16)
    bays = np.column_stack([-_BEACH + 0.025 * (-1) ** np.arange(len(along)), along - 0.1])
    shore = np.vstack([bays, [(-_BEACH, -_BEACH)], bays[::-1, ::-1]])
    offing = np.array([(4, -4), (-4, -4), (-4, 4)])
    return Area("water", low + smoothed(smoothed(np.vstack([shore, offing]))[::2]) * reach)


def plant(houses: Points, areas: Sequence[Area], place: Place, wooded: bool) -> Planting:
    low, high = houses.min(axis=0), houses.max(axis=0)
    middle, reach = (low + high) / 2, (high - low).max()
    random = np.random.default_rng(len(houses))
    copses = middle + random.uniform(-1, 1, (55, 1, 2)) * reach
    trees = (copses + random.normal(0, 0.026, (55, 4, 2)) * reach).reshape(-1, 2)
    rows = np.mgrid[-22:23, -22:23].reshape(2, -1).T
    grid = middle + (rows + (rows[:, 1:] % 2) * (0.5, 0)) * reach * 0.045  # staggered
    scattered = random.permutation(grid + random.normal(0, 0.008, grid.shape) * reach)
    at_sea = any(area.kind == "island" for area in areas)

    def within(points: Points, *kinds: str, box: float = 0.018) -> Indices:
        """How many of the corners of a small box around each point lie in such an area."""
        corners = points + np.array([[(-1, 1)], [(1, 1)], [(-1, -1)], [(1, -1)]]) * reach * box
        count = np.zeros(len(points), int)
        for area in areas:
            if area.kind in kinds:
                count = np.maximum(count, sum(inside(corner, area.outline) for corner in corners))
        return count

    def wild(points: Points, box: float = 0.018) -> Points:
        built = ("water", "field", "plaza", "park")
        free = within(points, *built, box=box) + within(points, *built, box=box / 3) == 0
        return np.asarray(points[free & (within(points, "island", box=box) == 4 * at_sea) & wooded])

    def gaps(points: Points, others: Points) -> Floats:
        return np.asarray(np.abs((points @ (1, 1j))[:, None] - others @ (1, 1j)) / reach)

    def room(points: Points, others: Points = houses) -> Floats:
        return np.asarray(gaps(points, others).min(axis=1, initial=np.inf))

    def planting(props: tuple[Prop, ...], points: Points, clearance: float) -> Planting:
        """The props take turns, from the back of the picture to the front."""
        clear = points[room(points) > clearance]
        crowded = gaps(clear, clear) < _ELBOW_ROOM * props[0].size ** 1.4
        clear = clear[~np.tril(crowded, -1).any(axis=1)]
        return Planting(
            [*props], np.arange(len(clear)) % len(props), clear[np.argsort(-clear[:, 1])]
        )

    in_view = wild(scattered[(np.abs(scattered - middle) < (high - low) / 2).all(axis=1)], 0.05)
    if place.coast:  # its landmark is a lighthouse
        in_view = low - 0.05 * reach + np.array([(0, 0), (0, 0.5), (0, 1), (1, 0)]) * (high - low)
    clearing = in_view[np.argsort(-room(in_view))[: bool(place.landmark)]]
    some, ripples = scattered[:1100], scattered[: 130 if at_sea else 370]
    trees = np.vstack([wild(trees), some[within(some, "park") == 4]])
    boats = scattered[-50:] if place.coast else scattered[:0]
    wet = (within(ripples, "water") == 4) | (at_sea & (within(ripples, "island") == 0))
    plantings = [
        planting((Prop(place.relief, 5, "relief"),), wild(scattered[-70:], 0.08), 0),
        planting((Prop(place.litter, 0.8, "litter"),), wild(scattered[1100:1330]), 0.06),
        planting((Prop("ripple", 0.8, "foam"),), ripples[wet], 0.03),
        planting((Prop("wheat", 0.8, "straw"),), grid[within(grid, "field") == 4], 0.03),
        planting((Prop("sailboat", 1.2, "stone"),), boats[within(boats, "water") == 4], 0.1),
        planting(place.props, trees[room(trees, clearing) > 0.09], 0.08),
        planting((Prop(place.landmark, 2.4, "stone"),), clearing, 0.17 - 0.05 * place.coast),
    ]
    return _together(each for each in plantings if each.props[0].name and len(each.places))


def _together(plantings: Iterable[Planting]) -> Planting:
    props, which, places = list[Prop](), np.empty(0, np.intp), np.empty((0, 2))
    for each in plantings:
        which, places = np.append(which, len(props) + each.which), np.vstack([places, each.places])
        props += each.props
    return Planting(props, which, places)


def inside(points: Points, outline: Points) -> NDArray[np.bool_]:
    """Whether a ray to the right of each point crosses the outline an odd number of times."""
    found = ((points >= outline.min(axis=0)) & (points <= outline.max(axis=0))).all(axis=1)
    if not found.any():
        return np.asarray(found)
    a = outline[:: 1 + len(outline) // 70] - points[found, None]
    b = np.roll(a, -1, axis=1)
    rising = b[..., 1] > 0
    spans = (a[..., 1] > 0) != rising
    to_the_right = (a[..., 0] * b[..., 1] > a[..., 1] * b[..., 0]) == rising
    found[found] = (spans & to_the_right).sum(axis=1) % 2 == 1
    return np.asarray(found)
