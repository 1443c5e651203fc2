"""Turns pointing in the editor into edits. A whole stroke is one edit."""

import math
from collections.abc import Callable
from itertools import cycle
from typing import Literal

import numpy as np
from pygame import Vector2

from game.engine.arrays import Indices, Points
from game.engine.errors import BadInput
from game.rules.town_editor import Draft
from game.ui.map.pointer import MapPointer
from game.ui.map.view import MapView

Nib = Literal["place", "spray", "move", "erase", "orders", "assign", "truck"]
SPRAY_RADIUS = 36  # points
_PUFF = 4  # houses
_PUFF_SPACING = 14  # points


class Pen(MapPointer):
    edits = True

    def __init__(
        self,
        view: MapView,
        draft: Draft,
        keep: Callable[[Draft], object],
        say: Callable[[str], object],
    ) -> None:
        super().__init__(view)
        self.draft = self.wet = draft  # `wet` includes the stroke under way
        self.nib: Nib = "place"
        self.orders: float = 1
        self._keep, self._say = keep, say
        self._held: tuple[int | None, int | None] = (None, None)  # a house or a truck
        self._grip = self._last = Vector2()
        self._random = np.random.default_rng()

    def stops(self) -> list[Vector2]:
        return [] if self.nib in ("place", "spray", "truck") else super().stops()

    def click(self, point: Vector2) -> bool:
        draft, (house, truck) = self.draft, self.under(point)
        self.wet = draft
        if self.nib == "move":
            return self.begin(point)
        place = self._places([point])
        if self.nib == "place":
            self._try(lambda: draft.add_houses(place, self.orders))
        elif self.nib == "spray":
            self._puff([point])
        elif self.nib == "truck":
            self._try(lambda: draft.add_truck(place[0]))
        elif self.nib == "erase" and truck is not None:
            self._try(lambda: draft.remove_truck(truck))
        elif self.nib == "assign" and house is not None:
            self._try(lambda: draft.pass_on(house))
        elif house is not None:
            self._brush(np.array([house]))
        self.finish()
        return False

    def begin(self, point: Vector2) -> bool:
        self.wet, self._last, self._held = self.draft, point, (None, None)
        if self.nib in ("spray", "erase", "orders"):
            return True
        house, truck = self.under(point)
        if self.nib != "move" and not self.view.houses.size:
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
            self._try(lambda: self.wet.move_truck(truck, place))
        elif self.nib != "spray":
            self._brush(self.view.houses.along(self.view.camera, self._last, point))
            self._last = point
        elif self._last.distance_to(point) >= _PUFF_SPACING or self.wet is self.draft:
            puffs = max(1, int(self._last.distance_to(point) / _PUFF_SPACING))
            self._puff([self._last.lerp(point, (puff + 1) / puffs) for puff in range(puffs)])
            self._last = point

    def finish(self) -> None:
        if self.wet is not self.draft:
            self._keep(self.wet)

    def _brush(self, houses: Indices) -> None:
        if len(houses) and self.nib == "erase":
            self._try(lambda: self.wet.erase_houses(houses))
        elif len(houses) and self.nib == "orders":
            self._try(lambda: self.wet.set_orders(houses, self.orders))

    def _puff(self, points: list[Vector2]) -> None:
        scatter = self._random.normal(0, SPRAY_RADIUS / 2, (len(points) * _PUFF, 2)).tolist()
        places = self._places([point + way for point, way in zip(cycle(points), scatter)])
        self._try(lambda: self.wet.add_houses(places, self.orders))

    def _places(self, spots: list[Vector2]) -> Points:
        """Rounded to what the pointer can tell apart, so that saved files stay readable."""
        camera = self.view.camera
        digits = math.ceil(math.log10(abs(camera.scale[0])))
        return np.array([camera.to_map(self.view.on_map(spot)) for spot in spots]).round(digits)

    def _try(self, edit: Callable[[], Draft]) -> None:
        try:
            self.wet = edit()
        except BadInput as refusal:
            self._say(str(refusal))
            return
        self.view.show(self.wet)
