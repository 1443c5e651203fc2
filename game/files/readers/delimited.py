"""Text tables: cells between commas, semicolons, tabs, bars or spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, islice, pairwise

from msgspec.structs import replace

from game.engine.errors import BadInput
from game.files.readers.cells import could_be_a_house, is_number
from game.files.readers.encoding import encoding_of, not_text
from game.files.readers.grid import EvenRows, Lines, grid_table
from game.files.readers.layout import Layout
from game.files.readers.limits import MAX_COLUMNS, MAX_LINE
from game.files.readers.options import ReadOptions
from game.files.readers.table import SAMPLE_ROWS, Row, Table

_WIDE_GAP = "  "  # as between the columns of a printed table, whose cells may have spaces
_SPACES = (" ", _WIDE_GAP)
_DELIMITERS = ("\t", ";", "|", ",", *_SPACES)
_GAP = re.compile(r"[ \t]{2,}")
_DECIMAL_COMMA = re.compile(r"-?\d+(,\d+)?\s*")
_BLOCK = 40_000  # characters; larger blocks of rows live long enough to wake the cycle collector


def read_delimited(data: bytes, options: ReadOptions) -> Table:
    encoding = options.encoding or encoding_of(data)
    opening = chain.from_iterable(_lines(text) for text, _ in islice(_texts(data, encoding), 8))
    top = list(islice(filter(str.strip, opening), SAMPLE_ROWS))
    present = [mark for mark in _DELIMITERS if mark in ", " or any(mark in line for line in top)]
    delimiter = max(present, key=lambda mark: _promise(top, mark, options))
    if _is_one_column(top, options):
        delimiter = ";"
    table = grid_table(
        lambda: _rows(_texts(data, encoding), delimiter), options, "line", delimiter in _SPACES
    )
    return replace(table, comma_is_decimal=delimiter == ";", encoding=encoding)


def _texts(data: bytes, encoding: str) -> Iterator[tuple[str, float]]:
    """A block of lines at a time, each ending in a plain newline, and the share that is read."""
    stream = io.BytesIO(data)
    text = io.TextIOWrapper(stream, encoding)
    try:
        while block := text.read(_BLOCK):
            end_of_line = text.readline(MAX_LINE)
            if len(end_of_line) == MAX_LINE:
                raise BadInput(f"A line is over the limit of {MAX_LINE:,} characters. Split it.")
            if 10 * block.count("\0") > len(block):
                raise not_text()
            whole_lines = (block + end_of_line).lstrip("\ufeff").removesuffix("\n") + "\n"
            yield whole_lines, stream.tell() / len(data)
    except UnicodeError as error:
        raise BadInput(f"This is not text in {encoding}.", "Try another --encoding.") from error


def _lines(text: str) -> list[str]:
    return io.StringIO(text).readlines()  # splitlines would also cut at a form feed


def _even_rows(text: str, delimiter: str) -> EvenRows | None:
    """Most blocks have as many delimiters in each line, and no quotes or padding to undo."""
    if delimiter in _SPACES or not _is_plain(text, delimiter):
        return None
    others = bytes(range(256)).translate(None, f"{delimiter}\n".encode())
    marks = text.encode(errors="replace").translate(None, others)
    width = marks.index(b"\n") + 1
    if marks != marks[:width] * (len(marks) // width):
        return None
    return EvenRows(text[:-1].replace("\n", delimiter).split(delimiter), width, text)


def _is_plain(text: str, delimiter: str) -> bool:
    """Whether cutting at the delimiter gives what csv would, which is slower."""
    is_padded = " " in text and f"{delimiter} " in text.replace("\n", delimiter)
    return '"' not in text and not is_padded


def _split(lines: list[str], delimiter: str, strict: bool = False) -> list[Row]:
    if delimiter == " ":
        if (text := "".join(lines)).isascii() and '"' not in text:
            return list(map(str.split, lines))
        lines = [line.replace("\t", " ").strip() + "\n" for line in lines]
    elif delimiter == _WIDE_GAP:
        lines, delimiter = [_GAP.sub("\t", line.strip()) + "\n" for line in lines], "\t"
    text = "".join(lines)
    if delimiter != " " and _is_plain(text, delimiter):
        return [line.split(delimiter) for line in text.split("\n")[:-1]]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    callers_limit = csv.field_size_limit(3 * MAX_LINE)  # csv has one limit for the whole process
    try:
        return list(reader)
    finally:
        csv.field_size_limit(callers_limit)


def _is_one_column(top: list[str], options: ReadOptions) -> bool:
    """Of numbers with decimal commas. Each could be an x and a y, unless others have no comma."""
    if not all(_DECIMAL_COMMA.fullmatch(line) for line in top[1:]) or len(top) < 2:
        return False
    if _DECIMAL_COMMA.fullmatch(top[0]):
        return options.decimal == "comma"
    is_mixed = len({"," in line for line in top[1:]}) == 2
    return "," not in top[0] and (is_mixed or options.decimal == "comma" or options.y == "")


def _promise(top: list[str], delimiter: str, options: ReadOptions) -> tuple[float, ...]:
    """The right delimiter is the one that yields coordinates."""
    rows = [row for row in _split(top, delimiter) if "".join(row).strip()]
    if (widest := max(map(len, rows), default=0)) > MAX_COLUMNS:
        return (False,)
    if delimiter != "," and widest < 2:
        return ()
    layout = Layout(rows, options.columns, delimiter in _SPACES)
    if delimiter != "," and len(layout.headings) < 2:
        return ()
    cells = [cell for row in layout.sample for cell in row]
    is_whole = len(layout.headings) == layout.usual_width and not layout.misfit
    header_fits = layout.is_named and is_whole and not layout.is_street
    placed = layout.house_widths.total() - (delimiter != ",") * layout.house_widths[1]
    return (
        header_fits,
        header_fits and len(layout.house_widths) == 1,
        2 * placed > len(layout.sample) and not layout.is_street,
        delimiter not in (",", *_SPACES),  # these also turn up inside names and numbers
        layout.is_named,
        any(layout.headings) and len(layout.headings) == layout.usual_width > 1,
        sum(map(is_number, cells)) / max(1, len(cells)),
    )


def _rows(texts: Iterator[tuple[str, float]], delimiter: str) -> Iterator[Lines]:
    first = 1
    unfinished: list[str] = []  # the lines of a row whose quoted cell runs on into the next block
    for text, done in texts:
        if not unfinished and (even := _even_rows(text, delimiter)):
            yield Lines(even, range(first, first + len(even)), done)
            first += len(even)
            continue
        lines = unfinished + _lines(text)
        # The added line comes back as a row of its own, unless a quote is still open.
        *rows, _ = _split([*lines, "\n"], delimiter)
        starts = _starts(rows, lines, delimiter, first)
        yield Lines(rows, starts[:-1], done)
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
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width = max(widths, key=widths.__getitem__, default=0)
    for start, end in pairwise(starts):
        if end - start > 1:  # slack quoting does no harm within a line; here it swallows houses
            try:
                _split(lines[start:end], delimiter, strict=True)
            except csv.Error as error:
                raise _unclosed(first + start) from error
            if _are_houses(lines[start:end], delimiter, width):
                raise BadInput(
                    f'Line {first + start:,} opens a quote (") that swallows the houses down to '
                    f"line {first + end - 1:,}. Remove the stray quote."
                )
    return [first + start for start in starts]


def _are_houses(lines: list[str], delimiter: str, width: int) -> bool:
    """Whether the lines of one row, without the quotes that join them, would be whole rows."""
    first, *between, last = lines
    rows = _split(["".join(first.rsplit('"', 1)), *between, last.replace('"', "", 1)], delimiter)
    return sum(len(row) == width and could_be_a_house(row) for row in rows) > 1


def _unclosed(line: int) -> BadInput:
    return BadInput(f'Line {line:,} opens a quote (") that is never closed. Close or remove it.')
