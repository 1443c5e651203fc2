"""Random towns for a set of rules, each with wishes that make it a puzzle."""

from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace as with_fields

from game.engine.batch import Endings
from game.engine.plan import nearest_plan
from game.engine.tasks import finish
from game.rules.census import LEAST_CLEARANCE, MOST_STEPS
from game.rules.dice import Dice
from game.rules.generator import layout
from game.rules.generator.wishing import TIE, Difficulty, Runs, choose_wishes
from game.rules.goals.wish_kinds import Steps
from game.rules.goals.wishes import Wishes, by_fleet
from game.rules.level import Level
from game.rules.truck_names import name_trucks

_MOST_ANSWERS = 7_000
_SAMPLE_EVERY = 37  # a prime, so as to keep step with no choice


class Shape(NamedTuple):
    """How many of each a generated town has."""

    houses: int
    trucks: int
    bays: int = 0
    plots: int = 0


def candidate(dice: Dice, like: Level, rules: Wishes) -> Level | None:
    """A fair town with this level's rules, and about as hard; or None if the roll makes none."""
    houses = min(max(len(like.town), 8), 14)
    shape = Shape(houses, len(like.truck_names), len(rules.bays), len(rules.plots))
    wishes = range(min(len(rules.wishes), 2), min(len(rules.wishes), 3) + 1)
    hard = Difficulty(
        wishes, _share_to_match(rules, like), range(3, MOST_STEPS), LEAST_CLEARANCE + 2
    )
    level = rolled(dice, rules, shape, hard)
    return level if level and not finish(level.goal.census(level)).unfair else None


def rolled(dice: Dice, rules: Wishes, shape: Shape, hard: Difficulty) -> Level | None:
    """These rules in a random town, with wishes of its own; or None if it makes no puzzle."""
    middles = layout.hamlets(dice, shape.trucks + 2)
    houses = layout.houses_around(dice, middles, shape.houses, strays=2)
    starts = layout.starting_spots(dice, houses, shape.bays or shape.trucks)
    plots = layout.free_spots(dice, houses + starts, shape.plots)
    wanted = max(shape.houses, rules.extras) + (shape.bays or shape.trucks) + shape.plots
    if len(houses + starts + plots) < wanted:
        return None
    town = layout.lettered(houses, layout.town_name(dice))
    goal = with_fields(
        rules,
        wishes=(Steps(least=1),),  # a level needs one, and this always holds
        bays=tuple(sorted(starts[: shape.bays])),
        plots=tuple(plots),
    )
    level = Level(town, nearest_plan(town, starts[: shape.trucks]), name_trucks(shape.trucks), goal)
    runs = _all_runs(goal, level)
    wishes = choose_wishes(dice, runs, starts + plots, hard, colors=not shape.bays) if runs else ()
    return replace(level, goal=with_fields(goal, wishes=wishes)) if wishes else None


def _all_runs(goal: Wishes, level: Level) -> list[Runs]:
    """None at all if rounding could decide one: by a tie, or by where an idle truck goes."""
    answers = list(islice(goal.answers(level, colors=False), _MOST_ANSWERS + 1))
    opening, runs = level.opening.choices, []
    if len(answers) > _MOST_ANSWERS:
        return []
    # A win must need both another stretch and other bays than those that the level opens on.
    unchanged = {(part, tuple(sorted(picks))) for part, picks in opening.items() if picks}
    # Most towns with many answers fail, and a few of the answers show that sooner.
    for _, batch in by_fleet(answers[_SAMPLE_EVERY::_SAMPLE_EVERY], len(answers)):
        if _is_delicate(goal.endings(level, batch).ends):
            return []
    for _, batch in by_fleet(answers, len(answers)):
        tried = goal.endings(level, batch)
        if _is_delicate(tried.ends):
            return []
        apt = np.array([unchanged.isdisjoint(answer.items()) for answer in batch])
        runs.append(Runs(tried.first, tried.last, tried.ends.clearance * tried.scale, apt))
    return runs


def _is_delicate(ends: Endings) -> bool:
    return bool(ends.idled.any() or (ends.clearance < TIE).any())


@lru_cache(maxsize=4)
def _share_to_match(goal: Wishes, like: Level) -> float:
    """The level's own share of winning answers, where that is quick to count."""
    is_small = next(islice(goal.answers(like, colors=False), _MOST_ANSWERS, None), None) is None
    share = finish(goal.census(like)).share if is_small else None
    return min(max(share or 0, 0.01), 0.25)
