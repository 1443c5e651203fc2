"""Fingers, as the pointer that the game knows.

A finger that rests is a hover. It presses only once it moves or lifts, so that a second finger
can still make it a pinch, and a long rest can show a tip without acting.
"""

import math
from collections.abc import Iterator

from game.ui.events import Click, Event, Motion, Pinch, Pixel

_SLIP = 8  # units of the page that a finger may slide before it drags
_LONG_REST = 0.6  # seconds


class Fingers:
    def __init__(self) -> None:
        self._places: dict[int, Pixel] = {}
        self._landed, self._since = (0.0, 0.0), 0.0  # the first finger
        self._dragging = self._pinching = False

    def land(self, finger: int, at: Pixel, now: float) -> Iterator[Event]:
        self._places[finger] = at
        self._dragging, self._pinching = False, len(self._places) > 1
        if self._pinching:
            yield Pinch(self._grip()[0], (0, 0), 1)
        else:
            self._landed, self._since = at, now
            yield Motion(at, at, held=False)

    def slide(self, finger: int, to: Pixel, density: float) -> Iterator[Event]:
        if finger not in self._places:
            return
        (was, span), self._places[finger] = self._grip(), to
        if self._pinching:
            middle, new_span = self._grip()
            by = middle[0] - was[0], middle[1] - was[1]
            yield Pinch(middle, by, new_span / span if span and new_span else 1)
        elif self._dragging:
            yield Motion(was, to, held=True)
        elif math.dist(self._landed, to) > _SLIP * density:
            self._dragging = True
            yield Click(self._landed, 1, down=True, by_finger=True)
            yield Motion(self._landed, to, held=True)

    def lift(self, finger: int, now: float) -> Iterator[Event]:
        if (at := self._places.pop(finger, None)) is None:
            return
        if self._dragging:
            yield Click(at, 1, down=False, by_finger=True)
        elif not self._pinching and now - self._since < _LONG_REST:
            yield Click(self._landed, 1, down=True, by_finger=True)
            yield Click(self._landed, 1, down=False, by_finger=True)
        else:
            yield "pointer left"

    def lose(self) -> Iterator[Event]:
        """The system has taken the fingers for a gesture of its own."""
        self._places.clear()
        yield "focus lost"

    def _grip(self) -> tuple[Pixel, float]:
        """The middle of the first two fingers, and how far apart they are."""
        places = list(self._places.values())[:2]
        (ax, ay), (bx, by) = places[0], places[-1]
        return ((ax + bx) / 2, (ay + by) / 2), math.hypot(ax - bx, ay - by)
