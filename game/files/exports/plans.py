"""The exports of a plan. The command line and the window both offer what this table holds."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.files.atomic import writing
from game.files.exports.csv_files import houses_csv, trucks_csv
from game.files.exports.geojson import plan_geojson
from game.files.exports.result import Result
from game.files.exports.svg import drawing_plan


class Export(NamedTuple):
    label: str
    stem: str  # follows the town's name in the file's
    suffix: str
    writing: Callable[[Path, Result], Task[None]]


def _writing_svg(path: Path, result: Result) -> Task[None]:
    text = yield from drawing_plan(result)
    yield from writing(path, [(text.encode(), 1.0)])


HOUSES = Export(
    "Each house with its truck, as CSV",
    "houses",
    ".csv",
    lambda path, result: writing(path, houses_csv(result)),
)
TRUCKS = Export(
    "Each truck with its rides, as CSV",
    "trucks",
    ".csv",
    lambda path, result: writing(path, trucks_csv(result)),
)
PLAN_EXPORTS = (
    HOUSES,
    TRUCKS,
    Export(
        "Houses and trucks, as GeoJSON",
        "plan",
        ".geojson",
        lambda path, result: writing(path, plan_geojson(result)),
    ),
    Export("A plain map, as SVG", "map", ".svg", _writing_svg),
)


def export_for(path: Path, exports: Sequence[Export]) -> Export:
    """The first with the path's suffix. Plain text, and a device such as /dev/stdout, get CSV."""
    suffix = ".csv" if path.suffix.lower() in ("", ".txt") else path.suffix.lower()
    for export in exports:
        if export.suffix == suffix:
            return export
    *others, last = dict.fromkeys(export.suffix for export in exports)
    raise BadInput(f"End {path} with {', '.join(others)} or {last}.")
