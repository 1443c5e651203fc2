"""The consultant's options, and runs from many starts."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import get_args

import numpy as np

from game.engine.centers import Center, cost_lowered_by
from game.engine.consultant import MAX_STEPS, HalfStep, consult
from game.engine.costs import Cost, bill
from game.engine.errors import BadInput
from game.engine.limits import check_choice, check_seed
from game.engine.plan import Plan, nearest_plan
from game.engine.starts import Start, place_trucks
from game.engine.tasks import Stream
from game.engine.town import Town


@dataclass(frozen=True)
class RunOptions:
    start: Start | None = None  # None is the plan as given
    restarts: int = 1
    seed: int = 0
    center: Center = "mean"
    max_steps: int = MAX_STEPS
    tolerance: float = 0.0

    def __post_init__(self) -> None:
        if self.start is not None:
            check_choice("start", self.start, get_args(Start))
        check_choice("centre", self.center, get_args(Center))
        check_seed(self.seed)
        if self.restarts < 1:
            raise BadInput(f"Restarts must be 1 or more, not {self.restarts}.")
        if self.max_steps < 1:
            raise BadInput(f"The cap on steps must be 1 or more, not {self.max_steps}.")
        if not 0 <= self.tolerance < np.inf:
            raise BadInput(f"The tolerance must be a distance of 0 or more, not {self.tolerance}.")

    @property
    def cost(self) -> Cost:
        return cost_lowered_by(self.center)


@dataclass(frozen=True, eq=False)
class Trial:
    start: Plan
    end: HalfStep


def trials(
    town: Town, plan: Plan, options: RunOptions, starts: Iterator[Plan] | None = None
) -> Stream[Trial]:
    """One run of the consultant from each start, which a caller may have."""
    for done, start in enumerate(starts or _starts(town, plan, options)):
        for half in consult(town, start, options.center, options.max_steps, options.tolerance):
            yield Trial(start, half) if half.ending else done / options.restarts


def leading_starts(town: Town, plan: Plan, options: RunOptions) -> Stream[Plan]:
    """The first start, and then each whose trial ends lower than all before it."""
    starts = _starts(town, plan, options)
    first, lowest = next(starts), np.inf
    yield first
    if options.restarts == 1:
        return
    for trial in trials(town, plan, options, chain([first], starts)):
        if isinstance(trial, float):
            yield trial
        elif (cost := bill(town, trial.end.plan, options.cost)) < lowest:
            lowest = cost
            yield trial.start


def run(town: Town, plan: Plan, options: RunOptions) -> Stream[HalfStep]:
    """Every half-step of the trial that ends lowest, after the progress of the trials."""
    for leader in leading_starts(town, plan, options):
        if isinstance(leader, float):
            yield leader
        else:
            plan = leader
    yield from consult(town, plan, options.center, options.max_steps, options.tolerance)


def _starts(town: Town, plan: Plan, options: RunOptions) -> Iterator[Plan]:
    later_seeds = np.random.default_rng(options.seed)
    for restart in range(options.restarts):
        if restart == 0 and options.start is None:
            yield plan
        else:
            seed = int(later_seeds.integers(2**63)) if restart else options.seed
            start = options.start or "kmeans++"
            yield nearest_plan(town, place_trucks(town, len(plan.trucks), start, seed))
