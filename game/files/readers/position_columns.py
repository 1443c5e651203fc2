"""Which columns of a table hold the position. Each reading rests on something that says so."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from game.engine.components import check_columns
from game.engine.errors import BadInput
from game.files.readers.cells import (
    degrees,
    hemispheres,
    is_number,
    is_pair,
    is_wkt_point,
    pair,
    quoted,
)
from game.files.readers.headings import Meaning, best_fits, fit, is_index, names_an_axis, words
from game.files.readers.options import ReadOptions
from game.files.readers.preview import Unclear
from game.files.readers.table import Table

CHOOSE = "Choose with --x COL --y COL, or --lat COL --lon COL."


class Position(NamedTuple):
    x: int  # or longitude
    y: int  # the same as x where one cell holds both
    geographic: bool | None  # None leaves it to the values
    basis: Literal["asked", "exported", "named", "alone"]  # alone: no other columns hold numbers
    y_first: bool = False  # the order in a cell that holds both
    measures: tuple[int, ...] = ()  # instead of x and y: one for a street, or all to be projected

    @classmethod
    def of(cls, measures: Sequence[int], basis: Literal["asked", "alone"]) -> "Position":
        return cls(measures[0], measures[-1], False, basis, measures=tuple(measures))

    @property
    def columns(self) -> tuple[int, ...]:
        return self.measures or (self.x, self.y)

    @property
    def is_street(self) -> bool:
        return len(self.measures) == 1

    @property
    def is_projected(self) -> bool:
        return len(self.measures) > 1

    @property
    def in_one_cell(self) -> bool:
        return self.x == self.y and not self.measures


def choose_position(table: Table, options: ReadOptions, taken: Collection[int]) -> Position:
    """`taken` are the columns that are known to hold something else."""
    if options.all_columns:
        columns = measurements(table, options, taken)
        check_columns(len(columns))
        return Position.of(columns, "asked")
    if asked := _asked(table, options):
        return asked
    if table.geometry:
        return Position(0, 1, table.geometry.geographic, "named")
    if table.misfit:
        raise Unclear(table.misfit, CHOOSE)
    return _exported(table) or named_position(table) or _only_position(table, options, taken)


def measurements(table: Table, options: ReadOptions, taken: Collection[int]) -> list[int]:
    """The columns of numbers that could be an axis."""
    left_out = {*taken, *(find_column(table, name) for name in options.without)}
    numeric = [c for c in table.numeric if c not in left_out and not _is_an_id(table, c)]
    measured = [c for c in numeric if options.label or not holds_classes(table, c)]
    return measured if len(measured) > 1 else numeric


def holds_classes(table: Table, column: int) -> bool:
    """Its heading says so, and unless that is "class" itself, its cells repeat as classes do."""
    heading = table.headings[column]
    is_called_so = fit(heading, "class") == 2 or words(heading) in (("label",), ("labels",))
    return words(heading) == ("class",) or (is_called_so and table.has_few_values(column))


def named_position(table: Table) -> Position | None:
    """Latitude and longitude win over x and y, and columns with numbers over those without."""
    cells = [column for column in table.paired if _names_a_pair(table.headings[column])]
    return (
        _named_axes(table, "lon", "lat", table.numeric)
        or _one_cell(table, [column for column in cells if _says_degrees(table, column)])
        or _named_axes(table, "x", "y", table.numeric)
        or _one_cell(table, cells)
        or _named_axes(table, "lon", "lat", _wholly_named(table, "lon", "lat"))
        or _named_axes(table, "x", "y", _wholly_named(table, "x", "y"))
    )


def find_column(table: Table, asked: str) -> int:
    wanted = " ".join(asked.split()).casefold()
    labels = [label.casefold() for label in table.labels]
    if wanted in labels:
        return labels.index(wanted)
    numbers = [str(column + 1) for column in table.columns]
    if wanted.removeprefix("column ") in numbers:
        return numbers.index(wanted.removeprefix("column "))
    raise Unclear(
        f"No one column is called {quoted(asked)}. {table.listing}", "Give one's name or number."
    )


def _asked(table: Table, options: ReadOptions) -> Position | None:
    across, up, geographic = options.x or options.lon, options.y or options.lat, not options.x
    if options.x and options.y == "":
        return Position.of([find_column(table, options.x)], "asked")
    if not across or not up:
        return None
    if table.geometry and (fit(across, "x") or fit(across, "lon")) == 2 and names_an_axis(up):
        return Position(0, 1, geographic, "asked")
    x, y = find_column(table, across), find_column(table, up)
    if x != y:
        return Position(x, y, geographic, "asked")
    if x not in table.paired:
        raise Unclear(f"{quoted(table.labels[x])} has one number a cell. Choose two columns.")
    lon_first = _lon_is_first(table, x) if options.lon_first is None else options.lon_first
    return Position(x, y, geographic, "asked", y_first=geographic and not lon_first)


def _exported(table: Table) -> Position | None:
    """Our own export of houses, whose other columns are a source's and may be called anything."""
    name, across, up, orders, truck, distance, *others = [*table.headings, *[""] * 6]
    if (name, orders, truck, distance.split("_")[0]) != ("name", "orders", "truck", "distance"):
        return None
    if (across, up) == ("lat", "lon") and "truck_x" not in others:
        return Position(2, 1, True, "exported")
    is_ours = "truck_x" in others or not (names_an_axis(across) or names_an_axis(up))
    return Position(1, 2, False, "exported") if is_ours else None


def _wholly_named(table: Table, *meanings: Meaning) -> list[int]:
    columns = enumerate(table.headings)
    return [column for column, heading in columns if any(fit(heading, m) == 2 for m in meanings)]


