"""A fast mouse reports many times in a frame. Only the corners of its path matter."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import pygame
from pygame import Event, Vector2

_BEND = 4  # pixels off a straight line that make a corner


def thinned(events: Iterable[Event]) -> Iterator[Event]:
    for buttons, run in groupby(events, _buttons_of_motion):
        if buttons is None:
            yield from run
        else:
            path = list(run)
            yield from _corners(Vector2(path[0].pos) - path[0].rel, path)


def _buttons_of_motion(event: Event) -> tuple[int, ...] | None:
    return event.buttons if event.type == pygame.MOUSEMOTION else None


def _corners(start: Vector2, path: list[Event]) -> list[Event]:
    """Split the path where it bends most until every piece is straight, and keep their ends."""
    way = Vector2(path[-1].pos) - start

    def bend(at: int) -> float:
        offset = Vector2(path[at].pos) - start
        share = min(1, max(0, offset.dot(way) / max(1, way.length_squared())))
        return offset.distance_to(way * share)

    corner = max(range(len(path) - 1), key=bend, default=None)
    if corner is None or bend(corner) <= _BEND:
        return path[-1:]
    before, after = path[: corner + 1], path[corner + 1 :]
    return _corners(start, before) + _corners(Vector2(before[-1].pos), after)
