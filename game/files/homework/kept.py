"""The packs that a player has opened. Each is kept whole with their progress, and has a student."""

from dataclasses import dataclass
from itertools import chain, count

from msgspec import Struct
from msgspec.structs import replace as with_fields

from game.engine.errors import BadInput
from game.engine.tasks import Task, stage
from game.files.homework.pack_file import PackFile, unzipping_pack
from game.files.saves import Saves
from game.rules.homework.hand_in import FORMAT, HandIn, work_in
from game.rules.homework.pack import Pack, digest, identity, tidied
from game.rules.homework.variants import Variant, dealing
from game.rules.playthrough import Playthrough

_PACKS = "pack/"  # in the store, and among the settings


class KeptPack(Struct, frozen=True):
    """All that a list of packs needs, without reading any."""

    key: str
    title: str
    version: str
    exercises: tuple[str, ...]  # their keys
    student: str = ""
    is_own: bool = False  # it was made here, so the editor offers it

    def level_id(self, exercise: str) -> str:
        """Each name has its own progress, so a computer can be shared."""
        return f"pack-{digest(self.key, exercise, identity(self.student))}"

    def stars(self, saves: Saves) -> list[int]:
        return [saves.stars(self.level_id(exercise)) for exercise in self.exercises]


def kept_packs(saves: Saves) -> list[KeptPack]:
    """By title."""
    here = saves.store.keys(_PACKS)
    found = (kept for kept in _entries(saves) if f"{_PACKS}{kept.key}" in here)
    return sorted(found, key=lambda kept: kept.title.casefold())


def kept_pack(saves: Saves, key: str) -> KeptPack | None:
    return saves.setting(f"{_PACKS}{key}", KeptPack, None)


def entry_for(saves: Saves, file: PackFile) -> KeptPack:
    """The same pack, or an edition of it with the same title, has the entry that is there.

    But one that was made here may be the only copy, so no other edition takes its place."""
    pack, data = file.pack, file.as_zip()
    keys = {exercise.key for exercise in pack.exercises}
    others = [
        kept
        for kept in _entries(saves)
        if not kept.is_own or saves.store.get(f"{_PACKS}{kept.key}") in (data, None)
    ]
    same = (kept for kept in others if kept.version == pack.version)
    editions = (kept for kept in others if kept.title == pack.title and keys & {*kept.exercises})
    return _describing(next(chain(same, editions), None) or _new_entry(saves, pack), pack)


def keep(saves: Saves, file: PackFile) -> KeptPack:
    return _stored(saves, entry_for(saves, file), file)


def keep_own(saves: Saves, file: PackFile, key: str) -> KeptPack:
    """In place of the pack with that key, if there is one."""
    entry = kept_pack(saves, key) or _new_entry(saves, file.pack)
    return _stored(saves, with_fields(_describing(entry, file.pack), is_own=True), file)


def put_away(saves: Saves, kept: KeptPack) -> None:
    """The progress stays, for when the pack is opened again."""
    saves.store.put(f"{_PACKS}{kept.key}", None)


def enrol(saves: Saves, kept: KeptPack, name: str) -> KeptPack:
    """What was played before any name was given becomes this name's."""
    named = with_fields(kept, student=tidied(name))
    for exercise in () if kept.student else kept.exercises:
        saves.hand_over(kept.level_id(exercise), named.level_id(exercise))
    saves.set_setting(f"{_PACKS}{kept.key}", named)
    return named


def reading_kept(saves: Saves, key: str) -> Task[tuple[KeptPack, PackFile]]:
    kept, data = kept_pack(saves, key), saves.store.get(f"{_PACKS}{key}")
    if not (kept and data):
        raise BadInput("That pack has been put away. Open its file again.")
    file = yield from unzipping_pack(data)
    current = _describing(kept, file.pack)  # a campaign level may have changed with the game
    if current != kept:
        saves.set_setting(f"{_PACKS}{key}", current)
    return current, file


@dataclass(frozen=True)
class Assignment:
    """One exercise, as it was dealt to a pack's student."""

    kept: KeptPack
    number: int  # from 0
    variant: Variant
    game: Playthrough

    @property
    def is_last(self) -> bool:
        return self.number == len(self.kept.exercises) - 1


def assigning(saves: Saves, kept: KeptPack, pack: Pack, number: int) -> Task[Assignment]:
    if number >= len(pack.exercises) or (pack.is_personal and not kept.student):
        raise BadInput(f"“{pack.title}” has changed. Choose it among the levels.")
    exercise = pack.exercises[number]
    variant = yield from dealing(pack, exercise, kept.student)
    attempt = saves.attempt(variant.for_play(pack, kept.level_id(exercise.key)))
    return Assignment(kept, number, variant, Playthrough(attempt, saves, terms=pack.terms))


def handing_in(saves: Saves, kept: KeptPack, pack: Pack) -> Task[HandIn]:
    works, total = [], len(pack.exercises)
    for number, exercise in enumerate(pack.exercises):
        task = assigning(saves, kept, pack, number)
        dealt = yield from stage(task, number / total, (number + 1) / total)
        works.append(work_in(dealt.game, exercise.key, dealt.variant.roll))
    done = tuple(filter(None, works))
    return HandIn("hand-in", FORMAT, kept.student, pack.title, pack.version, done)


def _entries(saves: Saves) -> list[KeptPack]:
    """Also of the packs that have been put away."""
    keys = (key.rpartition("/")[2] for key in saves.store.keys(f"setting/{_PACKS}"))
    return [kept for key in keys if (kept := kept_pack(saves, key))]


def _new_entry(saves: Saves, pack: Pack) -> KeptPack:
    keys = (digest(pack.version, copy) for copy in count())
    return KeptPack(next(key for key in keys if not kept_pack(saves, key)), "", "", ())


def _describing(entry: KeptPack, pack: Pack) -> KeptPack:
    keys = tuple(exercise.key for exercise in pack.exercises)
    return with_fields(entry, title=pack.title, version=pack.version, exercises=keys)


def _stored(saves: Saves, kept: KeptPack, file: PackFile) -> KeptPack:
    saves.store.put(f"{_PACKS}{kept.key}", file.as_zip())
    saves.set_setting(f"{_PACKS}{kept.key}", kept)
    return kept
