"""Where a generated town's houses and sites stand, and what it is called."""

import math
import string

from game.engine.town import Town
from game.rules.dice import HEIGHT, WIDTH, Dice, Spot, spaced

GAP = 12  # between any two things on the map, so that neither hides the other
_TRUCK_GAP = 15  # a truck is wider than a house
_HAMLET_GAP, _HAMLET_REACH = 38, 15

_FIRST_HALVES = (
    *("Basil", "Crust", "Dough", "Olive", "Pepper", "Oven", "Caper", "Garlic"),
    *("Onion", "Slice", "Yeast", "Flour", "Pesto", "Chilli", "Fennel", "Thyme"),
)
_SECOND_HALVES = ("ford", "bury", "wick", "ham", "field", "bridge", "stead", "mouth")


def town_name(dice: Dice) -> str:
    return f"{dice.pick(_FIRST_HALVES)}{dice.pick(_SECOND_HALVES)}"


def lettered(houses: list[Spot], name: str) -> Town:
    return Town(houses, name=name, house_names=list(string.ascii_uppercase[: len(houses)]))


def hamlets(dice: Dice, most: int) -> list[Spot]:
    return spaced([dice.spot(_HAMLET_REACH) for _ in range(30)], _HAMLET_GAP)[:most]


def houses_around(dice: Dice, middles: list[Spot], most: int, strays: int = 0) -> list[Spot]:
    """From west to east, so that a house is easy to find by its letter."""
    spots = [dice.spot() for _ in range(strays)]
    spots += [dice.near(middle, _HAMLET_REACH) for _ in range(10) for middle in middles]
    return sorted(spaced(spots, GAP)[:most])


def free_spots(dice: Dice, taken: list[Spot], most: int) -> list[Spot]:
    """From west to east, and clear of those taken, which are GAP apart themselves."""
    spots = spaced(taken + [dice.spot(4) for _ in range(6 * most)], GAP)
    return sorted(spots[len(taken) :][:most])


def starting_spots(dice: Dice, houses: list[Spot], most: int) -> list[Spot]:
    """Each is the nearest of them to some house, so no truck starts idle, whichever are used."""
    spots: list[Spot] = []
    claims = [(math.inf, -1)] * len(houses)  # each house's squared distance, and to which spot
    for _ in range(30 * most):
        x, y = spot = dice.near(dice.pick(houses), 2 * GAP)
        gaps = [(x - u) ** 2 + (y - v) ** 2 for u, v in houses]
        if min(gaps) < _TRUCK_GAP**2 or not (0 <= x <= WIDTH and 0 <= y <= HEIGHT):
            continue
        after = [min(claim, (gap, len(spots))) for claim, gap in zip(claims, gaps, strict=True)]
        if len({owner for _, owner in after}) > len(spots) and spot in spaced(
            [*spots, spot], _TRUCK_GAP
        ):
            spots, claims = [*spots, spot], after
        if len(spots) == most:
            break
    return spots
