"""Fitting text into a width, however a platform measures it."""

from bisect import bisect_right
from collections.abc import Callable

from game.rules.wording import printable

Measure = Callable[[str], int]
_LONGEST = 700  # characters; no place on screen holds more


def showable(text: str) -> str:
    return printable(text[:_LONGEST])


def line_height(size: int) -> int:
    return round(size * 1.32)


def elided(text: str, width: Measure, room: int) -> str:
    """As much of the text as fits, ending in an ellipsis."""
    return text[: _fitting(text, "…", width, room)].rstrip() + "…"


def wrapped(text: str, width: Measure, room: int) -> list[str]:
    """At spaces where there are any. With no `room` given, it is one line."""
    lines: list[str] = []
    while room and width(text) > room and len(text) > 1:
        fits = max(1, _fitting(text, "", width, room))
        cut = text.rfind(" ", 0, fits + 1) + 1 or fits
        lines, text = [*lines, text[:cut].rstrip()], text[cut:]
    return [*lines, text]


def _fitting(text: str, ending: str, width: Measure, room: int) -> int:
    lengths = range(1, len(text) + 1)
    return bisect_right(lengths, room, key=lambda length: width(text[:length] + ending))
