"""A fast mouse reports many times in a frame. Only the corners of its path matter."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from game.ui.events import Event, Motion
from game.ui.platform.geometry import Vector2

_BEND = 4  # pixels off a straight line that make a corner


def thinned(events: Iterable[Event]) -> Iterator[Event]:
    for held, run in groupby(events, lambda e: e.held if isinstance(e, Motion) else None):
        if held is None:
            yield from run
        else:
            path = [event for event in run if isinstance(event, Motion)]
            yield from _corners(Vector2(path[0].start), path)


def _corners(start: Vector2, path: list[Motion]) -> list[Motion]:
    """Split the path where it bends most until every piece is straight, and keep their ends."""
    way = Vector2(path[-1].end) - start

    def bend(at: int) -> float:
        offset = Vector2(path[at].end) - start
        share = min(1, max(0, offset.dot(way) / max(1, way.length_squared())))
        return offset.distance_to(way * share)

    corner = max(range(len(path) - 1), key=bend, default=None)
    if corner is None or bend(corner) <= _BEND:
        return path[-1:]
    before, after = path[: corner + 1], path[corner + 1 :]
    return _corners(start, before) + _corners(Vector2(before[-1].end), after)
