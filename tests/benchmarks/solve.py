"""`grayville solve town.csv --trucks 12` as a whole process, against the usual script."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tests.benchmarks.measuring import metered, table
from tests.support.towns import make_town

MAIN = Path(__file__).parents[2] / "main.py"
SCRIPT = """
import sys, pandas, sklearn.cluster
fit = sklearn.cluster.KMeans(12, random_state=0).fit(pandas.read_csv(sys.argv[1])[["x", "y"]])
print(fit.cluster_centers_, fit.inertia_)
"""
TOWNS = [("blobs", 100), ("blobs", 100_000), ("blobs", 1_000_000), ("uniform", 1_000_000)]


def report():
    columns = ["Town", "Ours s", "Script s", "Times as fast", "Our peak MB", "Script's peak MB"]
    with TemporaryDirectory() as folder:
        rows = (compared(Path(folder) / "town.csv", *town) for town in TOWNS)
        table("`solve`, whole process, against pandas and scikit-learn", columns, rows)


def compared(path, shape, houses):
    town = make_town(shape, houses, seed=11)
    np.savetxt(path, town.houses, "%.2f", ",", header="x,y", comments="")
    ours, our_peak = metered(MAIN, "solve", path, "--trucks", "12")
    theirs, their_peak = metered("-c", SCRIPT, path)
    times = f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}×"
    return f"{shape} ({houses:,})", *times, f"{our_peak:.0f}", f"{their_peak:.0f}"
