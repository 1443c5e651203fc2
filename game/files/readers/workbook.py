"""Workbooks in xlsx, xls and ods: the sheet that holds a town."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice

import python_calamine as calamine

from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.files.readers.cells import as_cell, quoted
from game.files.readers.grid import Lines, grid_table
from game.files.readers.options import ReadOptions
from game.files.readers.position_columns import named_position
from game.files.readers.preview import Unclear
from game.files.readers.table import Table
from game.files.readers.workbook_size import check_area

_CELLS_AT_ONCE = 4_000


def reading_workbook(data: bytes, options: ReadOptions) -> Task[Table]:
    """The first sheet that names a position; else the first with two columns of numbers."""
    with _refusing_damage():
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [s for s in workbook.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
    names = visible if options.sheet is None else [_find([s.name for s in sheets], options.sheet)]
    best, best_promise = None, -1
    for at, name in enumerate(names):
        yield at / len(names)
        with _refusing_damage():
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        if not sheet.height:
            continue
        check_area(sheet.total_width + 1, sheet.total_height + 1)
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


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except calamine.PasswordError as error:
        raise BadInput("This workbook has a password. Save it without one.") from error
    except BaseException as error:
        # Calamine, being Rust, may panic, with an exception that cannot be imported.
        is_panic = type(error).__name__ == "PanicException"
        if is_panic or isinstance(error, (calamine.CalamineError, OSError, ValueError)):
            raise BadInput("This is not a whole workbook. Save it as xlsx again.") from error
        raise


def _lines(sheet: calamine.CalamineSheet) -> Iterator[Lines]:
    values: Iterator[Iterable[object]] = sheet.iter_rows(preserve_errors=True)
    first = 1
    at_once = max(1, _CELLS_AT_ONCE // sheet.width)
    while rows := [list(map(_cell, row)) for row in islice(values, at_once)]:
        yield Lines(rows, range(first, first + len(rows)), first / (sheet.total_height + 1))
        first += len(rows)


def _cell(value: object) -> str:
    return value.value if isinstance(value, calamine.CellError) else as_cell(value)
