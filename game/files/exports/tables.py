"""CSV exports: each house with its truck, and the consultant's table."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from game.engine.consultant import HalfStep
from game.engine.costs import distances
from game.engine.plan import Plan
from game.engine.tasks import Report, unwatched
from game.engine.town import Town
from game.files.atomic import write_atomically
from game.files.exports.run_log import StepRow
from game.files.readers.cells import FORMULA_STARTS

_BOM = "\ufeff".encode()  # without it, Excel garbles accents
_HOUSES_AT_ONCE = 4_000


def write_houses(
    path: str | Path, town: Town, plan: Plan, truck_names: Sequence[str], report: Report = unwatched
) -> None:
    write_atomically(path, _houses(town, plan, truck_names, report))


def write_steps(path: str | Path, half_steps: Iterable[HalfStep]) -> None:
    write_step_rows(path, (StepRow.of(half) for half in half_steps if half.action != "move"))


def write_step_rows(path: str | Path, rows: Iterable[StepRow]) -> None:
    write_atomically(path, _BOM + _csv([StepRow._fields, *rows]))


def _houses(town: Town, plan: Plan, truck_names: Sequence[str], report: Report) -> Iterator[bytes]:
    geographic, unit = town.units.geographic, town.units.distance
    axes = ("lat", "lon") if geographic else map(_as_text, town.axes or ("x", "y"))
    distance = f"distance_{unit}" if unit else "distance"
    yield _BOM + _csv([("name", *axes, "orders", "truck", distance)])
    positions = town.surveyed[:, ::-1] if geographic else town.surveyed
    trucks = [_as_text(name) for name in truck_names]
    rides = distances(town, plan)
    for first in range(0, len(town), _HOUSES_AT_ONCE):
        report(first / len(town))
        rows = slice(first, first + _HOUSES_AT_ONCE)
        columns = (
            [_as_text(town.house_name(house)) for house in range(len(town))[rows]],
            *(map(_digits, axis) for axis in positions[rows].T.tolist()),
            map(_digits, town.orders[rows].tolist()),
            [trucks[truck] for truck in plan.assignment[rows].tolist()],
            map(_digits, rides[rows].tolist()),
        )
        yield _csv(zip(*columns, strict=True))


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
