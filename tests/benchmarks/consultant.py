"""The consultant against scikit-learn's KMeans on every core, from the same start."""

from copy import copy

import numpy as np
from sklearn.cluster import KMeans

from game.engine.consultant import MAX_STEPS, consult
from game.engine.plan import nearest_plan
from game.engine.starts import place_trucks
from game.engine.town import Town
from tests.benchmarks.measuring import quickest, table
from tests.support.towns import SHAPES, SIDE, make_town

SEEDS = (101, 102, 103)
TRUCKS = (3, 12, 50)
SIZES = (100_000, 1_000_000)


def report():
    columns = ["Town", *(f"{trucks} trucks" for trucks in TRUCKS), "Lowest", "Same plans"]
    title = f"Consultant: our mean ms over {len(SEEDS)} towns, and times as fast as scikit-learn"
    table(f"{title}, 100,000 houses", columns, rows(100_000))
    title += ", 1,000,000 houses (in brackets: with the gas of every step)"
    table(title, columns, rows(1_000_000, with_gas=True))
    report_short_runs()


def report_short_runs():
    """Here most of our time goes on sorting the town."""
    title = f"Consultant, short runs with 3 trucks: times as fast, in {len(SEEDS)} towns each"
    rows = (
        (f"{cities} cities", *(short_runs(cities, houses) for houses in SIZES))
        for cities in (3, 10, 200)
    )
    table(title, ["Town", *(f"{houses:,} houses" for houses in SIZES)], rows)


def short_runs(cities, houses):
    ratios = []
    for rng in map(np.random.default_rng, SEEDS):
        middles = rng.uniform(0, SIDE, (cities, 2))
        town = Town(rng.normal(rng.choice(middles, houses), SIDE / 500))
        theirs, ours, _, _ = race(town, 3, with_gas=False)
        ratios.append(theirs / ours)
    return f"{min(ratios):.1f} to {max(ratios):.1f}×"


def rows(houses, with_gas=False):
    def ratios(plain, billed):
        return f"{plain:.1f}×" + f" ({billed:.1f}×)" * with_gas

    for number, shape in enumerate(SHAPES):
        orders = number % 2 == 1
        towns = (make_town(shape, houses, seed, orders) for seed in SEEDS)
        races = [[race(town, trucks, with_gas) for trucks in TRUCKS] for town in towns]
        theirs, ours, billed, agreed = np.transpose(races)  # each by trucks and town
        cells = [
            f"{1000 * plain.mean():,.0f}: "
            + ratios(peer.sum() / plain.sum(), peer.sum() / with_bills.sum())
            for peer, plain, with_bills in zip(theirs, ours, billed, strict=True)
        ]
        lowest = ratios((theirs / ours).min(), (theirs / billed).min())
        yield shape + ", orders" * orders, *cells, lowest, f"{agreed.sum():.0f} of {agreed.size}"


def race(town, trucks, with_gas):
    """Their seconds, ours, ours with every step's gas, and whether the plans are the same."""
    start = place_trucks(copy(town), trucks, seed=SEEDS[0])
    # Step 1 only reassigns, so our cap allows one move fewer than the same cap of theirs.
    peer = KMeans(trucks, init=start, n_init=1, tol=0, max_iter=MAX_STEPS - 1)
    theirs, _ = quickest(peer.fit, town.houses.copy(order="C"), sample_weight=town.orders)
    ours, (assignment, _) = quickest(from_scratch, town, start, with_gas=False)
    billed = quickest(from_scratch, town, start, with_gas=True)[0] if with_gas else ours
    return theirs, ours, billed, np.array_equal(assignment, peer.labels_)


def from_scratch(town, start, with_gas):
    """On a copy of a town that has never been used, so that sorting it into blocks is counted."""
    town, bills = copy(town), []
    for half in consult(town, nearest_plan(town, start)):
        if with_gas and half.action != "move":
            bills.append(half.gas)
    return half.plan.assignment, bills
