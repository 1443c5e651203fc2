"""Turns pointing in the editor into edits. A whole stroke is one edit."""

import math
from collections.abc import Callable
from itertools import cycle
from typing import Literal

import numpy as np

from game.engine.arrays import Indices, Points
from game.engine.errors import BadInput
from game.rules.town_editor import Draft
from game.ui.map.pointer import MapPointer
from game.ui.map.view import MapView
from game.ui.platform.geometry import Vector2

EditorTool = Literal["place", "spray", "move", "erase", "orders", "assign", "truck"]
TOOLS: dict[EditorTool, tuple[str, str]] = {
    "place": ("Place", "Click to build a house."),
    "spray": ("Spray", "Click or drag to scatter houses."),
    "move": ("Move", "Drag a house or a truck, or click to pick it up."),
    "erase": ("Erase", "Click a house or a truck, or sweep over houses."),
    "orders": ("Set orders", "Click or sweep to give houses the chosen orders."),
    "assign": ("Assign", "Click a house to start it with the next truck."),
    "truck": ("Add truck", "Click to park another truck."),
}
SPRAY_RADIUS = 36  # points
_PUFF = 4  # houses
_PUFF_SPACING = 14  # points


class EditorInput(MapPointer):
    edits = True

    def __init__(
        self,
        view: MapView,
        draft: Draft,
        keep: Callable[[Draft], object],
        say: Callable[[str], object],
    ) -> None:
        super().__init__(view)
        self.draft = self.preview = draft  # the preview includes the stroke under way
        self.tool: EditorTool = "place"
        self.orders: float = 1
        self._keep, self._say = keep, say
        self._held: tuple[int | None, int | None] = (None, None)  # a house or a truck
        self._grip = self._last = Vector2()
        self._random = np.random.default_rng()

    def stops(self) -> list[Vector2]:
        return [] if self.tool in ("place", "spray", "truck") else super().stops()

    def click(self, point: Vector2) -> bool:
        draft, (house, truck) = self.draft, self.under(point)
        self.preview = draft
        if self.tool == "move":
            return self.begin(point)
        place = self._places([point])
        if self.tool == "place":
            self._try(lambda: draft.add_houses(place, self.orders))
        elif self.tool == "spray":
            self._puff([point])
        elif self.tool == "truck":
            self._try(lambda: draft.add_truck(place[0]))
        elif self.tool == "erase" and truck is not None:
            self._try(lambda: draft.remove_truck(truck))
        elif self.tool == "assign" and house is not None:
            self._try(lambda: draft.pass_on(house))
        elif house is not None:
            self._brush(np.array([house]))
        self.finish()
        return False

    def begin(self, point: Vector2) -> bool:
        self.preview, self._last, self._held = self.draft, point, (None, None)
        if self.tool in ("spray", "erase", "orders"):
            return True
        house, truck = self.under(point)
        if self.tool != "move" and not self.view.houses.size:
            house = None  # in a city, a drag would nearly always pick up some speck unseen
        self._held = house, truck
        if house is not None:
            self._grip = self.view.house_spot(house) - point
        elif truck is not None:
            self._grip = self.view.trucks.grip(truck, point)
        return self._held != (None, None)

    def extend(self, point: Vector2) -> None:
        house, truck = self._held
        place = self._places([point + self._grip])[0]
        if house is not None:
            self._try(lambda: self.draft.move_house(house, place))
        elif truck is not None:
            self._try(lambda: self.preview.move_truck(truck, place))
        elif self.tool != "spray":
            self._brush(self.view.houses.along(self.view.camera, self._last, point))
            self._last = point
        elif self._last.distance_to(point) >= _PUFF_SPACING or self.preview is self.draft:
            puffs = max(1, int(self._last.distance_to(point) / _PUFF_SPACING))
            self._puff([self._last.lerp(point, (puff + 1) / puffs) for puff in range(puffs)])
            self._last = point

    def finish(self) -> None:
        if self.preview is not self.draft:
            self._keep(self.preview)

    def _brush(self, houses: Indices) -> None:
        if len(houses) and self.tool == "erase":
            self._try(lambda: self.preview.erase_houses(houses))
        elif len(houses) and self.tool == "orders":
            self._try(lambda: self.preview.set_orders(houses, self.orders))

    def _puff(self, points: list[Vector2]) -> None:
        scatter = self._random.normal(0, SPRAY_RADIUS / 2, (len(points) * _PUFF, 2)).tolist()
        places = self._places([point + way for point, way in zip(cycle(points), scatter)])
        self._try(lambda: self.preview.add_houses(places, self.orders))

    def _places(self, spots: list[Vector2]) -> Points:
        """Rounded to what the pointer can tell apart, so that saved files stay readable."""
        camera = self.view.camera
        digits = math.ceil(math.log10(abs(camera.scale[0])))
        return np.array([camera.to_map(self.view.on_map(spot)) for spot in spots]).round(digits)

    def _try(self, edit: Callable[[], Draft]) -> None:
        try:
            self.preview = edit()
        except BadInput as refusal:
            self._say(str(refusal))
            return
        self.view.show(self.preview)
