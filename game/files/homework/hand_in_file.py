"""A hand-in as a file and as a line, and finding either in any text."""

import base64
import binascii
import html
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from game.engine.errors import BadInput
from game.files.homework.bundles import (
    MEGABYTE,
    decode_up_to,
)
from game.rules.homework.hand_in import FORMAT, HandIn

MOST_MEGABYTES = 2  # of one hand-in

_OPENING, _CLOSING = "grayville-hand-in:", ":end"
_LINE = re.compile(rf"([\w\s=>-]*){_CLOSING}", re.ASCII)  # mail wraps it, and quotes it
_MARK = re.compile(r'"("?)grayville""?\s*:\s*""?hand-in"')  # CSV doubles the quotes
_EITHER = re.compile(f"{_OPENING}|{_MARK.pattern}")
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


def hand_ins_in(text: str) -> Iterator[bytes | BadInput]:
    """Something for each line, and for each file's text, in a page, a table or a message."""
    if not text.lstrip().startswith("{"):
        text = _INVISIBLE.sub("", html.unescape(_TAG.sub("", text)).replace("\xa0", " "))
    passed = 0
    for mark in _EITHER.finditer(text):
        following = _EITHER.search(text, mark.end())
        end = following.start() if following else len(text)
        if mark[0] == _OPENING:
            yield _unpacked(text[mark.end() : end])
        else:
            is_whole = not passed and text.lstrip().startswith("{")  # its keys in any order
            start = (
                text.find("{") if is_whole else max(text.rfind("{", passed, mark.start()), passed)
            )
            yield _first_object(text[start:end].replace('""', '"') if mark[1] else text[start:end])
        passed = mark.end()


def _first_object(text: str) -> bytes:
    """Or all of it, if there is none: decoding then says what is wrong."""
    with suppress(ValueError, RecursionError):
        text = text[: json.JSONDecoder().raw_decode(text[: MOST_MEGABYTES * MEGABYTE])[1]]
    return text.encode(errors="replace")


def _unpacked(line: str) -> bytes | BadInput:
    unpacker, found = zlib.decompressobj(), _LINE.match(line)
    with suppress(binascii.Error, zlib.error):
        packed = base64.urlsafe_b64decode(found[1] if found else "")
        data = unpacker.decompress(packed, MOST_MEGABYTES * MEGABYTE + 1)
        if unpacker.eof or len(data) > MOST_MEGABYTES * MEGABYTE:
            return data
    return BadInput("The line was cut short or changed. Ask for it again, or for the file.")
