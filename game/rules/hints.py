"""Hints from the live position: first a nudge, then one good move."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from game.engine.plan import Plan
from game.rules.attempt import Attempt
from game.rules.goals import ChooseTheStart, CutTheBill, Predict
from game.rules.level import Level, Par
from game.rules.moves import Dispatch, Drag, Drive, Fire, Hire, Mark, Move, Reassign, Restart
from game.rules.par import Baselines, baselines, final_baselines
from game.rules.position import Position
from game.rules.referee import IllegalMove, play
from game.rules.routes import best_sweep, houses_can_switch, is_free_play, route, step_towards
from game.rules.stars import set_par, stars_for
from game.rules.wording import CENTER_TOOLS, amount, counted

_LONGEST_LINE = 200  # moves that a hint looks ahead


@dataclass(frozen=True)
class Hint:
    text: str
    move: Move | None = None
    houses: tuple[int, ...] = ()  # to ring
    truck: int | None = None  # to ring


def nudge(level: Level, position: Position) -> Hint:
    """Where to look, without saying what to do."""
    goal = level.goal
    if isinstance(goal, CutTheBill):
        if level.par and stars_for(goal, level.par, level.score(position)) == 3:
            return _done(level)
        if position.spent == goal.budget:
            return Hint("Your moves are spent. Undo is free, so try one of them another way.")
        # The story's nudge is about the level as a whole, so it comes before the first move.
        if houses_can_switch(level) and (position.spent or not level.story.nudge):
            sweep = best_sweep(level, position.plan, 1)
            if sweep:
                truck = int(position.plan.assignment[sweep.houses[0]])
                name = position.truck_names[truck]
                return Hint(f"Not all of {name}'s customers are nearest to {name}.", truck=truck)
    return Hint(level.story.nudge or _general_advice(level))


def good_move(level: Level, position: Position, best: Plan | None) -> Hint:
    """A legal move on the way to three stars. `best` is the best plan known, if one is yet."""
    if isinstance(level.goal, Predict):
        return _next_mark(level, level.goal, position)
    if is_free_play(level) and not level.solution:
        target = best or _rivals(level).best
        goal, scored = level.goal, Position(target, position.truck_names)
        par = set_par(goal, level.score(level.opening), level.score(scored))
        move = step_towards(level, position, target) if par.stars else Restart()
        if _wins(level, par, position):
            move = None
    else:
        move = _move_from_solution(level, position, _rivals(level))
    return _explained(level, position, move) if move else _done(level)


@lru_cache(maxsize=1)
def _rivals(level: Level) -> Baselines:
    return next(baselines(level)) if level.par else final_baselines(level)


def _wins(level: Level, par: Par, position: Position) -> bool:
    score = level.score(position)
    if par.stars:
        return stars_for(level.goal, par, score) == 3
    return not level.goal.beats(par.best, score)


def _move_from_solution(level: Level, position: Position, known: Baselines) -> Move | None:
    """Head straight for the solution's plan, or else rejoin its moves, or else start again."""
    if _wins(level, known.par, position):
        return None
    target = Attempt(level, known.moves).position.plan
    tails = (known.moves[first:] for first in reversed(range(len(known.moves))))
    for line in (route(level, position, target), *(_played(level, position, t) for t in tails)):
        first = _first_if_winning(level, known.par, line)
        if first:
            return first
    return Restart()


def _played(
    level: Level, position: Position, moves: Sequence[Move]
) -> Iterator[tuple[Move, Position]]:
    for move in moves:
        try:
            position = play(level, position, move)
        except IllegalMove:
            return
        yield move, position


def _first_if_winning(level: Level, par: Par, line: Iterable[tuple[Move, Position]]) -> Move | None:
    first = None
    for move, position in islice(line, _LONGEST_LINE):
        first = first or move
        if _wins(level, par, position):
            return first
    return None


def _next_mark(level: Level, goal: Predict, position: Position) -> Hint:
    answer = goal.answer(level.town, position.plan)
    mistakes = (position.marks - answer) or (answer - position.marks)
    if not mistakes or "mark" not in level.tools:
        return _done(level)
    house = min(mistakes)
    fate = "will switch. Mark it." if house in answer else "keeps its truck. Take the mark off."
    text = f"House {level.town.house_name(house)} {fate}"
    return Hint(text, Mark((house,), house in answer), (house,))


def _explained(level: Level, position: Position, move: Move) -> Hint:
    names, saving = position.truck_names, _saving(level, position, move)
    match move:
        case Drag():
            text = f"Drag {names[move.truck]} to the marked spot.{saving}"
            return Hint(text, move, truck=move.truck)
        case Reassign():
            who = f"these {counted(len(move.houses), 'house')}"
            if len(move.houses) == 1:
                who = f"house {level.town.house_name(move.houses[0])}"
            return Hint(
                f"Pass {who} to {names[move.truck]}.{saving}", move, move.houses, move.truck
            )
        case Dispatch():
            return Hint(f"Press Dispatcher.{saving}", move)
        case Drive():
            return Hint(f"Press {CENTER_TOOLS[move.center]}.{saving}", move)
        case Hire():
            return Hint(f"Hire a truck for the marked spot.{saving}", move)
        case Fire():
            return Hint(f"Fire {names[move.truck]}.{saving}", move, truck=move.truck)
    return Hint("No way to three stars in sight from here. Undo, or restart.", move)


def _saving(level: Level, position: Position, move: Move) -> str:
    if not level.goal.live:
        return ""
    saved = level.score(position) - level.score(play(level, position, move))
    return f" That saves {amount(saved)}." if saved > 0 else " That pays off later."


def _done(level: Level) -> Hint:
    if isinstance(level.goal, Predict):
        return Hint("Every mark is right. Press Check.")
    if isinstance(level.goal, ChooseTheStart):
        return Hint("That start will do nicely. Press Hands off.")
    return Hint("There is next to nothing left to save. Press Hand in.")


def _general_advice(level: Level) -> str:
    goal = level.goal
    if isinstance(goal, Predict):
        return "Picture each truck in the middle of its houses. Which truck is nearest then?"
    if isinstance(goal, ChooseTheStart):
        if goal.highest_wins:
            return "Crowd the trucks into one small group, and leave the rest to share one."
        return "Trucks seldom cross empty land. Start one in every group that needs its own."
    if "hire" in level.tools:
        return "A truck earns its keep only if it saves more than its rent."
    return "Look for two trucks that share one group while another truck serves two."
