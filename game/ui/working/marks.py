"""What explanations draw on the map."""

from collections.abc import Iterable

import numpy as np

from game.ui.map.view import MapView
from game.ui.platform.geometry import FRect, Vector2
from game.ui.theme import GAP, SMALL_BOLD, TIGHT, WHITE, Color
from game.ui.widgets.ui import Ui

_PLATE = 22
_MOST_AVOIDED = 100  # houses; among more, a plate may cover some


class Plates:
    """Figures on the map, each kept off the others, the trucks and the houses where it can be."""

    def __init__(self, ui: Ui, view: MapView) -> None:
        self._ui, self._room = ui, view.room.inflate(-GAP, -GAP)
        self._plates: list[FRect] = []
        self._houses = view.houses.spots
        self._things = [*view.trucks.boxes(), *view.words]
        if view.houses.size and len(view.houses.shown) <= _MOST_AVOIDED:
            self._things += (
                FRect(0, 0, size * 0.85, size * 0.85).move_to(center=spot)
                for _, spot, size in view.houses.each()
            )

    def put(self, text: str, spots: Iterable[Vector2], rim: Color, lit: bool = False) -> None:
        """At the first of these spots that is clear, or else where it covers least."""
        ui, theme = self._ui, self._ui.theme
        size = self._plate_for(text)
        plate = min(
            (size.move_to(center=spot).clamp(self._room) for spot in spots), key=self._covers
        )
        self._plates.append(plate)
        ui.box(plate, theme.ink if lit else theme.card, 7)
        if not lit:
            ui.outline(plate, rim, 7, 1.5)
        ui.label(text, plate.center, SMALL_BOLD, theme.card if lit else theme.ink)

    def along(self, text: str, start: Vector2, end: Vector2, rim: Color, lit: bool = False) -> None:
        way = (end - start).normalize() if end != start else Vector2(1, 0)
        if seen := self._room.clipline(start, end):
            start, end = map(Vector2, seen)
        spots = (
            start.lerp(end, share) + way.rotate(90) * off
            for off in (0, 20, -20, 40, -40)
            for share in (0.5, 0.4, 0.6, 0.3, 0.7)
        )
        self.put(text, spots, rim, lit)

    def beside(self, text: str, spot: Vector2, size: float, rim: Color, lit: bool = False) -> None:
        """Next to something of that size, if it is in sight."""
        if self._room.collidepoint(spot):
            self.put(
                text, (Vector2(plate.center) for plate in self._round(text, spot, size)), rim, lit
            )

    def by_house(self, text: str, spot: Vector2, size: float, rim: Color) -> None:
        """Only where no other house is nearer, since it would be read as that one's."""

        def is_its_own(plate: FRect) -> bool:
            gaps = np.abs(self._houses - plate.center) - np.divide(plate.size, 2)
            nearest = self._houses[np.hypot(*gaps.clip(0).T).argmin()]
            return spot.distance_to(Vector2(*nearest)) < 1

        in_sight = self._room.collidepoint(spot) and len(self._houses)
        if in_sight and (places := list(filter(is_its_own, self._round(text, spot, size)))):
            self.put(text, (Vector2(plate.center) for plate in places), rim)

    def _round(self, text: str, spot: Vector2, size: float) -> list[FRect]:
        plate = self._plate_for(text)
        reach = (Vector2(plate.size) + Vector2(size, size)) / 2
        ways = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
        return [plate.move_to(center=spot + Vector2(reach.x * x, reach.y * y)) for x, y in ways]

    def _plate_for(self, text: str) -> FRect:
        return FRect(0, 0, self._ui.width(text, SMALL_BOLD) + GAP + TIGHT, _PLATE)

    def _covers(self, plate: FRect) -> float:
        def area(boxes: list[FRect]) -> float:
            parts = (plate.clip(boxes[at]) for at in plate.collidelistall(boxes))
            return sum(part.w * part.h for part in parts)

        return 10 * area(self._plates) + area(self._things)


def draw_target(ui: Ui, spot: Vector2, color: Color) -> None:
    """Where a truck belongs."""
    ui.disc(spot, 9, WHITE)
    ui.ring(spot, 7.5, color, 2.5)
    ui.disc(spot, 2.5, color)


def draw_circle(ui: Ui, view: MapView, center: Vector2, radius: float, color: Color) -> None:
    """Dotted, at any size, and broken where the map has words."""
    dots = int(min(radius * 0.75, 1500))
    for dot in range(dots):
        spot = center + Vector2(radius, 0).rotate(360 * dot / dots)
        if ui.clip.collidepoint(spot) and FRect(spot, (1, 1)).collidelist(view.words) < 0:
            ui.disc(spot, 2, color)
