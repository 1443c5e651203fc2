"""A solver that plays a level many times through the referee, so a player can do the same."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from game.engine.arrays import Floats, corners
from game.engine.best import Best, search
from game.engine.costs import Cost
from game.engine.plan import Plan
from game.engine.tasks import Stream, Task
from game.rules.goals.routes import drag
from game.rules.level import Level
from game.rules.moves import Move
from game.rules.par import Baselines
from game.rules.position import Position
from game.rules.referee import play

Placement = dict[int, Floats]  # the trucks to drag, and where to

_WORK = 2_000_000  # houses × trucks × tries, so that a large town gets fewer tries
_FEWEST_TRIES, _MOST_TRIES = 3, 150


@dataclass(frozen=True, eq=False)
class Solution:
    plan: Plan  # the plan that is scored
    score: float
    moves: tuple[Move, ...] = ()
    proven: bool = False


PlayOut = Callable[[Level, Placement, np.random.Generator], Stream[Solution]]


def improving(
    level: Level, start: float, rival: Solution | None, best: Solution, found: Stream[Solution]
) -> Stream[Baselines]:
    """The baselines that `best` sets, and again whenever something better is found."""
    goal = level.goal

    def baselines() -> Baselines:
        par = goal.set_par(start, best.score, rival.score if rival else None, best.proven)
        return Baselines(par, rival.plan if rival else None, best.plan, best.moves)

    yield baselines()
    for item in found:
        if isinstance(item, float):
            yield item
        elif (better := goal.beats(item.score, best.score)) or item.proven:
            proven = item.proven or (best.proven and not goal.clearly_beats(item.score, best.score))
            best = replace(item if better else best, proven=proven)
            yield baselines()


def ideal_plan(level: Level, cost: Cost) -> Task[Best]:
    """The best plan if every move were allowed. It is the first half of a solver's work."""
    for found in search(level.town, len(level.truck_names), cost, driveways=level.goal.driveways):
        yield found.progress / 2
    return found


def try_placements(
    level: Level, ideal: Plan, best: Solution, play_out: PlayOut, tries: int | None
) -> Stream[Solution]:
    """Play the level again and again, each time from other drags, and yield each new best."""
    affordable = _WORK // (len(level.town) * len(level.truck_names))
    tries = tries or min(max(affordable, _FEWEST_TRIES), _MOST_TRIES)
    random = np.random.default_rng(0)
    placement: Placement = {}
    for turn in range(tries):
        tried = _vary(level, placement, ideal, random, turn)
        for found in play_out(level, tried, random):
            if isinstance(found, Solution) and level.goal.beats(found.score, best.score):
                best, placement = found, tried
                yield best
            yield (1 + turn / tries) / 2


def dragged(level: Level, placement: Placement) -> Task[tuple[tuple[Move, ...], Position]]:
    moves, position = tuple(drag(level, *order) for order in placement.items()), level.opening
    for move in moves:
        position = play(level, position, move)
        yield 0.0
    return moves, position


def _vary(
    level: Level, placement: Placement, ideal: Plan, random: np.random.Generator, turn: int
) -> Placement:
    """First the ideal plan and no drags at all; then by turns a fresh idea and a small change."""
    trucks, houses = len(level.start.trucks), level.town.houses
    most = min(level.goal.budget or trucks, trucks)
    if turn == 1 or "drag" not in level.tools:
        return {}
    if turn == 0:
        return dict(enumerate(ideal.trucks[:most]))

    # The worst endings come from trucks that crowd together.
    crowding = level.goal.highest_wins and random.random() < 1 / 2
    corner = houses[random.integers(len(houses))]

    def spot() -> Floats:
        if crowding:
            return np.array(corner + (houses[random.integers(len(houses))] - corner) / 10)
        if random.random() < 1 / 3:
            return np.array(random.uniform(*corners(houses)))
        spots = houses if random.random() < 1 / 2 else ideal.trucks
        return np.array(spots[random.integers(len(spots))])

    if turn % 2:
        changed = int(random.integers(trucks))
        kept = [int(truck) for truck in random.permutation(list(placement)) if truck != changed]
        return {truck: placement[truck] for truck in kept[: most - 1]} | {changed: spot()}
    count = most if random.random() < 2 / 3 else random.integers(most) + 1
    return {int(truck): spot() for truck in random.permutation(trucks)[:count]}
