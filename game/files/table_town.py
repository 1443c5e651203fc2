"""From a table to a loaded town, or to the question that has to be answered first."""

import unicodedata

from game.engine.errors import BadInput
from game.engine.tasks import Task, stage
from game.engine.town import Town
from game.files.loaded import Loaded
from game.files.original import Original
from game.files.readers.cells import quoted
from game.files.readers.columns import Columns, choose_columns
from game.files.readers.houses import Houses, gathering
from game.files.readers.options import DecimalMark, ReadOptions
from game.files.readers.position_columns import Position
from game.files.readers.preview import PREVIEW_ROWS, Preview, Question, Remark, Role, Unclear
from game.files.readers.table import Table
from game.rules.wording import counted, listed, shortened

_PLURALS: dict[Role, str] = {
    "orders": "orders",
    "name": "names",
    "class": "classes",
    "truck": "trucks",
}
_MOST_SHEETS, _MOST_COLUMNS, _MOST_CLASSES = 8, 15, 1000


def loading_table(table: Table, name: str, options: ReadOptions) -> Task[Loaded]:
    columns = choose_columns(table, options)
    try:
        position = columns.settled()
        houses = yield from stage(gathering(table, position, columns.roles, name, options), 0, 0.9)
        level = yield from stage(houses.raw.building(options), 0.9, 1)
    except BadInput as doubt:
        if not (isinstance(doubt, Unclear) or table.other_sheets):
            raise
        geographic = bool(columns.position and columns.position.geographic)
        preview = _preview(table, columns, geographic, options.decimal)
        where = f"Sheet {quoted(table.sheet)}: " if table.sheet and table.other_sheets else ""
        flags = f"{doubt.flags} --sheet NAME reads another sheet." if where else doubt.flags
        raise Question(where + doubt.text, flags.strip(), preview) from doubt
    preview = _preview(table, columns, houses.raw.geographic, options.decimal or houses.decimal)
    skips = map(Remark, houses.skipped.notes(table.unit))
    return Loaded(
        level,
        _summary(table, position, columns.roles, houses),
        houses.skipped,
        (*skips, *columns.remarks, *houses.remarks, *_on_classes(level.town)),
        preview=preview,
        original=Original(table, preview.roles, houses.kept, houses.numbers),
        assumes=bool(houses.blank_orders) or (_is_code_page(table) and not options.encoding),
    )


def _on_classes(town: Town) -> list[Remark]:
    """Setosa and setosa are mostly a slip of the pen, but Aa and AA are two genotypes."""
    spellings: dict[str, str] = {}
    for name in town.classes.names[:_MOST_CLASSES] if town.classes else ():
        bare = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
        if (twin := spellings.setdefault(bare, name)) != name:
            both = f"{quoted(twin)} and {quoted(name)}"
            return [
                Remark(f"{both} are counted as two classes. If they are one, spell them alike.")
            ]
    return []


def _preview(
    table: Table, columns: Columns, geographic: bool, decimal: DecimalMark | None
) -> Preview:
    roles, position = dict(columns.roles), columns.position
    if position and position.is_street:
        roles["x"] = position.x
    elif position and not position.is_projected:
        roles["lon" if geographic else "x"], roles["lat" if geographic else "y"] = position[:2]
    return Preview(
        table.labels,
        table.sample[:PREVIEW_ROWS],
        roles,
        bool(geographic and position and position.in_one_cell and not position.y_first),
        table.sheet,
        table.other_sheets,
        table.encoding,
        decimal,
        tuple(column for column in columns.measures if column not in columns.roles.values()),
        bool(position and position.is_projected),
    )


def _summary(table: Table, position: Position, roles: dict[Role, int], houses: Houses) -> str:
    origin = _origin(table, position, houses.raw.geographic)
    if table.sheet:
        origin = f"sheet {quoted(table.sheet)}, {origin}"
    if also := [f"{_PLURALS[r]} from {_label(table, roles[r])}" for r in _PLURALS if r in roles]:
        origin += f", with {listed(also)}"
    parts = [f"Loaded {counted(len(houses.raw.orders), 'house')} from {origin}"]
    if houses.raw.geographic:
        parts.append("distances are in km")
    if houses.blank_orders:
        parts.append(f"took 1 order for {counted(houses.blank_orders, 'blank cell')}")
    if _is_code_page(table):
        parts.append(f"read the text as {table.encoding}")
    if houses.skipped:
        parts.append(f"skipped {counted(len(houses.skipped), table.unit)}")
    if others := [quoted(sheet) for sheet in table.other_sheets]:
        which = "sheets are" if others[1:] else "sheet is"
        parts.append(f"the other {which} {_some(others, _MOST_SHEETS)}")
    components = houses.raw.components
    return "; ".join(parts) + "." + (f" {components.description}" if components else "")


def _is_code_page(table: Table) -> bool:
    return bool(table.encoding and not table.encoding.lower().startswith(("utf", "ascii")))


def _origin(table: Table, position: Position, geographic: bool) -> str:
    if position.is_projected:
        names = [_label(table, column) for column in position.measures]
        return f"{'columns' * any(table.headings)} {_some(names, _MOST_COLUMNS)}".lstrip()
    if table.geometry and position.columns == (0, 1):
        return table.geometry.origin
    x, y = _label(table, position.x), _label(table, position.y)
    kind = "column" if any(table.headings) else ""
    if position.is_street:
        return f"{kind} {x} (as one street)".lstrip()
    if position.in_one_cell:
        order = "x, y"
        if geographic:
            order = "latitude, longitude" if position.y_first else "longitude, latitude"
        return f"{kind} {x} (as {order})".lstrip()
    return f"{kind and 'columns'} {listed([y, x] if geographic else [x, y])}".lstrip()


def _some(names: list[str], most: int) -> str:
    return listed(names[:most] + [f"{len(names) - most:,} more"] * (len(names) > most))


def _label(table: Table, column: int) -> str:
    return shortened(table.labels[column], 60)
