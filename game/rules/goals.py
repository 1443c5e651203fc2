"""The kinds of goal. Each says how a position is scored, and what the consultant is asked."""

import math
from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta, Struct

from game.engine.consultant import settle
from game.engine.costs import Cost, bill
from game.engine.plan import Plan
from game.engine.restarts import RunOptions
from game.engine.town import Town
from game.rules.position import Position
from game.rules.wording import COST_NAMES, amount, counted

Count = Annotated[int, Meta(ge=1)]


class _Goal(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True, omit_defaults=True):
    live: ClassVar[bool] = False  # whether the score shows before the player commits
    cost: Cost = "gas"

    @property
    def run_options(self) -> RunOptions:
        """How the consultant works under this goal's rules."""
        return RunOptions()

    @property
    def highest_wins(self) -> bool:
        return False

    def beats(self, score: float, other: float) -> bool:
        """Whether `score` is better by more than rounding."""
        return (
            not math.isclose(score, other, rel_tol=1e-12) and (score > other) == self.highest_wins
        )

    def show(self, score: float) -> str:
        return amount(score)

    def rent_for(self, plan: Plan) -> float:
        return 0.0

    def price(self, town: Town, plan: Plan) -> float:
        return bill(town, plan, self.cost) + self.rent_for(plan)

    @property
    def price_name(self) -> str:
        return COST_NAMES[self.cost]

    def consultant_town(self, town: Town, plan: Plan) -> tuple[Town, Plan]:
        """The town and plan as they are handed to the consultant."""
        return town, plan


class CutTheBill(_Goal, frozen=True, tag="cut"):
    """Leave the cheapest plan."""

    budget: Count | None = None
    driveways: bool = False
    rent: Annotated[float, Meta(ge=0, le=1e100)] = 0.0
    live: ClassVar[bool] = True

    @property
    def run_options(self) -> RunOptions:
        return RunOptions(center="medoid" if self.driveways else "mean")

    @property
    def price_name(self) -> str:
        return COST_NAMES[self.cost] + (" + rent" if self.rent else "")

    @property
    def score_name(self) -> str:
        return self.price_name

    @property
    def summary(self) -> str:
        what = "the gas bill" if self.cost == "gas" else "cold-pizza complaints"
        rent = f" plus rent of {self.rent:g} a truck" if self.rent else ""
        budget = f" in {counted(self.budget, 'move')}" if self.budget else ""
        return f"Cut {what}{rent}{budget}{', parking only at houses' if self.driveways else ''}."

    def rent_for(self, plan: Plan) -> float:
        return self.rent * len(plan.trucks)

    def score(self, town: Town, position: Position) -> float:
        return self.price(town, position.plan)


class ChooseTheStart(_Goal, frozen=True, tag="start"):
    """Place the trucks; the score is where the consultant ends from there."""

    budget: Count | None = None
    aim: Literal["lowest", "highest"] = "lowest"
    driveways: ClassVar[bool] = False

    @property
    def highest_wins(self) -> bool:
        return self.aim == "highest"

    @property
    def score_name(self) -> str:
        return f"Final {self.price_name.lower()}"

    @property
    def summary(self) -> str:
        how = f"Make {counted(self.budget, 'move')}" if self.budget else "Place the trucks"
        end = "high" if self.highest_wins else "low"
        return f"{how} so that the consultant ends as {end} as can be."

    def score(self, town: Town, position: Position) -> float:
        return self.price(town, settle(town, position.plan).plan)


class Predict(_Goal, frozen=True, tag="predict"):
    """Mark the houses that will have another truck once the consultant has worked."""

    steps: Count | None = None  # up to this step of the table, or to the end
    standardize: bool = False  # the consultant standardises the axes first
    budget: ClassVar[None] = None
    driveways: ClassVar[bool] = False
    score_name: ClassVar[str] = "Mistakes"

    @property
    def run_options(self) -> RunOptions:
        return RunOptions(max_steps=self.steps) if self.steps else RunOptions()

    @property
    def summary(self) -> str:
        when = {None: "by the end", 2: "once the trucks have moved"}.get(
            self.steps, f"by step {self.steps}"
        )
        if self.standardize:
            when = "once the axes are standardised"
        return f"Mark every house that will have a new truck {when}."

    def show(self, score: float) -> str:
        return f"{score:,.0f}"

    def consultant_town(self, town: Town, plan: Plan) -> tuple[Town, Plan]:
        if not self.standardize:
            return town, plan
        return town.standardized, carried_over(plan, town, town.standardized)

    def answer(self, town: Town, plan: Plan) -> frozenset[int]:
        end = settle(*self.consultant_town(town, plan), max_steps=self.run_options.max_steps)
        return switched_houses(plan, end.plan)

    def score(self, town: Town, position: Position) -> float:
        return len(position.marks ^ self.answer(town, position.plan))


Goal = CutTheBill | ChooseTheStart | Predict


def switched_houses(before: Plan, after: Plan) -> frozenset[int]:
    return frozenset(np.flatnonzero(before.assignment != after.assignment).tolist())


def carried_over(plan: Plan, town: Town, other: Town) -> Plan:
    """The same plan on the map of the same houses measured in other units."""
    return Plan(other.units.to_map(town.units.to_file(plan.trucks)), plan.assignment)
