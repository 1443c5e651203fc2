"""The trucks on screen. Among buildings each is centred on its spot; among dots, on a pin."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from game.engine.arrays import Points
from game.ui.map.houses import Houses
from game.ui.map.shapes import shaped_classes
from game.ui.platform.geometry import FRect, Vector2
from game.ui.platform.sprites import Sprite
from game.ui.theme import CHARCOAL, WHITE, Livery, Type, mix
from game.ui.widgets.ui import Ui

_WIDTH, _HEIGHT = 0.92, 0.8  # of the truck's body, as shares of its sprite
_PIN = 0.55  # the same, from a spot among dots to the truck above it
_PIN_REACH, _AT_THE_DOOR = 16, 1
_CAB = (0.38, 0.12)  # the same, to a part that a house at the truck's spot leaves free
_SMALLEST, _LARGEST = 44, 76  # points, before a crowd shrinks them
_AMONG_SHAPES = 0.7  # of the usual size, where every house's shape is worth seeing
_BURIED = 2  # buildings in front of a truck
_CROWDS = {60: 0.55, 30: 0.7, 12: 0.9}  # more trucks than this in sight are this much smaller


@dataclass
class _Truck:
    spot: Vector2  # where it truly stands
    aside: Vector2 = field(default_factory=Vector2)  # from there to its sprite
    lift: float = 0.0
    faces_left: bool = False
    at_a_door: bool = False  # so the house is in its middle, in place of the dot
    map_x: float | None = None

    @property
    def center(self) -> Vector2:
        return self.spot + self.aside

    def gap_to(self, point: Vector2) -> float:
        return min(self.center.distance_to(point), self.spot.distance_to(point))


class Trucks:
    def __init__(self) -> None:
        self.size = 76.0
        self.clamped = False
        self.in_front: list[float] = []  # the number of buildings, for each
        self._trucks: list[_Truck] = []

    def is_hub(self, truck: int, point: Vector2) -> bool:
        """Whether that is the dot on its true spot, which is drawn over the houses."""
        held = self._trucks[truck]
        hidden = held.at_a_door or self._is_pinned(held)
        return not hidden and held.spot.distance_to(point) <= 0.1 * self.size

    def center(self, truck: int) -> Vector2:
        return self._trucks[truck].center

    def handle(self, truck: int) -> Vector2:
        """Where the keys point at it."""
        held = self._trucks[truck]
        return held.center + Vector2(_CAB) * self.size if held.at_a_door else held.center

    def spot(self, truck: int) -> Vector2:
        return self._trucks[truck].spot

    def grip(self, truck: int, point: Vector2) -> Vector2:
        """From a hand at this point to the truck's spot. One on a pin comes to the hand."""
        held = self._trucks[truck]
        by_the_pin = held.spot.distance_to(point) <= _PIN_REACH
        return held.spot - point if by_the_pin or not self._is_pinned(held) else Vector2()

    def pins(self) -> list[FRect]:
        return [FRect(0, 0, 16, 16).move_to(center=truck.spot) for truck in self._trucks]

    def _is_pinned(self, truck: _Truck) -> bool:
        return truck.aside.length() > 0.2 * self.size

    def boxes(self) -> list[FRect]:
        w, h = _WIDTH * self.size, _HEIGHT * self.size
        return [FRect(x - w / 2, y - h / 2, w, h) for x, y in (t.center for t in self._trucks)]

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
        shrinkage = min(
            _shrinkage(spots, room), _AMONG_SHAPES if shaped_classes(houses.town) else 1
        )
        self.size = round(float(np.clip(natural, _SMALLEST, _LARGEST)) * shrinkage)
        self.in_front = []
        fresh = len(self._trucks) != len(spots)
        if fresh:
            self._trucks = [_Truck(Vector2()) for _ in spots]
        share, moving = 1.0 if fresh else share, False
        held = hand[0] if hand else None
        asides = [self._aside(y, houses, room) for y in spots[:, 1].tolist()]
        doors = _at_doors(spots, houses)
        for number, truck in enumerate(self._trucks):
            truck.spot = Vector2(*spots[number])
            lifted = number == held
            truck.at_a_door = doors[number] and not lifted
            if hand and lifted:
                asides[number] += hand[1] - truck.spot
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
            if self.clamped:
                ui.sprite(Sprite("clamp", flipped=truck.faces_left), center, size)
            if livery.number:
                door = Vector2(-0.1 if truck.faces_left else 0.1, -0.02) * size
                style = Type(max(9, round(size * 0.22)), "Bold")
                ui.label(str(livery.number), center + door, style, WHITE)

    def draw_forecourts(self, ui: Ui, liveries: Sequence[Livery]) -> None:
        """A truck among buildings of its own colour is hard to find, so a disc sets it off."""
        for truck, livery, in_front in zip(self._trucks, liveries, self.in_front, strict=False):
            if in_front >= _BURIED:
                radius = 0.62 * self.size
                ui.disc(truck.center, radius + 2.5, livery.color)
                ui.disc(truck.center, radius, mix(livery.color, WHITE, 0.94))

    def draw_pins(self, ui: Ui, liveries: Sequence[Livery]) -> None:
        unit = min(1, self.size / _SMALLEST)
        for truck, livery in zip(self._trucks, liveries, strict=True):
            if self._is_pinned(truck):
                ui.line(truck.spot, truck.center, WHITE, 6 * unit)
                ui.disc(truck.spot, 7 * unit, WHITE)
                ui.line(truck.spot, truck.center, livery.color, 3 * unit)
                ui.disc(truck.spot, 5 * unit, livery.color)

    def draw_hubs(self, ui: Ui) -> None:
        """A dot on each true spot, over everything, unless a house marks it."""
        for truck in self._trucks:
            if not truck.at_a_door:
                for share, color in ((0.08, WHITE), (0.058, CHARCOAL), (0.02, WHITE)):
                    ui.disc(truck.spot, share * self.size, color)

    def _aside(self, y: float, houses: Houses, room: FRect) -> Vector2:
        """Buildings are drawn over a truck, but dots would vanish under it."""
        if houses.line_a_street:  # where every truck would stand behind a house
            return Vector2(0, -_PIN * (self.size + 1.4 * houses.size))
        if houses.are_buildings:
            return Vector2()
        return Vector2(0, self.size * _PIN * (-1 if y - self.size > room.top else 1))


def _at_doors(spots: Points, houses: Houses) -> list[bool]:
    if not houses.are_buildings:
        return [False] * len(spots)
    gaps = np.abs(houses.spots - spots[:, None]).max(axis=2).min(axis=1, initial=np.inf)
    return [gap < _AT_THE_DOOR for gap in gaps.tolist()]


def _shrinkage(spots: Points, room: FRect) -> float:
    in_sight = sum(map(room.collidepoint, spots.tolist()))
    return next((share for most, share in _CROWDS.items() if in_sight > most), 1)
