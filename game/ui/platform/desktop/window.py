"""The desktop window, and its input."""

import os
import sys
from collections.abc import Iterable, Iterator
from string import ascii_lowercase

import pygame

from game.engine.errors import BadInput
from game.ui.events import Click, Drop, Event, Key, Motion, Pixel, Signal, Text, Wheel
from game.ui.platform.desktop.painter import Picture
from game.ui.platform.sprites import Sprite, SpriteBudget
from game.ui.platform.strokes import stroke_of

_SIGNALS: dict[int, Signal] = {
    pygame.WINDOWLEAVE: "pointer left",
    pygame.WINDOWFOCUSLOST: "focus lost",
    pygame.QUIT: "quit",
}
_MODIFIERS = {
    "ctrl+": pygame.KMOD_CTRL | pygame.KMOD_GUI,
    "alt+": pygame.KMOD_LALT,
    "shift+": pygame.KMOD_SHIFT,
}
_ON_QWERTY = dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A))  # by scancode
# Kept clear on both sides of a centred window, for its frame and a task bar along any edge.
_MARGINS = (64, 48)


class Window:
    def __init__(self, native: pygame.Window) -> None:
        self._native = native
        self._held_key: int | None = None  # only the latest one repeats
        self._dropped_lines: list[str] = []
        self.minimized = False

    @classmethod
    def open(cls, size: tuple[int, int], smallest: tuple[int, int]) -> "Window":
        os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
        os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
        no_display = "There is no display to open a window on. `grayville solve TOWN` needs none."
        try:
            pygame.display.init()
        except pygame.error as error:
            raise BadInput(f"{no_display} ({error})") from error
        unseen = pygame.display.get_driver() in ("offscreen", "dummy")
        if unseen and not os.environ.get("SDL_VIDEODRIVER"):
            raise BadInput(no_display)
        native = pygame.Window("Grayville", size, resizable=True, allow_high_dpi=True, hidden=True)
        window = cls(native)
        room = window._room()
        native.minimum_size = tuple(map(min, smallest, room))
        native.size = tuple(map(min, size, room))
        native.position = pygame.WINDOWPOS_CENTERED
        native.set_icon(SpriteBudget().image(Sprite("icon"), 128))
        native.show()
        pygame.key.set_repeat(400, 40)
        return window

    def _room(self) -> tuple[int, int]:
        """The largest size at which all of it can be seen."""
        desktop = pygame.Vector2(pygame.display.get_desktop_sizes()[0])
        if sys.platform == "win32":  # where SDL gives this in pixels, but a window's size in points
            desktop /= self.density
        width, height = desktop - 2 * pygame.Vector2(_MARGINS)
        return round(width), round(height)

    @property
    def picture(self) -> Picture:
        """What is drawn on it is seen after `show`."""
        return self._native.get_surface()

    @property
    def density(self) -> float:
        """Pixels for each unit that the system measures the window in."""
        return self.picture.width / max(1, self._native.size[0])

    def show(self) -> None:
        self._native.flip()

    def close(self) -> None:
        pygame.display.quit()

    def set_fullscreen(self, on: bool) -> None:
        if on:
            self._native.set_fullscreen(desktop=True)
        else:
            self._native.set_windowed()

    def poll(self) -> Iterator[Event]:
        return self.translate(pygame.event.get())

    def translate(self, events: Iterable[pygame.Event]) -> Iterator[Event]:
        for event in events:
            match event.type:
                case pygame.MOUSEMOTION:
                    start = self._pixel(pygame.Vector2(event.pos) - event.rel)
                    yield Motion(start, self._pixel(event.pos), any(event.buttons))
                case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                    down = event.type == pygame.MOUSEBUTTONDOWN
                    if event.button <= pygame.BUTTON_RIGHT:
                        yield Click(self._pixel(event.pos), event.button, down)
                case pygame.MOUSEWHEEL:
                    shifted = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
                    yield Wheel(event.precise_x, event.precise_y, shifted)
                case pygame.KEYDOWN:
                    yield Key(_stroke(event), event.key == self._held_key)
                    self._held_key = event.key
                case pygame.KEYUP if event.key == self._held_key:
                    self._held_key = None
                case pygame.TEXTINPUT:
                    yield Text(event.text)
                case pygame.DROPFILE:
                    yield Drop(event.file, is_file=True)
                case pygame.DROPTEXT:  # a line at a time, and never on Windows
                    self._dropped_lines.append(event.text)
                case pygame.DROPCOMPLETE if self._dropped_lines:
                    text, self._dropped_lines = "\n".join(self._dropped_lines), []
                    yield Drop(text, is_file=False)
                case pygame.WINDOWMINIMIZED | pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED:
                    self.minimized = event.type == pygame.WINDOWMINIMIZED
                    yield "window changed"
                case _:
                    yield _SIGNALS.get(event.type, "window changed")

    def _pixel(self, position: pygame.typing.Point) -> Pixel:
        return position[0] * self.density, position[1] * self.density


def _stroke(event: pygame.Event) -> str:
    name = pygame.key.name(event.key).strip("[]")  # the keypad's keys come in brackets
    held = "".join(prefix for prefix, mask in _MODIFIERS.items() if event.mod & mask)
    on_qwerty = _ON_QWERTY.get(event.scancode, "")
    return stroke_of(name, 0 < event.key < 128, event.unicode, on_qwerty, held)
