"""A duel: the player and the consultant take bays in turn, and whoever serves more orders wins.

An answer is `bays`, the player's own picks in order. His replies follow from them.
"""

import math
from dataclasses import replace
from functools import lru_cache
from typing import Annotated

import numpy as np
from msgspec import Meta

from game.engine.consultant import HalfStep
from game.engine.errors import BadInput
from game.engine.plan import Plan, nearest_plan
from game.engine.tasks import Task
from game.engine.town import Town
from game.rules.census import LEAST_CLEARANCE, MOST_STEPS, Census, pixels_per_unit
from game.rules.goals.duel_tree import DuelTree, Picks, Skill, lead_of
from game.rules.goals.puzzle import Puzzle
from game.rules.goals.wishes import Sites, sites
from game.rules.level import Hint, Level
from game.rules.moves import Choose, Highlight, IllegalMove
from game.rules.position import Part, Position
from game.rules.wording import counted

# In the order that they are parked: warm colours against cold ones. The dark ones, which are hard
# to see at night, come last.
YOUR_TRUCKS = ("red", "orange", "pink", "wine")
HIS_TRUCKS = ("blue", "sky", "teal", "navy")
MOST_EACH = len(YOUR_TRUCKS)

# So that he never keeps the player waiting.
MOST_HOUSES = 40
_MOST_BAYS = {1: 20, 2: 12, 3: 10, 4: 10}  # for so many trucks each


class Duel(Puzzle, frozen=True, tag="duel"):
    """Take bays in turn with the consultant, and serve more orders once the loop has run."""

    bays: Sites = ()
    each: Annotated[int, Meta(ge=1, le=MOST_EACH)] = 2  # trucks
    skill: Skill = "greedy"
    marks = ("bays",)
    advice = "Look at who will have each house once the trucks have moved, and not at who has it."

    @property
    def summary(self) -> str:
        return f"Park {counted(self.each, 'truck')} each, in turn, and serve more orders."

    def conditions(self, town: Town) -> list[str]:
        return ["You serve more orders than he does"]

    def granted(self, town: Town, position: Position, half: HalfStep) -> tuple[bool, ...]:
        yours, _ = tally(town, position, half.plan)
        return (lead_of(yours, float(town.orders.sum())) > 0,)

    # Taking turns.

    def opening(self, level: Level) -> Position:
        """The file's own trucks take no part."""
        self._check(level.town)
        no_trucks = Plan(np.empty((0, 2)), np.zeros(len(level.town)))
        return Position(no_trucks, (), choices={"bays": ()})

    def choose(
        self, level: Level, position: Position, part: Part, picks: tuple[int, ...]
    ) -> Position:
        if part != "bays" or not all(0 <= pick < len(self.bays) for pick in picks):
            raise IllegalMove("There is no such choice.")
        if len(picks) > self.each:
            raise IllegalMove("All your trucks are parked. Take one back first.")
        if not picks:
            return level.opening
        names = dict(zip(picks, YOUR_TRUCKS, strict=False))
        names |= zip(self.replies(level.town, picks), HIS_TRUCKS, strict=False)
        taken = sorted(names)
        plan = nearest_plan(level.town, sites(level.town, self.bays)[taken])
        fleet = tuple(names[bay] for bay in taken)
        return replace(position, plan=plan, truck_names=fleet, choices={"bays": picks})

    def replies(self, town: Town, picks: Picks) -> Picks:
        his: list[int] = []
        for turn, pick in enumerate(picks):
            if pick in (*picks[:turn], *his):
                raise IllegalMove(f"Bay {pick + 1} is taken.")
            yours = frozenset(picks[: turn + 1])
            his.append(tree_of(self, town).reply(self.skill, yours, frozenset(his)))
        return tuple(his)

    def slip(self, town: Town, picks: Picks) -> int | None:
        """How many of these picks it took to leave no win: 0 if there never was one."""
        tree, his = tree_of(self, town), self.replies(town, picks)
        turns = range(len(picks) + 1)
        return next((n for n in turns if not tree.can_win(self.skill, picks[:n], his[:n])), None)

    def still_to_do(self, position: Position) -> str:
        left = self.each - len(position.choices["bays"])
        return f"Your turn: click a free bay. {counted(left, 'truck')} to go." if left else ""

    def clues(self, level: Level, answer: Position) -> list[Hint]:
        first = answer.choices["bays"][0]
        clue = Hint(f"Take bay {first + 1} first.", Highlight(spot=self.bays[first]))
        return [clue] if self.each > 1 else []

    # For authors.

    def census(self, level: Level) -> Task[Census]:
        yield 0.0
        census = self.against_him(level.town)
        yield 0.5
        if tree_of(self, level.town).perfect_lead() > 0:
            return census
        return replace(census, remarks=("The player cannot force a win against perfect play.",))

    def against_him(self, town: Town) -> Census:
        tree = tree_of(self, town)
        scale = float(pixels_per_unit(np.vstack([town.houses, sites(town, self.bays)])))
        games = {yours: (frozenset(yours), frozenset(his)) for yours, his in tree.games(self.skill)}
        tempting = {picks for picks, sides in games.items() if tree.first_lead(*sides) > 0}
        wins = {
            picks: tree.ending(yours | his)
            for picks, (yours, his) in games.items()
            if tree.last_lead(yours, his) > 0
        }
        census = Census(
            answers=len(games),
            winning=len(wins),
            houses=len(town),
            tempting=len(tempting),
            tempting_and_winning=len(tempting & wins.keys()),
        )
        if not wins:
            return census

        def merit(picks: Picks) -> tuple[bool, bool, float]:
            _, steps, clearance, idled = wins[picks]
            clear = round(clearance * scale, 6)
            fair = steps <= MOST_STEPS and clear >= LEAST_CLEARANCE
            return fair, not idled, min(clear, 12) - steps

        best = max(wins, key=merit)
        _, steps, clearance, _ = wins[best]
        solution = (Choose("bays", best),)
        return replace(census, solution=solution, steps=steps, clearance=clearance * scale)

    def _check(self, town: Town) -> None:
        duel, bays = f"A duel with {counted(self.each, 'truck')} each", len(self.bays)
        fewest, most = 2 * self.each, _MOST_BAYS[self.each]
        for fault, why in (
            (bays < fewest, f'{duel} needs {fewest} "bays" or more, not {bays}.'),
            (bays > most, f'{duel} takes up to {most} "bays", not {bays}, or he thinks too long.'),
            (len(set(self.bays)) < bays, "Two bays are on one spot."),
            (len(town) > MOST_HOUSES, f"A duel takes up to {MOST_HOUSES} houses."),
        ):
            if fault:
                raise BadInput(why)


def orders_by_truck(town: Town, plan: Plan) -> list[float]:
    return [math.fsum(town.orders[plan.assignment == truck]) for truck in range(len(plan.trucks))]


def tally(town: Town, position: Position, plan: Plan) -> tuple[float, float]:
    """The player's orders and the consultant's, in a plan for this position's trucks."""
    orders = dict(zip(position.truck_names, orders_by_truck(town, plan), strict=True))
    yours, his = (sum(orders.get(name, 0.0) for name in side) for side in (YOUR_TRUCKS, HIS_TRUCKS))
    return yours, his


@lru_cache(maxsize=8)
def tree_of(goal: Duel, town: Town) -> DuelTree:
    return DuelTree(town, sites(town, goal.bays), goal.each)
