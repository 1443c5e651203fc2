"""The people in the houses: who they are, whether their pizza is cold, and what that costs."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.engine.arrays import Assignment, Points
from game.ui.map.houses import Houses
from game.ui.map.mappable import Mappable
from game.ui.platform.geometry import Vector2
from game.ui.platform.sprites import Sprite
from game.ui.theme import WHITE, Livery, mix
from game.ui.widgets.ui import Ui

CAST = ("Grandma", "Ada", "Bert", "Pip", "Pop", "Mayor", "Hermit")
_MOST_CUSTOMERS = 100  # houses; in a larger town no one stands out
_COOLS = 1.5  # times the usual ride if the trucks shared the town out evenly


def stand_out(town: Mappable) -> bool:
    """Whether the town is small and flat enough for each house to speak for itself."""
    return len(town.houses) <= _MOST_CUSTOMERS and not town.units.curved


def portrait(name: str) -> Sprite | None:
    return Sprite(f"people/{name.lower()}") if name in CAST else None


def wishers(wish: str) -> list[Sprite]:
    """The portraits of those whom a sentence names."""
    return list(filter(None, map(portrait, dict.fromkeys(re.findall(r"\w+", wish)))))


def cold_pizzas(houses: Points, trucks: Points, assignment: Assignment) -> NDArray[np.bool_]:
    """A pizza cools over a distance that depends on the town and the fleet, and not on the plan."""
    usual_square = houses.var(axis=0).sum() / len(trucks)
    return np.asarray(((houses - trucks[assignment]) ** 2).sum(axis=1) > _COOLS**2 * usual_square)


def draw_portraits(ui: Ui, houses: Houses) -> None:
    names = houses.town.house_names
    for house, spot, size in houses.each() if names is not None else ():
        if names is not None and (face := portrait(names[house])):
            door = spot + Vector2(0, 0.26) * size
            ui.disc(door, size * 0.31 + 1.5, WHITE)
            ui.sprite(face, door, size * 0.62)


def draw_pizzas(ui: Ui, houses: Houses, cold: NDArray[np.bool_]) -> None:
    steam = Sprite("hot", mix(ui.theme.ground, ui.theme.muted, 0.45))
    for house, spot, size in houses.each():
        if houses.town.orders[house]:
            sprite, share = (Sprite("cold"), 0.56) if cold[house] else (steam, 0.4)
            ui.sprite(sprite, spot - Vector2(0.4, 0.44) * size, houses.size * share)


def draw_squares(
    ui: Ui, houses: Houses, owners: Assignment, trucks: Points, fleet: Sequence[Livery]
) -> None:
    """The square on each ride, whose area is one order's complaints. Small ones lie on top."""
    doors, depots = houses.spots, trucks[owners]
    sides = (doors - depots)[:, ::-1] * (1, -1)
    squares = np.stack([depots, doors, doors + sides, depots + sides], axis=1)
    for slot in np.argsort(-(sides**2).sum(axis=1)).tolist():
        color = fleet[owners[slot]].color
        ui.polygon(squares[slot], mix(ui.theme.ground, color, 0.16))
        ui.edge(squares[slot], mix(ui.theme.ground, color, 0.5))
