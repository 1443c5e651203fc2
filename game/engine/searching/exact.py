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
from game.engine.searching.work import Work
from game.engine.town import Town

MAX_PLACES = 16
TABLE_BITS = 9  # the splits of this many places are tried in one NumPy call


def exact_work(places: int) -> float:
    """About how much work `cheapest_trucks` is."""
    return 8 * 2.0**places + 0.002 * 3.0**places


def cheapest_trucks(town: Town, trucks: int, cost: Cost, driveways: bool) -> Work[Spots]:
    """For a town of distinct places that all order, with fewer trucks than places."""
    subsets = np.arange(1 << len(town))
    bills = np.full(len(subsets), np.inf)
    # Near the origin there are more digits to spare, and medians are found in fewer steps.
    places = town.spots - town.spots[0]
    for batch in batches(len(subsets) - 1, 1024):
        some = subsets[1:][batch]
        _, bills[some] = _one_truck(places, town.orders, some, cost, driveways)
        yield 8.0 * len(some)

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
    return _one_truck(town.spots, town.orders, np.array([*shares, left]), cost, driveways)[0]


def _one_truck(
    places: Spots, orders: Floats, subsets: Indices, cost: Cost, driveways: bool
) -> tuple[Spots, Floats]:
    """Where one truck serves each subset best, and at what cost."""
    members = subsets[:, None] >> np.arange(len(places)) & 1
    if driveways:
        trips = places[:, None] - places
        from_each = np.einsum("sh,hp->sp", members * orders, fares(trips, cost))
        return places[from_each.argmin(axis=1)], from_each.min(axis=1)
    subset, place = members.nonzero()
    groups = Groups.starting_at(run_starts(subset), places[place], orders[place])
    spots = groups.means() if cost == "inertia" else medians(groups, groups.means())
    return spots, groups.bills(spots, cost)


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
