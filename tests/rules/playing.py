"""Small towns, and players made of code."""

from contextlib import suppress

import numpy as np

from game.engine.plan import nearest_plan
from game.engine.town import Town
from game.rules.goals import CutTheBill
from game.rules.hints import good_move
from game.rules.level import Level
from game.rules.moves import Dispatch, Drag, Drive, Fire, Hire, Mark, Reassign
from game.rules.referee import IllegalMove, tools_for
from game.rules.stars import stars_for
from game.rules.truck_names import name_trucks
from tests.retune import bounds

STREET = [(0, 0), (2, 0), (4, 0), (10, 0), (12, 0), (20, 0)]


def level_of(houses=STREET, trucks=((0, 0), (4, 0)), goal=None, tools=(), later=(), orders=None):
    town = Town(houses, orders)
    start, names = nearest_plan(town, trucks), name_trucks(len(trucks))
    return Level(town, start, names, goal or CutTheBill(), frozenset(tools), frozenset(later))


def stars_of(level, position, par=None):
    return stars_for(level.goal, par or level.par, level.score(position))


def follow_hints(attempt, best=None):
    for _ in range(80):
        hint = good_move(attempt.level, attempt.position, best)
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
        moves = [move for move in moves if tools_for(move) <= level.tools]
        with suppress(IllegalMove):
            attempt.make(moves[random.integers(len(moves))])
    return attempt


def inside(spot, outline):
    """Seen from inside, an outline goes once round the horizon."""
    bearings = (outline - spot) @ (1, 1j)
    return bool(abs(np.angle(np.roll(bearings, 1) / bearings).sum()) > np.pi)
