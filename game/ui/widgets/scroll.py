"""An area whose rows scroll when there are more than fit."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.ui.events import Wheel
from game.ui.platform.geometry import FRect, Vector2
from game.ui.theme import GAP, PAD, TARGET, mix
from game.ui.widgets.controls import Control, Gesture
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Ui

_LINE = 40


class Scroll(Gesture):
    def __init__(self) -> None:
        self.offset = 0.0
        self.content = 0.0  # its height in the last frame
        self.area = FRect()
        self._held = False

    @contextmanager
    def rows(self, ui: Ui, outer: Column) -> Iterator[Column]:
        """Fill the rest of a column. The scrollbar takes its right margin, and a little more."""
        area = outer.rest.inflate(2 * PAD, 0)
        overflowed = self.content > self.area.h + 1
        self.area = area
        self._scroll_to(self.offset)
        width = area.w - PAD - (TARGET if overflowed else PAD)
        top = area.top - self.offset
        column = Column(FRect(area.left + PAD, top, width, area.h))
        ui.reveal = self.reveal
        with ui.clipped(area):
            yield column
        ui.reveal = None
        content, self.content = self.content, column.top - top - column.last_gap
        if abs(content - self.content) > 1 or overflowed != (self.content > area.h + 1):
            ui.clock.wake()
        if overflowed:
            self._draw_bar(ui)

    def near_view(self, row: FRect) -> bool:
        """Long lists draw only these rows; one more at each end lets Tab scroll on."""
        return row.colliderect(self.area.inflate(0, 2 * row.h + 2 * GAP))

    def reveal(self, rect: FRect) -> None:
        below, above = rect.bottom - self.area.bottom, self.area.top - rect.top
        self.offset += -above if above > 0 else max(0, below)

    def press(self, point: Vector2, primary: bool) -> None:
        self._held = True
        self.move(point)

    def move(self, point: Vector2) -> None:
        if self._held:
            self._scroll_to(
                (point.y - self.area.top) / self.area.h * self.content - self.area.h / 2
            )

    def release(self, point: Vector2) -> None:
        self._held = False

    def wheel(self, point: Vector2, turn: Wheel) -> None:
        self._scroll_to(self.offset - turn.up * _LINE)

    def pinch(self, point: Vector2, by: Vector2, factor: float) -> None:
        self._scroll_to(self.offset - by.y)

    def key(self, stroke: str) -> bool:
        steps = {"up": -_LINE, "down": _LINE, "pageup": -self.area.h, "pagedown": self.area.h}
        self._scroll_to(self.offset + steps.get(stroke, 0))
        return stroke in steps

    def _scroll_to(self, offset: float) -> None:
        self.offset = max(0, min(offset, self.content - self.area.h))

    def _draw_bar(self, ui: Ui) -> None:
        area = self.area
        gutter = FRect(area.right - TARGET, area.top, TARGET, area.h)
        hot = ui.add(Control("scroll", gutter, gesture=self))
        ui.controls.wheels.append((area, self))
        track = gutter.inflate(6 - TARGET, 0)
        length = max(PAD, area.h * area.h / max(area.h, self.content, 1))
        share = min(1, self.offset / max(1, self.content - area.h))
        thumb = FRect(track.left, track.top + share * (area.h - length), track.w, length)
        ui.box(track, ui.theme.control, 3)
        ui.box(thumb, mix(ui.theme.muted, ui.theme.control, 0 if hot else 0.4), 3)