def _named_axes(table: Table, across: Meaning, up: Meaning, among: list[int]) -> Position | None:
    xs, ys = (best_fits(table.headings, meaning, among) for meaning in (across, up))
    if not xs or not ys or len({*xs, *ys}) == 1:
        return None
    if len(xs) > 1 or len(ys) > 1:
        raise _unclear(table, f"More than one column could be {across if len(xs) > 1 else up}.")
    return Position(xs[0], ys[0], across == "lon", "named")


def _names_both(heading: str, across: Meaning, up: Meaning) -> bool:
    return bool(fit(heading, across) and fit(heading, up))


def _names_a_pair(heading: str) -> bool:
    both_axes = _names_both(heading, "lon", "lat") or _names_both(heading, "x", "y")
    return both_axes or bool(fit(heading, "pair") or fit(heading, "place"))


def _one_cell(table: Table, candidates: list[int]) -> Position | None:
    if not candidates:
        return None
    if len(candidates) > 1:
        raise _unclear(table, "More than one column holds a whole position.")
    (column,) = candidates
    if _is_wkt(table, column):
        return Position(column, column, None, "named")
    if _says_degrees(table, column):
        return Position(column, column, True, "named", y_first=not _lon_is_first(table, column))
    if _names_both(table.headings[column], "x", "y") or not _could_be_degrees(table, column):
        return Position(column, column, False, "named")
    label = quoted(table.labels[column])
    raise Unclear(
        f"Nothing says whether {label} holds latitude and longitude, or plain x and y.",
        f"Choose with --lat {label} --lon {label}, adding --lon-first if the longitude comes "
        f"first, or with --x {label} --y {label}.",
    )


def _says_degrees(table: Table, column: int) -> bool:
    heading, cells = table.headings[column], table.filled(column)
    if _is_wkt(table, column) or _names_both(heading, "x", "y"):
        return False
    if _names_both(heading, "lon", "lat") or any("°" in c or hemispheres(c) for c in cells):
        return True
    is_json = any(cell.lstrip().startswith("[") for cell in cells)  # which has either order
    return bool(fit(heading, "place")) and not is_json and _could_be_degrees(table, column)


def _could_be_degrees(table: Table, column: int) -> bool:
    pairs = [[abs(degrees(half)) for half in pair(c)] for c in table.filled(column) if is_pair(c)]
    in_range = sum(min(both) <= 90 and max(both) <= 360 for both in pairs)
    return 2 * in_range > len(pairs) and not all(n.is_integer() for both in pairs for n in both)


def _lon_is_first(table: Table, column: int) -> bool:
    said = [word for word in words(table.headings[column]) if fit(word, "lat") or fit(word, "lon")]
    letters = "".join(map(hemispheres, table.filled(column)))
    if letters:
        return letters[0] in "EW"
    return _is_wkt(table, column) or (bool(said) and fit(said[0], "lon") > 0)


def _is_wkt(table: Table, column: int) -> bool:
    return any(map(is_wkt_point, table.filled(column)))


def _only_position(table: Table, options: ReadOptions, taken: Collection[int]) -> Position:
    """With no heading to go by: the only one or two columns of numbers, or the one of pairs."""
    numeric = measurements(table, options, taken)
    if len(numeric) < 2 and (cell := _one_cell(table, table.paired)):
        return cell
    if len(numeric) == 2 and not table.paired and not _is_contradicted(table, *numeric):
        return Position(numeric[0], numeric[1], False, "alone")
    if len(numeric) == 1 and _is_a_street(table, *numeric):
        return Position.of(numeric, "alone")
    if len(numeric) > 2:
        raise Unclear(
            f"It is not clear which columns hold the position. {table.listing}",
            f"{CHOOSE} --all-columns makes one map of them all.",
        )
    if len(table.numeric) + 2 * len(table.paired) >= 2:
        raise _unclear(table, "It is not clear which columns hold the position.")
    if not table.sample:
        raise BadInput("There are no houses: each needs a row with two numbers, such as x and y.")
    is_a_table = len(table.headings) > 1 and all(map(table.filled, table.columns[:2]))
    raise BadInput(
        "No two columns hold numbers, so there are no houses. "
        + (f"{table.listing} " if is_a_table else "")
        + "A town needs a table with x and y, or lat and lon."
    )


def _is_an_id(table: Table, column: int) -> bool:
    heading = table.headings[column]
    is_first = column == 0 and len(table.headings) > 1
    is_row_number = is_first and (table.counts_rows or (any(table.headings) and not heading))
    return is_row_number or is_index(heading)


def _is_a_street(table: Table, x: int) -> bool:
    """Not if anything hints at a second axis, which may only have failed to read as numbers."""
    others = [column for column in table.columns if column != x]
    if any(fit(table.headings[x], half) for half in ("y", "lat", "lon")):
        return False
    if any(fit(table.headings[c], half) for c in others for half in ("x", "y", "lat", "lon")):
        return False
    first = table.headings[0]
    if table.counts_rows and any(table.headings) and (not first or is_index(first)):
        others.remove(0)
    rest = [column for column in others if not holds_classes(table, column)]
    return not any(is_number(cell) for column in rest for cell in table.filled(column))


def _is_contradicted(table: Table, x: int, y: int) -> bool:
    """Whether the headings say that the position is elsewhere, or the other way round."""
    others = (heading for column, heading in enumerate(table.headings) if column not in (x, y))
    if any(names_an_axis(heading) or _names_a_pair(heading) for heading in others):
        return True
    first, second = table.headings[x], table.headings[y]
    in_degrees = any(2 in (fit(name, "lat"), fit(name, "lon")) for name in (first, second))
    return in_degrees or 2 in (fit(first, "y"), fit(second, "x"))


def _unclear(table: Table, why: str) -> Unclear:
    return Unclear(f"{why} {table.listing}", CHOOSE)
