"""Which columns of a table hold the position, the orders, the name and the truck."""

from dataclasses import dataclass, replace

from game.engine.errors import BadInput
from game.files.readers.cells import degrees, is_pair, is_wkt_point, pair, quoted
from game.files.readers.headings import Role, best_fits, fit, is_index, words
from game.files.readers.options import AmbiguousColumns, ReadOptions
from game.files.readers.table import Table

_POSITION_CURE = "Choose with --x COL --y COL, or --lat COL --lon COL."
_LONGEST_NAME = 50


@dataclass(frozen=True)
class Columns:
    x: int  # or longitude
    y: int  # the same as x where one cell holds both
    geographic: bool | None  # None leaves it to the values
    y_first: bool = False  # the order in such a cell
    orders: int | None = None
    name: int | None = None
    truck: int | None = None


def choose_columns(table: Table, options: ReadOptions) -> Columns:
    position = _asked_position(table, options) or _named_position(table) or _only_position(table)
    free = [column for column in range(table.width) if column not in (position.x, position.y)]
    orders = _orders(table, options, free)
    truck = next(iter(best_fits(table.headings, "truck", free)), None)
    name = _name(table, [column for column in free if column not in (orders, truck)])
    return replace(position, orders=orders, name=name, truck=truck)


def _asked_position(table: Table, options: ReadOptions) -> Columns | None:
    if options.x and options.y:
        return _position(table, _find(table, options.x), _find(table, options.y), False)
    if options.lat and options.lon:
        return _position(table, _find(table, options.lon), _find(table, options.lat), True)
    return None


def _named_position(table: Table) -> Columns | None:
    """Latitude and longitude win over x and y, and columns with numbers over those without."""
    cells = [column for column in table.paired if _names_a_pair(table.headings[column])]
    return (
        _named_axes(table, "lon", "lat", table.numeric)
        or _one_cell(table, [column for column in cells if _in_degrees(table, column)])
        or _named_axes(table, "x", "y", table.numeric)
        or _one_cell(table, cells)
        or _named_axes(table, "lon", "lat", _wholly_named(table, "lon", "lat"))
        or _named_axes(table, "x", "y", _wholly_named(table, "x", "y"))
    )


def _wholly_named(table: Table, *roles: Role) -> list[int]:
    columns = enumerate(table.headings)
    return [column for column, heading in columns if 2 in (fit(heading, role) for role in roles)]


def _named_axes(table: Table, across: Role, up: Role, among: list[int]) -> Columns | None:
    xs, ys = (best_fits(table.headings, role, among) for role in (across, up))
    if not xs or not ys or len({*xs, *ys}) == 1:
        return None
    if len(xs) > 1 or len(ys) > 1:
        raise _ambiguous(table, f"More than one column could be {across if len(xs) > 1 else up}.")
    return Columns(xs[0], ys[0], across == "lon")


def _names_a_pair(heading: str) -> bool:
    both_axes = (fit(heading, "lat") and fit(heading, "lon")) or _names_x_and_y(heading)
    return bool(both_axes or fit(heading, "pair"))


def _names_x_and_y(heading: str) -> bool:
    return bool(fit(heading, "x") and fit(heading, "y"))


def _in_degrees(table: Table, column: int) -> bool:
    """A pair in one cell is "lat, lon", unless it is called x, y or is in whole numbers."""
    heading, cells = table.headings[column], table.filled(column)
    whole = all(
        degrees(half).is_integer() for cell in cells if is_pair(cell) for half in pair(cell)
    )
    plain = _names_x_and_y(heading) or (whole and not fit(heading, "lat"))
    return not plain and not _is_wkt(table, column)


def _is_wkt(table: Table, column: int) -> bool:
    return any(map(is_wkt_point, table.filled(column)))


def _one_cell(table: Table, candidates: list[int]) -> Columns | None:
    if not candidates:
        return None
    if len(candidates) > 1:
        raise _ambiguous(table, "More than one column holds a whole position.")
    (column,) = candidates
    geographic = None if _is_wkt(table, column) else _in_degrees(table, column)
    return _position(table, column, column, geographic)


def _position(table: Table, x: int, y: int, geographic: bool | None) -> Columns:
    if x != y:
        return Columns(x, y, geographic)
    if x not in table.paired:
        raise BadInput(f"{_label(table, x)} has one number a cell. Choose two different columns.")
    said = [word for word in words(table.headings[x]) if fit(word, "lat") or fit(word, "lon")]
    lon_first = _is_wkt(table, x) or (bool(said) and fit(said[0], "lon") > 0)
    return Columns(x, y, geographic, y_first=bool(geographic) and not lon_first)


