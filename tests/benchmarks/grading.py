"""`grade` on the ready pack, as a whole command, for a class and for ten times as many."""

import os
import tempfile
from pathlib import Path

from game.engine.tasks import finish
from game.files.homework.pack_file import reading_pack
from tests.benchmarks.measuring import metered, table
from tests.support.classes import Class

PACK, SIZES = "first-homework", (1, 300, 3000)
MAIN = str(Path(__file__).parents[2] / "main.py")


def report():
    columns = [
        "Students",
        "Processor s",
        "ms for each after the first",
        "Peak MB",
        "Bytes a hand-in",
    ]
    table(f"`grade {PACK}`", columns, rows())


def rows():
    pupils, alone = Class(finish(reading_pack(PACK)).pack), 0
    for students in SIZES:
        with tempfile.TemporaryDirectory() as scratch:
            folder = pupils.write(Path(scratch, "hand-ins"), students)
            before = sum(os.times()[2:4])
            _, peak = metered(MAIN, "grade", PACK, folder, "--out", f"{scratch}/grades.csv")
            seconds = (sum(os.times()[2:4]) - before) / 2  # it is run twice
            size = sum(file.stat().st_size for file in folder.iterdir()) / students
        alone = alone or seconds
        each = f"{1000 * (seconds - alone) / (students - 1):.1f}" if students > 1 else ""
        yield f"{students:,}", f"{seconds:.1f}", each, f"{peak:.0f}", f"{size:,.0f}"
