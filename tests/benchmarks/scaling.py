"""What ten times the houses costs in time and in memory."""

import json
import os
import tracemalloc
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import pandas as pd

from game.engine.best import best_plan
from game.engine.consultant import consult
from game.engine.plan import nearest_plan
from game.engine.restarts import RunOptions
from game.engine.tasks import finish
from game.engine.town import Town
from game.files.exports.csv_files import writing_steps
from game.files.exports.formats import HOUSES
from game.files.exports.subject import Subject
from game.files.load import load
from game.files.saves import Saves
from game.files.town_file import save_town
from game.rules.goals.cut import CutTheBill
from game.rules.level import Level
from game.ui.image_export import PICTURES
from tests.benchmarks.measuring import quickest, table
from tests.support.towns import make_town

NAMES = ("red", "green", "blue")
STEPS = 5  # the same for both sizes, or a town that settles late would look slow


def report():
    columns = ["Job", "Houses", "Seconds", "Time", "Peak MB", "Memory"]
    with TemporaryDirectory() as folder, patch.dict(os.environ, GRAYVILLE_HOME=folder):
        rows = (compared(*job, Path(folder)) for job in JOBS)
        table("Ten times the houses", columns, rows)


def compared(name, houses, prepare, folder):
    (few_s, few_mb), (many_s, many_mb) = (
        measured(prepare(level_of(count), folder)) for count in (houses // 10, houses)
    )
    return (
        name,
        f"{houses:,}",
        f"{many_s:.2f}",
        f"{many_s / few_s:.1f}×",
        f"{many_mb:.0f}",
        f"{many_mb / few_mb:.1f}×",
    )


def measured(work):
    """Tracing slows the work, so it gets a run of its own. It sees Python's and NumPy's memory."""
    seconds, _ = quickest(work, within=1.5)
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return seconds, peak / 2**20


def level_of(houses):
    town = make_town("streets", houses, seed=11, orders=True)
    return Level(town, nearest_plan(town, town.houses[: len(NAMES)]), NAMES, CutTheBill())


def searching(level, folder):
    return lambda: best_plan(Town(level.town.houses, level.town.orders), len(NAMES))


def reading(suffix, write):
    def prepare(level, folder):
        path = folder / f"town.{suffix}"
        write(level, path)
        return lambda: load(path)

    return prepare


def frame_of(level):
    rows = np.column_stack([level.town.houses.round(2), level.town.orders])
    return pd.DataFrame(rows, columns=["x", "y", "orders"])


def write_geojson(level, path):
    points = ({"type": "Point", "coordinates": at} for at in (level.town.houses / 1e5 + 9).tolist())
    features = [{"type": "Feature", "properties": {}, "geometry": point} for point in points]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))


def run_of(level):
    return list(consult(level.town, level.start, max_steps=STEPS))


def writing(name, write):
    return lambda level, folder: lambda: write(level, folder / name)


def write_assignment(level, path):
    finish(HOUSES.writing(path, Subject(level.town, level.start, NAMES)))


def draw(level, path):
    export = next(e for e in PICTURES if e.of_the_run and e.suffix == path.suffix)
    subject = Subject(level.town, level.start, NAMES, level.start, RunOptions(max_steps=STEPS))
    finish(export.writing(path, subject))


def recording(level, folder):
    scores = iter(range(10**9, 0, -1))

    def record():
        with closing(Saves()) as progress:
            assert progress.record(level, level.opening, next(scores))

    return record


JOBS = [
    ("`best`", 1_000_000, searching),
    (
        "read CSV",
        200_000,
        reading("csv", lambda level, path: frame_of(level).to_csv(path, index=False)),
    ),
    (
        "read xlsx",
        30_000,
        reading("xlsx", lambda level, path: frame_of(level).to_excel(path, index=False)),
    ),
    ("read GeoJSON", 100_000, reading("geojson", write_geojson)),
    ("read a town file", 200_000, reading("json", save_town)),
    ("save a town file", 200_000, writing("town.json", save_town)),
    ("save a best score", 1_000_000, recording),
    ("export houses", 100_000, writing("houses.csv", write_assignment)),
    (
        "export steps",
        1_000_000,
        writing("steps.csv", lambda level, path: finish(writing_steps(path, run_of(level)))),
    ),
    ("export PNG", 200_000, writing("town.png", draw)),
    ("export GIF", 200_000, writing("town.gif", draw)),
]
