"""The files in a folder or a zip, less what a system leaves lying about."""

import io
import json
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple, TypeVar

from msgspec import Struct

from game.engine.errors import BadInput
from game.files.readers import json_text
from game.files.readers.archives import DAMAGE

T = TypeVar("T")

MOST_FILES = 50_000
MEGABYTE = 2**20
_LITTER = re.compile(r"(^|/)(\.[^./]|__MACOSX/|Thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others unpack without a limit


class _Versioned(Struct):
    format: int = 1


class Member(NamedTuple):
    name: str  # its path within the bundle, with forward slashes
    open: Callable[[], IO[bytes]]

    @classmethod
    def on_disk(cls, path: Path, name: str) -> "Member":
        return cls(_legible(name), lambda: path.open("rb"))

    def start(self, size: int) -> bytes:
        with _refusing_damage(), self.open() as file:
            return file.read(size)

    def read(self, megabytes: int) -> bytes:
        data = self.start(megabytes * MEGABYTE + 1)
        if len(data) > megabytes * MEGABYTE:
            raise BadInput(f"It is over the limit of {megabytes} MB.")
        return data


def is_zip(start: bytes) -> bool:
    return start.startswith(_ZIP_STARTS)


def is_document(members: list[Member]) -> bool:
    """A workbook or a text document is a zip too."""
    return any(member.name in ("[Content_Types].xml", "mimetype") for member in members)


def as_utf8(data: bytes) -> bytes:
    """From UTF-8 or UTF-16, with or without a mark, as editors save."""
    try:
        return data.decode(json.detect_encoding(data)).encode()
    except UnicodeError as error:
        raise BadInput("It must be saved as UTF-8.") from error


def decode_up_to(newest: int, data: bytes, shape: type[T]) -> T:
    """A later format is refused as such, and not for its new keys."""
    if (version := json_text.decode(data, _Versioned).format) > newest:
        raise BadInput(
            f'"format" is {version}, and this Grayville reads up to {newest}. Update it.'
        )
    return json_text.decode(data, shape)


@contextmanager
def opened(path: Path) -> Iterator[list[Member]]:
    """The members of a folder or a zip; or any other file by itself."""
    if path.is_dir():
        yield _listed(_walk(path))
    elif is_zip((file := Member.on_disk(path, path.name)).start(4)):
        with file.open() as archive:
            yield in_zip(archive)
    else:
        yield [file]


def in_zip(source: IO[bytes] | bytes) -> list[Member]:
    with _refusing_damage():
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)

    def unpack(entry: zipfile.ZipInfo) -> IO[bytes]:
        if entry.flag_bits & 1 or entry.compress_type not in _METHODS:
            raise BadInput("It is zipped with a password or an unusual method. Zip it plainly.")
        return archive.open(entry)

    entries = (entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\")))
    return _listed(Member(_entry_name(entry), partial(unpack, entry)) for entry in entries)


def zipped(files: dict[str, bytes]) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _walk(top: Path) -> Iterator[Member]:
    for folder, folders, files in os.walk(top):
        folders[:] = [name for name in folders if not _LITTER.search(f"{name}/")]
        for path in (Path(folder, name) for name in files):
            if path.is_file():  # a pipe would never end
                yield Member.on_disk(path, path.relative_to(top).as_posix())


def _listed(members: Iterator[Member]) -> list[Member]:
    """In the order of their names, with 2 before 10."""

    def order(member: Member) -> list[str | int]:
        parts = re.split(r"([0-9]{1,18})", member.name.casefold())
        return [int(part) if at % 2 else part for at, part in enumerate(parts)]

    found = list(islice(members, MOST_FILES + 1))
    if len(found) > MOST_FILES:
        raise BadInput(f"It holds more files than the limit of {MOST_FILES:,}.")
    return sorted((member for member in found if not _LITTER.search(member.name)), key=order)


def _entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & 0x800:  # macOS writes UTF-8 and does not say so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return _legible(name.replace("\\", "/").removeprefix("./"))


def _legible(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except FileNotFoundError as error:
        raise BadInput("There is no such file or folder.") from error
    except DAMAGE as error:
        why = getattr(error, "strerror", None) or "the zip is damaged or cut short"
        raise BadInput(f"It cannot be read: {why}.") from error
