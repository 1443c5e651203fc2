"""Progress as one file, to carry between computers and browsers. Loading one loses nothing."""

import hashlib
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, msgpack

from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.files.atomic import write_atomically
from game.files.homework.bundles import Member, as_utf8, decode_up_to
from game.files.readers.options import reading
from game.files.saves import FROM_ELSEWHERE, Saves, decoded
from game.files.store import VERSION
from game.rules.effort import Effort

_MOST_MEGABYTES = 128
_MARK = re.compile(rb'"grayville"\s*:\s*"progress"')
_START = 256  # bytes, within which the game writes the mark
# These are about one machine: its paths, its screen and its speakers.
_LOCAL = ("setting/folder", "setting/last town", "setting/recent towns", "setting/settings")
# Two values of these can both be kept, and `Saves` chooses or joins them as it reads.
_SIDE_BY_SIDE = ("attempt/", "best/", "draft")


class _ProgressFile(Struct):
    grayville: Literal["progress"]
    format: int  # the store's
    values: dict[str, bytes]


def holds_progress(source: str) -> bool:
    with suppress(BadInput, OSError, ValueError):
        if (path := Path(source)).is_file():
            return bool(_MARK.search(Member.on_disk(path, "").start(_START).replace(b"\0", b"")))
    return False


def writing_progress(saves: Saves, path: Path) -> Task[None]:
    values = {}
    for key in saves.store.keys(""):
        if key not in _LOCAL and (value := saves.store.get(key)) is not None:
            values[key] = value
        yield 0.0
    data = msgspec.json.encode(_ProgressFile("progress", VERSION, values))
    write_atomically(path, msgspec.json.format(data, indent=1) + b"\n")


def merging_progress(saves: Saves, path: Path) -> Task[bool]:
    """Adds the file's progress to what is here, and says whether any of it was new."""
    with reading(path.name):
        data = as_utf8(Member.on_disk(path, path.name).read(_MOST_MEGABYTES))
        if not _MARK.search(data):
            raise BadInput("This is not a file of progress. Save one from Settings.")
        values = decode_up_to(VERSION, data, _ProgressFile).values
    store, added = saves.store, False
    for done, (key, theirs) in enumerate(values.items()):
        if key.startswith(_SIDE_BY_SIDE) and store.get(key) not in (None, theirs):
            key += FROM_ELSEWHERE + hashlib.sha256(theirs).hexdigest()[:12]
        if key not in _LOCAL:
            added |= store.update(key, partial(_merged, key, theirs))
        yield done / len(values)
    return added


def _merged(key: str, theirs: bytes, ours: bytes | None) -> bytes:
    if ours is None:
        return theirs
    if key.startswith("stars/"):
        return max(ours, theirs, key=lambda stars: decoded(stars, int, 0))
    if key.startswith("effort/"):
        return msgpack.encode(_together(*(decoded(e, Effort, Effort()) for e in (ours, theirs))))
    return ours


def _together(ours: Effort, theirs: Effort) -> Effort:
    """A solved puzzle's effort is final. Until then, every run and hint counts."""
    if ours.solved or theirs.solved:
        return ours if ours.solved else theirs
    runs = (*ours.runs, *(run for run in theirs.runs if run not in ours.runs))
    return Effort(runs, max(ours.hints, theirs.hints), ours.answer_shown or theirs.answer_shown)
