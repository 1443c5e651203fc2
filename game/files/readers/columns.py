"""The role of each column of a table: position, orders, name, class or truck."""

import re

from msgspec import Struct, field

from game.engine.errors import BadInput
from game.files.readers.cells import is_number, quoted
from game.files.readers.headings import best_fits, fit, is_index, names_a_position, words
from game.files.readers.options import ReadOptions
from game.files.readers.position_columns import (
    Position,
    choose_position,
    find_column,
    holds_classes,
    measurements,
)
from game.files.readers.preview import Remark, Role, Unclear
from game.files.readers.table import Table
from game.rules.wording import listed

_LONGEST_NAME = 50
_WITH_A_UNIT = re.compile(r"\s*[-+−]?\d[\d.,]*[^\d.,]*")


class Columns(Struct):
    """As much as could be settled, so that a question can show it."""

    position: Position | None = None
    roles: dict[Role, int] = field(default_factory=dict)  # besides the position
    measures: list[int] = field(default_factory=list)  # the columns that could be an axis
    remarks: list[Remark] = field(default_factory=list)
    doubt: BadInput | None = None

    def settled(self) -> Position:
        if self.doubt:
            raise self.doubt
        assert self.position
        return self.position


def choose_columns(table: Table, options: ReadOptions) -> Columns:
    asked: dict[Role, str | None] = {
        "orders": options.orders,
        "truck": options.served_by,
        "class": options.label,
        "name": options.name,
    }
    columns = Columns()
    try:
        columns.roles = {role: find_column(table, name) for role, name in asked.items() if name}
        taken = {*columns.roles.values(), *filter(lambda c: _has_a_role(table, c), table.columns)}
        columns.measures = measurements(table, options, taken)
        columns.position = choose_position(table, options, taken)
    except BadInput as doubt:
        columns.doubt = doubt
    for role in (role for role, name in asked.items() if name is None):
        used = {*columns.roles.values(), *(columns.position.columns if columns.position else ())}
        free = [column for column in table.columns if column not in used]
        if role == "orders":
            found = _orders(table, columns, free)
        elif role == "class":
            found = _classes(table, columns, free)
        elif role == "name":  # a column called label names the houses, even if it is their class
            labels = [c for c in columns.roles.values() if words(table.headings[c]) == ("label",)]
            found = _names(table, free + labels * (options.label is None))
        else:
            found = _called(table, role, free)
        if found:
            columns.roles[role] = found[0]
    if options.all_columns:
        columns.remarks += _on_spoilt_numbers(table)
    return columns


def _on_spoilt_numbers(table: Table) -> list[Remark]:
    """Such as "5.1 cm", which would otherwise be missing from "all" without a word."""
    return [
        Remark(f"Left out {quoted(table.labels[column])}: {quoted(cells[0])} is not a number.")
        for column in table.columns
        if column not in table.numeric
        if (cells := table.filled(column)) and all(map(_WITH_A_UNIT.fullmatch, cells))
    ]


def _has_a_role(table: Table, column: int) -> bool:
    heading = table.headings[column]
    return 2 in (fit(heading, "orders"), fit(heading, "name"), fit(heading, "truck"))


def _called(table: Table, role: Role, free: list[int]) -> list[int]:
    return [column for column in free if fit(table.headings[column], role) == 2]


def _classes(table: Table, columns: Columns, free: list[int]) -> list[int]:
    """A column called so; else, beside measurements, the only one with a few recurring words."""
    if called := [column for column in free if holds_classes(table, column)]:
        return sorted(called, key=lambda column: words(table.headings[column]) != ("class",))
    if table.geometry or _is_named(table, columns.position):
        return []
    worded = [c for c in free if c not in table.numeric and table.has_few_values(c)]
    varied = [column for column in worded if len(set(table.filled(column))) > 1]
    return varied if len(varied) == 1 else []


def _orders(table: Table, columns: Columns, free: list[int]) -> list[int]:
    """A weight or a count may be anything, so it needs more than its heading."""
    headings = table.headings
    countable = [c for c in free if not is_index(headings[c]) and not _is_only_words(table, c)]
    weights = [column for column in countable if fit(headings[column], "weight")]
    found = [column for column in free if headings[column].casefold() == "orders"]
    found = found or [column for column in free if words(headings[column]) == ("orders",)]
    found = found or best_fits(headings, "orders", countable)
    if not found and _is_named(table, columns.position):
        found = [column for column in weights if not _is_a_measure(table, column)]
    if len(found) > 1:
        labels = listed([quoted(table.labels[column]) for column in found[:6]])
        doubt = f"{labels} could each be the orders. {table.listing}"
        columns.doubt = columns.doubt or Unclear(
            doubt, "Choose with --orders COL or --orders none."
        )
        return []
    if weights and not found:
        label = quoted(table.labels[weights[0]])
        text = f"Each house has one order, since {label} may mean something else."
        columns.remarks.append(Remark(text, f"To use it, add --orders {label}."))
    return found


def _is_only_words(table: Table, column: int) -> bool:
    """A spreadsheet's errors and formulas are meant as numbers."""
    cells = table.filled(column)
    return bool(cells) and not any(is_number(cell) or cell[0] in "#=" for cell in cells)


def _is_named(table: Table, position: Position | None) -> bool:
    if position is None or position.basis != "asked":
        return position is not None and position.basis != "alone"
    if position.measures:
        return False
    headings = [table.headings[position.x], table.headings[position.y]]
    return names_a_position(headings) or (position.x == position.y and bool(headings[0]))


def _is_a_measure(table: Table, column: int) -> bool:
    """It has a unit, or it is a weight beside a height."""
    heading, unit = table.headings[column], table.units[column].strip() if table.units else ""
    of_a_body = words(heading) == ("weight",) and ("height",) in map(words, table.headings)
    return not heading.isalpha() or bool(unit) or of_a_body


def _names(table: Table, free: list[int]) -> list[int]:
    """A column called name; else the first that tells the houses apart in words; else an id."""
    if table.geometry:  # features have many properties, and few features have all
        named = _called(table, "name", free)
        return sorted(named, key=lambda column: words(table.headings[column]) != ("name",))
    named = best_fits(table.headings, "name", free)
    worded = [column for column in free if column not in table.numeric + table.paired]
    short = {c: {cell for cell in table.filled(c) if len(cell) <= _LONGEST_NAME} for c in worded}
    distinct = [column for column in worded if len(short[column]) > 0.9 * len(table.sample)]
    return named + distinct + [c for c in free if words(table.headings[c])[-1:] == ("id",)]
