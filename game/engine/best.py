"""The best plan: proven for a few places, and otherwise the best that a search finds."""

import time
from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import get_args

import numpy as np

from game.engine.arrays import Spots, as_points, raise_mmap_threshold
from game.engine.centers import center_for, move_trucks
from game.engine.consultant import consult
from game.engine.costs import Cost, bill
from game.engine.display import Displayable
from game.engine.errors import BadInput
from game.engine.limits import check_choice, check_seed, check_trucks
from game.engine.plan import Plan, nearest_plan
from game.engine.search.budget import SECOND, Work
from game.engine.search.coreset import customers_only
from game.engine.search.driveways import reparked, vacant_driveways
from game.engine.search.exact import cheapest_trucks, exact_work, is_provable
from game.engine.search.fleet import fleet_prices
from game.engine.search.globe import flattened, improving
from game.engine.search.multistart import Multistart, work_budget
from game.engine.search.problem import Problem
from game.engine.tasks import T, Task, stage
from game.engine.town import Town

YIELD_EVERY = 0.003 * SECOND
PRICE_EVERY = 0.02 * SECOND  # pricing a plan takes a pass over the whole town
AGREEING_ATTEMPTS = 4
CLOSE_RIVAL = 1.02  # a rough price this near the least may yet turn out the cheaper
FINISHING = 2 * SECOND  # at most; only a large town needs more than a step or two


@dataclass(frozen=True, eq=False)
class Best(Displayable):
    plan: Plan
    cost: float
    proven: bool = False
    progress: float = 0.0  # from 0 to 1


Searching = Generator[Best, None, T]  # a stage of the search, which ends by returning a result


def search(
    town: Town,
    trucks: int,
    cost: Cost = "gas",
    *,
    driveways: bool = False,
    seed: int = 0,
    seconds: float | None = None,
    to_beat: float = np.inf,
) -> Iterator[Best]:
    """The best plan so far, again and again as the search goes on. Stop asking to cancel it.

    With `driveways`, trucks park only at houses. With `seconds`, the search runs for
    that long rather than for its usual amount of work, unless it has a proof. While its cost is
    above `to_beat`, it is sooner satisfied that there is nothing better.
    """
    check_trucks(trucks)
    check_choice("cost", cost, get_args(Cost))
    check_seed(seed)
    if seconds is not None and not 0 < seconds < np.inf:
        raise BadInput(f"The search needs a number of seconds above 0, not {seconds}.")
    problem = _problem(town, trucks, cost, driveways, seed)
    if trucks >= len(problem.town):
        spots = np.resize(problem.town.spots, trucks)
        plan = nearest_plan(town, as_points(spots))
        yield Best(plan, 0.0, proven=True, progress=1.0)
    elif town.units.curved:
        yield from _on_the_globe(town, problem, seed, seconds)
    elif trucks == 1:
        yield from _alone(town, problem)
    elif is_provable(problem):
        yield from _proof(town, problem)
    else:
        yield from _heuristic_search(town, problem, seconds, to_beat)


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


def promising_fleets(
    town: Town, trucks: int, cost: Cost, rent: float, *, driveways: bool = False
) -> Task[list[int]]:
    """The one or two numbers of trucks to search when each costs `rent`. `trucks` is a guess."""

    def price(spots: Spots) -> float:
        return _priced(town, problem, spots).cost + rent * len(spots)

    problem = _problem(town, trucks, cost, driveways, seed=0)
    # The sweeps' work is not known beforehand, so they report none.
    prices = yield from stage(fleet_prices(problem, price), 0.0, 0.0)
    first, *others = sorted(prices, key=prices.__getitem__)[:2]
    return [first, *(other for other in others if prices[other] < prices[first] * CLOSE_RIVAL)]


def _problem(town: Town, trucks: int, cost: Cost, driveways: bool, seed: int) -> Problem:
    raise_mmap_threshold()
    vacant = vacant_driveways(town) if driveways else town.spots[:0]
    rng = np.random.default_rng(seed)
    return Problem(customers_only(town), trucks, cost, driveways, vacant, rng)


def _on_the_globe(town: Town, problem: Problem, seed: int, seconds: float | None) -> Iterator[Best]:
    """The map's best plan, then improved on the globe itself. A proof on the map proves nothing."""
    flat, cost = flattened(town, problem.cost), problem.cost
    driveways, on_map = problem.driveways, seconds and 0.8 * seconds
    best, shown = _first_guess(town, problem), None
    for found in search(flat, problem.trucks, cost, driveways=driveways, seed=seed, seconds=on_map):
        if found.plan is not shown:
            best, shown = _cheaper(best, town, problem, found.plan.spots), found.plan
        yield replace(best, progress=0.7 * found.progress)
    work = 0.2 * seconds * SECOND if seconds else FINISHING
    for spots, done in improving(town, problem, best.plan, work):
        best = _cheaper(best, town, problem, spots)
        yield replace(best, progress=0.7 + 0.29 * done)
    yield replace(best, progress=1.0)


