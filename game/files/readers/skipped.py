"""The rows that gave no house, and why."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress, islice
from typing import NamedTuple, overload

import numpy as np

from game.engine.arrays import Indices
from game.rules.wording import listed

_MOST_LISTED = 10


class Skipped(NamedTuple):
    row: int  # the line of a text file, the row of a sheet, or the feature, counted from 1
    why: str


class SkippedRows(Sequence[Skipped]):
    """Compact, because a city's file can lack a million positions."""

    def __init__(self, rows: Indices, reasons: list[str]) -> None:
        self._rows, self._reasons = rows, reasons

    def __len__(self) -> int:
        return len(self._reasons)

    @overload
    def __getitem__(self, index: int) -> Skipped: ...
    @overload
    def __getitem__(self, index: slice) -> "SkippedRows": ...
    def __getitem__(self, index: int | slice) -> "Skipped | SkippedRows":
        if isinstance(index, slice):
            return SkippedRows(self._rows[index], self._reasons[index])
        return Skipped(int(self._rows[index]), self._reasons[index])

    def notes(self, unit: str) -> list[str]:
        notes = []
        for why, count in Counter(self._reasons).items():
            rows = compress(self._rows, map(why.__eq__, self._reasons))
            notes.append(f"Skipped {numbered(unit, rows, count)}: {why}.")
        return notes


def numbered(unit: str, rows: Iterable[int], count: int) -> str:
    """Such as "lines 4, 6 and 9"."""
    shown = [str(row) for row in islice(rows, _MOST_LISTED)]
    more = [f"{count - len(shown):,} more"] if count > len(shown) else []
    return f"{unit}{'s' * (count > 1)} {listed(shown + more)}"


NONE_SKIPPED = SkippedRows(np.empty(0, np.intp), [])
