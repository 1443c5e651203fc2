"""The puzzle that a code stands for. Any change here changes puzzles that players have shared."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

from game.engine.tasks import Task, stage
from game.rules.dice import Dice
from game.rules.generator.codes import DIFFICULTIES, PuzzleCode
from game.rules.generator.wish_towns import Shape, rolled
from game.rules.generator.wishing import Difficulty
from game.rules.goals.wishes import Wishes
from game.rules.level import Level
from game.rules.story import Story


class _Kind(NamedTuple):
    text: str
    recipes: tuple[tuple[Wishes, Shape], ...]  # from easy to hard


_DIFFICULTIES = {
    "easy": Difficulty(range(2, 3), 0.1, range(3, 5), 8),
    "medium": Difficulty(range(2, 4), 0.05, range(3, 6), 7),
    "hard": Difficulty(range(2, 4), 0.02, range(4, 6), 7),
}
_NOTCHES = (0.6, 1.0, 1.5)
_KINDS = {
    "bays": _Kind(
        "The consultant starts from wherever you park the trucks. The neighbours have views on "
        "how it should end.",
        (
            (Wishes(), Shape(houses=9, trucks=3, bays=6)),
            (Wishes(), Shape(houses=11, trucks=3, bays=8)),
            (Wishes(), Shape(houses=13, trucks=4, bays=8)),
        ),
    ),
    "plots": _Kind(
        "The trucks start where they stand, but you have planning permission. A hungry new house "
        "pulls its truck towards it.",
        (
            (Wishes(new_orders=6), Shape(houses=8, trucks=3, plots=10)),
            (Wishes(builds=2, new_orders=5), Shape(houses=10, trucks=3, plots=8)),
            (Wishes(builds=3, new_orders=8), Shape(houses=9, trucks=3, plots=8)),
        ),
    ),
    "orders": _Kind(
        "Head office has vouchers to give away. A house that orders more pulls its truck closer.",
        (
            (Wishes(extras=1, extra_orders=9), Shape(houses=10, trucks=3)),
            (Wishes(extras=2, extra_orders=9), Shape(houses=11, trucks=3)),
            (Wishes(extras=3, extra_orders=9), Shape(houses=12, trucks=3)),
        ),
    ),
    "stretch": _Kind(
        "The surveyor will stretch the map for you, and the consultant believes any map. Choose "
        "the stretch, and the bays.",
        (
            (Wishes(notches=_NOTCHES), Shape(houses=8, trucks=2, bays=4)),
            (Wishes(notches=_NOTCHES), Shape(houses=10, trucks=3, bays=6)),
            (Wishes(notches=_NOTCHES), Shape(houses=11, trucks=3, bays=7)),
        ),
    ),
    "hire": _Kind(
        "Head office leaves the size of the fleet to you. Hire trucks for the bays that you like.",
        (
            (Wishes(fleet=(2, 4)), Shape(houses=9, trucks=2, bays=5)),
            (Wishes(fleet=(2, 4)), Shape(houses=11, trucks=2, bays=7)),
            (Wishes(fleet=(2, 5)), Shape(houses=13, trucks=2, bays=8)),
        ),
    ),
}


def generating(code: PuzzleCode) -> Task[Level]:
    """The first of the code's rolls about which `check` has no doubt. Its id is the code."""
    dice, kind = Dice(str(code)), _KINDS[code.kind]
    rules, shape = kind.recipes[DIFFICULTIES.index(code.difficulty)]
    for roll in count():
        done = roll / (roll + 30)
        yield done
        level = rolled(dice, rules, shape, _DIFFICULTIES[code.difficulty])
        if level and not (yield from stage(level.goal.census(level), done, done)).doubts:
            break
    assert level
    text = kind.text + " Solve it in three runs to win the day." * bool(code.day)
    return replace(level, id=str(code), story=Story(text=text))
