"""The way from a position to a given plan, one move at a time, with the level's tools."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from game.engine.arrays import Assignment, Floats, Indices, as_spots
from game.engine.costs import fares, idle_trucks
from game.engine.plan import Plan, nearest_plan
from game.rules.level import Level
from game.rules.matching import matched
from game.rules.moves import Dispatch, Drag, Fire, Hire, IllegalMove, Move, Reassign
from game.rules.position import Position
from game.rules.referee import play

Line = Iterator[tuple[Move, Position]]

_FEW_HOUSES = 20  # more than these are passed on in sweeps rather than one by one


def follow(level: Level, position: Position, choose: Callable[[Position], Move | None]) -> Line:
    """Each chosen move and where it leads, until there is none or the referee refuses it."""
    with suppress(IllegalMove):
        while move := choose(position):
            position = play(level, position, move)
            yield move, position


def route(level: Level, position: Position, target: Plan) -> Line:
    return follow(level, position, lambda position: step_towards(level, position, target))


def step_towards(level: Level, position: Position, target: Plan) -> Move | None:
    regroup = _regrouping(level, position.plan)
    fleet = _fleet_move(level, position.plan, target)
    # A saving that shows at once makes the better advice, unless moves are scarce.
    return (fleet or regroup) if level.goal.budget else (regroup or fleet)


def drag(level: Level, truck: int, spot: Floats) -> Drag:
    """A drag that brings the Dispatcher along where there is one."""
    asks = "dispatch" in level.tools and "auto" not in level.tools
    return Drag(truck, float(spot[0]), float(spot[1]), asks)


def best_sweep(level: Level, plan: Plan, most: int | None) -> Reassign | None:
    """Of the `most` houses that gain most from their nearest truck, those bound for one truck."""
    nearest = nearest_plan(level.town, plan.trucks).assignment
    gains = savings(level, plan, nearest)
    gainers = np.flatnonzero(gains > 0)
    if not len(gainers):
        return None
    gainers = gainers[np.argsort(-gains[gainers], kind="stable")[:most]]
    truck = int(nearest[gainers[0]])
    return Reassign(tuple(gainers[nearest[gainers] == truck].tolist()), truck)


def savings(
    level: Level, plan: Plan, trucks: int | Assignment, houses: Indices | slice = slice(None)
) -> Floats:
    """What each of these houses would save with that truck, or with one each."""
    town, cost = level.town, level.goal.cost
    spots, owners = as_spots(town.houses[houses]), plan.assignment[houses]
    now, then = (
        fares(town.units.trips(plan.spots[truck], spots), cost) for truck in (owners, trucks)
    )
    return town.orders[houses] * (now - then)


def _regrouping(level: Level, plan: Plan) -> Move | None:
    if not level.goal.counts_assignment:
        return None
    nearest = nearest_plan(level.town, plan.trucks).assignment
    gainers = np.count_nonzero(savings(level, plan, nearest) > 0)
    if not gainers:
        return None
    if "dispatch" in level.tools:
        return Dispatch()
    if "reassign" in level.tools:
        return best_sweep(level, plan, 1 if gainers <= _FEW_HOUSES else level.goal.budget)
    if {"auto", "drag"} <= level.tools:
        return drag(level, 0, plan.trucks[0])
    return None


def _fleet_move(level: Level, plan: Plan, target: Plan) -> Move | None:
    """Fire, hire or drag whichever truck is most out of place."""
    gaps = np.linalg.norm(plan.trucks[:, None] - target.trucks, axis=2)
    if len(plan.trucks) > len(target.trucks):
        return Fire(int(gaps.min(axis=1).argmax()))
    if len(plan.trucks) < len(target.trucks):
        return Hire(*target.trucks[gaps.min(axis=0).argmax()].tolist())
    # Trucks that keep their houses cannot stand in for one another.
    target = matched(target, plan) if level.houses_can_switch else target
    spots = target.trucks
    drives = np.linalg.norm(spots - plan.trucks, axis=1)
    drives[idle_trucks(level.town, target)] = 0  # a truck without orders may stand anywhere
    truck = int(drives.argmax())
    return drag(level, truck, spots[truck]) if "drag" in level.tools and drives[truck] else None
