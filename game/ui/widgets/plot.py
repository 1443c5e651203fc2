"""The frame of a small chart: round ticks, grid lines, and values turned into points."""

from collections.abc import Sequence
from itertools import pairwise

from game.rules.ticks import ticks
from game.rules.wording import quantity
from game.ui.platform.canvas import Canvas
from game.ui.platform.geometry import FRect, Vector2
from game.ui.theme import GAP, SMALL, SMALL_BOLD, Color


def brief(value: float) -> str:
    """A tick's value in few characters."""
    for size, letter in ((1e15, ""), (1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= max(size, 1e4):
            return f"{value / size:.6g}{letter}" if letter else f"{value:.4g}"
    return quantity(float(f"{value:.6g}"))


class Plot:
    def __init__(
        self, canvas: Canvas, rect: FRect, x: tuple[float, float], y: tuple[float, float]
    ) -> None:
        """Draws the grid, with room below it for `mark_x`."""
        y = (y[0] if y[0] < y[1] else 0.0, y[1])  # one value makes no range
        self._canvas, self._x, self._y = canvas, x, y
        levels = {brief(level): level for level in ticks(*y, max(2.5, rect.h / 42))}
        gutter = max((canvas.width(text, SMALL) for text in levels), default=0) + GAP
        self.area = FRect(rect.left + gutter, rect.top + 10, rect.w - gutter - GAP, rect.h - 34)
        for text, level in levels.items():
            height = self.at(x[0], level).y
            canvas.box(FRect(self.area.left, height, self.area.w, 1), canvas.theme.control, 0)
            words = FRect(rect.left, height, gutter - GAP, 0)
            canvas.text(text, words, SMALL, canvas.theme.muted, "right")

    def at(self, x: float, y: float) -> Vector2:
        (left, right), (low, high), area = self._x, self._y, self.area
        across = (x - left) / (right - left) if right > left else 0.5
        up = (y - low) / (high - low) if high > low else 0.5
        return Vector2(area.left + across * area.w, area.bottom - up * area.h)

    def mark_x(self, whole: bool = False) -> None:
        def room_for(values: Sequence[float]) -> float:
            return max((self._canvas.width(brief(v), SMALL) for v in values), default=0) + 3 * GAP

        # Round values are shorter than the ends, so the finest that could be written set the room.
        finest = ticks(*self._x, self.area.w / (3 * GAP))
        for value in ticks(*self._x, self.area.w / room_for(finest)):
            text, x = brief(value), self.at(value, 0).x
            fits = x + self._canvas.width(text, SMALL) / 2 <= self.area.right + GAP
            if fits and (value == round(value) or not whole):
                self._canvas.label(
                    text, (x, self.area.bottom + 15), SMALL, self._canvas.theme.muted
                )

    def curve(self, values: Sequence[tuple[float, float]], color: Color) -> None:
        points = [self.at(x, y) for x, y in values]
        for a, b in pairwise(points):
            self._canvas.line(a, b, color, 2.5)
        for point in points if len(points) <= 30 else points[-1:]:
            self._canvas.disc(point, 4.5, color)

    def level(self, y: float, text: str, curve: Sequence[tuple[float, float]]) -> None:
        """A dotted line across the chart, named at whichever end the curve leaves free."""
        canvas, area, height = self._canvas, self.area, self.at(0, y).y
        canvas.dotted((area.left, height), (area.right, height), canvas.theme.ink, 2)
        width = canvas.width(text, SMALL_BOLD)
        tops = [height - 19] * (height - area.top > 14) + [height + 3] * (area.bottom - height > 19)
        lefts = (area.left + GAP, area.right - width, area.centerx - width / 2)
        places = [FRect(left, top, width, 16) for top in tops or [height + 3] for left in lefts]
        lines = list(pairwise(self.at(*value) for value in curve))
        free = (p for p in places if not any(p.inflate(6, 2).clipline(*line) for line in lines))
        canvas.text(text, next(free, places[0]), SMALL_BOLD)
