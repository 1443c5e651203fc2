"""Reading a pack: level files in a folder or a zip, and perhaps a manifest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Annotated
from unicodedata import normalize

import msgspec
from msgspec import Meta, Struct

from game.engine.errors import BadInput
from game.engine.tasks import Task, stage
from game.files.campaign import campaign_level, level_ids
from game.files.homework.bundles import (
    MEGABYTE,
    Member,
    as_utf8,
    decode_up_to,
    in_zip,
    opened,
    zipped,
)
from game.files.homework.hand_in_file import holds_hand_in
from game.files.load import path_of
from game.files.paths import ASSETS
from game.files.progress_keys import start_key
from game.files.readers.options import reading
from game.files.town_file import decoding_town
from game.rules.effort import Terms
from game.rules.generator import codes
from game.rules.homework.hand_in import MOST_EXERCISES, Name
from game.rules.homework.pack import LONGEST_NAME, Exercise, Pack, digest, tidied
from game.rules.homework.turning import named_houses
from game.rules.level import Level
from game.rules.tools import AIDS

FORMAT = 1
MANIFEST = "pack.json"
READY = ASSETS / "packs"
MOST_TOWNS = 20  # for one exercise
MOST_HOUSES = 5_000
_MOST_FILE_MEGABYTES, _MOST_MEGABYTES = 1, 16

Entry = str | Annotated[tuple[str, ...], Meta(min_length=1, max_length=MOST_TOWNS)]


class Manifest(Struct, frozen=True, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)] = FORMAT
    title: Name = ""
    text: Annotated[str, Meta(max_length=2000)] = ""
    hints: bool = True
    answers: bool = False
    variants: bool = False
    levels: tuple[Entry, ...] = ()


@dataclass(frozen=True)
class PackFile:
    """A pack with its whole manifest, and the files that this names."""

    pack: Pack
    manifest: Manifest
    files: dict[str, bytes]
    unused: tuple[str, ...] = ()  # JSON files that the manifest leaves out

    def as_zip(self) -> bytes:
        return pack_zip(self.manifest, self.files)


def pack_zip(manifest: Manifest, files: dict[str, bytes]) -> bytes:
    return zipped({MANIFEST: msgspec.json.format(msgspec.json.encode(manifest)) + b"\n", **files})


def pack_path(source: str | Path) -> Path:
    """`source` is a ready pack's name, a folder, a zip, or the manifest in a folder."""
    if isinstance(source, str) and source in ready_packs():
        return READY / source
    path = path_of(source)
    return path.parent if path.name.lower() == MANIFEST else path


def ready_packs() -> list[str]:
    return sorted(path.parent.name for path in READY.glob(f"*/{MANIFEST}"))


def reading_pack(source: str | Path) -> Task[PackFile]:
    path = pack_path(source)
    with reading(str(source)), opened(path) as members:
        name = path.resolve().name if path.is_dir() else path.stem
        return (yield from _reading(members, name))


def unzipping_pack(data: bytes) -> Task[PackFile]:
    return _reading(in_zip(data), "")


def towns_of(entry: Entry) -> tuple[str, ...]:
    return (entry,) if isinstance(entry, str) else entry


