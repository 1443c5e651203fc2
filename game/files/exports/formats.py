"""The exports, as the window and the command line both list them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.files.atomic import Pieces, writing
from game.files.exports.csv_files import houses_csv, trucks_csv, writing_steps
from game.files.exports.geojson import plan_geojson
from game.files.exports.subject import Subject
from game.files.exports.svg import drawing_plan

__all__ = ["EXPORTS", "HOUSES", "TRUCKS", "Export", "Subject", "export_for"]

Writer = Callable[[Path, Subject], Task[None]]


class Export(NamedTuple):
    stem: str  # follows the town's name in the file's
    suffix: str
    label: str
    writing: Writer
    of_the_run: bool = False  # the others take any plan


def _in_pieces(pieces: Callable[[Subject], Pieces]) -> Writer:
    return lambda path, subject: writing(path, pieces(subject))


def _writing_map(path: Path, subject: Subject) -> Task[None]:
    text = yield from drawing_plan(subject)
    yield from writing(path, [(text.encode(), 1.0)])


def _writing_steps(path: Path, subject: Subject) -> Task[None]:
    return writing_steps(path, subject.run())


HOUSES = Export("houses", ".csv", "Each house with its truck, as CSV", _in_pieces(houses_csv))
TRUCKS = Export("trucks", ".csv", "Each truck with its rides, as CSV", _in_pieces(trucks_csv))
EXPORTS = (
    HOUSES,
    TRUCKS,
    Export("plan", ".geojson", "Houses and trucks, as GeoJSON", _in_pieces(plan_geojson)),
    Export("map", ".svg", "A plain map, as SVG", _writing_map),
    Export("steps", ".csv", "The consultant's table, as CSV", _writing_steps, of_the_run=True),
)


def export_for(path: Path, exports: Sequence[Export]) -> Export:
    """The first export of a plan with this suffix. Plain text, or a device, gets CSV."""
    suffix = ".csv" if path.suffix.lower() in ("", ".txt") else path.suffix.lower()
    of_plans = [export for export in exports if not export.of_the_run]
    for export in of_plans:
        if export.suffix == suffix:
            return export
    *others, last = dict.fromkeys(export.suffix for export in of_plans)
    raise BadInput(f"End {path} with {', '.join(others)} or {last}.")
