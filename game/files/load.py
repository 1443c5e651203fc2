"""From a level's id, a file or pasted rows to a level."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from game.engine.limits import BadInput
from game.files.campaign import campaign_level, level_ids
from game.files.options import DEFAULTS, ReadOptions, Report, unwatched
from game.files.town_file import decode_town
from game.rules.level import Level

SUFFIXES = (".json", ".geojson", ".csv", ".tsv", ".txt", ".xlsx")


class Skipped(NamedTuple):
    row: int
    why: str


@dataclass(frozen=True)
class Loaded:
    level: Level
    skipped: Sequence[Skipped]
    summary: str
    source: Path | None


def load(source: str | Path, options: ReadOptions = DEFAULTS, report: Report = unwatched) -> Loaded:
    path = None
    if isinstance(source, str) and source in level_ids():
        level = campaign_level(source)
    else:
        path = Path(source)
        try:
            level = decode_town(path.read_bytes(), path.name)
        except OSError as error:
            raise BadInput(f"Cannot read {path}: {error.strerror}.") from error
    if options.standardize:
        level = level.standardized()
    if options.trucks not in (None, len(level.truck_names)):
        level = level.with_trucks(options.trucks, options.seed)
    return Loaded(level, (), f"Loaded {len(level.town):,} houses.", path)


def load_pasted(text: str, options: ReadOptions = DEFAULTS, report: Report = unwatched) -> Loaded:
    level = decode_town(text.encode(), "Pasted town")
    return Loaded(level, (), f"Loaded {len(level.town):,} houses.", None)
