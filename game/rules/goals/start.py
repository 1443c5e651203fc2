"""Choose the start: place the trucks, and be scored on where the consultant ends."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from game.engine.arrays import Floats, corners
from game.engine.plan import Plan
from game.engine.tasks import Stream, Task, finish
from game.engine.town import Town
from game.rules.goals.hints import next_move
from game.rules.goals.solver import (
    Placement,
    Solution,
    dragged,
    ideal_plan,
    improving,
    most_drags,
    sparing,
    try_placements,
)
from game.rules.level import Count, Goal, Hint, Level
from game.rules.par import Baselines
from game.rules.position import Position
from game.rules.tools import AIDS, Tool
from game.rules.wording import counted

SHARES_OF_THE_WAY = (0.25, 0.6, 0.95)  # from the given start's ending to the best ending


class ChooseTheStart(Goal, frozen=True, tag="start"):
    """Place the trucks; the score is where the consultant ends from there."""

    budget: Count | None = None
    aim: Literal["lowest", "highest"] = "lowest"
    counts_assignment = False

    @property
    def summary(self) -> str:
        how = f"Make {counted(self.budget, 'move')}" if self.budget else "Place the trucks"
        end = "high" if self.highest_wins else "low"
        return f"{how} so that the consultant's bill ends as {end} as it can."

    @property
    def tools(self) -> frozenset[Tool]:
        return AIDS | {"drag", "auto"}

    @property
    def highest_wins(self) -> bool:
        return self.aim == "highest"

    def score(self, town: Town, position: Position) -> float:
        return self.price(town, finish(self.ending(town, position)))

    def thresholds(self, start: float, best: float, consultant: float | None) -> tuple[float, ...]:
        return tuple(start + share * (best - start) for share in SHARES_OF_THE_WAY)

    def solve(self, level: Level, tries: int | None = None) -> Stream[Baselines]:
        ending = yield from self.ending(level.town, level.opening)
        given = Solution(ending, self.price(level.town, ending))

        def candidates() -> Stream[Solution]:
            ideal = yield from ideal_plan(level, "inertia")
            tactics = _Starts(level, ideal.plan)
            yield from try_placements(level, ideal.plan, given, tactics, tries)

        yield from improving(level, given.score, given, given, candidates())

    def nudge(self, level: Level, position: Position) -> Hint:
        advice = "Trucks seldom cross empty land. Start one in every group that needs its own."
        if self.highest_wins:
            advice = "Crowd the trucks into one small group, and leave the rest to share one."
        return Hint(level.story.nudge or advice)

    def good_move(self, level: Level, position: Position, known: Baselines) -> Task[Hint]:
        if move := (yield from next_move(level, position, known)):
            return Hint(move.describe(level, position), move.highlight, move)
        return Hint("That start will do nicely. Press Hands off.")


@dataclass
class _Starts:
    """The solver's tactics: any start may do, since the consultant does the rest."""

    level: Level
    ideal: Plan
    effort: float = 1.0

    def vary(self, placement: Placement | None, random: np.random.Generator) -> Placement:
        trucks, houses = len(self.level.truck_names), self.level.town.houses
        most = most_drags(self.level)
        # The worst endings come from trucks that crowd together.
        crowding = self.level.goal.highest_wins and random.random() < 1 / 2
        corner = houses[random.integers(len(houses))]

        def spot() -> Floats:
            if crowding:
                return np.array(corner + (houses[random.integers(len(houses))] - corner) / 10)
            if random.random() < 1 / 3:
                return np.array(random.uniform(*corners(houses)))
            spots = houses if random.random() < 1 / 2 else self.ideal.trucks
            return np.array(spots[random.integers(len(spots))])

        if placement is not None:
            changed = int(random.integers(trucks))
            return sparing(placement, changed, most - 1, random) | {changed: spot()}
        count = most if random.random() < 2 / 3 else random.integers(most) + 1
        return {int(truck): spot() for truck in random.permutation(trucks)[:count]}

    def play_out(self, placement: Placement, random: np.random.Generator) -> Stream[Solution]:
        town, goal = self.level.town, self.level.goal
        moves, position = yield from dragged(self.level, placement)
        ending = yield from goal.ending(town, position)
        yield Solution(ending, goal.price(town, ending), moves)
