"""From a level's id, a file or pasted rows to a level. A file's content tells its format."""

import json
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Raw
from msgspec.structs import replace

from game.engine.errors import BadInput
from game.engine.limits import check_seed, check_trucks
from game.engine.tasks import Task, finish, stage
from game.files.campaign import campaign_level, level_ids
from game.files.data_sets import DATA_SETS
from game.files.loaded import Loaded
from game.files.readers import json_text
from game.files.readers.formats import recognise
from game.files.readers.limits import MAX_BYTES, check_size
from game.files.readers.options import DEFAULTS, ReadOptions, reading
from game.rules.generator import codes
from game.rules.level import Level
from game.rules.wording import counted

if TYPE_CHECKING:
    from game.files.readers.table import Table

__all__ = [
    "SUFFIXES",
    "Loaded",
    "is_built_in",
    "load",
    "load_array",
    "load_pasted",
    "loading",
    "loading_pasted",
    "path_of",
]

SUFFIXES = (
    *(".json", ".geojson", ".csv", ".tsv", ".txt", ".dat"),
    *(".xlsx", ".xls", ".ods", ".kml", ".kmz", ".gpx"),
)
PASTED = "Pasted town"

_NOT_A_NUMBER = re.compile(rb"(?<=[:,\[\s])(?:NaN|-?Infinity)(?=\s*[,\]}])")
_LIST = re.compile(rb"\s*\[")


def load(source: str | Path, options: ReadOptions = DEFAULTS) -> Loaded:
    return finish(loading(source, options))


def loading(source: str | Path, options: ReadOptions = DEFAULTS) -> Task[Loaded]:
    """`source` is a level's id, a data set's name, a puzzle's code, a path or a file:// URI."""
    _check(options)
    if isinstance(source, str) and source in level_ids():
        with reading(source):
            return _as_asked(campaign_level(source), options)
    if isinstance(source, str) and (known := DATA_SETS.get(source)):
        with reading(source):
            loaded = yield from _reading(_contents(known.path), known.name, known.options(options))
        return replace(loaded, credit=known.credit)
    if isinstance(source, str) and (code := codes.read_code(source)):
        from game.rules.generator.puzzles import generating

        if code.day and code.day > codes.today():
            raise BadInput(f"{code} is still in the oven. Come back on that day.")
        return _as_asked((yield from generating(code)), options)
    path = path_of(source)
    with reading(_legible(str(path))):
        loaded = yield from _reading(_contents(path), _legible(path.stem), options)
    return replace(loaded, source=path.absolute())


def load_pasted(text: str, options: ReadOptions = DEFAULTS) -> Loaded:
    return finish(loading_pasted(text, options))


def loading_pasted(text: str, options: ReadOptions = DEFAULTS) -> Task[Loaded]:
    _check(options)
    with reading(PASTED):
        data = text.encode(errors="replace")
        return (yield from _reading(data, PASTED, replace(options, encoding="utf-8")))


def load_array(table: object, options: ReadOptions = DEFAULTS) -> Loaded:
    """From a DataFrame or an array, whose columns are chosen as a file's are."""
    from game.files.readers.arrays import array_table
    from game.files.table_town import loading_table

    _check(options)
    return finish(loading_table(array_table(table), "Town", options))


def _check(options: ReadOptions) -> None:
    has_y = bool(options.y) or (bool(options.x) and options.y == "")
    given = bool(options.x), has_y, bool(options.lat), bool(options.lon)
    if options.all_columns and any(given):
        raise BadInput(
            "The map is either of all columns or of those chosen.", "Leave --all-columns out."
        )
    if given not in ((False,) * 4, (True, True, False, False), (False, False, True, True)):
        raise BadInput(
            "A position needs x and y, or latitude and longitude.",
            "Give both --x and --y, or both --lat and --lon. --y none makes a street.",
        )
    if options.trucks is not None:
        check_trucks(options.trucks)
    check_seed(options.seed)
    try:
        "".encode(options.encoding or "utf-8")
    except (LookupError, ValueError) as error:
        raise BadInput(f"There is no encoding {options.encoding!r}. Try cp1250, say.") from error


def _as_asked(level: Level, options: ReadOptions) -> Loaded:
    _refuse_columns(options)
    if options.standardize and not level.town.is_standardized:
        level = level.standardized()
    if options.trucks is not None and options.trucks != len(level.truck_names):
        level = level.with_trucks(options.trucks, options.seed)
    return Loaded(level, f"Loaded {counted(len(level.town), 'house')}.")


