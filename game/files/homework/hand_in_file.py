"""A hand-in as a file and as a line of text, and finding both in what a learning platform gives."""

import base64
import binascii
import html
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec

from game.engine.errors import BadInput
from game.files.homework.bundles import (
    MEGABYTE,
    Member,
    decode_up_to,
    in_zip,
    is_document,
    is_zip,
    opened,
)
from game.rules.homework.grading import Rejection, Submission
from game.rules.homework.hand_in import FORMAT, HandIn

Found = Submission | Rejection

MOST_MEGABYTES = 2  # of one hand-in
_MOST_CARRIER_MEGABYTES = 32  # of a file that holds several, such as a form's responses
_MOST_UNPACKED_MEGABYTES = 128  # of a zip within the download
_LEAST_CHARGE = 10_000  # bytes against that limit for each file, however small
_MOST_LINES = 10_000
_DEEPEST = 2  # zips within zips: a student's own, and a document in that

_SHEET_START = "\ufeffstudent,stars,out_of,".encode()
_OPENING, _CLOSING = "grayville-hand-in:", ":end"
_LINE = re.compile(rf"([\w\s=>-]*){_CLOSING}", re.ASCII)  # mail wraps it, and quotes it
_MARK = re.compile(r'"grayville"\s*:\s*"hand-in"')
_TAG = re.compile(rf"<(?![^<>]{{0,500}}{_OPENING})/?[A-Za-z][^<>]{{0,500}}>")
_INVISIBLE = re.compile("[\xad\u200b]")  # what a web page puts into a long word


def as_file(hand_in: HandIn) -> bytes:
    """A level to a line, so that a student can see all that it tells."""
    head = msgspec.json.encode(msgspec.structs.replace(hand_in, levels=()))
    works = b",".join(b"\n    " + msgspec.json.encode(work) for work in hand_in.levels)
    return msgspec.json.format(head).removesuffix(b"[]\n}") + b"[%b\n  ]\n}\n" % works


def as_line(hand_in: HandIn) -> str:
    packed = zlib.compress(msgspec.json.encode(hand_in), 9)
    return _OPENING + base64.urlsafe_b64encode(packed).decode() + _CLOSING


def holds_hand_in(start: bytes) -> bool:
    text = start.replace(b"\0", b"").decode("latin-1")
    return bool(_OPENING in text or _MARK.search(text))


def decode(data: bytes) -> HandIn:
    if len(data) > MOST_MEGABYTES * MEGABYTE:
        raise BadInput(f"It is over the limit of {MOST_MEGABYTES} MB for a hand-in.")
    return decode_up_to(FORMAT, data, HandIn)


def inbox(paths: Sequence[Path]) -> Iterator[Found | float]:
    """Every hand-in in these files, folders and zips, and a rejection for every other file.

    A sheet from an earlier grading is passed over."""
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
                yield (at + done / len(members)) / len(paths)
                yield from _in_file(member)


def in_text(name: str, text: str) -> Iterator[Found]:
    """A hand-in's file, or any number of lines in a page, a table or a message."""
    if not text.lstrip().startswith("{"):
        text = _INVISIBLE.sub("", html.unescape(_TAG.sub("", text)).replace("\xa0", " "))
    if (
        _MARK.search(text) and _OPENING not in text
    ):  # the file's text may have been pasted into a page too
        pasted = text[text.find("{") : text.rfind("}") + 1 or None]
        try:
            yield Submission(name, decode(pasted.encode(errors="replace")))
        except BadInput as refusal:
            yield Rejection(name, refusal.text)
        return
    _, *lines = text.split(_OPENING)
    if len(lines) > _MOST_LINES:
        raise BadInput(f"It holds more hand-ins than the limit of {_MOST_LINES:,} for one file.")
    unpacked = 0
    for number, line in enumerate(lines, 1):
        _check_unpacked(unpacked)
        where = name if len(lines) == 1 else f"{name}, hand-in {number}"
        try:
            unpacked += len(data := _unpacked(line))
            yield Submission(where, decode(data))
        except BadInput as refusal:
            yield Rejection(where, refusal.text)


def _in_file(member: Member) -> Iterator[Found]:
    """At least one thing for each, so that no student goes unnoticed."""
    why, unpacked = "There is no hand-in in it.", 0
    try:
        for name, data in _contents(member, member.name, _DEEPEST):
            _check_unpacked(unpacked := unpacked + len(data) + _LEAST_CHARGE)
            why = "" if data.startswith(_SHEET_START) else why
            text = "" if is_zip(data) else data.decode(json.detect_encoding(data), "replace")
            for found in in_text(name, text):
                why = ""
                yield found
    except BadInput as refusal:
        why = refusal.text
    if why:
        yield Rejection(member.name, why)


def _contents(member: Member, name: str, depth: int) -> Iterator[tuple[str, bytes]]:
    """The file, and whatever is zipped in it."""
    yield name, (data := member.read(_MOST_CARRIER_MEGABYTES))
    members = in_zip(data) if depth and is_zip(data) else []
    is_one_file = is_document(members)
    for inner in members:
        yield from _contents(inner, name if is_one_file else f"{name}/{inner.name}", depth - 1)


def _check_unpacked(size: int) -> None:
    if size > _MOST_UNPACKED_MEGABYTES * MEGABYTE:
        raise BadInput(f"Unpacked, it is over the limit of {_MOST_UNPACKED_MEGABYTES} MB.")


def _unpacked(line: str) -> bytes:
    unpacker, found = zlib.decompressobj(), _LINE.match(line)
    with suppress(binascii.Error, zlib.error):
        packed = base64.urlsafe_b64decode(found[1] if found else "")
        data = unpacker.decompress(packed, MOST_MEGABYTES * MEGABYTE + 1)
        if unpacker.eof or len(data) > MOST_MEGABYTES * MEGABYTE:
            return data
    raise BadInput("The line was cut short or changed. Ask for it again, or for the file.")
