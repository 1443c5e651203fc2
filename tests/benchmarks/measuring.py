"""Clocks and tables for the benchmarks."""

import subprocess
import sys
import time

import numpy as np

from game.engine.town import Town

# A child starts with its parent's peak memory on the books, so a small parent stands in between.
METER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - began, peak / 2 ** (20 if sys.platform == "darwin" else 10))
"""


def timed(work, *args, **options):
    """The seconds that one call takes, and its result."""
    began = time.perf_counter()
    result = work(*args, **options)
    return time.perf_counter() - began, result


def quickest(work, *args, within=0.3, **options):
    """Like `timed`, but the least of as many calls as begin within this many seconds."""
    least, result = spent, _ = timed(work, *args, **options)
    while spent < within:
        seconds, _ = timed(work, *args, **options)
        least, spent = min(least, seconds), spent + seconds
    return least, result


def metered(*words):
    """The seconds and the peak megabytes of the quicker of two runs."""
    command = [sys.executable, "-c", METER, sys.executable, *words]
    return min(tuple(map(float, subprocess.check_output(command).split())) for _ in range(2))


def table(title, columns, rows):
    """Each row is printed as soon as it is measured."""
    print(f"\n### {title}\n")
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def read_points(path):
    return Town(np.loadtxt(path, delimiter=",", skiprows=1), name=path.stem)
