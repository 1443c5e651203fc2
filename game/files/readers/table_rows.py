"""From a table's rows of cells, whatever file they came from, to rows of houses."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain, compress, islice
from typing import NamedTuple

from game.files.readers.cells import is_number, pair
from game.files.readers.columns import Columns, choose_columns
from game.files.readers.headings import words
from game.files.readers.options import ReadOptions
from game.files.readers.rows import Batch, Rows
from game.files.readers.table import SAMPLE_CELLS, SAMPLE_ROWS, Row, Table, fitted
from game.rules.wording import listed

_TOTALS = {"total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt", "totale"}


class Block(NamedTuple):
    """Some rows that are not blank, and the number of each in the file."""

    rows: list[Row]
    numbers: list[int]
    done: float  # the share of the file that has been read

    @classmethod
    def without_blanks(cls, rows: list[Row], numbers: Sequence[int], done: float) -> "Block":
        filled = list(map(str.strip, map("".join, rows)))
        return cls(list(compress(rows, filled)), list(compress(numbers, filled)), done)

    def followed_by(self, later: "Block") -> "Block":
        return Block(self.rows + later.rows, self.numbers + later.numbers, later.done)


def table_rows(blocks: Iterator[Block], options: ReadOptions, unit: str) -> Rows:
    top = Block([], [], 0.0)
    for block in blocks:
        top = top.followed_by(block)
        if len(top.rows) >= SAMPLE_ROWS or sum(map(len, top.rows)) > 10 * SAMPLE_CELLS:
            break
    table = Table(top.rows, options.columns)
    columns = choose_columns(table, options)
    del top.rows[: table.first_row], top.numbers[: table.first_row]
    body = _flagging_the_last(block for block in chain([top], blocks) if block.rows)
    return Rows(
        (_batch(block, columns, table.width, is_last) for block, is_last in body),
        unit,
        columns.geographic,
        origin=_origin(table, columns),
        axes=_axes(table, columns),
    )


def _flagging_the_last(blocks: Iterator[Block]) -> Iterator[tuple[Block, bool]]:
    """The last two come as one, since the totals at a table's foot may straddle them."""
    held = list(islice(blocks, 2))
    for block in blocks:
        yield held.pop(0), False
        held.append(block)
    if held:
        yield reduce(Block.followed_by, held), True


def _batch(block: Block, columns: Columns, width: int, is_last: bool) -> Batch:
    rows, faults = block.rows, {}
    if set(map(len, rows)) != {width}:
        faults = {
            index: "it has more cells than the table has columns"
            for index, row in enumerate(rows)
            if len(row) > width and _may_have_slipped(row, width)
        }
        rows = [fitted(row, width) for row in rows]

    def cells(column: int | None) -> Sequence[str]:
        return () if column is None else [row[column] for row in rows]

    x, y = cells(columns.x), cells(columns.y)
    if columns.x == columns.y:
        x, y = zip(*map(pair, x), strict=True)
    if columns.y_first:
        x, y = y, x
    if is_last and not columns.geographic:  # in degrees, Total is a filling station
        faults |= dict.fromkeys(_totals(rows), "it sums up the other rows")
    orders, names, trucks = cells(columns.orders), cells(columns.name), cells(columns.truck)
    return Batch(block.numbers, x, y, orders, names, trucks, faults, block.done)


def _totals(rows: list[Row]) -> Iterator[int]:
    """The rows at the foot of a table that are called Total, Mean or the like."""
    for index in reversed(range(len(rows))):
        if not any(cell.strip(" :").casefold() in _TOTALS for cell in rows[index][:2]):
            return
        yield index


def _may_have_slipped(row: Row, width: int) -> bool:
    """Whether a delimiter inside a name or a number may have pushed the position along."""
    extra = [cell for cell in row[width:] if cell.strip()]
    return bool(extra) and (is_number(extra[0]) or not is_number(row[0]))


def _origin(table: Table, columns: Columns) -> str:
    labels = table.labels
    order = (columns.y, columns.x) if columns.geographic else (columns.x, columns.y)
    position = listed([labels[column] for column in dict.fromkeys(order)])
    kind = "" if not table.has_header else "column " if columns.x == columns.y else "columns "
    extras = {"orders": columns.orders, "names": columns.name, "trucks": columns.truck}
    also = [f"{what} from {labels[c]}" for what, c in extras.items() if c is not None]
    return kind + position + (f", with {listed(also)}" if also else "")


def _axes(table: Table, columns: Columns) -> tuple[str, str] | None:
    x, y = table.headings[columns.x], table.headings[columns.y]
    says_nothing = not x or not y or x == y or (words(x), words(y)) == (("x",), ("y",))
    return None if says_nothing or columns.geographic else (x, y)
