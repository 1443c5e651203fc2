"""Towns in which the start matters."""

from game.engine.plan import nearest_plan
from game.rules.dice import Dice, Spot, spaced
from game.rules.generator import layout
from game.rules.goals.start import ChooseTheStart
from game.rules.level import Level
from game.rules.truck_names import name_trucks

_CLEARLY_WORSE = 0.2  # a fresh town's bad ending, above its good one


def candidate(dice: Dice, like: Level, rules: ChooseTheStart) -> Level | None:
    """A truck in each hamlet ends well, and some crowded into one end badly. One is given."""
    fleet = min(max(len(like.truck_names), 3), 5)
    middles = layout.hamlets(dice, fleet)
    houses = layout.houses_around(dice, middles, 4 * fleet + 2)
    strayed = min(rules.budget or fleet, fleet - 1)
    if len(middles) < fleet:
        return None
    town = layout.lettered(houses, layout.town_name(dice))
    crowd = [dice.near(middles[-1], 2 * layout.GAP) for _ in range(strayed)]

    def starting_from(trucks: list[Spot]) -> Level:
        return Level(town, nearest_plan(town, dice.shuffled(trucks)), name_trucks(fleet), rules)

    crowded = spaced(middles[strayed:] + crowd, layout.GAP)
    if len(crowded) < fleet:
        return None
    good, bad = starting_from(middles), starting_from(crowded)
    if bad.score(bad.opening) < (1 + _CLEARLY_WORSE) * good.score(good.opening):
        return None
    return good if rules.highest_wins else bad
