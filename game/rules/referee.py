"""A position and a move give a new position, or a refusal."""

from dataclasses import replace

import numpy as np

from game.engine.arrays import Floats
from game.engine.centers import move_trucks
from game.engine.limits import MAX_COORDINATE, MAX_TRUCKS
from game.engine.plan import Plan, nearest_plan, same_plan, switched
from game.engine.town import Town
from game.rules.level import Level, Tool
from game.rules.moves import Adopt, Dispatch, Drag, Drive, Fire, Hire, Mark, Move, Reassign, Restart
from game.rules.position import Position
from game.rules.truck_names import name_trucks
from game.rules.wording import counted


class IllegalMove(ValueError):
    """The message tells the player why not."""


def play(level: Level, position: Position, move: Move) -> Position:
    if isinstance(move, Restart):
        return level.opening
    needed = tools_for(move)
    if not needed <= level.tools | level.later_tools:
        raise IllegalMove("That move is not allowed in this level.")
    after = _carry_out(level, position, move)
    spent = position.spent + _moves_spent(position, after, move)
    budget = level.goal.budget
    if budget is not None and spent > budget:
        left = budget - position.spent
        raise IllegalMove(
            f"Only {counted(left, 'move')} left." if left else "No moves left. Undo one?"
        )
    helped = isinstance(move, Adopt) or not needed <= level.tools
    return replace(after, spent=spent, assisted=position.assisted or helped)


def changes_nothing(before: Position, after: Position) -> bool:
    return before.marks == after.marks and same_plan(before.plan, after.plan)


def tools_for(move: Move) -> set[Tool]:
    match move:
        case Drag():
            return {"drag", "dispatch"} if move.dispatch else {"drag"}
        case Reassign():
            return {"reassign"}
        case Dispatch():
            return {"dispatch"}
        case Drive():
            return {move.center}
        case Hire() | Fire():
            return {"hire"}
        case Mark():
            return {"mark"}
        case Restart() | Adopt():
            return set()


def adoption(town: Town, plan: Plan) -> Adopt:
    """The move that takes over a solver's plan."""
    houses = np.flatnonzero(plan.assignment != nearest_plan(town, plan.trucks).assignment)
    trucks = tuple((x, y) for x, y in plan.trucks.tolist())
    return Adopt(trucks, tuple(houses.tolist()), tuple(plan.assignment[houses].tolist()))


def _carry_out(level: Level, position: Position, move: Move) -> Position:
    town, plan, names = level.town, position.plan, position.truck_names
    match move:
        case Drag():
            _check_indices((move.truck,), len(names))
            trucks = plan.trucks.copy()
            trucks[move.truck] = _parking_spot(level, move.x, move.y)
            follow = move.dispatch or "auto" in level.tools
            plan = nearest_plan(town, trucks) if follow else plan.with_trucks(trucks)
        case Reassign():
            _check_indices((move.truck,), len(names))
            _check_indices(move.houses, len(town))
            plan = plan.with_houses(move.houses, move.truck)
        case Dispatch():
            plan = nearest_plan(town, plan.trucks)
        case Drive():
            plan = move_trucks(town, plan, move.center)
        case Hire():
            if len(names) == MAX_TRUCKS:
                raise IllegalMove(f"The limit is {MAX_TRUCKS} trucks.")
            plan = nearest_plan(town, [*plan.trucks, _parking_spot(level, move.x, move.y)])
        case Fire():
            _check_indices((move.truck,), len(names))
            if len(names) == 1:
                raise IllegalMove("Somebody has to make the pizza.")
            plan = nearest_plan(town, np.delete(plan.trucks, move.truck, axis=0))
            names = names[: move.truck] + names[move.truck + 1 :]
        case Mark():
            _check_indices(move.houses, len(town))
            marks, houses = position.marks, set(move.houses)
            return replace(position, marks=marks | houses if move.marked else marks - houses)
        case Adopt():
            if len(move.trucks) != len(names) and "hire" not in level.tools:
                raise IllegalMove("That plan has another number of trucks.")
            plan = nearest_plan(town, move.trucks).with_houses(move.houses, move.owners)
    return replace(position, plan=plan, truck_names=name_trucks(len(plan.trucks), names))


def _moves_spent(before: Position, after: Position, move: Move) -> int:
    """A budget counts each house that a sweep really passes on."""
    if isinstance(move, Reassign):
        return switched(before.plan, after.plan)
    return 0 if isinstance(move, Adopt) else 1


def _parking_spot(level: Level, x: float, y: float) -> Floats:
    spot = np.array([x, y])
    if not (np.abs(spot) <= 10 * MAX_COORDINATE).all():
        raise IllegalMove("That is off the map.")
    if level.goal.driveways:
        houses = level.town.houses
        spot = houses[((houses - spot) ** 2).sum(axis=1).argmin()]
    return spot


def _check_indices(indices: tuple[int, ...], count: int) -> None:
    if indices and not 0 <= min(indices) <= max(indices) < count:
        raise IllegalMove("There is no such house or truck.")
