"""The way from a position to a given plan, one move at a time, with the level's tools."""

from collections.abc import Iterator

import numpy as np

from game.engine.arrays import Floats, Points
from game.engine.costs import distances
from game.engine.plan import Plan, nearest_plan
from game.rules.goals import ChooseTheStart
from game.rules.level import Level
from game.rules.moves import Dispatch, Drag, Fire, Hire, Move, Reassign
from game.rules.position import Position
from game.rules.referee import IllegalMove, play

_FEW_HOUSES = 20  # more than these are passed on in sweeps rather than one by one


def houses_follow(level: Level) -> bool:
    """Whether a drag can take the houses to their nearest trucks at no extra price."""
    return bool(level.tools & {"auto", "dispatch"})


def houses_can_switch(level: Level) -> bool:
    return houses_follow(level) or "reassign" in level.tools


def trucks_can_move(level: Level) -> bool:
    return bool(level.tools & {"drag", "mean", "median", "medoid", "hire"})


def is_free_play(level: Level) -> bool:
    """Whether the player can set up any plan at all."""
    regroups = houses_can_switch(level) or isinstance(level.goal, ChooseTheStart)
    return "drag" in level.tools and regroups and level.goal.budget is None


def route(level: Level, position: Position, target: Plan) -> Iterator[tuple[Move, Position]]:
    """Each move towards `target` and where it leads, for as long as the budget lasts."""
    while move := step_towards(level, position, target):
        try:
            position = play(level, position, move)
        except IllegalMove:
            return
        yield move, position


def step_towards(level: Level, position: Position, target: Plan) -> Move | None:
    regroup = _regrouping(level, position.plan)
    fleet = _fleet_move(level, position.plan.trucks, target.trucks)
    # A saving that shows at once makes the better advice, unless moves are scarce.
    return (fleet or regroup) if level.goal.budget else (regroup or fleet)


def drag(level: Level, truck: int, spot: Floats) -> Drag:
    """A drag that brings the Dispatcher along where there is one."""
    asks = "dispatch" in level.tools and "auto" not in level.tools
    return Drag(truck, float(spot[0]), float(spot[1]), asks)


def best_sweep(level: Level, plan: Plan, most: int | None) -> Reassign | None:
    """Of the `most` houses that gain most from their nearest truck, those bound for one truck."""
    nearest, savings = _savings(level, plan)
    gainers = np.flatnonzero(savings > 0)
    if not len(gainers):
        return None
    gainers = gainers[np.argsort(-savings[gainers], kind="stable")[:most]]
    truck = int(nearest.assignment[gainers[0]])
    return Reassign(tuple(gainers[nearest.assignment[gainers] == truck].tolist()), truck)


def _savings(level: Level, plan: Plan) -> tuple[Plan, Floats]:
    """The plan with every house at its nearest truck, and what each house saves by that."""
    town, power = level.town, 1 if level.goal.cost == "gas" else 2
    nearest = nearest_plan(town, plan.trucks)
    return nearest, town.orders * (
        distances(town, plan) ** power - distances(town, nearest) ** power
    )


def _regrouping(level: Level, plan: Plan) -> Move | None:
    if isinstance(level.goal, ChooseTheStart):
        return None
    gainers = np.count_nonzero(_savings(level, plan)[1] > 0)
    if not gainers:
        return None
    if "dispatch" in level.tools:
        return Dispatch()
    if "reassign" in level.tools:
        return best_sweep(level, plan, 1 if gainers <= _FEW_HOUSES else level.goal.budget)
    if {"auto", "drag"} <= level.tools:
        return drag(level, 0, plan.trucks[0])
    return None


def _fleet_move(level: Level, trucks: Points, spots: Points) -> Move | None:
    """Fire, hire or drag whichever truck is most out of place."""
    gaps = np.linalg.norm(trucks[:, None] - spots, axis=2)
    same_houses = len(trucks) == len(spots) and not houses_can_switch(level)
    pairs = dict(enumerate(range(len(spots)))) if same_houses else _closest_pairs(gaps)
    if len(trucks) > len(spots):
        return Fire(min(set(range(len(trucks))) - set(pairs)))
    if len(trucks) < len(spots):
        x, y = spots[min(set(range(len(spots))) - set(pairs.values()))].tolist()
        return Hire(x, y)
    truck = max(pairs, key=lambda truck: gaps[truck, pairs[truck]])
    if "drag" in level.tools and gaps[truck, pairs[truck]] > 0:
        return drag(level, truck, spots[pairs[truck]])
    return None


def _closest_pairs(gaps: Floats) -> dict[int, int]:
    """A spot for each truck. Closest first, so a truck that has arrived is never sent on."""
    gaps, pairs = gaps.copy(), {}
    for _ in range(min(gaps.shape)):
        truck, spot = divmod(int(gaps.argmin()), gaps.shape[1])
        pairs[truck] = spot
        gaps[truck, :] = gaps[:, spot] = np.inf
    return pairs
