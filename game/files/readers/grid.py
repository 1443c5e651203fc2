"""From the rows of a text file or a sheet, title and comments included, to a table."""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from operator import itemgetter
from typing import NamedTuple

from game.engine.errors import BadInput
from game.files.readers.cells import could_be_a_house, is_number
from game.files.readers.layout import SAMPLE_CELLS, Layout, fitted, is_comment
from game.files.readers.options import ReadOptions
from game.files.readers.table import SAMPLE_ROWS, Block, Row, Table
from game.files.readers.totals import total_labels


class Lines(NamedTuple):
    rows: list[Row]
    numbers: Sequence[int]  # of each in the file
    done: float  # the share of the file that has then been read


def grid_table(
    lines: Callable[[], Iterator[Lines]], options: ReadOptions, unit: str, spaced: bool = False
) -> Table:
    top: list[Row] = []
    numbers: list[int] = []
    for some in lines():
        filled = _texts(some.rows)
        top += compress(some.rows, filled)
        numbers += compress(some.numbers, filled)
        if len(top) >= SAMPLE_ROWS or sum(map(len, top)) > 10 * SAMPLE_CELLS:
            break
    layout = Layout(top, options.columns, spaced)
    header_end = numbers[layout.first_row - 1] if layout.first_row else 0

    def blocks() -> Iterator[Block]:
        return (_block(some, header_end, len(layout.headings), spaced) for some in lines())

    return Table(layout.headings, layout.sample, blocks, unit, layout.units, layout.misfit)


def _texts(rows: list[Row]) -> list[str]:
    return list(map(str.strip, map("".join, rows)))


def _block(lines: Lines, header_end: int, width: int, spaced: bool) -> Block:
    rows, numbers, texts = lines.rows, lines.numbers, _texts(lines.rows)
    if not all(texts) or (numbers and numbers[0] <= header_end):
        kept = [text and number > header_end for text, number in zip(texts, numbers, strict=True)]
        rows, numbers = list(compress(rows, kept)), list(compress(numbers, kept))
        texts = list(compress(texts, kept))
    everything = "".join(texts)
    labels = total_labels(rows, texts, everything)
    faults = {}
    if any(mark in everything for mark in "#%/"):
        marked = (index for index, text in enumerate(texts) if text[0] in "#%/")
        faults = {
            index: "it is a comment"
            for index in marked
            if is_comment(rows[index]) and (spaced or len(rows[index]) != width)
        }
    if set(map(len, rows)) != {width}:
        for index, row in enumerate(rows):
            if len(row) != width and index not in faults:
                if spaced and index not in labels and could_be_a_house(row):
                    raise _out_of_line(numbers[index], len(row), width)
                if len(row) > width and _may_have_slipped(row, width):
                    faults[index] = "it has more cells than the table has columns"
        rows = [fitted(row, width) for row in rows]

    def cells(column: int) -> list[str]:
        return list(map(itemgetter(column), rows))

    return Block(numbers, cells, lines.done, faults, labels)


def _may_have_slipped(row: Row, width: int) -> bool:
    """Whether a delimiter inside a name or a number may have pushed the position along."""
    extra = [cell for cell in row[width:] if cell.strip()]
    return bool(extra) and (is_number(extra[0]) or not is_number(row[0]))


def _out_of_line(line: int, cells: int, width: int) -> BadInput:
    return BadInput(
        f"Line {line:,} has {cells:,} cells between spaces, and the table {width:,} columns. A "
        "heading or a name may have a space in it, or a cell be blank: save the table as CSV."
    )
