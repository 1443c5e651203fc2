"""The page's canvas, and its input."""

from collections.abc import Iterator
from typing import Any

from game.ui.events import Click, Drop, Event, Key, Motion, Pinch, Text, Wheel
from game.ui.platform.browser import keys, painter
from game.ui.platform.browser.bridge import page, waiting
from game.ui.platform.browser.painter import SCREEN, Picture
from game.ui.platform.browser.touch import Fingers


class Window:
    def __init__(self, size: tuple[int, int], density: float) -> None:
        self.picture, self.density = Picture(size, SCREEN), density
        self.minimized = False  # a page that is out of sight is given no frames anyway
        self.reports: list[list[Any]] = []  # from `page/input.js`, until they are polled
        self._fingers = Fingers()

    def show(self) -> None:
        painter.flush()

    def set_fullscreen(self, on: bool) -> None:
        if not page.set_fullscreen(on):
            self.reports.append(["signal", "left full screen"])

    def poll(self) -> Iterator[Event]:
        while self.reports:
            yield from self._translate(self.reports.pop(0))

    def _translate(self, report: list[Any]) -> Iterator[Event]:
        match report:
            case ["motion", from_x, from_y, x, y, held]:
                yield Motion((from_x, from_y), (x, y), held)
            case ["click", x, y, button, down]:
                yield Click((x, y), button, down)
            case ["wheel", across, up, shifted]:
                yield Wheel(across, up, shifted)
            case ["zoom", x, y, factor]:
                yield Pinch((x, y), (0, 0), factor)
            case ["land", finger, x, y, now]:
                yield from self._fingers.land(finger, (x, y), now)
            case ["slide", finger, x, y]:
                yield from self._fingers.slide(finger, (x, y), self.density)
            case ["lift", finger, now]:
                yield from self._fingers.lift(finger, now)
            case ["lose"]:
                yield from self._fingers.lose()
            case ["key", key, code, held, repeated]:
                yield Key(keys.stroke(key, code, held), repeated)
            case ["text", text]:
                yield Text(text)
            case ["drop", content, is_file]:
                yield Drop(content, is_file)
            case ["answer", question, answer] if question in waiting:
                waiting.pop(question)(answer)
                yield "window changed"
            case ["size", width, height, density]:
                if (width, height) != self.picture.size:
                    self.picture = Picture((width, height), SCREEN)
                self.density = density
                yield "window changed"
            case ["signal", signal]:
                yield signal
