"""A plan on its town's map: what is shown, where it is on screen, and the order of the layers."""

from collections.abc import Callable, Sequence

import numpy as np

from game.engine.arrays import Points, corners
from game.engine.plan import Plan
from game.rules.story import Scenery
from game.ui.clock import Clock
from game.ui.map import customers, morph
from game.ui.map.camera import Camera
from game.ui.map.effects import Bounces, Floater
from game.ui.map.focus import WHOLE_MAP, Focus
from game.ui.map.ground import Ground
from game.ui.map.houses import Houses
from game.ui.map.layers import Layers
from game.ui.map.mappable import Mappable
from game.ui.map.territories import Enclosure
from game.ui.map.trucks import Trucks
from game.ui.platform.geometry import FRect, Vector2
from game.ui.theme import Color, liveries
from game.ui.widgets.ui import Ui

_STRETCH_SECONDS = 0.35
_MOST_RINGS = 400
_EDGE = 14


class MapView:
    def __init__(
        self,
        town: Mappable,
        trucks: Points,
        scenery: Sequence[Scenery] = (),
        landmarks: Points | None = None,
        enclosures: Sequence[Enclosure] = (),
    ) -> None:
        """`landmarks`, in the file's own units, are kept in view and clear of trees and labels."""
        self._landmarks = np.empty((0, 2)) if landmarks is None else landmarks
        self._enclosures = enclosures
        self.camera = Camera()
        self.trucks = Trucks()
        self.scenery = scenery
        self.floaters: list[Floater] = []
        self.answers_shown = False
        self.shows_pizzas = self.shows_squares = False
        self.room = FRect()  # the map less its caption: where a truck may be put
        self.words: list[FRect] = []  # where signs, names and buttons were last laid out
        self._buttons = FRect()
        self._morph = morph.Morph(self.camera)
        self._layout: object = None
        self._plan = Plan(trucks, [])
        self._hand: tuple[int, Vector2] | None = None
        self.houses = Houses(town)
        self.show(town)
        self.fit()

    def show(self, town: Mappable, landmarks: Points | None = None) -> None:
        """Change the houses, and perhaps the landmarks, and leave the camera where it is."""
        old, parts = self.houses.town, ("houses", "orders", "house_names")
        if any(getattr(town, part) is not getattr(old, part) for part in parts):
            self.houses = Houses(town)
        self._landmarks = self._landmarks if landmarks is None else landmarks
        landmarks = town.units.to_map(self._landmarks) if len(self._landmarks) else None
        self.town, self._ground = town, Ground(town, self.scenery, landmarks, self._enclosures)
        self._bounces = Bounces()

    def fit(self) -> None:
        houses = self.town.houses
        others = self._plan.trucks, self.town.units.to_map(self._landmarks)
        self.camera.fit(np.vstack([corners(houses) if len(houses) else houses, *others]))

    def change_to(self, town: Mappable, plan: Plan, now: float) -> None:
        """Show other houses, and ease into their shape if their map is stretched otherwise."""
        old, self._plan = self.town, plan
        self.show(town)
        if (morph.stretch_between(town, old) != 1).any():
            self.fit()
            self.morph_from(old, now, _STRETCH_SECONDS)

    def morph_from(self, town: Mappable, now: float, seconds: float = morph.SECONDS) -> None:
        """Ease into shape from the way that the same houses are measured in that town."""
        self._morph.start_from(morph.stretch_between(self.town, town), now, seconds)

    def update(
        self,
        clock: Clock,
        plan: Plan,
        hand: tuple[int, Vector2] | None = None,
        shaped_like: Mappable | None = None,
    ) -> None:
        """Take the plan to draw next, and move what moves. `hand` holds a lifted truck.

        `shaped_like` holds the map in the shape that the same houses have in that town.
        """
        self._plan, self._hand = plan, hand
        self._morph.update(clock, morph.stretch_between(self.town, shaped_like or self.town))
        if len(self.town.houses) <= _MOST_RINGS:
            self._bounces.update(clock, plan.assignment)
        self.floaters = [floater for floater in self.floaters if floater.is_alive(clock)]
        if self._layout and self._arrange(clock.approach()):
            clock.wake()

    def aim(self, rect: FRect, caption: float = 0, buttons: float = 0) -> None:
        """Place the map on screen, with the town clear of a caption below and buttons at right."""
        if self._layout == (layout := (*rect, caption, buttons)):
            return
        self._layout = layout
        self.room = FRect(rect.topleft, (rect.w, max(1, rect.h - caption)))
        self._buttons = FRect(rect.right - buttons, rect.top, buttons, rect.h)
        margin = min(self.room.size) * 0.115
        frame = self.room.inflate(-2.3 * margin, -1.9 * margin).move(0, margin * 0.2)
        frame.w -= max(0, buttons - 0.75 * margin)
        self.camera.aim(rect, frame)
        self._arrange(1)

    def draw(
        self,
        ui: Ui,
        truck_names: tuple[str, ...],
        *,
        territories: bool = False,
        trails: Sequence[Points] = (),
        underlay: Callable[[], object] | None = None,
        focus: Focus | None = None,
    ) -> None:
        """`trails` are the trucks' earlier positions, and `underlay` draws on the ground."""
        houses, fleet, focus = self.houses, liveries(truck_names), focus or WHOLE_MAP
        layers = Layers(ui, self.town, self.camera, houses, self._plan, fleet, focus)
        layers.ground(self._ground, territories)
        words = layers.street()
        if self.shows_squares:
            layers.squares()
        self.trucks.draw_forecourts(ui, fleet)
        layers.rides()
        layers.scooters(self._ground)
        for layer in filter(None, (underlay, focus.underlay)):
            layer()
        if not houses.are_buildings:
            layers.houses(self._bounces.heights)
        layers.trails(trails)
        words += layers.signs(self.scenery, "sign", self.room)
        if self.answers_shown:
            words += layers.signs(self.scenery, "answer", self.room)
        self.trucks.draw_pins(ui, fleet)
        self.trucks.draw(ui, fleet)
        if houses.are_buildings:  # on top, so that no truck can hide one
            layers.houses(self._bounces.heights)
            layers.customers(self.shows_pizzas)
            self.trucks.draw_hubs(ui)
        self.words = [*words, *layers.scale(self._morph.moving), self._buttons]
        if houses.size:
            sites = [FRect(x - 13, y - 13, 26, 26) for x, y in self.landmark_spots.tolist()]
            taken = self.trucks.pins() + self.words + sites
            self.words += layers.names(self.trucks.boxes(), taken, self.room)
        for floater in self.floaters:
            floater.draw(ui, self.camera)

    @property
    def has_customers(self) -> bool:
        return customers.stand_out(self.town)

    def draw_small(
        self,
        ui: Ui,
        rect: FRect,
        plan: Plan,
        truck_names: tuple[str, ...],
        territories: bool = False,
    ) -> None:
        """A thumbnail: emblems and lines, and nothing that moves."""
        self._plan, fleet = plan, liveries(truck_names)
        self.aim(rect)
        layers = Layers(ui, self.town, self.camera, self.houses, plan, fleet, WHOLE_MAP)
        layers.ground(self._ground, territories)
        layers.rides()
        if not self.houses.size:  # dust would bury a truck
            layers.houses({})
        layers.small_trucks()
        if self.houses.size:  # but a truck would hide a whole village
            layers.houses({})
        if self.answers_shown:
            layers.signs(self.scenery, "answer", self.room)

    def on_map(self, point: Vector2) -> Vector2:
        """The nearest point where something put down stays in sight."""
        room = self.room.inflate(-2 * _EDGE, -2 * _EDGE)
        return Vector2(
            min(max(point.x, room.left), room.right), min(max(point.y, room.top), room.bottom)
        )

    def file_spots(self, points: Points) -> Points:
        """Where positions in the file's own units are on screen."""
        return self.camera.to_screen(self.town.units.to_map(points))

    @property
    def landmark_spots(self) -> Points:
        return self.file_spots(self._landmarks)

    def house_spot(self, house: int) -> Vector2:
        return self.camera.spot(self.town.houses[house])

    def ring(self, ui: Ui, houses: Sequence[int], color: Color, badge: str = "") -> None:
        """Circle these houses, each with a small icon if one is named."""
        radius = max(9, self.houses.size * 0.7)
        for house in houses[:_MOST_RINGS]:
            spot = self.house_spot(house)
            ui.ring(spot, radius, color, 2.5)
            if badge and radius > 12:
                corner = spot + Vector2(radius, -radius) * 0.72
                ui.disc(corner, 9, color)
                ui.icon(badge, corner, 13, ui.theme.card)

    def _arrange(self, share: float) -> bool:
        """Lay out the houses and trucks, and say whether a truck is still on its way."""
        camera, trucks = self.camera, self._plan.trucks
        spots = camera.to_screen(trucks)
        if camera.fitted and not all(map(self.room.collidepoint, spots.tolist())):
            self.fit()  # a truck is never lost off the map
            spots = camera.to_screen(trucks)
        self.houses.arrange(camera)
        moving = self.trucks.arrange(share, trucks, spots, self.houses, self.room, self._hand)
        if self.houses.are_buildings:
            bodies = np.reshape([box.center for box in self.trucks.boxes()], (-1, 2))
            self.trucks.in_front = self.houses.make_room(bodies, self.trucks.size).tolist()
        return moving
