"""The consultant against scikit-learn's KMeans on every core, from the same start."""

from copy import copy

import numpy as np
from sklearn.cluster import KMeans

from game.engine.consultant import MAX_STEPS, consult
from game.engine.plan import nearest_plan
from game.engine.starts import place_trucks
from tests.benchmarks.measuring import quickest, table
from tests.benchmarks.towns import SHAPES, make_town

SEED = 11
TRUCKS = (3, 12, 50)


def report():
    columns = ["Town", *(f"{trucks} trucks" for trucks in TRUCKS), "Same plans", "Sorting ms"]
    title = "Consultant: our ms, and how many times as fast as scikit-learn"
    table(f"{title}, 100,000 houses", columns, rows(100_000))
    title += ", 1,000,000 houses (in brackets: with the gas of every step)"
    table(title, columns, rows(1_000_000, with_gas=True))


def rows(houses, with_gas=False):
    for number, shape in enumerate(SHAPES):
        orders = number % 2 == 1
        town = make_town(shape, houses, SEED, orders)
        cells, agreed = zip(*(race(town, trucks, with_gas) for trucks in TRUCKS), strict=True)
        building, _ = quickest(lambda town: copy(town).blocks, town)
        same = f"{sum(agreed)} of {len(agreed)}"
        yield shape + ", orders" * orders, *cells, same, f"{building * 1000:.0f}"


def race(town, trucks, with_gas):
    start = place_trucks(copy(town), trucks, seed=SEED)
    # Step 1 only reassigns, so our cap allows one move fewer than the same cap of theirs.
    peer = KMeans(trucks, init=start, n_init=1, tol=0, max_iter=MAX_STEPS - 1)
    theirs, _ = quickest(peer.fit, town.houses.copy(order="C"), sample_weight=town.orders)
    ours, (assignment, _) = quickest(from_scratch, town, start, with_gas=False)
    cell = f"{ours * 1000:,.0f}: {theirs / ours:.1f}×"
    if with_gas:
        cell += f" ({theirs / quickest(from_scratch, town, start, with_gas=True)[0]:.1f}×)"
    return cell, np.array_equal(assignment, peer.labels_)


def from_scratch(town, start, with_gas):
    """On a copy of a town that has never been used, so that sorting it into blocks is counted."""
    town, bills = copy(town), []
    for half in consult(town, nearest_plan(town, start)):
        if with_gas and half.action != "move":
            bills.append(half.gas)
    return half.plan.assignment, bills
