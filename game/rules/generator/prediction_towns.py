"""Towns in which a few houses are about to switch."""

from game.engine.consultant import settle
from game.engine.plan import nearest_plan
from game.engine.tasks import finish
from game.rules.census import LEAST_CLEARANCE
from game.rules.dice import Dice, spaced
from game.rules.generator import layout
from game.rules.goals.predict import Predict
from game.rules.level import Level
from game.rules.truck_names import name_trucks

_SWITCHES = range(4, 8)  # in a fresh town; with fewer, two stars would ask the same


def candidate(dice: Dice, like: Level, rules: Predict) -> Level | None:
    fleet = min(len(like.truck_names), 4)
    houses = layout.houses_around(dice, layout.hamlets(dice, 5), 14, strays=3)
    trucks = layout.starting_spots(dice, houses, fleet)
    if rules.standardize:  # which changes little, unless the town is two long streets
        streets = [dice.pick(((0, 0), (25, 16))) for _ in range(30)]
        plots = [(x + dice.between(0, 95), y + dice.between(0, 4)) for x, y in streets]
        houses = sorted(spaced(plots, layout.GAP - 2))
        trucks = dice.shuffled(houses)[:fleet]
    if len(trucks) < fleet or len(houses) < 9:
        return None
    town = layout.lettered(houses, layout.town_name(dice))
    start = nearest_plan(town, trucks)
    # From a resting point, whoever switches does so because of the axes.
    start = settle(town, start).plan if rules.standardize else start
    level = Level(town, start, name_trucks(fleet), rules)
    if level.score(level.opening) not in _SWITCHES:
        return None
    census = finish(rules.census(level))
    return level if not census.doubts and (census.clearance or 0) > 1.5 * LEAST_CLEARANCE else None
