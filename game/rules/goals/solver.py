"""A solver that plays a level many times through the referee, so a player can do the same."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from game.engine.arrays import (
    Floats,
)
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


class Tactics(Protocol):
    """How one kind of goal thinks of drags to try, and plays on from them."""

    effort: float  # the share of the usual number of tries that it makes in a small town

    def vary(self, placement: Placement | None, random: np.random.Generator) -> Placement:
        """A small change to this placement, or with none a fresh idea."""

    def play_out(self, placement: Placement, random: np.random.Generator) -> Stream[Solution]: ...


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
    trucks, driveways = len(level.truck_names), level.goal.driveways
    to_beat = 0.0 if "hire" in level.tools else np.inf  # with hiring, it only suggests spots
    for found in search(level.town, trucks, cost, driveways=driveways, to_beat=to_beat):
        yield found.progress / 2
    return found


def try_placements(
    level: Level, ideal: Plan, best: Solution, tactics: Tactics, tries: int | None
) -> Stream[Solution]:
    """Play the level again and again, each time from other drags, and yield each new best.

    First come the ideal plan and no drags at all; then by turns a fresh idea and a small change.
    """
    trucks = len(level.truck_names)
    affordable = _WORK // (len(level.town) * trucks)
    tries = tries or min(max(affordable, _FEWEST_TRIES), round(tactics.effort * _MOST_TRIES))
    random = np.random.default_rng(0)
    placement: Placement = {}
    for turn in range(tries):
        if turn == 1 or "drag" not in level.tools:
            tried = {}
        elif turn == 0:
            tried = dict(enumerate(ideal.trucks[: most_drags(level)]))
        else:
            tried = tactics.vary(placement if turn % 2 else None, random)
        for found in tactics.play_out(tried, random):
            if isinstance(found, Solution) and level.goal.beats(found.score, best.score):
                best, placement = found, tried
                yield best
            yield (1 + turn / tries) / 2


def most_drags(level: Level) -> int:
    trucks = len(level.truck_names)
    return min(level.goal.budget or trucks, trucks)


def sparing(
    placement: Placement, changed: int, most: int, random: np.random.Generator
) -> Placement:
    """At most so many of the other trucks' drags, chosen by lot."""
    kept = [int(truck) for truck in random.permutation(list(placement)) if truck != changed]
    return {truck: placement[truck] for truck in kept[:most]}


def dragged(level: Level, placement: Placement) -> Task[tuple[tuple[Move, ...], Position]]:
    moves, position = tuple(drag(level, *order) for order in placement.items()), level.opening
    for move in moves:
        position = play(level, position, move)
        yield 0.0
    return moves, position
