"""Where things are on the journey's map: a district for each chapter, along one road."""

import math
from collections.abc import Sequence
from itertools import accumulate, cycle, groupby, pairwise
from typing import NamedTuple

from game.rules.level import Level
from game.ui.places import Place, place_of
from game.ui.platform.geometry import FRect, Vector2

ROW = 206  # points; the least that a row of districts needs
_SHORE = 1.15  # steps from a district's edge to its first level
_END = 1.2  # the same, kept for the ending's flag


class Stop(NamedTuple):
    """The lesson path's levels are on the road, and the others up a lane from it."""

    level: Level
    spot: Vector2
    turning: Vector2  # on the road


class District(NamedTuple):
    chapter: str
    place: Place
    rect: FRect
    stops: list[Stop]


def lay_out(levels: Sequence[Level], area: FRect, across: int) -> list[District]:
    """Rows are read from left to right, and the road leaves one to enter the next."""
    chapters = [list(found) for _, found in groupby(levels, lambda level: level.story.chapter)]
    rows = [chapters[first : first + across] for first in range(0, len(chapters), across)]
    height, districts = area.h / len(rows), []
    for number, row in enumerate(rows):
        offsets = [_offsets(chapter) for chapter in row]
        widths = [steps[-1] + _SHORE for steps in offsets]
        widths[-1] += _END * (row is rows[-1])
        step, left = (area.w - 16) / sum(widths), area.left + 8
        for chapter, steps, width in zip(row, offsets, widths, strict=True):
            rect = FRect(left, area.top + number * height, width * step, height)
            stops = _stops(chapter, [left + offset * step for offset in steps], rect)
            districts.append(District(chapter[0].story.chapter, place_of(chapter[0]), rect, stops))
            left = rect.right
    return districts


def on_road(x: float, row: FRect) -> Vector2:
    return Vector2(x, row.centery + 13 + row.h * 0.035 * math.sin(x / 62 + row.h))


def _offsets(chapter: list[Level]) -> list[float]:
    """Two levels side by side on the road need more room than two on opposite sides."""
    steps = (1.6 if a.story.core and b.story.core else 1 for a, b in pairwise(chapter))
    return list(accumulate(steps, initial=_SHORE))


def _stops(chapter: list[Level], xs: list[float], rect: FRect) -> list[Stop]:
    sides, lane, stops = cycle((-1, 1)), min(66, rect.h * 0.235), []
    for level, x in zip(chapter, xs, strict=True):
        turning = on_road(x, rect)
        side = 0 if level.story.core else next(sides)
        stops.append(Stop(level, turning + Vector2(0, side * lane), turning))
    return stops
