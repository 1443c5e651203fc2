"""The one path from rows of text to a town. Every reader of other people's files ends here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from game.engine.arrays import Floats, Indices
from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.engine.town import as_names
from game.files.readers.cells import is_missing, label, quoted
from game.files.readers.limits import MAX_SKIPPED, check_houses
from game.files.readers.number_column import OTHER_MARK, NumberColumn
from game.files.readers.options import AmbiguousDecimals, ReadOptions
from game.files.readers.raw_town import RawTown, TruckLabels, joined_names, within_degrees
from game.files.readers.skipped import SkippedRows
from game.rules.wording import counted

_AS_PLAIN = "If they are not degrees, read them as plain x and y with --x COL --y COL."


@dataclass(frozen=True)
class Batch:
    """Cells of a few thousand rows, by column. A column that the file lacks is empty."""

    numbers: Sequence[int]
    x: Sequence[str] | Floats
    y: Sequence[str] | Floats
    orders: Sequence[str]
    names: Sequence[str]
    trucks: Sequence[str]
    faults: dict[int, str]  # by index: why the reader already knows that a row is no house
    done: float  # the share of the file that has been read


@dataclass
class Rows:
    batches: Iterator[Batch]
    unit: str  # what a row is called: line, row or feature
    geographic: bool | None  # None: if the values look like degrees
    origin: str  # where the houses come from, for the user
    axes: tuple[str, str] | None = None
    comma_is_decimal: bool = False  # unless the numbers say otherwise


def gathering(rows: Rows, name: str, options: ReadOptions) -> Task[tuple[RawTown, SkippedRows]]:
    """The houses of the rows that have a position, and the other rows with their reasons."""
    pile = _Pile(rows)
    for batch in rows.batches:
        pile.add(batch)
        yield batch.done
    if not pile.numbers:
        raise BadInput(f"There are no houses: no {rows.unit} holds one.")
    numbers, why = np.concatenate(pile.numbers), np.concatenate(pile.why)
    x, y, orders = pile.values(options)
    geographic = _sift_degrees(x, y, why, pile, rows, numbers)
    kept = why == 0
    reasons = list(pile.reasons)
    skipped = SkippedRows(numbers[~kept], [reasons[code] for code in why[~kept].tolist()])
    if not kept.any():
        raise BadInput(
            f"There {'is' if len(why) == 1 else 'are'} {counted(len(why), rows.unit)} and none has "
            f"a position, so there are no houses. In {rows.unit} {skipped[0].row:,}, "
            f"{skipped[0].why}."
        )
    yield 1.0
    names = joined_names(pile.names)
    raw = RawTown(
        name,
        np.array([x[kept], y[kept]]).T,
        orders[kept],
        house_names=names if names is None or kept.all() else names[kept],
        axes=rows.axes,
        geographic=geographic,
        unit=rows.unit,
        numbers=numbers[kept],
    )
    if pile.owners:
        raw.truck_names, raw.owners = pile.labels.fleet(np.concatenate(pile.owners)[kept])
    return raw, skipped


class _Pile:
    """Every row so far, as numbers."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._x, self._y = (NumberColumn(in_degrees=bool(rows.geographic)) for _ in "xy")
        self._orders = NumberColumn()
        self._has_orders = False
        self._houses = self._count = 0
        self.reasons = {"": 0}  # each with its code
        self.numbers: list[Indices] = []
        self.why: list[np.ndarray] = []
        self.names: list[np.ndarray] = []
        self.labels = TruckLabels()
        self.owners: list[Indices] = []

    def code(self, reason: str) -> int:
        return self.reasons.setdefault(reason, len(self.reasons))

    def add(self, batch: Batch) -> None:
        x, y = self._x.add(batch.x, batch.numbers), self._y.add(batch.y, batch.numbers)
        why = np.zeros(len(x), np.uint8)
        names = self._rows.axes or ("x", "y")
        if self._rows.geographic:
            names = ("the longitude", "the latitude")
        for axis, values, cells in ((names[1], y, batch.y), (names[0], x, batch.x)):
            for index in np.flatnonzero(~np.isfinite(values)).tolist():
                fault = "is not a number" if str(cells[index]).strip() else "is blank"
                why[index] = self.code(f"{axis} {fault}")
        for index, reason in batch.faults.items():
            why[index] = self.code(reason)
        if batch.orders:
            self._add_orders(batch, why == 0)
        self.names.append(as_names([*map(label, batch.names)]))
        if batch.trucks:
            self.owners.append(self.labels.codes(batch.trucks))
        self.numbers.append(np.array(batch.numbers))
        self.why.append(why)
        self._count += len(why)
        self._houses += int(np.count_nonzero((why == 0) & ((x != 0) | (y != 0))))
        check_houses(self._houses)
        if self._count - self._houses > MAX_SKIPPED:
            raise BadInput(f"More rows lack a position than the limit of {MAX_SKIPPED:,}.")

    def _add_orders(self, batch: Batch, is_house: np.ndarray) -> None:
        self._has_orders = True
        orders = self._orders.add(batch.orders, batch.numbers)
        for index in np.flatnonzero(np.isnan(orders) & is_house).tolist():
            cell = batch.orders[index]
            if cell and not is_missing(cell):
                raise BadInput(
                    f"In {self._rows.unit} {batch.numbers[index]:,}, the orders are "
                    f"{quoted(cell)}. Write a number, or ignore them with --orders none."
                )

    def values(self, options: ReadOptions) -> tuple[Floats, Floats, Floats]:
        x, y = self._finish(self._x, options), self._finish(self._y, options)
        if not self._has_orders:
            return x, y, np.ones(len(x))
        orders = self._finish(self._orders, options)
        return x, y, np.where(np.isnan(orders), 1.0, orders)

    def _finish(self, column: NumberColumn, options: ReadOptions) -> Floats:
        return column.finish(
            [mark for mark in column.doubts if self._groups(mark, column, options)]
        )

    def _groups(self, mark: str, column: NumberColumn, options: ReadOptions) -> bool:
        """Whether the mark in this column's 1,234 or 1.234 stands between thousands."""
        if options.decimal:
            return mark != {"point": ".", "comma": ","}[options.decimal]
        if column.decimal_marks:
            return True  # its other cells show the other mark to be the decimal one
        shown = self._x.decimal_marks | self._y.decimal_marks | self._orders.decimal_marks
        if self._rows.comma_is_decimal:
            usual = mark == "," or column is not self._orders  # there, 1.200 orders may be 1200
        else:
            usual = mark == "."
        if mark in shown or (usual and not shown):
            return False
        if column is self._orders and OTHER_MARK[mark] in shown:
            return True
        doubt = column.doubts[mark]
        where = f"{self._rows.unit} {doubt.row:,}"
        raise AmbiguousDecimals(f"In {where}, {quoted(doubt.cell)} may have decimals or thousands.")


def _sift_degrees(
    x: Floats, y: Floats, why: np.ndarray, pile: _Pile, rows: Rows, numbers: Indices
) -> bool:
    """Say whether the positions are degrees, and if so give the impossible ones a reason."""
    if rows.geographic is False:
        return False
    unplaced = (why == 0) & (x == 0) & (y == 0)
    placed = (why == 0) & ~unplaced
    outside = placed & ~within_degrees(x, y)
    if 2 * outside.sum() > placed.sum():
        if rows.geographic is None:
            return False
        first = outside.argmax()
        raise BadInput(
            f"Most positions are out of range, such as latitude {y[first]:.10g}, longitude "
            f"{x[first]:.10g} in {rows.unit} {numbers[first]:,}. Are the two swapped? {_AS_PLAIN}"
        )
    why[unplaced] = pile.code("latitude and longitude are both 0")
    why[outside] = pile.code("the latitude or longitude is out of range")
    return True
