"""A column of numbers, whose cells together show whether its decimal mark is a point or a comma."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec
import numpy as np

from game.engine.arrays import Floats, Indices
from game.files.readers.cells import TWO_READINGS, decimal_mark, degrees, number

OTHER_MARK = {".": ",", ",": "."}


@dataclass
class Doubt:
    """The cells like 1,234 that one mark leaves with two readings."""

    row: int  # of the first of them
    cell: str
    indices: list[Indices] = field(default_factory=list)


class NumberColumn:
    def __init__(self, in_degrees: bool = False) -> None:
        self._in_degrees = in_degrees
        self._parts: list[Floats] = []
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

    def finish(self, grouping_marks: Sequence[str] = ()) -> Floats:
        """All the values. Doubtful cells with one of these marks count in thousands."""
        values = np.concatenate(self._parts)
        self._parts.clear()
        for mark in grouping_marks:
            indices = np.concatenate(self._doubts[mark].indices)
            values[indices] = np.rint(values[indices] * 1000)
        return values

    def _read(self, cells: Sequence[str], rows: Sequence[int]) -> Floats:
        text = "".join(cells)
        if not text:
            return np.full(len(cells), np.nan)
        plain = [cell.replace(",", ".") for cell in cells] if "," in text else cells
        try:
            floats = msgspec.convert(plain, list[float], strict=False)  # four times float()'s speed
            values = np.fromiter(floats, np.float64, len(cells))
        except msgspec.ValidationError:
            read = degrees if self._in_degrees else number
            values = np.fromiter(map(read, cells), np.float64, len(cells))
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
