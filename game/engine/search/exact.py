"""The provably best plan for a few places, by costing every subset of them.

A subset is a number whose bits are its places. The cheapest way to serve a subset with n trucks
gives one truck the last place and any of the others, and the rest to n - 1 trucks.
"""

from functools import cache

import numpy as np

from game.engine.arrays import Floats, Indices, Spots, batches, run_starts
from game.engine.costs import Cost, fares
from game.engine.groups import Groups
from game.engine.median import medians
from game.engine.search.budget import Work
from game.engine.search.problem import Problem

MAX_PLACES = 16
MAX_PAIRS = 1 << 28  # of a subset and a vacant driveway: about three seconds' work
PAIRS_AT_ONCE = 1 << 17
PAIR_WORK = 0.01
TABLE_BITS = 9  # the splits of this many places are tried in one NumPy call


def is_provable(problem: Problem) -> bool:
    return len(problem.town) <= MAX_PLACES and len(problem.vacant) << len(problem.town) <= MAX_PAIRS


def exact_work(problem: Problem) -> float:
    """About how much work `cheapest_trucks` is."""
    return _subset_work(problem) * 2.0 ** len(problem.town) + 0.002 * 3.0 ** len(problem.town)


def _subset_work(problem: Problem) -> float:
    return PAIR_WORK * (len(problem.town) + len(problem.vacant)) if problem.driveways else 8.0


def cheapest_trucks(problem: Problem) -> Work[Spots]:
    town, trucks = problem.town, problem.trucks
    subsets = np.arange(1 << len(town))
    bills = np.full(len(subsets), np.inf)
    for batch in batches(len(subsets), 2048, start=1):
        # Near the origin there are more digits to spare, and medians are found in fewer steps.
        _, bills[batch] = yield from _one_truck(problem, subsets[batch], origin=town.spots[0])

    # least[n][subset] is for n + 1 trucks. Each truck before them took a last place, so the
    # subsets that matter halve from one number of trucks to the one below.
    least = [bills]
    for count in range(2, trucks):
        least.append(np.full(len(subsets) >> trucks - count, np.inf))
        for last in range(len(town) - (trucks - count)):
            with_last = slice(1 << last, 2 << last)
            least[-1][with_last] = yield from _best_splits(bills[with_last], least[-2][: 1 << last])

    left, shares = subsets[-1], []
    for others in reversed(least[: trucks - 1]):
        options = subsets[1 << int(left).bit_length() - 1 : left + 1]
        options = options[options & ~left == 0]
        shares.append(options[(bills[options] + others[left ^ options]).argmin()])
        left ^= shares[-1]
    spots, _ = yield from _one_truck(problem, np.array([*shares, left]))
    return spots


def _one_truck(
    problem: Problem, subsets: Indices, origin: complex = 0
) -> Work[tuple[Spots, Floats]]:
    """Where one truck serves each subset best, as seen from `origin`, and at what cost."""
    places, orders = problem.town.spots - origin, problem.town.orders
    members = subsets[:, None] >> np.arange(len(places)) & 1
    if problem.driveways:
        driveways = np.concatenate([places, problem.vacant - origin])
        return (yield from _best_driveways(driveways, places, members * orders, problem.cost))
    subset, place = members.nonzero()
    groups = Groups.starting_at(run_starts(subset), places[place], orders[place])
    spots = groups.means() if problem.cost == "inertia" else medians(groups, groups.means())
    yield _subset_work(problem) * len(subsets)
    return spots, groups.bills(spots, problem.cost)


def _best_driveways(
    driveways: Spots, places: Spots, orders: Floats, cost: Cost
) -> Work[tuple[Spots, Floats]]:
    """Every driveway is tried for each row of `orders`, which has a column for each place."""
    spots, bills = np.empty(len(orders), dtype=np.complex128), np.full(len(orders), np.inf)
    for batch in batches(len(driveways), PAIRS_AT_ONCE // len(orders)):
        some = driveways[batch]
        from_each = np.einsum("sh,hp->sp", orders, fares(places[:, None] - some, cost))
        offers = from_each.min(axis=1)
        spots = np.where(offers < bills, some[from_each.argmin(axis=1)], spots)
        bills = np.minimum(offers, bills)
        yield PAIR_WORK * from_each.size
    return spots, bills


def _best_splits(first: Floats, second: Floats) -> Work[Floats]:
    """For every subset, the least of first[a part of it] + second[the rest]."""
    bits = len(first).bit_length() - 1
    low_bits = min(bits, TABLE_BITS)
    part, rest, starts = _splits(low_bits)
    first, second = first.reshape(-1, 1 << low_bits), second.reshape(-1, 1 << low_bits)
    least = np.full(first.shape, np.inf)
    high_parts, high_rests, _ = _splits(bits - low_bits)
    for batch in batches(len(high_parts), 27):
        for high_part, high_rest in zip(high_parts[batch], high_rests[batch], strict=True):
            sums = first[high_part].take(part) + second[high_rest].take(rest)
            row = least[high_part | high_rest]
            np.minimum(row, np.minimum.reduceat(sums, starts), out=row)
        yield 0.004 * len(part) * (batch.stop - batch.start)
    return least.ravel()


@cache
def _splits(bits: int) -> tuple[Indices, Indices, Indices]:
    """Every subset split every way: the part, the rest, and where each subset's splits begin."""
    subsets = np.arange(1 << bits)
    whole, part = (subsets & ~subsets[:, None] == 0).nonzero()
    return part, whole ^ part, run_starts(whole)
