"""One frame of a map, with a method for each layer. `MapView` says in which order they lie."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from game.engine.arrays import Points
from game.engine.plan import Plan
from game.engine.town import Town
from game.rules.story import Scenery
from game.ui.map import customers, labels
from game.ui.map.camera import Camera
from game.ui.map.effects import draw_scooters
from game.ui.map.focus import Focus
from game.ui.map.ground import Ground
from game.ui.map.houses import Houses
from game.ui.map.mappable import Mappable
from game.ui.map.street import draw_street
from game.ui.platform.geometry import FRect, Vector2
from game.ui.platform.sprites import Sprite
from game.ui.theme import GAP, UNSERVED, Livery, mix
from game.ui.widgets.ui import Ui

_PALE = 0.68  # of the way to the ground's colour


class Layers:
    """Those that write words say where they wrote."""

    def __init__(
        self,
        ui: Ui,
        town: Mappable,
        camera: Camera,
        houses: Houses,
        plan: Plan,
        fleet: Sequence[Livery],
        focus: Focus,
    ) -> None:
        self._ui, self._town, self._camera, self._houses = ui, town, camera, houses
        self._plan, self._fleet, self._focus = plan, fleet, focus
        self._spots, self._owners = camera.to_screen(plan.trucks), plan.assignment[houses.shown]

    def ground(self, ground: Ground, territories: bool) -> None:
        tinted = territories and self._fleet and not self._town.units.curved  # or borders bend
        trucks = self._plan.trucks if tinted else None
        ground.draw(self._ui, self._camera, trucks, self._fleet, bare=self._ui.presenting)

    def street(self) -> list[FRect]:
        if isinstance(self._town, Town) and self._houses.line_a_street:
            return draw_street(self._ui, self._camera, self._town, max(self._houses.size, 12))
        return []

    def squares(self) -> None:
        if self._fleet and self._focus.extras and customers.stand_out(self._town):
            customers.draw_squares(self._ui, self._houses, self._owners, self._spots, self._fleet)

    def rides(self) -> None:
        houses, lit = self._houses, self._focus.lit
        if self._fleet and self._focus.rides:
            only = slice(None) if lit is None else lit[houses.shown]
            houses.draw_lines(self._ui, self._owners, self._spots, self._fleet, only)

    def scooters(self, ground: Ground) -> None:
        if self._fleet and self._focus.extras and not self._ui.presenting:
            wet = partial(ground.is_wet, self._camera)
            draw_scooters(self._ui, self._houses, self._owners, self._spots, self._fleet, wet)

    def houses(self, bounces: Mapping[int, float]) -> None:
        ui, focus, owners = self._ui, self._focus, self._owners
        houses = self._houses if focus.growth is None else self._houses.grown(focus.growth)
        paints = [*self._fleet] or [UNSERVED]
        if focus.lit is not None:
            owners = np.where(focus.lit[houses.shown], owners, owners + len(paints))
            paints += [p._replace(color=mix(p.color, ui.theme.ground, _PALE)) for p in paints]
        houses.draw(ui, owners, paints, bounces)

    def trails(self, earlier: Sequence[Points]) -> None:
        if not earlier or not self._focus.extras:
            return
        ui, stops = self._ui, np.stack([*earlier, self._plan.trucks], axis=1)
        paths = self._camera.to_screen(stops)
        have_left = np.abs(paths - paths[:, :1]).max(axis=(1, 2), initial=0) > 2
        for path, has_left, livery in zip(paths.tolist(), have_left, self._fleet, strict=True):
            color = mix(livery.color if self._houses.size else ui.theme.ink, ui.theme.ground, 0.25)
            last = Vector2(path[0])
            if has_left:
                ui.ring(last, 6, color)
            for stop in path[1:]:
                if last.distance_to(stop) > GAP:
                    ui.dotted(last, stop, color, 3.5)
                    last = Vector2(stop)

    def signs(self, scenery: Sequence[Scenery], kind: str, room: FRect) -> list[FRect]:
        signs = [item for item in scenery if item.kind == kind and item.points]
        places = (self._town.units.to_map(np.array(sign.points))[0] for sign in signs)
        return [
            labels.draw_sign(self._ui, sign.text, self._camera.spot(place), room)
            for sign, place in zip(signs, places, strict=True)
        ]

    def small_trucks(self) -> None:
        """For a thumbnail."""
        rect = self._camera.rect
        size = min(min(rect.size) / 6.5, 30)
        for (x, y), livery in zip(self._spots.tolist(), self._fleet, strict=True):
            center = x, max(y - size * 0.45, rect.top + size / 2)
            self._ui.sprite(Sprite("truck", livery.color, livery.emblem), center, size)

    def customers(self, pizzas: bool) -> None:
        ui, plan = self._ui, self._plan
        if customers.stand_out(self._town):
            customers.draw_portraits(ui, self._houses)
            if pizzas and self._focus.extras and not ui.presenting:
                cold = customers.cold_pizzas(self._town.houses, plan.trucks, plan.assignment)
                customers.draw_pizzas(ui, self._houses, cold)

    def scale(self, morphing: bool) -> list[FRect]:
        """The axes or the scale bar. A street is its own axis."""
        ui, town = self._ui, self._town
        axes = town.axes or (("x", "y") if self._focus.axes else None)
        if self._houses.line_a_street:
            return []
        if axes and not town.units.geographic:
            return labels.draw_axes(ui, self._camera, town, axes)
        return [] if morphing else [labels.draw_scale_bar(ui, self._camera, town.units.distance)]

    def names(self, bodies: Sequence[FRect], taken: Sequence[FRect], room: FRect) -> list[FRect]:
        houses = self._houses
        served_from = self._spots.take(self._owners, axis=0) if self._fleet else houses.spots
        return labels.draw_house_labels(self._ui, houses, served_from, bodies, taken, room)
