"""A plan on its town's map, layer by layer."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from game.engine.arrays import Assignment, Floats, Points, corners
from game.engine.plan import Plan
from game.engine.town import Town
from game.engine.units import Standardized
from game.rules.story import Scenery
from game.ui.clock import Clock, bounce, eased
from game.ui.map import customers, labels
from game.ui.map.camera import Camera
from game.ui.map.effects import Floater, draw_scooters
from game.ui.map.focus import Focus
from game.ui.map.ground import Ground
from game.ui.map.houses import Houses
from game.ui.map.mappable import Mappable
from game.ui.map.street import draw_street
from game.ui.map.territories import Enclosure
from game.ui.map.trucks import Trucks
from game.ui.platform.geometry import FRect, Vector2
from game.ui.platform.sprites import Sprite
from game.ui.theme import GAP, UNSERVED, Color, Livery, liveries, mix
from game.ui.widgets.ui import Ui

_BOUNCE_SECONDS = 0.45
_MORPH_SECONDS, _STRETCH_SECONDS = 1.2, 0.35
_MOST_RINGS = 400
_EDGE = 14
_PALE = 0.68  # of the way to the ground's colour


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
        self._morph: tuple[Floats, float, float] | None = None
        self._shape = np.ones(2)  # the stretch at which a morph ends
        self._layout: object = None
        self._plan = Plan(trucks, [])
        self._hand: tuple[int, Vector2] | None = None
        self._bounces: dict[int, float] = {}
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
        self._owners: Assignment | None = None
        self._flips: dict[int, float] = {}

    def fit(self) -> None:
        houses = self.town.houses
        others = self._plan.trucks, self.town.units.to_map(self._landmarks)
        self.camera.fit(np.vstack([corners(houses) if len(houses) else houses, *others]))

    def change_to(self, town: Mappable, plan: Plan, now: float) -> None:
        """Show other houses, and ease into their shape if their map is stretched otherwise."""
        old, self._plan = self.town, plan
        self.show(town)
        if not np.array_equal(_deviation(old), _deviation(town)):
            self.fit()
            self.morph_from(old, now, _STRETCH_SECONDS)

    def morph_from(self, town: Mappable, now: float, seconds: float = _MORPH_SECONDS) -> None:
        """Ease into shape from the way that the same houses are measured in that town."""
        self.camera.stretch = _deviation(self.town) / _deviation(town)
        self._morph = (self.camera.stretch, now, seconds)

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
        shape = _deviation(self.town) / _deviation(shaped_like or self.town)
        if (shape != self._shape).any():
            self._shape, self._morph = shape, (self.camera.stretch, clock.now, _MORPH_SECONDS)
        if self._morph:
            stretch, since, seconds = self._morph
            share = clock.progress(since, seconds)
            self.camera.stretch = shape * (stretch / shape) ** (1 - eased(share))
            self._morph = self._morph if share < 1 else None
        if len(self.town.houses) <= _MOST_RINGS:
            self._bounce(clock)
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
        self.camera.rect = rect
        self.camera.frame = self.room.inflate(-2.3 * margin, -1.9 * margin).move(0, margin * 0.2)
        self.camera.frame.w -= max(0, buttons - 0.75 * margin)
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
        camera, houses, fleet, plan = self.camera, self.houses, liveries(truck_names), self._plan
        spots, owners = camera.to_screen(plan.trucks), plan.assignment[houses.shown]
        territories &= not self.town.units.curved  # on the globe, borders are not straight
        tinted = plan.trucks if territories and fleet else None
        self._ground.draw(ui, camera, tinted, fleet, bare=ui.presenting)
        signs = self._draw_street(ui)
        if fleet:
            self._draw_rides(ui, owners, spots, fleet, focus)
        for layer in filter(None, (underlay, focus.underlay if focus else None)):
            layer()
        if not houses.are_buildings:
            self._draw_houses(ui, owners, fleet, focus)
        if not focus:
            self._draw_trails(ui, [*trails, plan.trucks], fleet)
        signs += self._draw_signs(ui, ("sign", "answer") if self.answers_shown else ("sign",))
        self.trucks.draw_pins(ui, fleet)
        self.trucks.draw(ui, fleet)
        if houses.are_buildings:  # on top, so that no truck can hide one
            self._draw_houses(ui, owners, fleet, focus)
            self._draw_customers(ui, pizzas=not (focus or ui.presenting))
            self.trucks.draw_pin_heads(ui, fleet, houses)
        self._draw_words(ui, signs, spots.take(owners, axis=0) if fleet else houses.spots, focus)
        for floater in self.floaters:
            floater.draw(ui, camera)

    @property
    def has_customers(self) -> bool:
        """Whether the town is small and flat enough for each house to speak for itself."""
        return len(self.town.houses) <= customers.MOST_CUSTOMERS and not self.town.units.curved

    def draw_small(
        self,
        ui: Ui,
        rect: FRect,
        plan: Plan,
        truck_names: tuple[str, ...],
        territories: bool = False,
    ) -> None:
        """A thumbnail: emblems and lines, and nothing that moves."""
        camera, houses, fleet = self.camera, self.houses, liveries(truck_names)
        self._plan, territories = plan, territories and not self.town.units.curved
        self.aim(rect)
        owners, spots = plan.assignment[houses.shown], camera.to_screen(plan.trucks)
        self._ground.draw(ui, camera, plan.trucks if territories and fleet else None, fleet)
        if fleet:
            houses.draw_lines(ui, owners, spots, fleet)
        if not houses.size:  # dust would bury a truck
            houses.draw(ui, owners, fleet or [UNSERVED], {})
        size = min(min(rect.size) / 6.5, 30)
        for (x, y), livery in zip(spots.tolist(), fleet, strict=True):
            ui.sprite(
                Sprite("truck", livery.color, livery.emblem),
                (x, max(y - size * 0.45, rect.top + size / 2)),
                size,
            )
        if houses.size:  # but a truck would hide a whole village
            houses.draw(ui, owners, fleet or [UNSERVED], {})
        if self.answers_shown:
            self._draw_signs(ui, ("answer",))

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
        if camera.fitted and not all(
            map(self.room.collidepoint, camera.to_screen(trucks).tolist())
        ):
            self.fit()  # a truck is never lost off the map
        self.houses.arrange(camera)
        spots = camera.to_screen(trucks)
        moving = self.trucks.arrange(share, trucks, spots, self.houses, self.room, self._hand)
        if self.houses.are_buildings and self.has_customers:
            bodies = np.reshape([box.center for box in self.trucks.boxes()], (-1, 2))
            self.houses.make_room(bodies, self.trucks.size)
        return moving

    def _bounce(self, clock: Clock) -> None:
        """A house bounces when it changes truck."""
        owners = self._plan.assignment
        if self._owners is not None:
            self._flips |= dict.fromkeys(np.flatnonzero(self._owners != owners).tolist(), clock.now)
        self._owners = owners
        shares = {h: clock.progress(since, _BOUNCE_SECONDS) for h, since in self._flips.items()}
        self._flips = {house: self._flips[house] for house, share in shares.items() if share < 1}
        self._bounces = {house: bounce(shares[house]) for house in self._flips}

    def _draw_street(self, ui: Ui) -> list[FRect]:
        town, houses = self.town, self.houses
        if isinstance(town, Town) and houses.line_a_street:
            return draw_street(ui, self.camera, town, max(houses.size, 12))
        return []

    def _draw_rides(
        self,
        ui: Ui,
        owners: Assignment,
        spots: Points,
        fleet: Sequence[Livery],
        focus: Focus | None,
    ) -> None:
        houses = self.houses
        if focus and focus.rides:
            lit = slice(None) if focus.lit is None else focus.lit[houses.shown]
            houses.draw_lines(ui, owners, spots, fleet, lit)
        if focus:
            return
        if self.shows_squares and self.has_customers:
            customers.draw_squares(ui, houses, owners, spots, fleet)
        houses.draw_lines(ui, owners, spots, fleet)
        if not ui.presenting:
            wet = partial(self._ground.is_wet, self.camera)
            draw_scooters(ui, houses, owners, spots, fleet, wet)

    def _draw_houses(
        self, ui: Ui, owners: Assignment, fleet: Sequence[Livery], focus: Focus | None
    ) -> None:
        houses, paints = self.houses, [*fleet] or [UNSERVED]
        if focus and focus.growth is not None:
            houses = houses.grown(focus.growth)
        if focus and focus.lit is not None:
            owners = np.where(focus.lit[houses.shown], owners, owners + len(paints))
            paints += [p._replace(color=mix(p.color, ui.theme.ground, _PALE)) for p in paints]
        houses.draw(ui, owners, paints, self._bounces)

    def _draw_trails(self, ui: Ui, stops: Sequence[Points], fleet: Sequence[Livery]) -> None:
        if len(stops) < 2:
            return
        for path, livery in zip(self.camera.to_screen(np.stack(stops, axis=1)), fleet, strict=True):
            color = livery.color if self.houses.size else ui.theme.ink
            color = mix(color, ui.theme.ground, 0.25)
            last = Vector2(*path[0])
            if np.abs(path - path[0]).max() > 2:
                ui.ring(last, 6, color)
            for stop in map(Vector2, path[1:].tolist()):
                if last.distance_to(stop) > GAP:
                    ui.dotted(last, stop, color, 3.5)
                    last = stop

    def _draw_signs(self, ui: Ui, kinds: tuple[str, ...]) -> list[FRect]:
        signs = [item for item in self.scenery if item.kind in kinds and item.points]
        places = (self.town.units.to_map(np.array(sign.points))[0] for sign in signs)
        return [
            labels.draw_sign(ui, sign.text, self.camera.spot(place), self.room)
            for sign, place in zip(signs, places, strict=True)
        ]

    def _draw_customers(self, ui: Ui, pizzas: bool) -> None:
        if self.has_customers:
            plan = self._plan
            customers.draw_portraits(ui, self.houses)
            if self.shows_pizzas and pizzas:
                cold = customers.cold_pizzas(self.town.houses, plan.trucks, plan.assignment)
                customers.draw_pizzas(ui, self.houses, cold)

    def _draw_words(
        self, ui: Ui, signs: list[FRect], served_from: Points, focus: Focus | None
    ) -> None:
        town, taken = self.town, self.trucks.boxes() + self.trucks.pins() + signs
        axes = town.axes or (("x", "y") if focus and focus.axes else None)
        if self.houses.line_a_street:
            pass  # it is its own axis
        elif axes and not town.units.geographic:
            taken += labels.draw_axes(ui, self.camera, town, axes)
        elif not self._morph:
            taken.append(labels.draw_scale_bar(ui, self.camera, town.units.distance))
        self.words = [*taken[2 * len(self._plan.trucks) :], self._buttons]
        if self.houses.size:
            sites = self.landmark_spots.tolist()
            taken += [self._buttons, *(FRect(x - 13, y - 13, 26, 26) for x, y in sites)]
            self.words += labels.draw_house_labels(ui, self.houses, served_from, taken, self.room)


def _deviation(town: Mappable) -> Floats:
    return town.units.deviation if isinstance(town.units, Standardized) else np.ones(2)
