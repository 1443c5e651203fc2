"""Text tables: cells between commas, semicolons, tabs, bars or spaces."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, islice, pairwise

from game.engine.errors import BadInput
from game.files.readers.cells import is_number
from game.files.readers.limits import MAX_COLUMNS, MAX_LINE
from game.files.readers.options import ReadOptions
from game.files.readers.rows import Rows
from game.files.readers.table import SAMPLE_ROWS, Row, Table
from game.files.readers.table_rows import Block, table_rows

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # text that fits several is in the first of them
_DELIMITERS = "\t;|, "
_BLOCK = 40_000  # characters; larger blocks of rows live long enough to wake the cycle collector


def read_delimited(data: bytes, options: ReadOptions) -> Rows:
    encoding = options.encoding or _encoding(data)
    opening = chain.from_iterable(lines for lines, _ in islice(_lines(data, encoding), 8))
    top = list(islice(filter(str.strip, opening), SAMPLE_ROWS))
    present = [mark for mark in _DELIMITERS if mark in ", " or any(mark in line for line in top)]
    delimiter = max(present, key=lambda mark: _promise(top, mark, options))
    rows = table_rows(_blocks(_lines(data, encoding), delimiter), options, "line")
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


def _lines(data: bytes, encoding: str) -> Iterator[tuple[list[str], float]]:
    """A block of them at a time, each ending in a plain newline, and the share that is read."""
    stream = io.BytesIO(data)
    text = io.TextIOWrapper(stream, encoding)
    try:
        while block := text.read(_BLOCK):
            end_of_line = text.readline(MAX_LINE)
            if len(end_of_line) == MAX_LINE:
                raise BadInput(f"A line is over the limit of {MAX_LINE:,} characters. Split it.")
            if 10 * block.count("\0") > len(block):
                raise _not_text()
            whole_lines = (block + end_of_line).lstrip("\ufeff").removesuffix("\n") + "\n"
            yield io.StringIO(whole_lines).readlines(), stream.tell() / len(data)
    except UnicodeError as error:
        raise BadInput(f"This is not text in {encoding}. Try another --encoding.") from error


def _split(lines: list[str], delimiter: str, strict: bool = False) -> list[Row]:
    if delimiter == " ":
        lines = [line.replace("\t", " ").strip() + "\n" for line in lines]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    callers_limit = csv.field_size_limit(3 * MAX_LINE)  # csv has one limit for the whole process
    try:
        return list(reader)
    finally:
        csv.field_size_limit(callers_limit)


def _promise(top: list[str], delimiter: str, options: ReadOptions) -> tuple[float, ...]:
    """The right delimiter is the one that yields coordinates."""
    rows = [row for row in _split(top, delimiter) if "".join(row).strip()]
    if max(map(len, rows), default=0) > MAX_COLUMNS:
        return (False,)
    table = Table(rows, options.columns)
    if delimiter != "," and table.width < 2:
        return ()
    cells = [cell for row in table.sample for cell in row]
    header_fits = table.is_named and table.width == table.usual_width
    placed = table.house_widths.total() - (delimiter != ",") * table.house_widths[1]
    return (
        header_fits,
        header_fits and len(table.house_widths) == 1,
        2 * placed > len(table.sample),
        delimiter not in ", ",  # these two also turn up inside names and numbers
        table.is_named,
        sum(map(is_number, cells)) / max(1, len(cells)),
    )


def _blocks(line_lists: Iterator[tuple[list[str], float]], delimiter: str) -> Iterator[Block]:
    first = 1
    unfinished: list[str] = []  # the lines of a row whose quoted cell runs on into the next list
    for more, done in line_lists:
        lines = unfinished + more
        # The added line comes back as a row of its own, unless a quote is still open.
        *rows, _ = _split([*lines, "\n"], delimiter)
        starts = _starts(rows, lines, delimiter, first)
        yield Block.without_blanks(rows, starts[:-1], done)
        unfinished, first = lines[starts[-1] - first :], starts[-1]
        if sum(map(len, unfinished)) > MAX_LINE:
            break
    if unfinished:
        raise _unclosed(first)


def _starts(rows: list[Row], lines: list[str], delimiter: str, first: int) -> Sequence[int]:
    """The number of the line on which each row starts, and of the one after the last row."""
    if len(rows) == len(lines):
        return range(first, first + len(rows) + 1)
    starts = [0, *accumulate(1 + "".join(row).count("\n") for row in rows)]
    for start, end in pairwise(starts):
        if end - start > 1:  # slack quoting does no harm within a line; here it swallows houses
            try:
                _split(lines[start:end], delimiter, strict=True)
            except csv.Error as error:
                raise _unclosed(first + start) from error
    return [first + start for start in starts]


def _unclosed(line: int) -> BadInput:
    return BadInput(f'Line {line:,} opens a quote (") that is never closed. Close or remove it.')
