"""Small pictures that are drawn once and kept."""

from collections.abc import Callable, Iterator

from game.rules.level import Level
from game.ui.clock import Clock
from game.ui.map.view import MapView
from game.ui.places import place_of
from game.ui.platform.canvas import Picture, blank_picture
from game.ui.platform.geometry import FRect
from game.ui.theme import ROUND, Theme, themed
from game.ui.widgets.controls import Controls
from game.ui.widgets.ui import Ui

Draw = Callable[[Ui], Iterator[None] | None]


class Album:
    """A scene's pictures, for as long as the window keeps its size and theme."""

    def __init__(self) -> None:
        self._look: object = None
        self._pictures: dict[object, tuple[Picture, Iterator[None]]] = {}

    def show(self, ui: Ui, rect: FRect, name: str, theme: Theme, draw: Draw) -> None:
        """`draw` fills the canvas that it is given. If it yields, it goes on in the next frame."""
        if self._look != (look := (ui.area.size, ui.scale, ui.theme.is_dark)):
            self._look, self._pictures = look, {}
        key = name, round(rect.w), round(rect.h)
        if key not in self._pictures and min(rect.size) > 1:
            sheet = Ui(blank_picture(ui.pixels(rect).size), ui.scale, theme, Clock(), Controls())
            self._pictures[key] = sheet.surface, draw(sheet) or iter(())
        if key in self._pictures:
            picture, rest = self._pictures[key]
            ui.sprites.exceeded |= next(rest, "done") != "done"  # which asks for another frame
            ui.stamp(picture, rect.center)

    def show_level(self, ui: Ui, rect: FRect, level: Level) -> None:
        """Its town as it opens, on a card."""

        def draw(sheet: Ui) -> None:
            view = MapView(level.town, level.start.trucks, level.scenery)
            view.draw_small(sheet, sheet.area, level.opening.plan, level.opening.truck_names)

        self.show(
            ui, rect, level.id or "", themed(place_of(level), ui.theme.is_dark).outdoors, draw
        )
        ui.round_off(rect, ui.theme.card, ROUND)
