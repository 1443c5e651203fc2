"""What moves on the map for pleasure: scooters, bounces, floating savings and confetti."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.engine.arrays import Assignment, Floats, Points
from game.ui.clock import Clock, bounce, eased
from game.ui.map.camera import Camera
from game.ui.map.houses import Houses
from game.ui.platform.geometry import FRect, Vector2
from game.ui.platform.sprites import Sprite
from game.ui.theme import BOLD, GOLD, PAD, Color, Livery, liveries, mix
from game.ui.widgets.ui import Ui

_SCOOTERS = 7
_BOUNCE_SECONDS = 0.45
_TRIP = 2.6  # seconds out and back
_LAST_DEPARTURE = 2.0  # seconds after the last input; the window can then sleep
_CONFETTI = (GOLD, *(livery.color for livery in liveries(("red", "green", "blue"))))


def draw_scooters(
    ui: Ui,
    houses: Houses,
    owners: Assignment,
    trucks: Points,
    fleet: Sequence[Livery],
    is_wet: Callable[[Points], NDArray[np.bool_]],
) -> None:
    """Every ride is straight, so over water the rider takes a boat."""
    clock, count = ui.clock, len(houses.shown)
    if clock.reduced_motion or not houses.are_buildings or not 0 < count <= 400:
        return
    scooters, riders = min(_SCOOTERS, count), []
    for scooter in range(scooters):
        trip, share = divmod(clock.now / _TRIP + scooter / scooters, 1)
        if clock.now - share * _TRIP > clock.last_input + _LAST_DEPARTURE:
            continue
        clock.wake(clock.now + 1 / 70)
        slot = (int(trip) * 3 + scooter * count // scooters) % count
        depot, door = Vector2(*trucks[owners[slot]]), Vector2(*houses.spots[slot])
        if depot.distance_to(door) > houses.size * 1.5 and houses.town.orders[houses.shown[slot]]:
            spot = depot.lerp(door, eased(1 - abs(2 * share - 1)))
            leftward = (door.x < depot.x) == (share < 0.5)
            riders.append((spot, fleet[owners[slot]].color, leftward))
    size, wet = houses.size * 0.56, is_wet(np.reshape([[*spot] for spot, *_ in riders], (-1, 2)))
    for (spot, color, leftward), afloat in zip(riders, wet.tolist(), strict=True):
        sprite = Sprite("dinghy" if afloat else "scooter", color, flipped=leftward)
        ui.sprite(sprite, spot - (0, size * 0.25), size)


class Bounces:
    """A house bounces when it changes truck."""

    def __init__(self) -> None:
        self.heights: dict[int, float] = {}
        self._owners: Assignment | None = None
        self._since: dict[int, float] = {}

    def update(self, clock: Clock, owners: Assignment) -> None:
        if self._owners is not None and self._owners is not owners:
            self._since |= dict.fromkeys(np.flatnonzero(self._owners != owners).tolist(), clock.now)
        self._owners = owners
        shares = {h: clock.progress(since, _BOUNCE_SECONDS) for h, since in self._since.items()}
        self._since = {house: self._since[house] for house, share in shares.items() if share < 1}
        self.heights = {house: bounce(shares[house]) for house in self._since}


@dataclass
class Floater:
    """A saving or a loss that rises from where it was made."""

    text: str
    place: Floats
    good: bool
    since: float

    def is_alive(self, clock: Clock) -> bool:
        return clock.until(self.since + 1.3 / clock.speed)

    def draw(self, ui: Ui, camera: Camera) -> None:
        rise = 1 - (1 - ui.clock.progress(self.since, 1.3)) ** 3
        plate = FRect(0, 0, ui.width(self.text, BOLD) + PAD, 24)
        spot = camera.spot(self.place)
        plate.center = (spot.x, spot.y - 34 - 26 * rise)
        plate.clamp_ip(camera.rect)
        ui.box(plate, ui.theme.good if self.good else ui.theme.bad, 12)
        ui.text(self.text, plate, BOLD, ui.theme.card, "center")


def draw_confetti(ui: Ui, area: FRect, since: float) -> None:
    share = ui.clock.progress(since, 2.2)
    if not 0 < share < 1:
        return
    random = np.random.default_rng(0)
    for piece, (across, lift, spin) in enumerate(random.random((70, 3)).tolist()):
        x = area.centerx + (across - 0.5) * area.w * (1 - (1 - share) ** 3) * 1.1
        y = area.centery + area.h * (3 * share**2 - (0.9 + 1.4 * lift) * share)
        color: Color = mix(_CONFETTI[piece % len(_CONFETTI)], ui.theme.card, 0.1)
        height = 3 + 7 * abs(math.sin(spin * 6 + share * 14))
        ui.box(FRect(x, y, 7, height), color, 2)
