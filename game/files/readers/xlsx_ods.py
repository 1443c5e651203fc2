"""Workbooks in xlsx and ods."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import python_calamine as calamine

from game.engine.errors import BadInput
from game.files.readers.cells import as_cell
from game.files.readers.table import Row
from game.files.readers.workbook import DAMAGED, Sheet, Workbook


def open_workbook(data: bytes) -> Workbook:
    with _refusing_damage():
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))

    def open_sheet(name: str) -> Sheet:
        with _refusing_damage():
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        return Sheet(lambda: _rows(sheet), sheet.width, sheet.total_height + 1)

    tables = (s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet)
    return Workbook(
        {s.name: s.visible == calamine.SheetVisibleEnum.Visible for s in tables}, open_sheet
    )


def _rows(sheet: calamine.CalamineSheet) -> Iterator[Row]:
    rows: Iterator[Iterable[object]] = sheet.iter_rows(preserve_errors=True)
    return (list(map(_cell, row)) for row in rows)


def _cell(value: object) -> str:
    return value.value if isinstance(value, calamine.CellError) else as_cell(value)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # Calamine, being Rust, may panic, with an exception that cannot be imported.
        is_panic = type(error).__name__ == "PanicException"
        if is_panic or isinstance(error, (calamine.CalamineError, OSError, ValueError)):
            raise BadInput(DAMAGED) from error
        raise
