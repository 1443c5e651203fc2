"""What is drawn over every scene: the focus ring, tooltips and passing notices."""

from pygame import FRect

from game.ui.kit import keys
from game.ui.kit.clock import Clock
from game.ui.kit.ui import Ui
from game.ui.theme import HEADER, PAD, ROUND

_TOOLTIP_DELAY = 0.45
_LETTERS_A_SECOND = 18


def draw_focus(ui: Ui) -> None:
    control = ui.controls.focused
    if control and control.visible:
        ui.outline(control.visible.inflate(6, 6), ui.theme.consultant, ROUND + 3, 2.5)


class Tooltip:
    def __init__(self) -> None:
        self._about: str | None = None
        self._since = 0.0

    def draw(self, ui: Ui) -> None:
        control = ui.controls.focused or ui.controls.hovered
        name = control.name if control and not ui.controls.held else None
        if name != self._about:
            self._about, self._since = name, ui.clock.now
        if not (name and control and control.visible and (control.tip or control.keys)):
            return
        if not ui.clock.until(self._since + _TOOLTIP_DELAY):
            shortcut = f" ({keys.label(control.keys[0])})" if control.keys else ""
            ui.pill(
                (control.tip or name) + shortcut, control.visible.midtop, ui.area, control.visible.h
            )


class Notices:
    """One at a time, each for as long as it takes to read."""

    def __init__(self) -> None:
        self._waiting: list[str] = []
        self._until: float | None = None

    def add(self, text: str, clock: Clock) -> None:
        if text not in self._waiting:
            self._waiting = [*self._waiting[-3:], text]
        clock.wake()

    def draw(self, ui: Ui) -> None:
        if self._until is not None and ui.clock.now >= self._until:
            self._waiting, self._until = self._waiting[1:], None
        if self._waiting:
            text = self._waiting[0]
            self._until = self._until or ui.clock.now + 1.5 + len(text) / _LETTERS_A_SECOND
            ui.clock.wake(self._until)
            below_header = FRect(0, HEADER + PAD, ui.area.w, ui.area.h)
            ui.pill(text, (ui.area.w * 0.35, below_header.top), below_header)
