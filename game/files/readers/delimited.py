"""Text tables: cells between commas, semicolons, tabs, bars or spaces."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from game.engine.limits import BadInput
from game.files.cells import is_number
from game.files.limits import MAX_LINE
from game.files.options import ReadOptions, Report
from game.files.readers.rows import Rows
from game.files.readers.table import SAMPLE_ROWS, Row, Table
from game.files.readers.table_rows import Block, table_rows

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # text that fits several is in the first of them
_DELIMITERS = "\t;|, "
_BLOCK = 100_000  # characters


def read_delimited(data: bytes, options: ReadOptions, report: Report) -> Rows:
    encoding = options.encoding or _encoding(data)
    top = list(islice(_lines(data, encoding), SAMPLE_ROWS))
    present = [mark for mark in _DELIMITERS if mark == "," or any(mark in line for line in top)]
    delimiter = max(present, key=lambda mark: _promise(top, mark, options))
    rows = table_rows(_blocks(_lines(data, encoding, report), delimiter), options, "line")
    return replace(rows, comma_is_decimal=delimiter == ";")


def _encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=1e9, preemptive_behaviour=False)
    if not matches:
        raise _not_text()
    return min((match.encoding for match in matches), key=ENCODINGS.index)


def _not_text() -> BadInput:
    return BadInput(
        "This is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV, xlsx or GeoJSON, "
        "or name its encoding with --encoding NAME."
    )


def _lines(data: bytes, encoding: str, report: Report | None = None) -> Iterator[str]:
    stream = io.BytesIO(data)
    text = io.TextIOWrapper(stream, encoding)
    try:
        while block := text.read(_BLOCK):
            end_of_line = text.readline(MAX_LINE)
            if len(end_of_line) == MAX_LINE:
                raise BadInput(f"A line is over the limit of {MAX_LINE:,} characters. Split it.")
            if "\0" in block:
                raise _not_text()
            if report:
                report(stream.tell() / len(data))
            yield from io.StringIO((block + end_of_line).lstrip("\ufeff"))
    except UnicodeError as error:
        raise BadInput(f"This is not text in {encoding}. Try another --encoding.") from error


def _split(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    if delimiter == " ":
        lines = (" ".join(line.split()) + "\n" for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _promise(top: list[str], delimiter: str, options: ReadOptions) -> tuple[float, ...]:
    """The right delimiter is the one that yields coordinates."""
    try:
        rows = [row for row in _split(top, delimiter) if "".join(row).strip()]
    except csv.Error:
        return ()
    table = Table(rows, options.columns)
    if delimiter != "," and table.width < 2:
        return ()
    cells = [cell for row in table.sample for cell in row]
    return (
        table.is_named and table.houses_seen > 0 and table.width == table.usual_width,
        2 * table.houses_seen >= max(1, len(table.sample)),
        delimiter not in ", ",  # these two also turn up inside names and numbers
        table.is_named,
        sum(map(is_number, cells)) / max(1, len(cells)),
    )


def _blocks(lines: Iterator[str], delimiter: str) -> Iterator[Block]:
    held: list[str] = []  # the lines of the row that is being read

    def holding() -> Iterator[str]:
        for line in lines:
            held.append(line)
            yield line

    rows: list[Row] = []
    numbers: list[int] = []
    number, size = 1, 0
    try:
        for row in _split(holding(), delimiter):
            if len(held) > 1:
                # Slack quoting does no harm within a line; across lines it swallows houses.
                list(_split(held, delimiter, strict=True))
            if "".join(row).strip():
                if size > _BLOCK:
                    yield Block(rows, numbers)
                    rows, numbers, size = [], [], 0
                rows.append(row)
                numbers.append(number)
                size += len(held[0])
            number += len(held)
            held.clear()
    except csv.Error as error:
        raise BadInput(
            f'Line {number:,} opens a quote (") that is never closed. Close or remove it.'
        ) from error
    yield Block(rows, numbers, is_last=True)
