"""`best` at its usual effort on towns without records, against a much longer search."""

from game.engine.best import best_plan
from tests.benchmarks.measuring import table
from tests.benchmarks.records import REACHED, SEEDS
from tests.support.towns import make_town

HOUSES = 1000
LONG_SECONDS = 8


def report():
    columns = ["Town", "Cost", "Trucks", "Runs within 0.001%", "Worst"]
    title = f"Generated towns of {HOUSES:,} houses, against the best of these runs and one of "
    table(f"{title}{LONG_SECONDS} s", columns, rows())


def rows():
    for shape in ("blobs", "streets", "uniform"):
        town = make_town(shape, HOUSES, seed=11, orders=shape == "blobs")
        for cost, trucks in (("gas", 20), ("gas", 50), ("inertia", 20), ("inertia", 50)):
            usual = [best_plan(town, trucks, cost, seed=seed).cost for seed in SEEDS]
            least = min(*usual, best_plan(town, trucks, cost, seconds=LONG_SECONDS).cost)
            reached = sum(bill <= least * (1 + REACHED) for bill in usual)
            yield (
                shape,
                cost,
                trucks,
                f"{reached} of {len(usual)}",
                f"{max(usual) / least - 1:+.4%}",
            )
