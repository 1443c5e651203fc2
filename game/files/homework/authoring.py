"""Adding a town to a pack, perhaps with others of its kind to be dealt among the students."""

import re
from dataclasses import replace
from itertools import count

from msgspec.structs import replace as with_fields

from game.engine.tasks import Task, stage
from game.engine.town import Town
from game.files.homework.pack_file import (
    MANIFEST,
    Entry,
    Manifest,
    PackFile,
    pack_zip,
    towns_of,
    unzipping_pack,
)
from game.files.town_file import encoding_town
from game.rules.generator.fresh import freshening
from game.rules.level import Level
from game.rules.story import Story


def adding(
    manifest: Manifest, files: dict[str, bytes], at: int, level: Level, others: int = 0
) -> Task[PackFile]:
    """As the manifest's level number `at`, from 0. What would not open is refused."""
    used = {name for entry in manifest.levels for name in towns_of(entry)}
    files = {name: data for name, data in files.items() if name in used}
    stem = re.sub(r"[^a-z0-9]+", "-", level.town.name.lower())[:40].strip("-") or "level"
    taken = {MANIFEST, *map(str.casefold, files)}
    free = (name for n in count(1) if (name := f"{stem}{f'-{n}' * (n > 1)}.json") not in taken)
    names = tuple(next(free) for _ in range(1 + others))
    for number, name in enumerate(names):
        done = number / len(names)
        town = (yield from stage(_another(level, number), done, done)) if number else level
        files[name] = yield from stage(encoding_town(town), done, done)
    entry: Entry = names if others else names[0]
    levels = (*manifest.levels[:at], entry, *manifest.levels[at:])
    return (
        yield from stage(
            unzipping_pack(pack_zip(with_fields(manifest, levels=levels), files)), 1, 1
        )
    )


def _another(like: Level, number: int) -> Task[Level]:
    """It has the level's name, but none of its words, which may be false."""
    fresh = yield from freshening(like, number)
    old = fresh.town
    town = Town(old.surveyed, old.orders, name=like.town.name, house_names=old.house_names)
    return replace(fresh, town=town, story=Story())
