"""The best that can be done under a level's own rules.

In free play that is the engine's best plan. Anywhere else the solver plays the level many times
through the referee, so whatever it reports can be reached by a player too.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from game.engine.arrays import Floats, corners
from game.engine.best import Best, search
from game.engine.centers import OfferedCenter, center_for, move_trucks
from game.engine.consultant import MAX_STEPS, consult
from game.engine.costs import distances
from game.engine.limits import MAX_TRUCKS
from game.engine.plan import Plan, nearest_plan, same_plan
from game.rules.goals import ChooseTheStart, CutTheBill
from game.rules.level import Level
from game.rules.moves import Dispatch, Drive, Fire, Hire, Move
from game.rules.position import Position
from game.rules.referee import changes_nothing, play
from game.rules.routes import (
    best_sweep,
    drag,
    houses_can_switch,
    houses_follow,
    is_free_play,
    trucks_can_move,
)
from game.rules.stars import clearly_beats

Placement = dict[int, Floats]  # the trucks to drag, and where to

_WORK = 2_000_000  # houses × trucks × tries, so that a large town gets fewer tries
_FEWEST_TRIES, _MOST_TRIES = 3, 150
_POLISH_ROUNDS = 12
_CENTERS: tuple[OfferedCenter, ...] = ("mean", "median", "medoid")


@dataclass(frozen=True, eq=False)
class Solution:
    plan: Plan  # the plan that is scored: after a chosen start, the consultant's ending
    score: float
    moves: tuple[Move, ...] = ()  # none in free play, where any route to the plan will do
    proven: bool = False
    progress: float = 0.0


def solve(level: Level, given: Solution, tries: int | None = None) -> Iterator[Solution]:
    """The best so far, from `given` on, after every small piece of work."""
    goal, trucks = level.goal, len(level.start.trucks)
    if isinstance(goal, CutTheBill) and is_free_play(level):
        candidates = _fleets(level, goal)
    else:
        affordable = _WORK // (len(level.town) * trucks)
        tries = tries or min(max(affordable, _FEWEST_TRIES), _MOST_TRIES)
        candidates = _tries(level, given, tries)
    best = given
    for found in candidates:
        proven = found.proven or (best.proven and not clearly_beats(goal, found.score, best.score))
        best = found if goal.beats(found.score, best.score) else best
        best = replace(best, proven=proven, progress=found.progress)
        yield best


def _fleets(level: Level, goal: CutTheBill) -> Iterator[Solution]:
    """The engine's best plans. Where trucks can be hired, home in on their number."""
    hiring = "hire" in level.tools
    count, stride = len(level.start.trucks), 2 if hiring else 0
    waiting, prices, done = [count], {}, 0.0
    while waiting:
        trucks, share = waiting.pop(), (1 - done) / (5 if hiring else 1)
        for found in search(level.town, trucks, goal.cost, driveways=goal.driveways):
            prices[trucks] = found.cost + goal.rent * trucks
            proven = _is_bound(level, found)
            yield Solution(found.plan, prices[trucks], (), proven, done + share * found.progress)
        done += share
        while stride and not waiting:
            around = {max(count - stride, 1), min(count + stride, MAX_TRUCKS)}
            waiting = sorted(around - set(prices))
            if not waiting:
                cheapest = min(sorted(prices), key=prices.__getitem__)
                count, stride = cheapest, stride // 2 if cheapest == count else stride * 2


def _is_bound(level: Level, found: Best) -> bool:
    """Whether the engine's proof covers every plan that the level allows."""
    if not found.proven or "hire" in level.tools or not isinstance(level.goal, CutTheBill):
        return False
    if not level.goal.driveways:
        return True
    # A truck that starts in a field, or may drive to one, can undercut the best driveways.
    parked = all(level.town.houses_at(truck).size for truck in level.start.trucks)
    return parked and not level.tools & {"mean", "median"}


