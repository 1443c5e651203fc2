"""Cut the bill: leave the cheapest plan. The consultant is a rival here, and the score is live."""

from dataclasses import replace
from math import inf
from typing import Annotated

from msgspec import Meta, structs

from game.engine.best import promising_fleets, search
from game.engine.centers import center_for, move_trucks
from game.engine.plan import Plan
from game.engine.restarts import RunOptions
from game.engine.tasks import Stream, Task
from game.engine.town import Town
from game.rules.goals.hints import next_move
from game.rules.goals.lines import Lines
from game.rules.goals.routes import best_sweep
from game.rules.goals.solver import (
    Solution,
    ideal_plan,
    improving,
    try_placements,
)
from game.rules.level import Count, Goal, Hint, Level
from game.rules.moves import Highlight
from game.rules.par import Baselines
from game.rules.position import Position
from game.rules.referee import play
from game.rules.tools import AIDS, TRUCK_TOOLS, Tool
from game.rules.wording import COST_NAMES, amount, counted

THREE_STARS, TWO_STARS, ONE_STAR = 0.0025, 0.005, 0.05  # above the best, the best, and two stars
BUDGET_SLACK = 4  # a budget leaves no moves for fine adjustment


class CutTheBill(Goal, frozen=True, tag="cut"):
    """Leave the cheapest plan."""

    budget: Count | None = None
    driveways: bool = False
    rent: Annotated[float, Meta(ge=0, le=1e100)] = 0.0
    leeway: Annotated[float, Meta(gt=0, le=1)] | None = None  # above the best, for three stars
    needs = TRUCK_TOOLS | {"reassign", "dispatch"}
    scores_every_move = True

    @property
    def summary(self) -> str:
        what = "the gas bill" if self.cost == "gas" else "cold-pizza complaints"
        rent = f" plus rent of {self.rent:g} a truck" if self.rent else ""
        budget = f" in {counted(self.budget, 'move')}" if self.budget else ""
        return f"Cut {what}{rent}{budget}{', parking only at houses' if self.driveways else ''}."

    @property
    def tools(self) -> frozenset[Tool]:
        tools: list[Tool] = [*AIDS, "drag", "reassign", "dispatch", "medoid", "consultant"]
        if not self.driveways:
            tools += ["mean", "median"]
        if self.rent:
            tools += ["hire"]
        return frozenset(tools)

    @property
    def run_options(self) -> RunOptions:
        return RunOptions(center="medoid" if self.driveways else "mean")

    @property
    def price_name(self) -> str:
        return COST_NAMES[self.cost] + (" + rent" if self.rent else "")

    @property
    def save_key(self) -> object:
        """The leeway moves the stars, and leaves scores as they are."""
        return structs.replace(self, leeway=None)

    def rent_for(self, plan: Plan) -> float:
        return self.rent * len(plan.trucks)

    def score(self, town: Town, position: Position) -> float:
        return self.price(town, position.plan)

    def scored_plan(self, town: Town, position: Position) -> Task[Plan]:
        yield 1.0
        return position.plan

    def thresholds(self, start: float, best: float, consultant: float | None) -> tuple[float, ...]:
        def earned(star: float, harder: float) -> float:
            """A star that the start would get for nothing moves halfway to the next harder mark."""
            return star if self.clearly_beats(star, start) else (harder + start) / 2

        slack, rival = 1, consultant or 0.0
        if self.budget:
            # A puzzle may be built to stump the consultant, and a tie would then be no feat.
            slack, rival = BUDGET_SLACK, min(rival, (start + best) / 2)
        if self.rent:
            rival = min(rival, (rival + best) / 2)  # the consultant never hires or fires
        three = earned(best * (1 + (self.leeway or slack * THREE_STARS)), best)
        two = earned(max(best * (1 + slack * TWO_STARS), rival, three), three)
        return earned(two * (1 + ONE_STAR), two), two, three

    def has_rival(self, level: Level) -> bool:
        """The consultant needs both of its moves."""
        return level.trucks_can_move and level.houses_can_switch

    def solve(self, level: Level, tries: int | None = None) -> Stream[Baselines]:
        given = Solution(level.start, level.score(level.opening))
        start, rival = given.score, None
        if self.has_rival(level):
            ending = yield from self.ending(level.town, level.opening)
            rival = Solution(ending, self.price(level.town, ending))
            given = rival if level.is_free_play and self.beats(rival.score, start) else given
        found = (
            _best_plans(level, self.rent)
            if level.is_free_play
            else _best_lines(level, given, tries)
        )
        yield from improving(level, start, rival, given, found)

    def nudge(self, level: Level, position: Position) -> Hint:
        if level.par and self.stars(level.par, level.score(position)) == 3:
            return _DONE
        if position.spent == self.budget:
            return Hint("Your moves are spent. Undo is free, so try one of them another way.")
        # The story's nudge is about the level as a whole, so it comes before the first move.
        regroups = level.houses_can_switch and (position.spent or not level.story.nudge)
        if regroups and (sweep := best_sweep(level, position.plan, 1)):
            truck = int(position.plan.assignment[sweep.houses[0]])
            name = position.truck_names[truck]
            return Hint(
                f"Not all of {name}'s customers are nearest to {name}.", Highlight((), truck)
            )
        advice = "Look for two trucks that share one group while another truck serves two."
        if "hire" in level.tools:
            advice = "A truck earns its keep only if it saves more than its rent."
        return Hint(level.story.nudge or advice)

    def good_move(self, level: Level, position: Position, known: Baselines) -> Task[Hint]:
        move = yield from next_move(level, position, known)
        if move is None:
            return _DONE
        text, after = move.describe(level, position), play(level, position, move)
        if after is not level.opening:
            saved = level.score(position) - level.score(after)
            text += f" That saves {amount(saved)}." if saved > 0 else " That pays off later."
        return Hint(text, move.highlight, move)


