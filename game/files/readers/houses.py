"""The one path from a table's rows to houses. Every reader of other people's files ends here."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.engine.arrays import Flags, Floats, Indices
from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.engine.town import Names, as_names
from game.files.readers.cells import is_blank, is_missing, labels, pair, quoted
from game.files.readers.degrees import may_be_degrees, within_degrees, wrapped_longitudes
from game.files.readers.headings import words
from game.files.readers.limits import MAX_SKIPPED, check_houses
from game.files.readers.number_column import NumberColumn, finished
from game.files.readers.options import DecimalMark, ReadOptions
from game.files.readers.position_columns import CHOOSE, Position
from game.files.readers.preview import Remark, Role, Unclear
from game.files.readers.raw_town import RawTown, TruckLabels, joined_names
from game.files.readers.skipped import SkippedRows, numbered
from game.files.readers.table import Block, Table
from game.files.readers.totals import ends_in_a_sum, proven_totals
from game.rules.wording import counted

_A_TOTAL = "it sums up the other rows"


@dataclass(frozen=True)
class Houses:
    raw: RawTown
    kept: Flags  # for each row of the table, whether it is a house
    numbers: Indices  # of each house's row
    skipped: SkippedRows
    classes: Names | None
    blank_orders: int
    decimal: DecimalMark | None
    remarks: list[Remark]


def gathering(
    table: Table, position: Position, roles: dict[Role, int], name: str, options: ReadOptions
) -> Task[Houses]:
    """The houses of the rows that have a position, and the other rows with their reasons."""
    rows = _Rows(table, position, roles)
    for block in table.blocks():
        if block.numbers:
            rows.add(block)
        yield block.done
    if not rows.numbers:
        raise BadInput(f"There are no houses: no {table.unit} holds one.")
    numbers, why = np.concatenate(rows.numbers), np.concatenate(rows.why)
    rows.numbers.clear()
    (x, y, given), decimal = finished(rows.x, rows.y, rows.orders, table, options.decimal)
    orders = np.where(np.isnan(given), 1.0, given) if given.size else np.ones(len(x))
    yield 1.0
    if position.basis != "exported":  # there, every row was a house
        totals = proven_totals(rows.totals, (x, y), orders, why == 0, bool(position.geographic))
        why[totals] = rows.code(_A_TOTAL)
    geographic = position.geographic is not False and rows.sift_degrees(x, y, why, numbers)
    kept, reasons = why == 0, list(rows.reasons)
    skipped = SkippedRows(numbers[~kept], [reasons[code] for code in why[~kept].tolist()])
    if not kept.any():
        raise Unclear(
            f"There {'is' if len(why) == 1 else 'are'} {counted(len(why), table.unit)} and none "
            f"has a position, so there are no houses. In {table.unit} {skipped[0].row:,}, "
            f"{skipped[0].why}."
        )
    yield 1.0
    house_numbers = numbers[kept]
    raw = RawTown(
        name,
        np.array([x[kept], y[kept]]).T,
        orders[kept],
        house_names=_only(joined_names(rows.texts["name"]), kept),
        axes=rows.axes,
        geographic=geographic,
        unit=table.unit,
        numbers=house_numbers,
    )
    if rows.owners:
        raw.truck_names, raw.owners = rows.fleet.fleet(np.concatenate(rows.owners)[kept])
    yield 1.0
    if position.basis == "alone":
        _refuse_a_constant(table, position, raw)
    remarks = [*rows.remarks_on_totals(raw, kept, numbers), *_on_degrees(table, position, raw)]
    classes = _only(joined_names(rows.texts["class"]), kept)
    blank_orders = int(np.count_nonzero(np.isnan(given[kept]))) if given.size else 0
    return Houses(raw, kept, house_numbers, skipped, classes, blank_orders, decimal, remarks)


class _Rows:
    """Every row so far, packed."""

    def __init__(self, table: Table, position: Position, roles: dict[Role, int]) -> None:
        self._unit, self._position, self._roles = table.unit, position, roles
        self._houses = self._count = 0
        self.axes = _axes(table, position)
        self.x, self.y = (NumberColumn(in_degrees=position.geographic is not False) for _ in "xy")
        self.orders = NumberColumn()
        self.numbers: list[Indices] = []
        self.reasons = {"": 0}  # for skipping a row, each with its code
        self.why: list[NDArray[np.uint8]] = []
        self.totals: dict[int, str] = {}  # the labels of the rows that may be totals
        self.texts: dict[Role, list[Names]] = {"name": [], "class": []}
        self.fleet = TruckLabels()
        self.owners: list[Indices] = []

    def code(self, reason: str) -> int:
        return self.reasons.setdefault(reason, len(self.reasons))

    def add(self, block: Block) -> None:
        x_cells, y_cells = self._position_cells(block)
        x, y = self.x.add(x_cells, block.numbers), self.y.add(y_cells, block.numbers)
        why = np.zeros(len(x), np.uint8)
        names = self.axes or ("x", "y")
        if self._position.geographic:
            names = ("the longitude", "the latitude")
        for axis, values, cells in ((names[1], y, y_cells), (names[0], x, x_cells)):
            for index in np.flatnonzero(~np.isfinite(values)).tolist():
                fault = "is not a number" if str(cells[index]).strip() else "is blank"
                why[index] = self.code(f"{axis} {fault}")
        for index, reason in block.faults.items():
            why[index] = self.code(reason)
        if "orders" in self._roles:
            self._add_orders(block, why)
        for role in self.texts.keys() & self._roles:
            self.texts[role].append(as_names(labels(block.cells(self._roles[role]))))
        if "truck" in self._roles:
            self.owners.append(self.fleet.codes(block.cells(self._roles["truck"])))
        self.totals |= {self._count + index: label for index, label in block.total_labels.items()}
        self.numbers.append(_as_indices(block.numbers))
        self.why.append(why)
        self._count += len(why)
        self._houses += int(np.count_nonzero((why == 0) & ((x != 0) | (y != 0))))
        check_houses(self._houses)
        if self._count - self._houses > MAX_SKIPPED:
            raise BadInput(f"More rows lack a position than the limit of {MAX_SKIPPED:,}.")

    def _position_cells(
        self, block: Block
    ) -> tuple[Sequence[str] | Floats, Sequence[str] | Floats]:
        position = self._position
        if position.x != position.y:
            return block.values(position.x), block.values(position.y)
        first, second = zip(*map(pair, block.cells(position.x)), strict=True)
        return (second, first) if position.y_first else (first, second)

    def _add_orders(self, block: Block, why: NDArray[np.uint8]) -> None:
        cells = block.cells(self._roles["orders"])
        orders = self.orders.add(cells, block.numbers)
        for index in np.flatnonzero(np.isnan(orders) & (why == 0)).tolist():
            if is_blank(cells[index]):
                continue
            if index in block.total_labels and is_missing(cells[index]):
                why[index] = self.code(_A_TOTAL)
            else:
                raise Unclear(
                    f"In {self._unit} {block.numbers[index]:,}, the orders are "
                    f"{quoted(cells[index])}. Write a number there, or leave it blank for 1.",
                    "To ignore the column, add --orders none.",
                )

    def sift_degrees(self, x: Floats, y: Floats, why: NDArray[np.uint8], numbers: Indices) -> bool:
        """Say whether the positions are degrees, and if so give the impossible ones a reason."""
        unplaced = (why == 0) & (x == 0) & (y == 0) & (self._position.basis != "exported")
        placed = (why == 0) & ~unplaced
        lon = wrapped_longitudes(x, y, placed, surely_degrees=bool(self._position.geographic))
        outside = placed & ~within_degrees(lon, y)
        if 2 * outside.sum() > placed.sum():
            if self._position.geographic is None:
                return False
            first = outside.argmax()
            raise Unclear(
                f"Most positions are out of range, such as latitude {y[first]:.10g}, longitude "
                f"{x[first]:.10g} in {self._unit} {numbers[first]:,}. Are the two swapped, or are "
                "they plain x and y?",
                f"{CHOOSE} In one cell, --lon-first turns the order round.",
            )
        x[:] = lon
        why[unplaced] = self.code("latitude and longitude are both 0")
        why[outside] = self.code("the latitude or longitude is out of range")
        return True

    def remarks_on_totals(self, raw: RawTown, kept: Flags, numbers: Indices) -> list[Remark]:
        if doubtful := sorted(row for row in self.totals if kept[row]):
            which = numbered(self._unit, numbers[doubtful], len(doubtful))
            sign = f"it says {quoted(self.totals[doubtful[0]])}"
        elif ends_in_a_sum(raw.positions):
            which, sign = numbered(self._unit, numbers[kept][-1:], 1), "it is the sum of the others"
        else:
            return []
        if doubtful[1:]:
            return [Remark(f"Kept {which} as houses, though the first may be a total: {sign}.")]
        return [Remark(f"Kept {which} as a house, though it may be a total: {sign}.")]


def _as_indices(numbers: Sequence[int]) -> Indices:
    if isinstance(numbers, range):  # which NumPy would walk through
        return np.arange(numbers.start, numbers.stop)
    return np.array(numbers)


def _only(names: Names | None, kept: Flags) -> Names | None:
    return names if names is None or kept.all() else names[kept]


def _axes(table: Table, position: Position) -> tuple[str, str] | None:
    x, y = labels([table.headings[position.x], table.headings[position.y]])
    says_nothing = not x or not y or x == y or (words(x), words(y)) == (("x",), ("y",))
    is_geometry = table.geometry and position[:2] == (0, 1)
    return None if says_nothing or position.geographic or is_geometry else (x, y)


def _refuse_a_constant(table: Table, position: Position, raw: RawTown) -> None:
    for column, axis in zip(position[:2], raw.positions.T, strict=True):
        if len(axis) > 2 and axis.min() == axis.max():
            label = quoted(table.labels[column])
            raise Unclear(
                f"{label} is the same in every {table.unit}, so it is not clear that these "
                f"columns hold a position. {table.listing}",
                CHOOSE,
            )


def _on_degrees(table: Table, position: Position, raw: RawTown) -> list[Remark]:
    """QGIS calls longitude and latitude X and Y."""
    unsaid = position.basis == "named" and not raw.geographic and raw.axes is None
    if not unsaid or not may_be_degrees(*raw.positions.T):
        return []
    x, y = (quoted(table.labels[column]) for column in position[:2])
    return [
        Remark(
            "The positions were read as plain x and y, but may be longitude and latitude.",
            f"To read them so, add --lon {x} --lat {y}{' --lon-first' * (x == y)}.",
        )
    ]
