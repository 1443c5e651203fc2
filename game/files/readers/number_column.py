"""A column of numbers, whose cells together show whether its decimal mark is a point or a comma."""

import struct
from collections.abc import Sequence

import msgspec
import numpy as np
from msgspec import Struct, field

from game.engine.arrays import Floats, Indices
from game.files.readers.cells import TWO_READINGS, decimal_mark, degrees, number, quoted
from game.files.readers.options import DecimalMark
from game.files.readers.preview import Unclear
from game.files.readers.table import Table

_MARKS: dict[str, DecimalMark] = {".": "point", ",": "comma"}


class Doubt(Struct):
    """The cells like 1,234 that one mark leaves with two readings."""

    row: int  # of the first of them
    cell: str
    indices: list[Indices] = field(default_factory=list)


class NumberColumn:
    def __init__(self, in_degrees: bool = False) -> None:
        self._in_degrees = in_degrees
        self._parts: list[Floats] = [np.empty(0)]
        self._length = 0
        self._doubts: dict[str, Doubt] = {}
        self.decimal_marks: set[str] = set()  # those that some cell has shown beyond doubt

    def add(self, cells: Sequence[str] | Floats, rows: Sequence[int]) -> Floats:
        """Read more cells; NaN stands for one that holds no number."""
        values = cells if isinstance(cells, np.ndarray) else self._read(cells, rows)
        self._parts.append(values)
        self._length += len(cells)
        return values

    @property
    def doubts(self) -> dict[str, Doubt]:
        return {mark: self._doubts[mark] for mark in self._doubts.keys() - self.decimal_marks}

    @property
    def bare(self) -> Floats:
        """In a column that shows no decimal mark, the numbers that have no mark at all."""
        values = np.concatenate(self._parts)
        for doubt in self._doubts.values():
            values[np.concatenate(doubt.indices)] = np.nan
        return values[np.isfinite(values)]

    def finish(self, grouping_marks: Sequence[str] = ()) -> Floats:
        """All the values. Doubtful cells with one of these marks count in thousands."""
        values = np.concatenate(self._parts)
        self._parts.clear()
        for mark in grouping_marks:
            indices = np.concatenate(self._doubts[mark].indices)
            values[indices] = np.rint(values[indices] * 1000)
        return values

    def _read(self, cells: Sequence[str], rows: Sequence[int]) -> Floats:
        text = "\0".join(cells)
        if len(text) < len(cells):
            return np.full(len(cells), np.nan)
        try:  # JSON's reader is several times as quick as float()
            listed = text.replace(",", ".").replace("\0", ",")
            numbers = msgspec.json.decode(f"[{listed}]", type=list[float])
        except (msgspec.DecodeError, UnicodeError):
            numbers = []
        if len(numbers) != len(cells):
            numbers = list(map(degrees if self._in_degrees else number, cells))
        values = np.frombuffer(struct.pack(f"{len(cells)}d", *numbers))  # quicker than np.array
        for mark in ".,":
            if mark not in self.decimal_marks and mark in text:
                self._weigh(mark, cells, rows, values)
        return values

    def _weigh(self, mark: str, cells: Sequence[str], rows: Sequence[int], values: Floats) -> None:
        doubtful = []
        for index in np.flatnonzero(np.isfinite(values)).tolist():
            cell = cells[index]
            if mark not in cell:
                continue
            if not self._in_degrees and TWO_READINGS.fullmatch(cell):
                doubtful.append(index)
            else:
                self.decimal_marks.add(decimal_mark(cell))
                if mark in self.decimal_marks:
                    return
        if doubtful:
            doubt = self._doubts.setdefault(mark, Doubt(rows[doubtful[0]], cells[doubtful[0]]))
            doubt.indices.append(np.array(doubtful) + self._length)


def finished(
    axes: Sequence[NumberColumn], orders: NumberColumn, table: Table, asked: DecimalMark | None
) -> tuple[list[Floats], DecimalMark | None]:
    """The values of the axes, then the orders; and their decimal mark if they have only one."""
    shown = orders.decimal_marks.union(*(axis.decimal_marks for axis in axes))

    def groups(mark: str, column: NumberColumn) -> bool:
        """Whether the mark in this column's 1,234 or 1.234 stands between thousands."""
        if asked:
            return _MARKS[mark] != asked
        if column.decimal_marks or mark in shown:
            return bool(column.decimal_marks)  # its other cells show the other mark, or none
        if shown and column is orders:
            return True
        # Decimals keep to one length, so 1.200 beside 950 may be thousands.
        beside = () if column is orders else axes
        mixed = column.bare.size or any((np.abs(other.bare) >= 100).any() for other in beside)
        usual = mark == "." or table.comma_is_decimal
        if table.comma_is_decimal and column is orders:
            usual = mark == ","
        if usual and not shown and not mixed:
            return False
        doubt = column.doubts[mark]
        raise Unclear(
            f"In {table.unit} {doubt.row:,}, {quoted(doubt.cell)} may have decimals or thousands.",
            "Say which mark is the decimal one with --decimal point or --decimal comma.",
        )

    grouping = {c: [mark for mark in c.doubts if groups(mark, c)] for c in (*axes, orders)}
    decimal = shown | {
        mark for c, marks in grouping.items() for mark in c.doubts if mark not in marks
    }
    values = [column.finish(marks) for column, marks in grouping.items()]
    return values, _MARKS[decimal.pop()] if len(decimal) == 1 else None
