"""Excel workbooks: the first visible sheet that holds a town."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice

import python_calamine as calamine

from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.files.readers.cells import as_cell, quoted
from game.files.readers.options import AmbiguousColumns, ReadOptions
from game.files.readers.rows import Rows
from game.files.readers.table_rows import Block, table_rows
from game.files.readers.workbook_size import checking_size

_CELLS_AT_ONCE = 4_000
_DAMAGE = (calamine.CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError)


def opening_workbook(data: bytes, options: ReadOptions) -> Task[Rows]:
    yield from _checking_size(data)
    refusals = []
    for sheet in _sheets(data):
        try:
            rows = table_rows(_blocks(sheet), options, "row")
        except AmbiguousColumns:
            raise
        except BadInput as refusal:  # a cover sheet, perhaps
            refusals.append(refusal)
        else:
            return replace(rows, origin=f"sheet {quoted(sheet.name)}, {rows.origin}")
    raise refusals[0] if refusals else BadInput("There are no houses: every sheet is empty.")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except BaseException as error:
        # zipfile meets a password or an odd compression with a RuntimeError; calamine, being
        # Rust, may panic, with an exception that cannot be imported.
        if isinstance(error, (*_DAMAGE, RuntimeError)) or type(error).__name__ == "PanicException":
            raise BadInput("This is not a whole xlsx workbook. Save it again as xlsx.") from error
        raise


def _checking_size(data: bytes) -> Iterator[float]:
    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not any(name.endswith("workbook.xml") for name in archive.namelist()):
            raise BadInput("This archive is not an xlsx workbook. Unpack it, or save it as xlsx.")
        yield from checking_size(archive)


def _sheets(data: bytes) -> Iterator[calamine.CalamineSheet]:
    with _refusing_damage():
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            is_table = about.typ == calamine.SheetTypeEnum.WorkSheet
            if is_table and about.visible == calamine.SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                if sheet.height:
                    yield sheet


def _blocks(sheet: calamine.CalamineSheet) -> Iterator[Block]:
    values, first = sheet.iter_rows(), 1
    at_once = max(1, _CELLS_AT_ONCE // sheet.width)
    while rows := [list(map(as_cell, row)) for row in islice(values, at_once)]:
        done = first / (sheet.total_height + 1)
        yield Block.without_blanks(rows, range(first, first + len(rows)), done)
        first += len(rows)
