"""A workbook of any format: the sheet that holds a town."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.files.readers.cells import quoted
from game.files.readers.grid import Lines, grid_table
from game.files.readers.options import ReadOptions
from game.files.readers.position_columns import named_position
from game.files.readers.preview import Unclear
from game.files.readers.table import Row, Table

DAMAGED = "This is not a whole workbook, or it has a password. Save it as xlsx, without one."
_CELLS_AT_ONCE = 4_000


class Sheet(NamedTuple):
    rows: Callable[[], Iterable[Row]]  # from row 1, all equally wide
    width: int
    height: int


class Workbook(NamedTuple):
    is_visible: dict[str, bool]  # by the name of each sheet
    open: Callable[[str], Sheet]


def reading_workbook(workbook: Workbook, options: ReadOptions) -> Task[Table]:
    """The first sheet that names a position; else the first with two columns of numbers."""
    visible = [name for name, is_visible in workbook.is_visible.items() if is_visible]
    names = visible if options.sheet is None else [_find([*workbook.is_visible], options.sheet)]
    best, best_promise = None, -1
    for at, name in enumerate(names):
        yield at / len(names)
        sheet = workbook.open(name)
        if not sheet.width:
            continue
        table = grid_table(partial(_lines, sheet), options, "row")
        if (promise := _promise(table, options)) > best_promise:
            others = tuple(other for other in visible if other != name)
            best, best_promise = replace(table, sheet=name, other_sheets=others), promise
        if promise == 2:
            break
    if best is None:
        which = "every sheet" if options.sheet is None else f"the sheet {quoted(names[0])}"
        raise BadInput(f"There are no houses: {which} is empty.")
    return best


def _find(names: list[str], asked: str) -> str:
    folded = {name.strip().casefold(): name for name in names}
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    if found := (numbered | folded).get(asked.strip().casefold()):
        return found
    listing = ", ".join(map(quoted, names[:40]))
    raise BadInput(f"No sheet is called {quoted(asked)}. The sheets are {listing}.")


def _promise(table: Table, options: ReadOptions) -> int:
    headed = {name.strip().casefold() for name in options.columns if not name.strip().isdigit()}
    try:
        is_named = headed <= {*map(str.casefold, table.labels)} and bool(
            (headed and (options.x or options.lat)) or named_position(table)
        )
    except Unclear:
        is_named = True
    has_numbers = len(table.numeric) + 2 * len(table.paired) >= 2
    return has_numbers * (1 + is_named)


def _lines(sheet: Sheet) -> Iterator[Lines]:
    rows, first = iter(sheet.rows()), 1
    while some := list(islice(rows, max(1, _CELLS_AT_ONCE // sheet.width))):
        yield Lines(some, range(first, first + len(some)), first / (sheet.height + 1))
        first += len(some)