_DONE = Hint("There is next to nothing left to save. Press Finish.")


def _best_plans(level: Level, rent: float) -> Stream[Solution]:
    """For free play: the engine's best plans, with each number of trucks that may be the best."""
    town, goal, fleets = level.town, level.goal, [len(level.start.trucks)]
    if "hire" in level.tools:
        fleets = yield from promising_fleets(
            town, fleets[0], goal.cost, rent, driveways=goal.driveways
        )
    least = inf
    for done, trucks in enumerate(fleets):
        to_beat = least - rent * trucks
        for found in search(town, trucks, goal.cost, driveways=goal.driveways, to_beat=to_beat):
            price = found.cost + rent * trucks
            least = min(least, price)
            yield Solution(found.plan, price, (), found.proven and _engine_covers(level))
            yield (done + found.progress) / len(fleets)


def _engine_covers(level: Level) -> bool:
    """Whether the engine's search takes in every plan that the level allows."""
    if "hire" in level.tools:
        return False
    if not level.goal.driveways:
        return True
    # A truck that starts in a field, or may drive to one, can undercut the best driveways.
    parked = all(level.town.houses_at(truck).size for truck in level.start.trucks)
    return parked and not level.tools & {"mean", "median"}


def _best_lines(level: Level, best: Solution, tries: int | None) -> Stream[Solution]:
    """Where moves are limited, the best that playing finds. It is proven if it meets a bound."""
    goal, town = level.goal, level.town
    ideal, covered = (yield from ideal_plan(level, goal.cost)), _engine_covers(level)
    for found in try_placements(level, ideal.plan, best, Lines(level, ideal.plan), tries):
        best = found if isinstance(found, Solution) else best
        yield found
        if covered and not goal.clearly_beats(ideal.cost, best.score):
            break  # as good as with every move allowed
    bound = ideal.plan if ideal.proven and covered else None
    if not (level.houses_can_switch or "hire" in level.tools or goal.driveways):
        # With the customers fixed, every truck is best off at its own centre.
        bound = move_trucks(town, level.start, center_for(goal.cost, False))
    meets_bound = bound is not None and not goal.clearly_beats(goal.price(town, bound), best.score)
    # With the trucks parked, passing on the houses that gain most cannot be bettered.
    yield replace(best, proven=meets_bound or not level.trucks_can_move)
