"""Towns for a duel that the player can force, though few picks win."""

import math
from functools import lru_cache

import numpy as np
from msgspec.structs import replace as with_fields

from game.engine.plan import nearest_plan
from game.engine.town import Town
from game.rules.census import EASY
from game.rules.dice import Dice, Spot, spaced
from game.rules.goals.duel import Duel, tree_of
from game.rules.goals.wishes import sites
from game.rules.level import Level
from game.rules.truck_names import name_trucks

# Of a random town, so that nothing hides anything else.
_HOUSE_GAP, _BAY_GAP = 11, 19
_RANDOM_HOUSES = (8, 14)
# Of the answers win. Rarer duels take too long to find, above all if he makes mistakes.
_ALWAYS_HARD = {"greedy": EASY, "careful": EASY, "perfect": 0.03}


def candidate(dice: Dice, like: Level, rules: Duel) -> Level | None:
    """About as hard: within a factor of two in the share of answers that win, or hard anyway."""
    fewest, most = _RANDOM_HOUSES
    # An even number of orders allows ties, and so makes far more of the hard duels.
    count = min(max(len(like.town), fewest + 1), most) - dice.between(0, 1)
    houses, bays = _scattered(dice, count, len(rules.bays))
    if len(houses) < count or len(bays) < len(rules.bays):
        return None
    orders = np.resize(np.sort(like.town.orders)[::-1], count)
    names = [chr(ord("A") + house) for house in range(count)]
    town = Town(np.array(houses, float), orders, name=like.town.name, house_names=names)
    goal = with_fields(rules, bays=tuple((float(x), float(y)) for x, y in sorted(bays)))
    census, share = goal.against_him(town), _share_of(rules, like.town)
    as_hard = share / 2 <= (census.share or 0) <= max(2 * share, _ALWAYS_HARD[rules.skill])
    if census.unfair or not as_hard or tree_of(goal, town).perfect_lead() <= 0:
        return None
    start = nearest_plan(town, sites(town, goal.bays[:2]))
    return Level(town, start, name_trucks(2), goal)


@lru_cache(maxsize=8)
def _share_of(goal: Duel, town: Town) -> float:
    return goal.against_him(town).share or 0.0


def _scattered(dice: Dice, houses: int, bays: int) -> tuple[list[Spot], list[Spot]]:
    """Up to so many of each. Every bay is near a house, so that few trucks are left idle."""
    homes = spaced([dice.spot() for _ in range(3 * houses)], _HOUSE_GAP)[:houses]
    near = (dice.near(dice.pick(homes), 14) for _ in range(12 * bays))
    clear = [spot for spot in near if all(math.dist(spot, home) > _HOUSE_GAP for home in homes)]
    return homes, spaced(clear, _BAY_GAP)[:bays]
