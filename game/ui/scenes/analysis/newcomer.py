"""A new house: which truck would serve it? The textbook calls this prediction."""

import numpy as np

from game.engine.arrays import Floats
from game.engine.plan import Plan
from game.engine.town import Town
from game.files.positions import locations
from game.rules.wording import amount, shortened
from game.ui.map.pointer import MapPointer
from game.ui.map.view import MapView
from game.ui.panels.caption import Caption
from game.ui.platform.geometry import Vector2
from game.ui.platform.sprites import Sprite
from game.ui.scene import Context
from game.ui.scenes.town_scene import TownScene
from game.ui.theme import BODY, BOLD, BUTTON, PAD, SMALL_BOLD, TIGHT, liveries
from game.ui.widgets.field import Field
from game.ui.widgets.layout import Column, cut_left, cut_right
from game.ui.widgets.ui import Button, Ui


class _Dropper(MapPointer):
    edits = True
    house: Floats | None = None

    def stops(self) -> list[Vector2]:
        return []

    def click(self, point: Vector2) -> bool:
        self.house = self.view.camera.to_map(point)
        return False


class NewcomerScene(TownScene):
    def __init__(
        self, ctx: Context, town: Town, view: MapView, plan: Plan, names: tuple[str, ...]
    ) -> None:
        self._dropper = _Dropper(view)
        super().__init__(ctx, self._dropper)
        self._town, self._plan, self._names = town, plan, names
        self._field = Field("position", submit=self._place_typed)

    def heading(self) -> tuple[str, str]:
        return "A new house", "Nothing is worked out again: it simply joins the nearest truck."

    def caption(self) -> Caption:
        house = self._dropper.house
        if house is None:
            return Caption("Click anywhere to build a house.")
        truck = shortened(self._names[self._truck_for(house)])
        return Caption(f"A house at {locations(self._town, house[None])[0]} goes to {truck}.")

    def update(self) -> None:
        self.view.update(self.ctx.clock, self._plan)

    def draw_map(self, ui: Ui) -> None:
        view, house = self.view, self._dropper.house
        view.draw(ui, self._names, territories=True)
        if house is not None:
            truck, spot = self._truck_for(house), view.camera.spot(house)
            livery = liveries(self._names)[truck]
            ui.dotted(spot, view.camera.spot(self._plan.trucks[truck]), ui.theme.ink, 4)
            ui.disc(spot, 28, ui.theme.card)
            ui.ring(spot, 28, livery.color, 3)
            ui.sprite(Sprite(ui.theme.place.house, livery.color, livery.emblem), spot, 40)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        ui.button(column.take_bottom(BUTTON), Button("done", "Done", self.close, look="outline"))
        geographic, house = self._town.units.geographic, self._dropper.house
        axes = ("latitude", "longitude") if geographic else self._town.axes or ("x", "y")
        with self.scroll.rows(ui, column) as rows:
            ui.write(rows, "Click the map, or type a position.")
            field, cell = cut_right(rows.take(BUTTON, PAD), 72)
            self._field.draw(ui, field, ", ".join(axes))
            ui.button(cell, Button("build", "Build", self._place_typed))
            if house is None:
                return
            ui.write(rows, "Distance to each truck", SMALL_BOLD, ui.theme.muted, TIGHT)
            gaps = self._distances(house)
            for rank, truck in enumerate(gaps.argsort(kind="stable")[:12].tolist()):
                badge, row = cut_left(rows.take(28, 2), 22)
                ui.badge(badge.center, liveries(self._names)[truck])
                name, far = cut_right(row, 120)
                style = BODY if rank else BOLD
                ui.text(self._names[truck], name, style, elide=True)
                distance = f"{amount(gaps[truck])} {self._town.units.distance}".strip()
                ui.text(distance, far, style, align="right", smallest=11)

    def _truck_for(self, house: Floats) -> int:
        return int(self._distances(house).argmin())

    def _distances(self, house: Floats) -> Floats:
        return np.abs(self._town.units.trips(self._plan.spots, np.array([complex(*house)])))

    def _place_typed(self) -> None:
        units = self._town.units
        try:
            first, second = map(float, self._field.text.strip("() ").replace(",", " ").split())
            surveyed = Town([(second, first) if units.geographic else (first, second)]).houses
            self._dropper.house = Town(units.to_map(surveyed)).houses[0]
        except ValueError:
            self.ctx.say("Type two numbers, such as 3, 7.")
