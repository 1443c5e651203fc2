"""Telling packs, hand-ins and towns apart, quickly and by their content."""

import os
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Literal

from game.engine.errors import BadInput
from game.files.homework.bundles import Member, is_document, is_zip, opened
from game.files.homework.hand_in_file import holds_hand_in
from game.files.homework.pack_file import MANIFEST, pack_path
from game.files.load import is_built_in, path_of

Kind = Literal["pack", "hand-ins", "town"]

_START = 2**16  # bytes of a file that are looked at
_SAMPLE = 100  # files of a bundle


def is_homework(source: str) -> bool:
    """Any folder is, since looking through one can take long, and none is a town."""
    is_folder = os.path.isdir(pack_path(source))  # noqa: PTH112 (pathlib raises on odd names)
    with suppress(BadInput):  # a code for a day that there is not
        return not is_built_in(source) and (is_folder or kind_of(source) != "town")
    return False


def kind_of(source: str | Path) -> Kind:
    """What cannot be told is a town, whose reader says what is wrong with it."""
    path = pack_path(source)
    if path_of(source).name.lower() == MANIFEST:
        return "pack"
    with suppress(BadInput, OSError, ValueError):
        if path.is_dir() or path.is_file():
            with opened(path) as members:
                return _kind(members, path.is_dir() or is_zip(Member.on_disk(path, "").start(4)))
    return "town"


def _kind(members: list[Member], is_bundle: bool) -> Kind:
    names = [PurePosixPath(member.name.lower()) for member in members]
    levels = hand_ins = 0
    for member, name in list(zip(members, names, strict=True))[:_SAMPLE]:
        with suppress(BadInput):
            is_handed_in = holds_hand_in(member.start(_START)) or name.suffix == ".zip"
            hand_ins += is_handed_in
            levels += name.suffix == ".json" and not is_handed_in
    if is_document(members):
        return "hand-ins" if hand_ins else "town"
    if any(name.suffix in (".kml", ".shp") for name in names) and hand_ins <= levels:
        return "town"
    if hand_ins > levels and (is_bundle or names[0].suffix != ".zip"):
        return "hand-ins"
    return "pack" if levels and is_bundle else "town"
