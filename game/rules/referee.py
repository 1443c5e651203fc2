"""A position and a move give a new position, or a refusal."""

from dataclasses import replace

import numpy as np

from game.engine.plan import Plan, nearest_plan
from game.engine.town import Town
from game.rules.level import Level
from game.rules.moves import Adopt, IllegalMove, Move
from game.rules.position import Position
from game.rules.wording import counted


def play(level: Level, position: Position, move: Move) -> Position:
    if not move.tools <= level.tools | level.later_tools:
        raise IllegalMove("That move is not allowed in this level.")
    after = move.apply(level, position)
    spent, left = move.spends(position, after), level.moves_left(position)
    if left is not None and spent > left:
        raise IllegalMove(
            f"Only {counted(left, 'move')} left." if left else "No moves left. Undo one?"
        )
    if after is level.opening:
        return after
    helped = not move.tools <= level.tools
    return replace(after, spent=position.spent + spent, assisted=after.assisted or helped)


def adoption(town: Town, plan: Plan) -> Adopt:
    """The move that takes over a solver's plan."""
    houses = np.flatnonzero(plan.assignment != nearest_plan(town, plan.trucks).assignment)
    trucks = tuple((x, y) for x, y in plan.trucks.tolist())
    return Adopt(trucks, tuple(houses.tolist()), tuple(plan.assignment[houses].tolist()))
