"""Clocks and tables for the benchmarks."""

import time

import numpy as np

from game.engine.town import Town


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


def table(title, columns, rows):
    """Each row is printed as soon as it is measured."""
    print(f"\n### {title}\n")
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def read_points(path):
    return Town(np.loadtxt(path, delimiter=",", skiprows=1), name=path.stem)
