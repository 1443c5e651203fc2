"""Rough plans for many numbers of trucks, to learn which numbers deserve a real search."""

from collections.abc import Callable
from dataclasses import replace

from game.engine.arrays import Spots, as_spots
from game.engine.limits import MAX_TRUCKS
from game.engine.search.budget import Work
from game.engine.search.coreset import coreset
from game.engine.search.lloyd import settled
from game.engine.search.local_search import with_one_fewer, with_one_more
from game.engine.search.multistart import with_fewer_driveways
from game.engine.search.problem import Problem
from game.engine.starts import place_trucks

CORESET = 2000
REACH = 3  # trucks beyond the cheapest number, since two more may pay where one more does not
FRUITLESS_SWEEPS = 3
WORTHWHILE = 1 - 1e-4


def fleet_prices(problem: Problem, price: Callable[[Spots], float]) -> Work[dict[int, float]]:
    """The least price found for each number of trucks that was tried.

    It sweeps up from the cheapest plan, hiring one truck at a time, and then down, firing. The
    trucks that are fired are seldom those just hired, so the plans improve as they go.
    """
    problem = yield from with_fewer_driveways(problem)
    if len(problem.town) > CORESET:
        problem = replace(problem, town=(yield from coreset(problem, problem.town, CORESET)))
    most = min(MAX_TRUCKS, len(problem.town))
    start = place_trucks(problem.town, min(problem.trucks, most), seed=0)
    best = current = yield from settled(problem, as_spots(start))
    prices = {len(best.spots): price(best.spots)}
    fruitless = 0
    while fruitless < FRUITLESS_SWEEPS:
        fruitless += 1
        for change, end in ((with_one_more, most), (with_one_fewer, 1)):
            beyond = 0
            while len(current.spots) != end and beyond < REACH:
                current = yield from settled(problem, change(current))
                trucks, asked = len(current.spots), price(current.spots)
                if asked < min(prices.values()) * WORTHWHILE:
                    best, fruitless = current, 0
                prices[trucks] = min(asked, prices.get(trucks, asked))
                beyond = (trucks - len(best.spots)) * (1 if end > 1 else -1)
    return prices
