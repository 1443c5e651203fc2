"""A field for a few sentences. It wraps, and grows with its text."""

from bisect import bisect
from collections.abc import Callable
from itertools import pairwise

from game.ui.platform.geometry import FRect, Vector2
from game.ui.theme import BODY, GAP
from game.ui.widgets.controls import Control
from game.ui.widgets.field import Field
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Ui


class TextArea(Field):
    longest = 1000

    def __init__(self, id: str, text: str, changed: Callable[[str], object]) -> None:
        super().__init__(id, text, changed=changed)
        # As it was last laid out.
        self._corner = Vector2()
        self._lines = [(0, 0)]
        self._width: Callable[[str], float] = len

    def draw_in(self, ui: Ui, rows: Column) -> None:
        self._width, self._lines = ui.width, self._wrapped(ui.width, rows.width - 3 * GAP)
        rect = rows.take(len(self._lines) * BODY.line + 2 * GAP)
        self._corner = Vector2(rect.left + 1.5 * GAP, rect.top + GAP)
        ui.plate(Control(self.id, rect, gesture=self), "outline")
        focused = ui.controls.focus == self.id
        for number, (start, end) in enumerate(self._lines):
            words = self.text[start:end].rstrip()
            line = FRect(
                self._corner + Vector2(0, number * BODY.line), (rect.w - 2 * GAP, BODY.line)
            )
            if focused and self._selected:
                ui.box(FRect(line.topleft, (ui.width(words), line.h)), ui.theme.consultant_wash, 2)
            if words:
                ui.text(words, line, elide=True)
        if focused:
            ui.box(FRect(self._caret_spot(), (1.5, BODY.line)), ui.theme.ink, 0)

    def reset(self, text: str) -> None:
        super().reset(text)
        self._selected = False  # or one stray key would wipe out a paragraph

    def press(self, point: Vector2, primary: bool) -> None:
        x, y = point - self._corner
        number = max(0, min(int(y // BODY.line), len(self._lines) - 1))
        start, end = self._lines[number]
        places = range(start, end + (number == len(self._lines) - 1))
        caret = min(places, key=lambda at: abs(self._width(self.text[start:at]) - x))
        self._caret, self._selected = min(caret, len(self.text)), False

    def key(self, stroke: str) -> bool:
        if stroke in ("up", "down"):
            self.press(
                self._caret_spot() + Vector2(0, BODY.line * (-0.5 if stroke == "up" else 1.5)), True
            )
        elif stroke == "ctrl+a":
            super().reset(self.text)
        else:
            return super().key(stroke)
        return True

    def _caret_spot(self) -> Vector2:
        number = sum(start <= self._caret for start, _ in self._lines) - 1
        before = self.text[self._lines[number][0] : self._caret]
        return self._corner + Vector2(self._width(before), number * BODY.line)

    def _wrapped(self, width: Callable[[str], float], room: float) -> list[tuple[int, int]]:
        """Where each line starts and ends in the text."""
        text, starts = self.text, [0]
        while True:
            start = starts[-1]
            ends = range(start + 1, len(text) + 1)
            fit = start + max(1, bisect(ends, room, key=lambda end: width(text[start:end])))
            if fit >= len(text):
                return list(pairwise([*starts, len(text)]))
            starts.append(text.rfind(" ", start, fit + 1) + 1 or fit)
