"""The one path from a table's rows to houses. Every reader of other people's files ends here."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.engine.arrays import Flags, Floats, Indices
from game.engine.components import principal_components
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

Reasons = NDArray[np.uint16]  # for each row, the code of why it is skipped, or 0


class Houses(Struct, frozen=True):
    raw: RawTown
    kept: Flags  # for each row of the table, whether it is a house
    numbers: Indices  # of each house's row
    skipped: SkippedRows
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
    (*values, given), decimal = finished(rows.columns, rows.orders, table, options.decimal)
    orders = np.where(np.isnan(given), 1.0, given) if given.size else np.ones(len(why))
    yield 1.0
    if position.basis != "exported":  # there, every row was a house
        totals = proven_totals(rows.totals, values, orders, why == 0, bool(position.geographic))
        why[totals] = rows.code(_A_TOTAL)
    geographic = position.geographic is not False and rows.sift_degrees(values, why, numbers)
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
    positions, components = np.array([column[kept] for column in values]).T, None
    if position.is_street:
        positions = np.column_stack([positions, np.zeros(len(positions))])
    elif position.is_projected:
        positions, components = principal_components(positions, rows.column_names)
    raw = RawTown(
        name,
        positions,
        orders[kept],
        house_names=_only(joined_names(rows.texts["name"]), kept),
        axes=components.axes if components else rows.axes,
        geographic=geographic,
        classes=_only(joined_names(rows.texts["class"]), kept),
        components=components,
        unit=table.unit,
        numbers=house_numbers,
    )
    if rows.owners:
        raw.truck_names, raw.owners = rows.fleet.fleet(np.concatenate(rows.owners)[kept])
    yield 1.0
    if position.basis == "alone":
        _refuse_a_constant(table, position, raw)
    remarks = [*rows.remarks_on_totals(raw, kept, numbers), *_on_degrees(table, position, raw)]
    blank_orders = int(np.count_nonzero(np.isnan(given[kept]))) if given.size else 0
    return Houses(raw, kept, house_numbers, skipped, blank_orders, decimal, remarks)


class _Rows:
    """Every row so far, packed."""

    def __init__(self, table: Table, position: Position, roles: dict[Role, int]) -> None:
        self._unit, self._position, self._roles = table.unit, position, roles
        self._houses = self._count = 0
        self.axes = _axes(table, position)
        self.column_names = _column_names(table, position)
        self.columns = [NumberColumn(position.geographic is not False) for _ in position.columns]
        self.orders = NumberColumn()
        self.numbers: list[Indices] = []
        self.reasons = {"": 0}  # for skipping a row, each with its code
        self.why: list[Reasons] = []
        self.totals: dict[int, str] = {}  # the labels of the rows that may be totals
        self.texts: dict[Role, list[Names]] = {"name": [], "class": []}
        self.fleet = TruckLabels()
        self.owners: list[Indices] = []

    def code(self, reason: str) -> int:
        return self.reasons.setdefault(reason, len(self.reasons))

    def add(self, block: Block) -> None:
        why = np.zeros(len(block.numbers), np.uint16)
        off_origin = np.zeros(len(why), bool)
        axes = zip(self.column_names, self.columns, self._position_cells(block), strict=True)
        for axis, column, cells in reversed(list(axes)):  # the first fault is the one to report
            values = column.add(cells, block.numbers)
            off_origin |= values != 0
            for index in np.flatnonzero(~np.isfinite(values)).tolist():
                fault = "is not a number" if str(cells[index]).strip() else "is blank"
                why[index] = self.code(f"{axis} {fault}")
        for index, reason in block.faults.items():
            why[index] = self.code(reason)
        if "orders" in self._roles:
            self._add_orders(block, why)
        for role in self.texts.keys() & self._roles:
            texts = labels(block.cells(self._roles[role]))
            if role == "class":
                texts = ["" if is_blank(text) else text for text in texts]
            self.texts[role].append(as_names(texts))
        if "truck" in self._roles:
            self.owners.append(self.fleet.codes(block.cells(self._roles["truck"])))
        self.totals |= {self._count + index: label for index, label in block.total_labels.items()}
        self.numbers.append(_as_indices(block.numbers))
        self.why.append(why)
        self._count += len(why)
        self._houses += int(np.count_nonzero((why == 0) & off_origin))
        check_houses(self._houses)
        if self._count - self._houses > MAX_SKIPPED:
            raise BadInput(f"More rows lack a position than the limit of {MAX_SKIPPED:,}.")

    def _position_cells(self, block: Block) -> Sequence[Sequence[str] | Floats]:
        position = self._position
        if not position.in_one_cell:
            return [block.values(column) for column in position.columns]
        first, second = zip(*map(pair, block.cells(position.x)), strict=True)
        return (second, first) if position.y_first else (first, second)

    def _add_orders(self, block: Block, why: Reasons) -> None:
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

    def sift_degrees(self, axes: Sequence[Floats], why: Reasons, numbers: Indices) -> bool:
        """Say whether the positions are degrees, and if so give the impossible ones a reason."""
        x, y = axes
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
    y = "y" if position.is_street else y
    says_nothing = not x or not y or x == y or (words(x), words(y)) == (("x",), ("y",))
    is_geometry = table.geometry and position[:2] == (0, 1)
    return None if says_nothing or position.geographic or is_geometry else (x, y)


def _column_names(table: Table, position: Position) -> tuple[str, ...]:
    if position.measures:
        return tuple(labels([table.labels[column] for column in position.measures]))
    if position.geographic:
        return "the longitude", "the latitude"
    return _axes(table, position) or ("x", "y")


def _refuse_a_constant(table: Table, position: Position, raw: RawTown) -> None:
    for column, axis in zip(position.columns, raw.positions.T, strict=False):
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
