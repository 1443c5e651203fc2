"""Predict: mark the houses that the consultant will give another truck."""

import numpy as np

from game.engine.batch import nearest_and_clearance
from game.engine.consultant import consult
from game.engine.plan import Plan, switched
from game.engine.restarts import RunOptions
from game.engine.tasks import Stream, Task, finish
from game.engine.town import Town
from game.rules.census import Census, pixels_per_unit
from game.rules.goals.cut import CutTheBill
from game.rules.level import Count, Goal, Hint, Level
from game.rules.matching import carried_over, switched_houses
from game.rules.moves import Mark
from game.rules.par import Baselines
from game.rules.position import Position

_MOST_COUNTED = 52  # houses; with more, JSON readers would round the number of answers


class Predict(Goal, frozen=True, tag="predict"):
    """Mark the houses that will have another truck once the consultant has worked."""

    steps: Count | None = None  # up to this step of the table, or to the end
    standardize: bool = False  # the consultant standardises the axes first
    needs = frozenset({"mark"})
    run_shows_answer = True

    @property
    def uses_axes(self) -> bool:
        return self.standardize

    @property
    def summary(self) -> str:
        when = {None: "by the end", 2: "once the trucks have moved"}.get(
            self.steps, f"by step {self.steps}"
        )
        if self.standardize:
            when = "once the axes are standardised"
        return f"Mark every house that will have a new truck {when}."

    @property
    def run_options(self) -> RunOptions:
        return RunOptions(max_steps=self.steps) if self.steps else RunOptions()

    @property
    def start_matters(self) -> bool:
        return True

    def handover(self, town: Town, position: Position) -> tuple[Town, Plan]:
        if not self.standardize:
            return town, position.plan
        return town.standardized, carried_over(position.plan, town, town.standardized)

    def for_other_trucks(self) -> Goal:
        return CutTheBill()

    def answer(self, town: Town, position: Position) -> Task[frozenset[int]]:
        return switched_houses(position.plan, (yield from self.ending(town, position)))

    def score(self, town: Town, position: Position) -> float:
        """The mistakes: houses missed, and houses marked wrongly."""
        return len(position.marks ^ finish(self.answer(town, position)))

    def show(self, score: float) -> str:
        return f"{score:,.0f}"

    def thresholds(self, start: float, best: float, consultant: float | None) -> tuple[float, ...]:
        # Marking nothing misses every house that switches, so `start` is their number.
        return start // 2, (start + 1) // 4, 0.0

    def solve(self, level: Level, tries: int | None = None) -> Stream[Baselines]:
        ending = yield from self.ending(level.town, level.opening)
        par = self.set_par(float(switched(level.start, ending)), 0.0, proven=True)
        yield Baselines(par, ending, ending)

    def census(self, level: Level) -> Task[Census]:
        """Any set of houses is an answer."""
        town, plan = self.handover(level.town, level.opening)
        scale, clearance = float(pixels_per_unit(np.vstack([town.houses, plan.trucks]))), np.inf
        for half in consult(town, plan, max_steps=self.run_options.max_steps):
            if half.action == "reassign" and len(town) <= _MOST_COUNTED:
                gap = nearest_and_clearance(town.houses[None], half.plan.trucks[None])[1][0]
                clearance = min(clearance, float(gap) * scale)
            yield 0.0
        remarks = () if switched(plan, half.plan) else ("No house switches.",)
        if len(town) > _MOST_COUNTED:
            return Census(remarks=remarks)
        known = clearance if clearance < np.inf else None
        return Census(2 ** len(town), 1, steps=half.step, clearance=known, remarks=remarks)

    def nudge(self, level: Level, position: Position) -> Hint:
        advice = "Picture each truck in the middle of its houses. Which truck is nearest then?"
        return Hint(level.story.nudge or advice)

    def good_move(self, level: Level, position: Position, known: Baselines) -> Task[Hint]:
        answer = yield from self.answer(level.town, position)
        mistakes = (position.marks - answer) or (answer - position.marks)
        if not mistakes:
            return Hint("Every mark is right. Press Check.")
        move = Mark((min(mistakes),), min(mistakes) in answer)
        return Hint(move.describe(level, position), move.highlight, move)
