"""Small towns, and players made of code."""

from contextlib import suppress

import numpy as np

from game.engine.plan import nearest_plan
from game.engine.tasks import finish, results
from game.engine.town import Town
from game.rules.baselines import baselines
from game.rules.goals.cut import CutTheBill
from game.rules.level import Level
from game.rules.moves import Dispatch, Drag, Drive, Fire, Hire, IllegalMove, Mark, Reassign
from game.rules.truck_names import name_trucks
from tests.tools.retune import bounds

STREET = [(0, 0), (2, 0), (4, 0), (10, 0), (12, 0), (20, 0)]


def level_of(houses=STREET, trucks=((0, 0), (4, 0)), goal=None, tools=(), later=(), orders=None):
    town = Town(houses, orders)
    start, names = nearest_plan(town, trucks), name_trucks(len(trucks))
    return Level(town, start, names, goal or CutTheBill(), frozenset(tools), frozenset(later))


def stars_of(level, position, par=None):
    return level.goal.stars(par or level.par, level.score(position))


def good_move(level, position, known=None):
    known = known or list(results(baselines(level)))[-1]
    return finish(level.goal.good_move(level, position, known))


def follow_hints(attempt, known=None):
    known = known or list(results(baselines(attempt.level)))[-1]
    for _ in range(80):
        hint = good_move(attempt.level, attempt.position, known)
        if hint.move is None:
            return attempt
        assert attempt.make(hint.move), f"This hint changes nothing: {hint}"
    raise AssertionError("The hints go round in circles.")


def random_moves(attempt, count, random):
    level = attempt.level
    for _ in range(count):
        truck = int(random.integers(len(attempt.position.truck_names)))
        houses = tuple(random.integers(len(level.town), size=2).tolist())
        x, y = random.uniform(*bounds(level)).tolist()
        moves = [Drag(truck, x, y), Reassign(houses, truck), Mark(houses)]
        moves += [Dispatch(), Drive(), Hire(x, y), Fire(truck)]
        moves = [move for move in moves if move.tools <= level.tools]
        with suppress(IllegalMove):
            attempt.make(moves[random.integers(len(moves))])
    return attempt


def inside(spot, outline):
    """Seen from inside, an outline goes once round the horizon."""
    bearings = (outline - spot) @ (1, 1j)
    return bool(abs(np.angle(np.roll(bearings, 1) / bearings).sum()) > np.pi)