def _alone(town: Town, problem: Problem) -> Iterator[Best]:
    """One truck's best spot is the centre of the whole town, or the best driveway near it."""
    plan = Plan(problem.town.houses[:1], np.zeros(len(problem.town), dtype=np.uint8))
    center = center_for(problem.cost, problem.driveways)
    spots, proven = move_trucks(problem.town, plan, center).spots, True
    if problem.driveways:
        best = _priced(town, problem, spots)
        spots, proven = yield from _meanwhile(best, reparked(town, best.plan, problem.cost))
    yield replace(_priced(town, problem, spots), proven=proven, progress=1.0)


def _proof(town: Town, problem: Problem) -> Iterator[Best]:
    guess = _first_guess(town, problem)
    spots = yield from _meanwhile(guess, cheapest_trucks(problem), exact_work(problem))
    yield replace(_priced(town, problem, spots), proven=True, progress=1.0)


def _heuristic_search(
    town: Town, problem: Problem, seconds: float | None, to_beat: float
) -> Iterator[Best]:
    began = time.monotonic()
    best = _first_guess(town, problem)
    yield best
    multistart, shown = Multistart(problem), None
    spent = priced_at = yielded_at = 0.0
    for done in multistart.run(np.inf if seconds else AGREEING_ATTEMPTS, to_beat):
        spent += done
        progress = (time.monotonic() - began) / seconds if seconds else spent / work_budget(problem)
        if progress >= 1:
            break
        if spent - priced_at >= PRICE_EVERY:
            priced_at = spent
            if (leader := multistart.leader) is not shown:
                best, shown = _cheaper(best, town, problem, leader), leader
        if spent - yielded_at >= YIELD_EVERY:
            yielded_at = spent
            yield replace(best, progress=0.95 * progress)

    best = _cheaper(best, town, problem, multistart.leader)
    finishing = min(FINISHING, seconds * SECOND / 10) if seconds else FINISHING
    finish = _finish_on_driveways if problem.driveways else _finish_on_centers
    best = yield from finish(town, problem, replace(best, progress=0.95), finishing)
    yield replace(best, progress=1.0)


def _finish_on_centers(town: Town, problem: Problem, best: Best, work: float) -> Searching[Best]:
    """The consultant's steps, which put the trucks exactly on their centres."""
    houses = len(town)
    step_work = 0.2 * houses if problem.cost == "gas" else 0.006 * houses + problem.nearest_work
    center = center_for(problem.cost, driveways=False)
    for half in consult(town, best.plan, center, max_steps=2 + int(work / step_work)):
        if half.action == "reassign":
            best = replace(best, plan=half.plan, cost=bill(town, half.plan, problem.cost))
            yield best
    return best


def _finish_on_driveways(town: Town, problem: Problem, best: Best, work: float) -> Searching[Best]:
    """The same loop with every house in town to park at, of which the search tried only some."""
    step_work = (0.2 + 0.008 * problem.trucks) * len(town)
    for _ in range(1 + int(work / step_work)):
        spots, _ = yield from _meanwhile(best, reparked(town, best.plan, problem.cost))
        if np.array_equal(spots, best.plan.spots):
            break
        best = replace(_priced(town, problem, spots), progress=best.progress)
    return best


def _meanwhile(best: Best, work: Work[T], total: float = np.inf) -> Searching[T]:
    """Do the work while offering this plan. Its progress grows if the `total` work is known."""
    spent = 0.0
    while True:
        yield replace(best, progress=min(best.progress + spent / total, 0.99))
        try:
            spent += next(work)
        except StopIteration as finished:
            result: T = finished.value
            return result


def _first_guess(town: Town, problem: Problem) -> Best:
    spots = problem.rng.choice(problem.town.spots, problem.trucks, replace=False)
    return _priced(town, problem, spots)


def _cheaper(best: Best, town: Town, problem: Problem, spots: Spots | None) -> Best:
    if spots is None:
        return best
    return min(best, _priced(town, problem, spots), key=attrgetter("cost"))


def _priced(town: Town, problem: Problem, spots: Spots) -> Best:
    """Trucks are numbered from west to east, so that they keep their colours as plans improve."""
    plan = nearest_plan(town, as_points(np.sort(spots)))
    return Best(plan, bill(town, plan, problem.cost))
