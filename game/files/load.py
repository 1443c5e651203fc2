"""From a level's id, a file or pasted rows to a level. A file's content tells its format."""

import json
import os
import re
import warnings
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from msgspec import Raw
from msgspec.structs import replace as with_fields

from game.engine.errors import BadInput
from game.engine.limits import check_seed, check_trucks
from game.engine.tasks import Task, finish, stage
from game.files.campaign import campaign_level, level_ids
from game.files.readers import json_text
from game.files.readers.limits import MAX_BYTES, check_size
from game.files.readers.options import DEFAULTS, ReadOptions, reading
from game.files.readers.rows import Rows, gathering
from game.files.readers.skipped import NONE_SKIPPED, SkippedRows
from game.files.town_file import reading_town
from game.rules.generator import codes
from game.rules.generator.puzzles import generating
from game.rules.level import Level
from game.rules.wording import counted

SUFFIXES = (".json", ".geojson", ".csv", ".tsv", ".txt", ".dat", ".xlsx")
PASTED = "Pasted town"

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# JSON behind a comment or a code fence is still meant as JSON, and is told what is wrong with it.
_JSON_START = re.compile(rb'\{|\[[\[\]{]|(//|/\*|```)[^{]*\{"')
_NOT_A_NUMBER = re.compile(rb"(?<=[:,\[\s])(?:NaN|-?Infinity)(?=\s*[,\]}])")
_BLANKS_AND_BOMS = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"


@dataclass(frozen=True)
class Loaded:
    level: Level
    summary: str  # how many houses, from which columns, and how many rows were skipped
    skipped: SkippedRows = NONE_SKIPPED
    unit: str = "row"  # what a skipped row's number counts: lines, rows or features
    source: Path | None = None
    is_town_file: bool = False  # only then may the editor save over the source

    def skip_notes(self) -> list[str]:
        """One line for each reason, with the first rows that it applies to."""
        return self.skipped.notes(self.unit)


def load(source: str | Path, options: ReadOptions = DEFAULTS) -> Loaded:
    return finish(loading(source, options))


def loading(source: str | Path, options: ReadOptions = DEFAULTS) -> Task[Loaded]:
    """`source` is a level's id, a puzzle's code, a path or a file:// URI."""
    _check(options)
    if isinstance(source, str) and source in level_ids():
        with reading(source):
            return _as_asked(campaign_level(source), options)
    if isinstance(source, str) and (code := codes.read_code(source)):
        if code.day and code.day > codes.today():
            raise BadInput(f"{code} is still in the oven. Come back on that day.")
        return _as_asked((yield from generating(code)), options)
    path = _path(source)
    with reading(_legible(str(path))):
        loaded = yield from _reading(_contents(path), _legible(path.stem), options)
    return replace(loaded, source=path.absolute())


def load_pasted(text: str, options: ReadOptions = DEFAULTS) -> Loaded:
    return finish(loading_pasted(text, options))


def loading_pasted(text: str, options: ReadOptions = DEFAULTS) -> Task[Loaded]:
    _check(options)
    with reading(PASTED):
        data = text.encode(errors="replace")
        return (yield from _reading(data, PASTED, with_fields(options, encoding="utf-8")))


def load_level(source: str | Path, **options: Any) -> Level:
    """For a notebook: the command line's reading flags as keywords, skipped rows as a warning."""
    loaded = load(source, ReadOptions(**options))
    if loaded.skipped:
        warnings.warn(
            "\n".join([loaded.summary, *loaded.skip_notes()]), stacklevel=3
        )  # past game.api
    return loaded.level


def _check(options: ReadOptions) -> None:
    given = tuple(map(bool, (options.x, options.y, options.lat, options.lon)))
    if given not in ((False,) * 4, (True, True, False, False), (False, False, True, True)):
        raise BadInput("Give both --x and --y, or both --lat and --lon.")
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
    if options.columns or options.orders is not None:
        raise BadInput("A level or town file has no columns to choose. Leave those flags out.")


def _path(source: str | Path) -> Path:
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
        raise BadInput("There is no such file or level; `grayville levels` lists those.") from error
    except BadInput:
        raise
    except (OSError, ValueError) as error:
        raise BadInput(f"It cannot be read: {getattr(error, 'strerror', error)}.") from error


def _reading(data: bytes, name: str, options: ReadOptions) -> Task[Loaded]:
    check_size(len(data))
    start = data[:4096].translate(None, _BLANKS_AND_BOMS)
    if not start and len(data) <= 4096:
        raise BadInput("It is empty, so there are no houses.")
    if data.startswith(_OLD_OFFICE):
        raise BadInput("This is an old or password-protected workbook. Save it as xlsx or CSV.")
    if _JSON_START.match(start):
        return (yield from _reading_json(data, name, options))
    if data.startswith(_ZIP):
        from game.files.readers.workbook import opening_workbook

        rows = yield from stage(opening_workbook(data, options), 0, 0.4)
        return (yield from stage(_from_rows(rows, name, options), 0.4, 1))
    from game.files.readers.delimited import read_delimited

    return (yield from _from_rows(read_delimited(data, options), name, options))


def _reading_json(data: bytes, name: str, options: ReadOptions) -> Task[Loaded]:
    from game.files.readers.geojson import is_geojson, read_geojson

    encoding = options.encoding or json.detect_encoding(data)
    try:
        data = data if encoding == "utf-8" else data.decode(encoding).encode()
    except UnicodeError as error:
        raise BadInput(f"This is not text in {encoding}. Save it as UTF-8.") from error
    data = data.removeprefix("\ufeff".encode())
    if data[:4096].lstrip(_BLANKS_AND_BOMS).startswith(b"["):
        json_text.decode(data, Raw)
        raise BadInput('A town file is an object, not a list: {"houses": [{"x": 0, "y": 0}]}.')
    yield 0.0
    try:
        members = json_text.members(data)
    except BadInput:
        members = json_text.members(_NOT_A_NUMBER.sub(b"null", data))  # as Python writes them
    if is_geojson(members):
        return (yield from _from_rows(read_geojson(members, options), name, options))
    _refuse_columns(options)
    level = yield from reading_town(members, name, options)
    return Loaded(level, f"Loaded {counted(len(level.town), 'house')}.", is_town_file=True)


def _from_rows(rows: Rows, name: str, options: ReadOptions) -> Task[Loaded]:
    raw, skipped = yield from stage(gathering(rows, name, options), 0, 0.9)
    level = yield from stage(raw.building(options), 0.9, 1)
    summary = f"Loaded {counted(len(raw.orders), 'house')} from {rows.origin}"
    if raw.geographic:
        summary += "; distances are in km"
    if skipped:
        summary += f"; skipped {counted(len(skipped), rows.unit)}"
    return Loaded(level, summary + ".", skipped, rows.unit)
