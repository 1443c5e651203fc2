"""The trucks on screen. One that would hide a house steps aside, and a pin marks its true spot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from game.engine.arrays import Points
from game.ui.map.houses import Houses
from game.ui.platform.geometry import FRect, Vector2
from game.ui.platform.sprites import Sprite
from game.ui.theme import WHITE, Livery, Type
from game.ui.widgets.ui import Ui

_BODY = np.array([0.46, 0.4])  # half the truck's width and height, as shares of its sprite
_CORE = 0.26  # of a house, from its middle; a truck may tuck behind the rest
_WAYS = np.array(
    [(0, -1), (0.8, -0.8), (-0.8, -0.8), (1.1, 0), (-1.1, 0), (0, 1), (0.8, 0.8), (-0.8, 0.8)]
)
# A nudge that needs no pin, or far enough for the pin to show.
_STEPS_ASIDE = np.concatenate([[(0, 0)], *(_WAYS * far for far in (0.12, 0.6, 0.78))])
_MOST_TO_AVOID = 150
_PIN_REACH, _AT_THE_DOOR = 16, 12
_SMALLEST, _LARGEST = 44, 76  # points, before a crowd shrinks them
_CROWDS = {60: 0.55, 30: 0.7, 12: 0.9}  # more trucks than this in sight are this much smaller


@dataclass
class _Truck:
    spot: Vector2  # where it truly stands
    aside: Vector2 = field(default_factory=Vector2)  # from there to its sprite
    lift: float = 0.0
    faces_left: bool = False
    map_x: float | None = None

    @property
    def center(self) -> Vector2:
        return self.spot + self.aside

    def gap_to(self, point: Vector2) -> float:
        return min(self.center.distance_to(point), self.spot.distance_to(point))


class Trucks:
    def __init__(self, is_wet: Callable[[Points], NDArray[np.bool_]]) -> None:
        self.size = 76.0
        self._is_wet = is_wet
        self._trucks: list[_Truck] = []

    def center(self, truck: int) -> Vector2:
        return self._trucks[truck].center

    def spot(self, truck: int) -> Vector2:
        return self._trucks[truck].spot

    def grip(self, truck: int, point: Vector2) -> Vector2:
        """From a hand at this point to the truck's spot.

        A truck that has stepped aside comes to the hand, so that it parks where it is dropped.
        """
        held = self._trucks[truck]
        by_the_pin = held.spot.distance_to(point) <= _PIN_REACH
        return held.spot - point if by_the_pin or not self._is_pinned(held) else Vector2()

    def pins(self) -> list[FRect]:
        return [FRect(0, 0, 16, 16).move_to(center=truck.spot) for truck in self._trucks]

    def _is_pinned(self, truck: _Truck) -> bool:
        return truck.aside.length() > 0.2 * self.size

    def boxes(self) -> list[FRect]:
        half = Vector2(*(_BODY * self.size))
        return [FRect(truck.center - half, 2 * half) for truck in self._trucks]

    def at(self, point: Vector2) -> int | None:
        """The truck whose body or pin is here."""
        under = [
            truck
            for truck, box in enumerate(self.boxes())
            if box.collidepoint(point) or self._trucks[truck].spot.distance_to(point) <= _PIN_REACH
        ]
        return min(under, key=lambda truck: self._trucks[truck].gap_to(point), default=None)

    def arrange(
        self,
        share: float,
        trucks: Points,
        spots: Points,
        houses: Houses,
        room: FRect,
        hand: tuple[int, Vector2] | None,
    ) -> bool:
        """Go that share of the way to where each belongs, and say whether any has more to go.

        `hand` is a lifted truck and where the player holds it.
        """
        natural = houses.size * 1.55 if houses.are_buildings else min(room.size) / 11
        self.size = round(float(np.clip(natural, _SMALLEST, _LARGEST)) * _shrinkage(spots, room))
        fresh = len(self._trucks) != len(spots)
        if fresh:
            self._trucks = [_Truck(Vector2()) for _ in spots]
        share, moving = 1.0 if fresh else share, False
        asides = self._asides(spots, houses, room)
        for number, truck in enumerate(self._trucks):
            truck.spot = Vector2(*spots[number])
            lifted = hand is not None and hand[0] == number
            if hand and lifted:  # among buildings it is in the hand; among dots, above it
                asides[number] = hand[1] - truck.spot + asides[number] * (not houses.are_buildings)
            truck.aside = truck.aside.lerp(asides[number], 1 if lifted else share)
            truck.lift += (lifted - truck.lift) * share
            moving |= abs(lifted - truck.lift) > 0.02
            moving |= truck.aside.distance_to(asides[number]) > 0.3
            x = float(trucks[number, 0])
            if truck.map_x is not None and x != truck.map_x:
                truck.faces_left = x < truck.map_x
            truck.map_x = x
        return moving

    def draw(self, ui: Ui, liveries: Sequence[Livery]) -> None:
        pairs = list(zip(self._trucks, liveries, strict=True))
        for truck, livery in sorted(pairs, key=lambda pair: (pair[0].lift > 0.5, pair[0].center.y)):
            size = self.size * (1 + round(truck.lift * 4) * 0.03)
            center = truck.center - (0, 5 * truck.lift)
            ui.sprite(Sprite("truck", livery.color, livery.emblem, truck.faces_left), center, size)
            if livery.number:
                door = Vector2(-0.1 if truck.faces_left else 0.1, -0.02) * size
                style = Type(max(9, round(size * 0.22)), "Bold")
                ui.label(str(livery.number), center + door, style, WHITE)

    def draw_pins(self, ui: Ui, liveries: Sequence[Livery]) -> None:
        unit = min(1, self.size / _SMALLEST)
        for truck, livery in zip(self._trucks, liveries, strict=True):
            if self._is_pinned(truck):
                ui.line(truck.spot, truck.center, WHITE, 6 * unit)
                ui.disc(truck.spot, 7 * unit, WHITE)
                ui.line(truck.spot, truck.center, livery.color, 3 * unit)
                ui.disc(truck.spot, 5 * unit, livery.color)

    def draw_pin_heads(self, ui: Ui, liveries: Sequence[Livery], houses: Houses) -> None:
        """Again, over the houses; but not at a door, where it would only hide the name."""
        for truck, livery in zip(self._trucks, liveries, strict=True):
            gaps = np.linalg.norm(houses.spots - np.array(truck.spot), axis=1)
            if self._is_pinned(truck) and gaps.min(initial=np.inf) > _AT_THE_DOOR:
                ui.disc(truck.spot, 8, WHITE)
                ui.disc(truck.spot, 6, livery.color)

    def _asides(self, spots: Points, houses: Houses, room: FRect) -> list[Vector2]:
        if not houses.are_buildings or len(houses.shown) > _MOST_TO_AVOID or len(spots) > 20:
            # Among dots there is no clear place to step to: stand above the spot, like a map pin.
            up = [-1 if y - self.size > room.top else 1 for y in spots[:, 1]]
            return [Vector2(0, way * self.size * 0.55) for way in up]
        body, steps = _BODY * self.size, _STEPS_ASIDE * self.size
        # Houses, then each truck that has its place: by axis, one row, and obstacle.
        taken = houses.spots.T[:, None].copy()
        halves = np.tile(houses.sizes * _CORE, (2, 1, 1))
        lengths = np.hypot(*steps.T)
        asides = []
        for spot in spots:
            places = spot + steps
            across, down = body[:, None, None] + halves - np.abs(places.T[..., None] - taken)
            overlap = np.maximum(np.minimum(across, down), 0)
            outside = (np.abs(places - room.center) + body - np.array(room.size) / 2).clip(0)
            trouble = 5 * (overlap.sum(axis=1) + outside.sum(axis=1) * room.collidepoint(*spot))
            trouble += lengths
            if trouble.argmin() and not (wet := self._is_wet(places))[0]:
                trouble += self.size * wet
            best = int(trouble.argmin())
            asides.append(Vector2(*steps[best]))
            taken = np.dstack([taken, places[best, :, None]])
            halves = np.dstack([halves, body[:, None]])
        return asides


def _shrinkage(spots: Points, room: FRect) -> float:
    in_sight = sum(map(room.collidepoint, spots.tolist()))
    return next((share for most, share in _CROWDS.items() if in_sight > most), 1)
