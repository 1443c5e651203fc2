"""CSV exports: the houses, the trucks and the consultant's table."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from game.engine.consultant import HalfStep
from game.engine.tasks import Stream, Task
from game.files.atomic import Pieces, writing
from game.files.exports.run_log import StepRow
from game.files.exports.subject import Subject
from game.files.readers.cells import as_cell, as_text, is_number

_BOM = "\ufeff".encode()  # without it, Excel garbles accents


def houses_csv(subject: Subject) -> Pieces:
    town, classes = subject.town, subject.town.classes
    parking = ("truck_lat", "truck_lon") if town.units.geographic else ("truck_x", "truck_y")
    ours = [
        "name",
        *_axes(subject),
        "orders",
        "truck",
        subject.measured("distance"),
        "row",
        *parking,
    ]
    ours += ["class"] * (classes is not None)
    source = subject.source_columns([*ours, "truck_x"])  # by which plain x and y are known again
    yield _BOM + _csv([map(as_text, [*ours, *source])]), 0.0
    order = slice(None, None, -1 if town.units.geographic else 1)
    trucks = [as_text(name) for name in subject.truck_names]
    spots = [list(map(as_cell, axis)) for axis in subject.trucks.T[order].tolist()]
    for houses, cells in subject.batches(source.values()):
        owners = subject.plan.assignment[houses].tolist()
        if classes is not None:
            cells.insert(0, classes.labels(houses))
        columns = (
            map(as_text, subject.house_names(houses)),
            *(map(as_cell, axis) for axis in town.surveyed[houses].T[order].tolist()),
            map(as_cell, town.orders[houses].tolist()),
            [trucks[truck] for truck in owners],
            map(as_cell, subject.rides[houses].tolist()),
            subject.rows(houses),
            *([axis[truck] for truck in owners] for axis in spots),
            *(map(_as_it_was, column) for column in cells),
        )
        yield _csv(zip(*columns, strict=True)), houses.stop / len(town)


def trucks_csv(subject: Subject) -> Pieces:
    rides = map(subject.measured, ("mean_ride", "longest_ride"))
    header = ["truck", *_axes(subject), "houses", "orders", *rides, "parked_at"]
    yield _BOM + _csv([map(as_text, header)]), 0.0
    spots = subject.trucks[:, ::-1] if subject.town.units.geographic else subject.trucks
    for truck, (*numbers, parked_at) in enumerate(subject.services()):
        cells = map(as_cell, [*spots[truck].tolist(), *numbers])
        row = [as_text(subject.truck_names[truck]), *cells, as_text(parked_at or "")]
        yield _csv([row]), (truck + 1) / len(spots)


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


def _axes(subject: Subject) -> Sequence[str]:
    return ("lat", "lon") if subject.town.units.geographic else subject.town.axes or ("x", "y")


def _as_it_was(cell: str) -> str:
    """A negative number is no formula."""
    text = as_text(cell)
    return cell if text is cell or is_number(cell) else text


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(errors="replace")