def _reading(members: Sequence[Member], name: str) -> Task[PackFile]:
    manifest, found = _manifest_and_files(members)
    entries = manifest.levels
    if not entries:
        entries = tuple(name for name, member in found.items() if _is_level(member))
    if not entries:
        raise BadInput("There are no levels in it. A pack holds level files that end in .json.")
    if len(entries) > MOST_EXERCISES:
        raise BadInput(f"It has more levels than the limit of {MOST_EXERCISES}. Make two packs.")
    by_name = {_folded(name): member for name, member in found.items()}
    files: dict[str, bytes] = {}
    towns: dict[str, Level | codes.PuzzleCode] = {}
    names = dict.fromkeys(name for entry in entries for name in towns_of(entry))
    for done, entry in enumerate(names):
        if member := by_name.pop(_folded(entry), None):
            with reading(entry):
                files[entry] = as_utf8(member.read(_MOST_FILE_MEGABYTES))
            if sum(map(len, files.values())) > _MOST_MEGABYTES * MEGABYTE:
                raise BadInput(f"Its levels are over the limit of {_MOST_MEGABYTES} MB together.")
            share = done / len(names)
            towns[entry] = yield from stage(_level(files[entry], entry), share, share)
        else:
            towns[entry] = _built_in(entry)
    if not manifest.levels:
        numbers = {
            name: town.story.number for name, town in towns.items() if isinstance(town, Level)
        }
        entries = (
            tuple(sorted(numbers, key=numbers.__getitem__)) if all(numbers.values()) else entries
        )
    title = tidied(manifest.title or name)[:LONGEST_NAME] or "Pack"
    exercises = _exercises([[towns[name] for name in towns_of(e)] for e in entries], manifest)
    terms = Terms(manifest.hints, manifest.answers)
    return PackFile(
        Pack(title, exercises, terms, manifest.variants, manifest.text),
        msgspec.structs.replace(manifest, title=title, levels=entries),
        files,
        tuple(member.name for member in by_name.values() if _is_level(member)),
    )


def _manifest_and_files(members: Sequence[Member]) -> tuple[Manifest, dict[str, Member]]:
    """The JSON files go by their paths from the manifest."""
    files = [member for member in members if member.name.lower().endswith(".json")]
    manifests = [file for file in files if PurePosixPath(file.name).name.lower() == MANIFEST]
    if not manifests:
        return Manifest(), {file.name: file for file in files}
    first, *others = manifests
    if others:
        raise BadInput(f"It holds several packs: {first.name} and {others[0].name}. Choose one.")
    with reading(first.name):
        manifest = decode_up_to(FORMAT, as_utf8(first.read(_MOST_FILE_MEGABYTES)), Manifest)
    top = first.name[: -len(MANIFEST)]
    inside = (file for file in files if file.name.startswith(top) and file is not first)
    return manifest, {file.name.removeprefix(top): file for file in inside}


def _is_level(member: Member) -> bool:
    """A student may well save their hand-in beside the levels."""
    with reading(member.name):
        return not holds_hand_in(member.start(4096))


def _folded(name: str) -> str:
    """The same pack must open where file names heed case, and where they do not."""
    return normalize("NFC", name).replace("\\", "/").removeprefix("./").casefold()


def _level(data: bytes, name: str) -> Task[Level]:
    level = yield from decoding_town(data, name)
    if len(level.town) > MOST_HOUSES:
        raise BadInput(f"{name}: A level in a pack takes up to {MOST_HOUSES:,} houses.")
    return level


def _built_in(name: str) -> Level | codes.PuzzleCode:
    if name in level_ids():
        return campaign_level(name)
    if not (code := codes.read_code(name)):
        raise BadInput(
            f"{MANIFEST} names {name[:80]!r}, which is no .json file in the pack, no level's id "
            "and no puzzle's code."
        )
    if code.day and code.day > codes.today():
        raise BadInput(f"{code} is still in the oven. Come back on that day.")
    return code


def _exercises(
    rows: list[list[Level | codes.PuzzleCode]], manifest: Manifest
) -> tuple[Exercise, ...]:
    """A key covers all that a replay depends on. Hand-ins hold it, so it is a stored format."""

    def rules(town: Level | codes.PuzzleCode) -> object:
        if not isinstance(town, Level):
            return town
        # A later game may give a goal more tools, and must still give the same key.
        listed = () if town.tools == town.goal.tools else (town.tools, town.later_tools)
        tools = [sorted(some - AIDS) for some in listed]
        return start_key(town), tools, sorted(named_houses(town)) * manifest.variants

    exercises, repeats = [], Counter[str]()
    for towns in rows:
        content = digest(manifest.variants, *map(rules, towns))
        exercises.append(Exercise(digest(content, repeats[content]), tuple(towns)))
        repeats[content] += 1
    return tuple(exercises)
