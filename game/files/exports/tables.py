"""CSV exports: each house with its truck, and the consultant's table."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from game.engine.consultant import HalfStep
from game.engine.costs import distances
from game.engine.plan import Plan
from game.engine.tasks import Stream, Task
from game.engine.town import Town
from game.files.atomic import Pieces, writing
from game.files.exports.run_log import StepRow
from game.files.readers.cells import FORMULA_STARTS

_BOM = "\ufeff".encode()  # without it, Excel garbles accents
_HOUSES_AT_ONCE = 1_000


def writing_houses(
    path: str | Path, town: Town, plan: Plan, truck_names: Sequence[str]
) -> Task[None]:
    return writing(path, _houses(town, plan, truck_names))


def writing_steps(path: str | Path, run: Stream[HalfStep]) -> Task[None]:
    rows, done = [], 0.0
    for item in run:
        if isinstance(item, float):
            done = item
        elif item.action != "move":
            rows.append(StepRow.of(item))
        yield done
    yield from writing_step_rows(path, rows)


def writing_step_rows(path: str | Path, rows: Iterable[StepRow]) -> Task[None]:
    return writing(path, [(_BOM + _csv([StepRow._fields, *rows]), 1.0)])


def _houses(town: Town, plan: Plan, truck_names: Sequence[str]) -> Pieces:
    geographic, unit = town.units.geographic, town.units.distance
    axes = ("lat", "lon") if geographic else map(_as_text, town.axes or ("x", "y"))
    distance = f"distance_{unit}" if unit else "distance"
    yield _BOM + _csv([("name", *axes, "orders", "truck", distance)]), 0.0
    positions = town.surveyed[:, ::-1] if geographic else town.surveyed
    # Before any truck is parked, the last two columns are blank.
    trucks = [_as_text(name) for name in truck_names] or [""]
    rides = distances(town, plan) if truck_names else None
    for first in range(0, len(town), _HOUSES_AT_ONCE):
        rows = slice(first, first + _HOUSES_AT_ONCE)
        houses = range(len(town))[rows]
        columns = (
            [_as_text(town.house_name(house)) for house in houses],
            *(map(_digits, axis) for axis in positions[rows].T.tolist()),
            map(_digits, town.orders[rows].tolist()),
            [trucks[truck] for truck in plan.assignment[rows].tolist()],
            [""] * len(houses) if rides is None else map(_digits, rides[rows].tolist()),
        )
        yield _csv(zip(*columns, strict=True)), first / len(town)


def _digits(number: float) -> str:
    return repr(number).removesuffix(".0")


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    looks_like_one = name.startswith(FORMULA_STARTS) or name.lstrip().startswith(FORMULA_STARTS)
    return f"'{name}" if looks_like_one else name


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(errors="replace")
