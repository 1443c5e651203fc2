"""The best plan: proven for a few places, and otherwise the best that a search finds."""

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import get_args

import numpy as np

from game.engine.arrays import Spots, as_points
from game.engine.centers import center_for, move_trucks
from game.engine.consultant import consult
from game.engine.costs import Cost, bill
from game.engine.errors import BadInput
from game.engine.limits import check_choice, check_seed, check_trucks
from game.engine.plan import Plan, nearest_plan
from game.engine.searching.exact import MAX_PLACES, cheapest_trucks, exact_work
from game.engine.searching.explorer import Explorer, allowance
from game.engine.searching.job import Job
from game.engine.searching.sketch import customers_only
from game.engine.searching.work import SECOND
from game.engine.town import Town

YIELD_EVERY = 0.003 * SECOND
PRICE_EVERY = 0.02 * SECOND  # pricing a plan takes a pass over the whole town
AGREEING_ATTEMPTS = 4
FINISHING = 2 * SECOND  # at most; only a large town needs more than a step or two


@dataclass(frozen=True, eq=False)
class Best:
    plan: Plan
    cost: float
    proven: bool = False
    progress: float = 0.0  # from 0 to 1


def search(
    town: Town,
    trucks: int,
    cost: Cost = "gas",
    *,
    driveways: bool = False,
    seed: int = 0,
    seconds: float | None = None,
) -> Iterator[Best]:
    """The best plan so far, again and again as the search goes on. Stop asking to cancel it.

    With `driveways`, trucks park only at houses that order. With `seconds`, the search runs for
    that long rather than for its usual amount of work, unless it has a proof.
    """
    check_trucks(trucks)
    check_choice("cost", cost, get_args(Cost))
    check_seed(seed)
    if seconds is not None and not 0 < seconds < np.inf:
        raise BadInput(f"The search needs a number of seconds above 0, not {seconds}.")
    job = Job(customers_only(town), trucks, cost, driveways, np.random.default_rng(seed))
    if trucks >= len(job.town):
        spots = np.resize(job.town.spots, trucks)
        plan = nearest_plan(town, as_points(spots))
        yield Best(plan, 0.0, proven=True, progress=1.0)
    elif trucks == 1:
        yield _alone(town, job)
    elif len(job.town) <= MAX_PLACES:
        yield from _proof(town, job)
    else:
        yield from _exploration(town, job, seconds)


def best_plan(
    town: Town,
    trucks: int,
    cost: Cost = "gas",
    *,
    driveways: bool = False,
    seed: int = 0,
    seconds: float | None = None,
) -> Best:
    """The search's last word."""
    found = search(town, trucks, cost, driveways=driveways, seed=seed, seconds=seconds)
    return deque(found, maxlen=1)[0]


def _proof(town: Town, job: Job) -> Iterator[Best]:
    guess, spent = _first_guess(town, job), 0.0
    yield guess
    work = cheapest_trucks(job.town, job.trucks, job.cost, job.driveways)
    try:
        while True:
            spent += next(work)
            yield replace(guess, progress=min(spent / exact_work(len(job.town)), 0.99))
    except StopIteration as finished:
        yield replace(_priced(town, job, finished.value), proven=True, progress=1.0)


def _exploration(town: Town, job: Job, seconds: float | None) -> Iterator[Best]:
    began = time.monotonic()
    best = _first_guess(town, job)
    yield best
    explorer, shown = Explorer(job), None
    spent = priced_at = yielded_at = 0.0
    for done in explorer.explore(np.inf if seconds else AGREEING_ATTEMPTS):
        spent += done
        progress = (time.monotonic() - began) / seconds if seconds else spent / allowance(job)
        if progress >= 1:
            break
        if spent - priced_at >= PRICE_EVERY:
            priced_at = spent
            if (leader := explorer.leader) is not shown:
                best, shown = _cheaper(best, town, job, leader), leader
        if spent - yielded_at >= YIELD_EVERY:
            yielded_at = spent
            yield replace(best, progress=0.95 * progress)

    best = _cheaper(best, town, job, explorer.leader)
    finishing = min(FINISHING, seconds * SECOND / 10) if seconds else FINISHING
    for plan in _finishing(town, job, best.plan, finishing):
        best = Best(plan, bill(town, plan, job.cost), progress=0.95)
        yield best
    yield replace(best, progress=1.0)


def _finishing(town: Town, job: Job, plan: Plan, work: float) -> Iterator[Plan]:
    """The consultant's steps, which put the trucks exactly on their centres."""
    if job.cost == "inertia" and job.driveways:
        return
    step_work = 0.2 * len(town) if job.cost == "gas" else 0.006 * len(town) + job.nearest_work
    for half in consult(
        town, plan, center_for(job.cost, job.driveways), max_steps=2 + int(work / step_work)
    ):
        if half.action == "reassign":
            yield half.plan


def _alone(town: Town, job: Job) -> Best:
    """One truck's best spot is the centre of the whole town."""
    plan = Plan(job.town.houses[:1], np.zeros(len(job.town), dtype=np.uint8))
    spots = move_trucks(job.town, plan, center_for(job.cost, job.driveways)).spots
    return replace(_priced(town, job, spots), proven=True, progress=1.0)


def _first_guess(town: Town, job: Job) -> Best:
    return _priced(town, job, job.rng.choice(job.town.spots, job.trucks, replace=False))


def _cheaper(best: Best, town: Town, job: Job, spots: Spots | None) -> Best:
    if spots is None:
        return best
    return min(best, _priced(town, job, spots), key=attrgetter("cost"))


def _priced(town: Town, job: Job, spots: Spots) -> Best:
    """Trucks are numbered from west to east, so that they keep their colours as plans improve."""
    plan = nearest_plan(town, as_points(np.sort(spots)))
    return Best(plan, bill(town, plan, job.cost))
