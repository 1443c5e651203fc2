"""`best` at its usual effort against published records."""

import csv
from itertools import groupby

from game.engine.best import best_plan
from tests.benchmarks.measuring import read_points, table, timed

SEEDS = (11, 12, 13)
REACHED = 1e-5  # published values are often cut off after six digits


def report(folder):
    columns = ["Town", "Cost", "Trucks", "Runs within 0.001%", "Worst", "Mean s", "Longest s"]
    table(f"Published records, {len(SEEDS)} seeds each", columns, rows(folder))


def rows(folder):
    with (folder / "records.csv").open(newline="") as file:
        records = list(csv.DictReader(file))
    for (name, cost), group in groupby(records, lambda record: (record["town"], record["cost"])):
        town = read_points(folder / f"{name}.csv")
        known = {int(record["trucks"]): float(record["record"]) for record in group}
        times, excesses = [], []
        for trucks, record in known.items():
            for seed in SEEDS:
                seconds, best = timed(best_plan, town, trucks, cost, seed=seed)
                times.append(seconds)
                excesses.append(best.cost / record - 1)
        yield (
            f"{name} ({len(town):,})",
            cost,
            f"{min(known)} to {max(known)}",
            f"{sum(excess <= REACHED for excess in excesses)} of {len(excesses)}",
            f"{max(excesses):+.4%}",
            f"{sum(times) / len(times):.1f}",
            f"{max(times):.1f}",
        )
