"""`best --cost inertia` against restarts of scikit-learn and of bkmeans, given the same time."""

import csv
import time
from itertools import count, takewhile

from bkmeans import BKMeans
from sklearn.cluster import KMeans

from game.engine.best import best_plan
from tests.benchmarks.measuring import read_points, table, timed


def report(folder):
    columns = ["Town", "Trucks", "Seconds", "Inertia", "scikit-learn", "bkmeans"]
    table("Peers' inertia above ours, in the same time", columns, rows(folder))


def rows(folder):
    with (folder / "records.csv").open(newline="") as file:
        with_records = {record["town"] for record in csv.DictReader(file)}
    for path in sorted(folder.glob("*.csv")):
        if path.stem not in {"records", *with_records}:
            town = read_points(path)
            yield from (compared(town, trucks) for trucks in (10, 50))


def compared(town, trucks, seed=11):
    seconds, best = timed(best_plan, town, trucks, "inertia", seed=seed)
    peers = (least_of_restarts(peer, town, trucks, seconds) for peer in (KMeans, BKMeans))
    above = (f"{round(inertia / best.cost - 1, 9) + 0:+.4%}" for inertia in peers)
    return f"{town.name} ({len(town):,})", trucks, f"{seconds:.1f}", f"{best.cost:.6g}", *above


def least_of_restarts(peer, town, trucks, seconds):
    """The last restart may run over."""
    houses, least = town.houses.copy(order="C"), float("inf")
    deadline = time.perf_counter() + seconds
    for seed in takewhile(lambda _: time.perf_counter() < deadline, count()):
        least = min(least, peer(n_clusters=trucks, random_state=seed).fit(houses).inertia_)
    return least