def _refuse_columns(options: ReadOptions) -> None:
    if options.columns or options.orders is not None or options.all_columns or options.without:
        raise BadInput("A level or town file has no columns to choose.", "Leave those flags out.")


def is_built_in(source: str | Path) -> bool:
    """Whether it names a town of the game's, and so no file."""
    if not isinstance(source, str):
        return False
    return source in level_ids() or source in DATA_SETS or codes.read_code(source) is not None


def path_of(source: str | Path) -> Path:
    if isinstance(source, str) and source.startswith("file:"):
        from urllib.parse import urlsplit
        from urllib.request import url2pathname

        uri = urlsplit(source.strip())
        host = "" if uri.netloc in ("", "localhost") else f"//{uri.netloc}"
        return Path(url2pathname(host + uri.path))
    return Path(os.path.expanduser(source))  # noqa: PTH111 (pathlib's raises on a name like ~x.csv)


def _legible(name: str) -> str:
    """A file's name may hold bytes that are no text."""
    return name.encode(errors="replace").decode()


def _contents(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise BadInput("This is a folder. Choose a file in it.")
        size = path.stat().st_size
        check_size(size)
        with path.open("rb") as file:
            return file.read(size or MAX_BYTES + 1)  # a pipe does not know its size
    except FileNotFoundError as error:
        raise BadInput(
            "There is no such file or level.", "`grayville levels` lists the levels."
        ) from error
    except BadInput:
        raise
    except (OSError, ValueError) as error:
        raise BadInput(f"It cannot be read: {getattr(error, 'strerror', error)}.") from error


def _reading(data: bytes, name: str, options: ReadOptions) -> Task[Loaded]:
    """Each reader is imported only when it is needed, so that a level opens at once."""
    check_size(len(data))
    kind = recognise(data)
    if options.sheet is not None and kind not in ("zip", "xls"):
        raise BadInput("Only a workbook has sheets to choose from.", "Leave --sheet out.")
    yield 0.0
    match kind:
        case "json":
            return (yield from _reading_json(_as_utf8(data, options.encoding), name, options))
        case "zip":
            from game.files.readers.archives import reading_archive

            opening = reading_archive(data, options)
        case "xls":
            from game.files.readers.workbook import reading_workbook
            from game.files.readers.xls import open_workbook

            opening = reading_workbook(open_workbook(data), options)
        case "xml":
            from game.files.readers.xml_places import reading_places

            opening = reading_places(data, options.encoding)
        case "text":
            from game.files.readers.delimited import read_delimited
            from game.files.table_town import loading_table

            return (yield from loading_table(read_delimited(data, options), name, options))
    return (yield from _from_table(opening, name, options))


def _from_table(opening: "Task[Table]", name: str, options: ReadOptions) -> Task[Loaded]:
    from game.files.table_town import loading_table

    table = yield from stage(opening, 0, 0.4)
    return (yield from stage(loading_table(table, name, options), 0.4, 1))


def _as_utf8(data: bytes, encoding: str | None) -> bytes:
    encoding = encoding or json.detect_encoding(data)
    try:
        data = data if encoding == "utf-8" else data.decode(encoding).encode()
    except UnicodeError as error:
        raise BadInput(f"This is not text in {encoding}. Save it as UTF-8.") from error
    return data.removeprefix("\ufeff".encode())


def _reading_json(data: bytes, name: str, options: ReadOptions) -> Task[Loaded]:
    from game.files.readers.json_tables import list_table, object_table
    from game.files.town_file import reading_town

    def top(text: bytes) -> Raw | dict[str, Raw]:
        return json_text.decode(text, Raw) if _LIST.match(text) else json_text.members(text)

    try:
        found = top(data)
    except BadInput:
        found = top(_NOT_A_NUMBER.sub(b"null", data))  # as Python writes them
    if isinstance(found, Raw):
        return (yield from _from_table(list_table(found), name, options))
    if opening := object_table(found):
        return (yield from _from_table(opening, name, options))
    _refuse_columns(options)
    level = yield from reading_town(found, name, options)
    return Loaded(level, f"Loaded {counted(len(level.town), 'house')}.", is_town_file=True)
