"""What is drawn over every scene: the focus ring, tooltips, passing notices and the fade."""

import math

from game.ui.clock import Clock
from game.ui.platform.canvas import Picture, copy_of
from game.ui.platform.geometry import FRect
from game.ui.theme import BUTTON, HEADER, PAD, ROUND
from game.ui.widgets import keys
from game.ui.widgets.controls import Controls
from game.ui.widgets.ui import Ui

_TOOLTIP_DELAY = 0.45
_LETTERS_A_SECOND = 16
_MOST_NOTICES = 2
_FADE_SECONDS = 0.16


def draw_focus(ui: Ui) -> None:
    control = ui.controls.focused
    if control and control.visible:
        ui.outline(control.visible.inflate(6, 6), ui.theme.consultant, ROUND + 3, 2.5)


class Tooltip:
    def __init__(self, clock: Clock, controls: Controls) -> None:
        self._clock, self._controls = clock, controls
        self._about: str | None = None
        self._due = 0.0

    def update(self) -> None:
        control = self._controls.focused or self._controls.hovered
        if (about := control.id if control else None) != self._about:
            self._about, self._due = about, self._clock.now + _TOOLTIP_DELAY
        if self._controls.held:  # whoever presses a button knows what it is for
            self._due = math.inf

    def draw(self, ui: Ui) -> None:
        control = ui.controls.focused or ui.controls.hovered
        if not (control and control.visible and (control.tip or control.keys)):
            return
        if control.id != self._about:
            ui.clock.wake()
        elif not ui.clock.until(self._due):
            shortcut = f" ({keys.label(control.keys[0])})" if control.keys else ""
            area = control.visible
            top = area.centery if area.h > 4 * BUTTON else area.top
            ui.pill((control.tip or control.label) + shortcut, (area.centerx, top), ui.area, area.h)


class Fade:
    """The last frame of one scene, fading over the next."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._picture: Picture | None = None
        self._since = self._share = 0.0

    def start(self, last_frame: Picture) -> None:
        if self._clock.now and not self._clock.reduced_motion:
            self._picture, self._since = copy_of(last_frame), self._clock.now

    def update(self) -> None:
        self._share = self._clock.progress(self._since, _FADE_SECONDS) if self._picture else 1
        self._picture = self._picture if self._share < 1 else None

    def draw(self, ui: Ui) -> None:
        if self._picture and self._picture.size == ui.pixels(ui.area).size:
            ui.paste(self._picture, ui.area, 1 - self._share)


class Notices:
    """Each stays for as long as it takes to read."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._until: dict[str, float] = {}
        self._passing = ""

    def add(self, text: str, passing: bool = False) -> None:
        """A passing one makes way as soon as the player gets on with something."""
        self._passing = text if passing else self._passing
        self._until[text] = self._clock.now + 2 + len(text) / _LETTERS_A_SECOND
        self._clock.wake()

    def make_way(self) -> None:
        self._until.pop(self._passing, None)

    def update(self) -> None:
        self._until = {text: end for text, end in self._until.items() if self._clock.until(end)}

    def draw(self, ui: Ui) -> None:
        top: float = HEADER + PAD
        for text in list(self._until)[-_MOST_NOTICES:]:
            below = FRect(0, top, ui.area.w, ui.area.h)
            top = ui.pill(text, (ui.area.w / 3, top), below).bottom
