"""The levels that come with the game. A level's id is its file's name."""

from functools import cache

from game.files.paths import LEVELS
from game.rules.level import Level


def level_ids() -> list[str]:
    return sorted(path.stem for path in LEVELS.glob("*.json"))


@cache
def campaign_level(level_id: str) -> Level:
    # It brings in every kind of goal, which a table never needs.
    from game.files.town_file import decode_town

    path = LEVELS / f"{level_id}.json"
    return decode_town(path.read_bytes(), path.name, level_id)


@cache
def campaign() -> tuple[Level, ...]:
    levels = map(campaign_level, level_ids())
    return tuple(sorted(levels, key=lambda level: level.story.number))


def next_level(after: Level, core_only: bool = False) -> str | None:
    levels = (level for level in campaign() if level.story.core or not core_only)
    later = (level.id for level in levels if level.story.number > after.story.number)
    return next(later, None) if after.id and after.story.number else None