def _only_position(table: Table) -> Columns:
    """With no heading to go by: the only two columns of numbers, or the only one of pairs."""
    numeric = [column for column in table.numeric if not _is_a_label(table, column)]
    if len(numeric) > 2 and numeric[0] == 0 and table.counts_rows:
        numeric = numeric[1:]
    if len(numeric) > 2:
        # Beside height and age, a weight is a third measurement and not the orders.
        orders = best_fits(table.headings, "orders", numeric)
        numeric = [c for c in numeric if c not in orders or "weight" in words(table.headings[c])]
    if len(numeric) == 2 and not table.paired and not _contradicted(table, *numeric):
        return Columns(numeric[0], numeric[1], False)
    if len(numeric) < 2 and (cell := _one_cell(table, table.paired)):
        return cell
    if len(table.numeric) + 2 * len(table.paired) >= 2:
        raise _ambiguous(table, "It is not clear which columns hold the position.")
    if not table.sample:
        raise BadInput("There are no houses: each needs a row with two numbers, such as x and y.")
    raise BadInput(
        f"No two columns hold numbers, so there are no houses. The columns are {_listing(table)}; "
        "add x and y, or lat and lon."
    )


def _is_a_label(table: Table, column: int) -> bool:
    heading = table.headings[column]
    unnamed_index = column == 0 and table.has_header and not heading
    exported = table.headings[-2:] == ["truck", heading] and heading.startswith("distance")
    named = 2 in (fit(heading, "name"), fit(heading, "truck"))
    return unnamed_index or exported or named or is_index(heading)


def _contradicted(table: Table, x: int, y: int) -> bool:
    """Whether a heading says that its column is something else."""
    first, second = table.headings[x], table.headings[y]
    in_degrees = any(2 in (fit(name, "lat"), fit(name, "lon")) for name in (first, second))
    swapped = 2 in (fit(first, "y"), fit(second, "x"))
    return in_degrees or swapped or ("orders",) in (words(first), words(second))


def _orders(table: Table, options: ReadOptions, free: list[int]) -> int | None:
    if options.orders is not None:
        return _find(table, options.orders) if options.orders else None
    plainly = [column for column in free if words(table.headings[column]) == ("orders",)]
    numeric = [column for column in free if column in table.numeric or not table.filled(column)]
    found = plainly or best_fits(table.headings, "orders", numeric)
    if len(found) > 1:
        cure = "Choose with --orders COL, or --orders none."
        raise _ambiguous(table, "More than one column could be the orders.", cure)
    return found[0] if found else None


def _name(table: Table, free: list[int]) -> int | None:
    """A column called name; else the first that tells the houses apart in words; else an id."""
    headings = table.headings
    named = best_fits(headings, "name", free)
    worded = [column for column in free if column not in table.numeric + table.paired]
    short = {c: {cell for cell in table.filled(c) if len(cell) <= _LONGEST_NAME} for c in worded}
    distinct = [column for column in worded if len(short[column]) > 0.9 * len(table.sample)]
    ids = [column for column in free if words(headings[column])[-1:] == ("id",)]
    return next(iter(named + distinct + ids), None)


def _find(table: Table, asked: str) -> int:
    wanted = " ".join(asked.split()).casefold()
    labels = [label.casefold() for label in table.labels]
    if wanted in labels:
        return labels.index(wanted)
    numbers = [str(number) for number in range(1, table.width + 1)]
    if wanted.removeprefix("column ") in numbers:
        return numbers.index(wanted.removeprefix("column "))
    raise BadInput(
        f"No one column is called {quoted(asked)}. The columns are {_listing(table)}; "
        "give one's name or number."
    )


def _ambiguous(table: Table, why: str, cure: str = _POSITION_CURE) -> AmbiguousColumns:
    message = f"{why} The columns are {_listing(table)}.\n{cure}"
    return AmbiguousColumns(message, table.labels, table.sample[:8])


def _listing(table: Table) -> str:
    shown = [_label(table, column) for column in range(min(table.width, 40))]
    return ", ".join(shown) + (", …" if table.width > len(shown) else "")


def _label(table: Table, column: int) -> str:
    return quoted(table.labels[column])
