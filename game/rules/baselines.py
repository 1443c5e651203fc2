"""Finding a level's baselines: the consultant's plan, the best plan and the par that they set."""

from collections import deque
from dataclasses import replace

from game.engine.tasks import Stream, results
from game.rules.attempt import Attempt
from game.rules.level import Level
from game.rules.par import Baselines


def baselines(level: Level) -> Stream[Baselines]:
    """A campaign level's stored ones, or another town's as they improve."""
    goal, town = level.goal, level.town
    if level.par:
        rival = (yield from goal.ending(town, level.opening)) if goal.has_rival(level) else None
        best = yield from goal.scored_plan(town, Attempt(level, level.solution).position)
        yield Baselines(level.par, rival, best, level.solution, final=True)
        return
    for item in goal.solve(level):
        if isinstance(item, Baselines):
            found = item
        yield item
    yield replace(found, final=True)


def final_baselines(level: Level, tries: int | None = None) -> Baselines:
    """Worked out afresh, whatever par the level has stored."""
    return replace(deque(results(level.goal.solve(level, tries)), maxlen=1)[0], final=True)
