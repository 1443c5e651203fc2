"""The player's baselines, the consultant and the best plan, and the par that they set."""

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from game.engine.consultant import consult
from game.engine.plan import Plan, switched
from game.rules.attempt import Attempt
from game.rules.goals import ChooseTheStart, CutTheBill, Predict, carried_over
from game.rules.level import Level, Par
from game.rules.moves import Move
from game.rules.position import Position
from game.rules.routes import houses_can_switch, is_free_play, trucks_can_move
from game.rules.stars import clearly_beats, set_par

_SECONDS_BETWEEN_NEWS = 0.03


@dataclass(frozen=True, eq=False)
class Baselines:
    par: Par  # provisional, and perhaps without stars, until progress is 1
    consultant: Plan | None  # None where the level's rules leave the consultant no work
    best: Plan  # after a chosen start, the ending; in a prediction, the answer
    progress: float = 1.0
    moves: tuple[Move, ...] = ()  # the way to `best`, outside free play


def baselines(level: Level) -> Iterator[Baselines]:
    """A campaign level's stored baselines, or another town's as they improve."""
    if level.par:
        yield _replayed(level, level.par)
        return
    due = 0.0
    for found in _work_out(level):
        if time.monotonic() >= due:
            yield replace(found, progress=min(found.progress, 0.99))
            due = time.monotonic() + _SECONDS_BETWEEN_NEWS
    yield replace(found, progress=1.0)


def final_baselines(level: Level, tries: int | None = None) -> Baselines:
    """Worked out afresh, whatever par the level has stored."""
    return replace(deque(_work_out(level, tries), maxlen=1)[0], progress=1.0)


def beaten(
    level: Level, baselines: Baselines, position: Position, score: float
) -> Baselines | None:
    """The player's result as the new best found, if it is. A campaign level keeps its stars."""
    goal, old = level.goal, baselines.par
    if position.assisted or not clearly_beats(goal, score, old.best):
        return None
    par = set_par(goal, old.start, score, old.consultant)
    if level.par:
        par = Par(old.start, score, old.stars, old.consultant)
    return Baselines(
        par, baselines.consultant, _scored_plan(level, position.plan), baselines.progress
    )


def _replayed(level: Level, par: Par) -> Baselines:
    consultant = _ending(level, level.start) if _consultant_competes(level) else None
    best = _scored_plan(level, Attempt(level, level.solution).position.plan)
    return Baselines(par, consultant, best, moves=level.solution)


def _work_out(level: Level, tries: int | None = None) -> Iterator[Baselines]:
    from game.rules.solver import Solution, solve  # late, since a campaign level needs no search

    goal = level.goal
    opening = given = Solution(level.start, _price(level, level.start))
    ending, consultant = None, None
    if _consultant_competes(level):
        ending = level.start
        for plan in _consultation(level, level.start):
            ending = plan
            yield Baselines(set_par(goal, opening.score, opening.score), None, level.start, 0.0)
        consultant = _price(level, ending)
        if isinstance(goal, Predict):
            fewest = 0.0 if "mark" in level.tools else consultant
            yield Baselines(set_par(goal, consultant, fewest, proven=True), ending, ending)
            return
        if isinstance(goal, ChooseTheStart):
            opening = given = Solution(ending, consultant)
        elif is_free_play(level) and goal.beats(consultant, opening.score):
            given = Solution(ending, consultant)
    for best in solve(level, given, tries):
        par = set_par(goal, opening.score, best.score, consultant, best.proven)
        yield Baselines(par, ending, best.plan, best.progress, best.moves)


def _consultant_competes(level: Level) -> bool:
    """The consultant needs both of its moves."""
    both = trucks_can_move(level) and houses_can_switch(level)
    return both or not isinstance(level.goal, CutTheBill)


def _price(level: Level, plan: Plan) -> float:
    """What a plan scores once the consultant has nothing more to do with it."""
    if isinstance(level.goal, Predict):
        return float(switched(level.start, plan))
    return level.goal.price(level.town, plan)


def _scored_plan(level: Level, plan: Plan) -> Plan:
    return plan if isinstance(level.goal, CutTheBill) else _ending(level, plan)


def _ending(level: Level, plan: Plan) -> Plan:
    return deque(_consultation(level, plan), maxlen=1)[0]


def _consultation(level: Level, plan: Plan) -> Iterator[Plan]:
    """The consultant's plans under the level's goal; the last is on the level's own map."""
    briefing = level.goal.run_options
    town, plan = level.goal.consultant_town(level.town, plan)
    for half_step in consult(town, plan, briefing.center, briefing.max_steps):
        carried = half_step.ending and town is not level.town
        yield carried_over(half_step.plan, town, level.town) if carried else half_step.plan
