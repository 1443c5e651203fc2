"""Progress as one file, to carry between computers and browsers. Loading one loses nothing."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.files.atomic import write_atomically
from game.files.homework.bundles import MEGABYTE, Member, as_utf8, decode_up_to
from game.files.merging import merge
from game.files.readers.options import reading
from game.files.saves import Saves
from game.files.store import VERSION

_MOST_MEGABYTES = 128
_MARK = re.compile(rb'"grayville"\s*:\s*"progress"')
_START = 256  # bytes, within which the game writes the mark
# These are about one machine: its paths, its screen and its speakers.
_LOCAL = ("setting/folder", "setting/last town", "setting/recent towns", "setting/settings")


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
    packed = msgspec.json.encode(_ProgressFile("progress", VERSION, values))
    data = msgspec.json.format(packed, indent=1) + b"\n"
    if len(data) > _MOST_MEGABYTES * MEGABYTE:  # better said now than where it is to be loaded
        raise BadInput(
            f"Your progress is over {_MOST_MEGABYTES} MB, so its file could not be loaded again. "
            "Save any large unsaved towns from the editor first."
        )
    write_atomically(path, data)


def merging_progress(saves: Saves, path: Path) -> Task[bool]:
    """Adds the file's progress to what is here, and says whether any of it was new."""
    with reading(path.name):
        data = as_utf8(Member.on_disk(path, path.name).read(_MOST_MEGABYTES))
        if not _MARK.search(data):
            raise BadInput("This is not a file of progress. Save one from Settings.")
        values = decode_up_to(VERSION, data, _ProgressFile).values
    added = False
    for done, (key, theirs) in enumerate(values.items()):
        if key not in _LOCAL:
            added |= merge(saves.store, key, theirs)
        yield done / len(values)
    return added
