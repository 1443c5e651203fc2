"""From the rows of a text file or a sheet, title and comments included, to a table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, compress
from typing import NamedTuple

from game.engine.errors import BadInput
from game.files.readers.cells import could_be_a_house, is_number
from game.files.readers.layout import SAMPLE_CELLS, Layout, fitted, is_comment
from game.files.readers.options import ReadOptions
from game.files.readers.table import SAMPLE_ROWS, Block, Row, Table
from game.files.readers.totals import total_labels


class EvenRows:
    """Rows of one width, as a single list of cells. A list for each row would triple the time."""

    def __init__(self, cells: list[str], width: int, text: str) -> None:
        self.cells, self.width = cells, width
        self.text = text  # which has every cell in it

    def __len__(self) -> int:
        return len(self.cells) // self.width

    def __iter__(self) -> Iterator[Row]:
        return (self.cells[at : at + self.width] for at in range(0, len(self.cells), self.width))


class Lines(NamedTuple):
    rows: list[Row] | EvenRows
    numbers: Sequence[int]  # of each in the file
    done: float  # the share of the file that has then been read


def grid_table(
    lines: Callable[[], Iterator[Lines]], options: ReadOptions, unit: str, spaced: bool = False
) -> Table:
    top: list[Row] = []
    numbers: list[int] = []
    for some in lines():
        filled = _are_filled(some.rows)
        top += compress(some.rows, filled)
        numbers += compress(some.numbers, filled)
        if len(top) >= SAMPLE_ROWS or sum(map(len, top)) > 10 * SAMPLE_CELLS:
            break
    layout = Layout(top, options.columns, spaced)
    header_end = numbers[layout.first_row - 1] if layout.first_row else 0

    def blocks() -> Iterator[Block]:
        return (_block(some, header_end, len(layout.headings), spaced) for some in lines())

    return Table(layout.headings, layout.sample, blocks, unit, layout.units, layout.misfit)


def _are_filled(rows: Iterable[Row]) -> list[str]:
    return list(map(str.strip, map("".join, rows)))


def _block(lines: Lines, header_end: int, width: int, spaced: bool) -> Block:
    rows, numbers = lines.rows, lines.numbers
    if isinstance(rows, EvenRows):
        is_ragged, cells, text = rows.width != width, rows.cells, rows.text
    else:
        is_ragged, cells = set(map(len, rows)) != {width}, list(chain.from_iterable(rows))
        text = "".join(cells)
    # Most blocks are whole rows and nothing else, which is quicker to see than to arrange.
    if is_ragged or numbers[0] <= header_end or not all(map(str.strip, cells[::width])):
        filled = zip(_are_filled(rows), numbers, strict=True)
        kept = [is_filled and number > header_end for is_filled, number in filled]
        rows, numbers = list(compress(rows, kept)), list(compress(numbers, kept))
        cells = list(chain.from_iterable(fitted(row, width) for row in rows))
    labels = total_labels(rows, text)
    faults = {}
    for index, row in (
        enumerate(rows) if is_ragged or (spaced and any(mark in text for mark in "#%/")) else ()
    ):
        if (spaced or len(row) != width) and row[0][:1] in "#%/" and is_comment(row):
            faults[index] = "it is a comment"
        elif len(row) == width:
            continue
        elif spaced and index not in labels and could_be_a_house(row):
            raise _out_of_line(numbers[index], len(row), width)
        elif len(row) > width and _may_have_slipped(row, width):
            faults[index] = "it has more cells than the table has columns"
    return Block(numbers, lambda column: cells[column::width], lines.done, faults, labels)


def _may_have_slipped(row: Row, width: int) -> bool:
    """Whether a delimiter inside a name or a number may have pushed the position along."""
    extra = [cell for cell in row[width:] if cell.strip()]
    return bool(extra) and (is_number(extra[0]) or not is_number(row[0]))


def _out_of_line(line: int, cells: int, width: int) -> BadInput:
    return BadInput(
        f"Line {line:,} has {cells:,} cells between spaces, and the table {width:,} columns. A "
        "heading or a name may have a space in it, or a cell be blank: save the table as CSV."
    )
