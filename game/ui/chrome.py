"""What is drawn over every scene: the focus ring, tooltips and passing notices."""

import math

from pygame import FRect

from game.ui.kit import keys
from game.ui.kit.clock import Clock
from game.ui.kit.ui import Ui
from game.ui.theme import BUTTON, HEADER, PAD, ROUND

_TOOLTIP_DELAY = 0.45
_LETTERS_A_SECOND = 16
_MOST_NOTICES = 2


def draw_focus(ui: Ui) -> None:
    control = ui.controls.focused
    if control and control.visible:
        ui.outline(control.visible.inflate(6, 6), ui.theme.consultant, ROUND + 3, 2.5)


class Tooltip:
    def __init__(self) -> None:
        self._about: str | None = None
        self._due = 0.0

    def draw(self, ui: Ui) -> None:
        control = ui.controls.focused or ui.controls.hovered
        name = control.name if control else None
        if name != self._about:
            self._about, self._due = name, ui.clock.now + _TOOLTIP_DELAY
        if ui.controls.held:  # whoever presses a button knows what it is for
            self._due = math.inf
        if (
            control
            and control.visible
            and (control.tip or control.keys)
            and not ui.clock.until(self._due)
        ):
            shortcut = f" ({keys.label(control.keys[0])})" if control.keys else ""
            area = control.visible
            top = area.centery if area.h > 4 * BUTTON else area.top
            ui.pill((control.tip or control.name) + shortcut, (area.centerx, top), ui.area, area.h)


class Notices:
    """Each stays for as long as it takes to read."""

    def __init__(self) -> None:
        self._until: dict[str, float] = {}
        self._passing = ""

    def add(self, text: str, clock: Clock, passing: bool = False) -> None:
        """A passing one makes way as soon as the player gets on with something."""
        self._passing = text if passing else self._passing
        self._until[text] = clock.now + 2 + len(text) / _LETTERS_A_SECOND
        clock.wake()

    def make_way(self) -> None:
        self._until.pop(self._passing, None)

    def draw(self, ui: Ui) -> None:
        self._until = {text: end for text, end in self._until.items() if ui.clock.until(end)}
        top: float = HEADER + PAD
        for text in list(self._until)[-_MOST_NOTICES:]:
            below = FRect(0, top, ui.area.w, ui.area.h)
            top = ui.pill(text, (ui.area.w / 3, top), below).bottom
