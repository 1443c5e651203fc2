"""Towns with a bill to cut: a truck in each hamlet, and then as much spoilt as the rules mend."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace as with_fields

from game.engine.consultant import settle
from game.engine.costs import bill, distances
from game.engine.plan import Plan, nearest_plan
from game.engine.town import Town
from game.rules.dice import Dice
from game.rules.generator import layout
from game.rules.goals.cut import CutTheBill
from game.rules.level import Level
from game.rules.truck_names import name_trucks

_CLEARLY_WORSE = 1.25  # a fresh town's start, beside its tidy plan
_FAR, _LANE = 4, 70  # a farm's ride beside the usual one; and its lane in a fresh town
_TOWER = 12  # orders


def candidate(dice: Dice, like: Level, rules: CutTheBill) -> Level | None:
    """Its rent makes one truck for each hamlet the best fleet."""
    if not (found := _tidy_town(dice, like)):
        return None
    town, tidy = found
    rent = round(bill(town, tidy, rules.cost) / len(tidy.trucks)) * bool(rules.rent)
    goal, start = with_fields(rules, rent=float(rent)), _spoilt(dice, like, town, tidy)
    if goal.price(town, start) < _CLEARLY_WORSE * goal.price(town, tidy):
        return None
    return Level(town, start, name_trucks(len(start.trucks)), goal)


@lru_cache(maxsize=4)
def _has_a_farm(level: Level) -> bool:
    rides = distances(level.town, settle(level.town, level.start).plan)
    return bool(rides.max() > _FAR * np.median(rides))


def _tidy_town(dice: Dice, like: Level) -> tuple[Town, Plan] | None:
    """With a plan that is about as good as any."""
    fleet = 3 if "hire" in like.tools else min(max(len(like.truck_names), 2), 5)
    middles = layout.hamlets(dice, fleet)
    houses = layout.houses_around(dice, middles, min(max(len(like.town), 5 * fleet), 22))
    if _has_a_farm(like):
        x, y = max(houses)
        houses.append((x + _LANE, y))
    town = layout.lettered(houses, layout.town_name(dice))
    if np.ptp(like.town.orders):
        towers = dice.shuffled(range(len(town)))[:2]
        orders = [_TOWER if house in towers else 1 for house in range(len(town))]
        town = Town(town.houses, orders, name=town.name, house_names=town.house_names)
    is_fair = len(middles) == fleet and len(town) >= 4 * fleet
    return (town, nearest_plan(town, np.array(middles, float))) if is_fair else None


def _spoilt(dice: Dice, like: Level, town: Town, tidy: Plan) -> Plan:
    fleet, houses = len(tidy.trucks), dice.shuffled(range(len(town)))
    if not like.trucks_can_move:
        assignment = tidy.assignment.copy()
        for house in houses[: like.goal.budget]:
            gaps = np.linalg.norm(tidy.trucks - town.houses[house], axis=1)
            assignment[house] = gaps.argsort()[1]
        return Plan(tidy.trucks, assignment)
    trucks = town.houses[houses[: fleet + 2 * ("hire" in like.tools)]]
    trucks = trucks + (not like.goal.driveways) * layout.GAP / 2
    return nearest_plan(town, trucks) if like.houses_can_switch else Plan(trucks, tidy.assignment)
