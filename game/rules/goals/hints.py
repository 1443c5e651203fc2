"""The next move on the way to three stars, for goals that are won by moving trucks and houses."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from game.engine.tasks import Task
from game.rules.attempt import Attempt
from game.rules.goals.routes import follow, route, step_towards
from game.rules.level import Level
from game.rules.moves import Move, Restart
from game.rules.par import Baselines, Par
from game.rules.position import Position

_LONGEST_LINE = 200  # moves that a hint looks ahead


def next_move(level: Level, position: Position, known: Baselines) -> Task[Move | None]:
    """Head straight for the best plan, or else rejoin its moves, or else start again."""
    if _wins(level, known.par, position):
        return None
    if level.is_free_play and not level.solution:
        return step_towards(level, position, known.best) if known.par.stars else Restart()
    target = Attempt(level, known.moves).position.plan
    tails = (iter(known.moves[first:]) for first in reversed(range(len(known.moves))))
    rejoining = (follow(level, position, partial(_next_of, tail)) for tail in tails)
    for line in (route(level, position, target), *rejoining):
        first = None
        for move, reached in islice(line, _LONGEST_LINE):
            first = first or move
            if _wins(level, known.par, reached):
                return first
            yield 0.0
    return Restart()


def _next_of(moves: Iterator[Move], position: Position) -> Move | None:
    return next(moves, None)


def _wins(level: Level, par: Par, position: Position) -> bool:
    goal, score = level.goal, level.score(position)
    return goal.stars(par, score) == 3 if par.stars else not goal.beats(par.best, score)
