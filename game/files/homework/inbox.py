"""Finding the hand-ins in what a learning platform gives, within limits that no file can dodge."""

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from game.engine.errors import BadInput
from game.files.homework.bundles import MEGABYTE, Member, in_zip, is_document, is_zip, opened
from game.files.homework.hand_in_file import decode, hand_ins_in
from game.rules.homework.grading import Rejection, Submission

Found = Submission | Rejection

_MOST_FILE_MEGABYTES = 32
# For one file, and for the whole download.
_READ_MEGABYTES = 128, 4096
_HAND_IN_MEGABYTES = 16, 128  # unlike the rest, these stay in memory
_LEAST_FILE, _LEAST_HAND_IN = 10_000, 1_000  # bytes that each counts for, however small
_DEEPEST = 2  # zips within zips: a student's own, and a document in that
_SHEET_START = "\ufeffstudent,stars,out_of,".encode()


class _Overrun(BadInput):
    pass


class _Allowance:
    def __init__(self, what: str, megabytes: tuple[int, int]) -> None:
        self._what, self._limits = what, megabytes
        self.file = self._total = 0

    def spend(self, size: int) -> None:
        self.file, self._total = self.file + size, self._total + size
        if self.file > self._limits[0] * MEGABYTE:
            raise _Overrun(f"{self._what} are over the limit of {self._limits[0]} MB for one file.")

    def next_file(self, last: str) -> None:
        self.file = 0
        if self._total > self._limits[1] * MEGABYTE:
            raise BadInput(
                f"With {last}, the download is over the limit of {self._limits[1]:,} MB unpacked. "
                "Grade it in parts."
            )


def inbox(paths: Sequence[Path]) -> Iterator[Found | float]:
    """Every hand-in in these files, folders and zips, and a rejection for every other file.

    A sheet from an earlier grading is passed over."""
    finder = _Finder()
    for at, path in enumerate(paths):
        with ExitStack() as stack:
            try:
                members = stack.enter_context(opened(path))
            except BadInput as refusal:
                if len(paths) == 1:
                    raise BadInput(f"{path}: {refusal.text}") from refusal
                yield Rejection(path.name, refusal.text)
                continue
            if is_document(members):
                members = [Member.on_disk(path, path.name)]
            for done, member in enumerate(members):
                for found in finder.in_file(member):
                    yield (at + done / len(members)) / len(paths)
                    yield found


def in_text(name: str, text: str) -> Iterator[Found]:
    return _Finder().in_text(name, text)


class _Finder:
    def __init__(self) -> None:
        self._read = _Allowance("Its unpacked contents", _READ_MEGABYTES)
        self._kept = _Allowance("Its hand-ins", _HAND_IN_MEGABYTES)

    def in_file(self, member: Member) -> Iterator[Found]:
        """At least one thing for each, so that no student goes unnoticed."""
        found: list[Found | None]
        try:
            found = list(self._within(member, member.name, _DEEPEST))
        except _Overrun as refusal:
            found = [Rejection(member.name, refusal.text)]
        yield from filter(None, found or [Rejection(member.name, "There is no hand-in in it.")])
        self._read.next_file(member.name)
        self._kept.next_file(member.name)

    def in_text(self, name: str, text: str) -> Iterator[Found]:
        found = []
        for data in hand_ins_in(text):
            self._kept.spend(max(_LEAST_HAND_IN, len(data) if isinstance(data, bytes) else 0))
            found.append(data)
        for number, data in enumerate(found, 1):
            where = name if len(found) == 1 else f"{name}, hand-in {number}"
            try:
                if isinstance(data, BadInput):
                    raise data
                yield Submission(where, decode(data))
            except BadInput as refusal:
                yield Rejection(where, refusal.text)

    def _within(self, member: Member, name: str, depth: int) -> Iterator[Found | None]:
        """The file, and whatever is zipped in it. None stands for a sheet."""
        size = MEGABYTE  # what it counts for if it cannot be read
        try:
            size = len(data := member.read(_MOST_FILE_MEGABYTES))
            members = in_zip(data) if depth and is_zip(data) else []
        except BadInput as refusal:
            yield Rejection(name, refusal.text)
            return
        finally:
            self._read.spend(max(size, _LEAST_FILE))
        if data.startswith(_SHEET_START):
            yield None
        elif not is_zip(data):
            yield from self.in_text(name, data.decode(json.detect_encoding(data), "replace"))
        is_one_file = is_document(members)
        for inner in members:
            yield from self._within(
                inner, name if is_one_file else f"{name}/{inner.name}", depth - 1
            )
