"""Cutting rectangles into rows and cells."""

from collections.abc import Sequence

from game.ui.platform.geometry import FRect
from game.ui.theme import GAP


class Column:
    """Hands out rows from the top or the bottom of an area."""

    def __init__(self, area: FRect) -> None:
        self.left, self.width = area.left, area.w
        self.top, self.bottom = area.top, area.bottom
        self.last_gap = 0.0  # what follows the last row is not part of the content

    @property
    def rest(self) -> FRect:
        return FRect(self.left, self.top, self.width, max(0, self.bottom - self.top))

    def take(self, height: float, gap: float = GAP) -> FRect:
        row = FRect(self.left, self.top, self.width, height)
        self.top, self.last_gap = self.top + height + gap, gap
        return row

    def take_bottom(self, height: float, gap: float = GAP) -> FRect:
        self.bottom -= height + gap
        return FRect(self.left, self.bottom + gap, self.width, height)

    def grid(self, height: float, across: int, count: int, gap: float = GAP) -> list[FRect]:
        """That many equal cells, in as many rows as they need."""
        rows = (split(self.take(height, gap), [1] * across, gap) for _ in range(0, count, across))
        return [cell for row in rows for cell in row][:count]


def split(row: FRect, weights: Sequence[float], gap: float = GAP) -> list[FRect]:
    """Cells side by side, as wide as their weights."""
    unit = (row.w - gap * (len(weights) - 1)) / sum(weights)
    cells, left = [], row.left
    for weight in weights:
        cells.append(FRect(left, row.top, weight * unit, row.h))
        left += weight * unit + gap
    return cells


def cut_left(row: FRect, width: float, gap: float = GAP) -> tuple[FRect, FRect]:
    rest = FRect(row.left + width + gap, row.top, max(0, row.w - width - gap), row.h)
    return FRect(row.left, row.top, width, row.h), rest


def cut_right(row: FRect, width: float, gap: float = GAP) -> tuple[FRect, FRect]:
    rest = FRect(row.left, row.top, max(0, row.w - width - gap), row.h)
    return rest, FRect(row.right - width, row.top, width, row.h)


def inset(rect: FRect, margin: float) -> FRect:
    return rect.inflate(-2 * margin, -2 * margin)