def _tries(level: Level, best: Solution, tries: int) -> Iterator[Solution]:
    """Play the level again and again, each time from other drags."""
    goal, trucks = level.goal, len(level.start.trucks)
    cost = goal.cost if isinstance(goal, CutTheBill) else "inertia"
    driveways = goal.driveways
    for ideal in search(level.town, trucks, cost, driveways=driveways):
        yield replace(best, progress=ideal.progress / 2)

    random = np.random.default_rng(0)
    placement: Placement = {}
    for turn in range(tries):
        tried = _vary(level, placement, ideal.plan, random, turn)
        for found in _play_out(level, tried, best, random):
            if goal.beats(found.score, best.score):
                best, placement = found, tried
            yield replace(best, progress=(1 + turn / tries) / 2)

    if isinstance(goal, CutTheBill):
        bound = goal.price(level.town, ideal.plan)
        meets_bound = _is_bound(level, ideal) and not clearly_beats(goal, bound, best.score)
        if not (houses_can_switch(level) or "hire" in level.tools or goal.driveways):
            # With the customers fixed, every truck is best off at its own centre.
            centred = move_trucks(level.town, level.start, "median" if cost == "gas" else "mean")
            meets_bound = not clearly_beats(goal, goal.price(level.town, centred), best.score)
        # With the trucks parked, passing on the houses that gain most cannot be bettered.
        yield replace(best, proven=meets_bound or not trucks_can_move(level), progress=1.0)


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


def _play_out(
    level: Level, placement: Placement, best: Solution, random: np.random.Generator
) -> Iterator[Solution]:
    """One try. Work that has no result yet yields `best`, so that a caller can always stop."""
    town, goal = level.town, level.goal
    if isinstance(goal, CutTheBill) and placement:
        for better in _polished(level, goal, placement):
            placement = better
            yield best
    position = level.opening
    moves: tuple[Move, ...] = tuple(drag(level, *order) for order in placement.items())
    for move in moves:
        position = play(level, position, move)
        yield best
    if isinstance(goal, ChooseTheStart):
        for half_step in consult(town, position.plan):
            plan = half_step.plan
            yield Solution(plan, goal.price(town, plan), moves) if half_step.ending else best
    else:
        yield from _finish(level, position, moves, random)


def _polished(level: Level, goal: CutTheBill, placement: Placement) -> Iterator[Placement]:
    """The consultant's loop, in which only the dragged trucks may move."""
    center = center_for(goal.cost, goal.driveways)
    plan, town = level.start, level.town
    for _ in range(_POLISH_ROUNDS):
        trucks = plan.trucks.copy()
        trucks[list(placement)] = list(placement.values())
        before = plan
        plan = nearest_plan(town, trucks) if houses_follow(level) else plan.with_trucks(trucks)
        if same_plan(before, plan) and before is not level.start:
            return
        middles = move_trucks(town, plan, center).trucks
        placement = {truck: middles[truck] for truck in placement}
        yield placement


def _finish(
    level: Level, position: Position, moves: tuple[Move, ...], random: np.random.Generator
) -> Iterator[Solution]:
    """Spend what is left of the budget, each time on the move that saves most."""
    goal = level.goal
    here = Solution(position.plan, level.score(position), moves)
    yield here
    while position.spent != goal.budget and len(here.moves) < 2 * MAX_STEPS:
        choices = []
        for move in _presses(level, position):
            after = play(level, position, move)
            found = Solution(after.plan, level.score(after), (*here.moves, move))
            yield found
            if not changes_nothing(position, after):
                choices.append((found, after))
        if choices and not here.moves:
            # The opening move decides where the rest can lead, so every one gets its chance.
            here, position = choices[random.integers(len(choices))]
        elif any(clearly_beats(goal, found.score, here.score) for found, _ in choices):
            here, position = min(choices, key=lambda choice: choice[0].score)
        else:
            return


def _presses(level: Level, position: Position) -> Iterator[Move]:
    """The moves worth trying, other than drags."""
    town, plan = level.town, position.plan
    if "dispatch" in level.tools:
        yield Dispatch()
    elif "reassign" in level.tools:
        sweep = best_sweep(level, plan, level.moves_left(position))
        yield from [sweep] if sweep else []
    yield from (Drive(center) for center in _CENTERS if center in level.tools)
    if "hire" in level.tools:
        if len(plan.trucks) < MAX_TRUCKS:
            x, y = town.houses[(town.orders * distances(town, plan)).argmax()].tolist()
            yield Hire(x, y)
        if len(plan.trucks) > 1:
            orders = np.bincount(plan.assignment, town.orders, len(plan.trucks))
            yield from (Fire(int(truck)) for truck in orders.argsort(kind="stable")[:4])
