"""What the canvas and both painters say to each other."""

from typing import NamedTuple

from game.ui.theme import Color

Size = tuple[int, int]
Spot = tuple[float, float]


class Area(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @property
    def size(self) -> Size:
        return self.w, self.h


def hexed(color: Color) -> str:
    return "#{:02x}{:02x}{:02x}".format(*color)
