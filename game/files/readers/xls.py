"""Workbooks in Excel's old format.

Calamine reads these too, but a small one can make it use up all memory and end the process, and
their size cannot be told beforehand. xlrd opens one sheet at a time, and shares repeated text.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import xlrd
import xlrd.compdoc

from game.engine.errors import BadInput
from game.files.readers.cells import as_cell
from game.files.readers.layout import fitted
from game.files.readers.limits import check_size
from game.files.readers.table import Row
from game.files.readers.workbook import DAMAGED, Sheet, Workbook
from game.files.readers.workbook_size import check_area


def open_workbook(data: bytes) -> Workbook:
    with _refusing_damage():
        _check_chains(data)
        book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), on_demand=True, ragged_rows=True
        )

    def open_sheet(name: str) -> Sheet:
        with _refusing_damage():
            sheet = book.sheet_by_name(name)
        book.unload_sheet(name)
        check_area(sheet.ncols, sheet.nrows)
        values = (value for row in range(sheet.nrows) for value in sheet.row_values(row))
        check_size(sum(len(v) for v in values if isinstance(v, str)), "Unpacked, the workbook is")

        def rows() -> Iterator[Row]:
            for row in sheet.get_rows():
                yield fitted([_cell(cell, book.datemode) for cell in row], sheet.ncols)

        return Sheet(rows, sheet.ncols, sheet.nrows)

    hidden = book._sheet_visibility  # the public way is to load every sheet
    return Workbook(
        {name: not hidden[at] for at, name in enumerate(book.sheet_names())}, open_sheet
    )


def _check_chains(data: bytes) -> None:
    """xlrd would follow a loop among a small stream's sectors for ever."""
    container = xlrd.compdoc.CompDoc(data, logfile=io.StringIO())
    for stream in container.dirlist:
        if stream.name.lower() in ("workbook", "book"):
            sector = stream.first_SID if stream.tot_size < container.min_size_std_stream else -1
            for _ in container.SSAT:
                sector = container.SSAT[sector] if sector >= 0 else sector
            if sector >= 0:
                raise ValueError("a chain of sectors has no end")


def _cell(cell: Any, datemode: int) -> str:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(cell.value, "#ERROR!"))
    if cell.ctype == xlrd.XL_CELL_DATE:
        with suppress(OverflowError, ValueError):
            return str(xlrd.xldate_as_datetime(cell.value, datemode)).removesuffix(" 00:00:00")
    return as_cell(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # xlrd meets damage with whatever its parsing happens to raise
        raise BadInput(DAMAGED) from error
