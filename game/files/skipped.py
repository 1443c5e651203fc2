"""The rows that gave no house, and why."""

from collections.abc import Sequence
from typing import NamedTuple, overload

from game.engine.arrays import Indices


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
