"""How large a workbook is once it is open, told before opening it.

Calamine sets memory aside for every cell up to the farthest, copies a shared text into each cell
that shows it, and ends the whole process if memory runs out.
"""

import re
from collections.abc import Iterator
from functools import reduce
from zipfile import ZipFile, ZipInfo

import numpy as np

from game.engine.arrays import Indices
from game.engine.errors import BadInput
from game.files.readers.limits import MAX_CELLS, check_size

_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
_ROW_OR_BARE_CELL = re.compile(
    rb"""<(?:\w+:)?(?:(?P<row>row)\b(?:[^<>]*?\br=["'](?P<number>\d{1,12}))?"""
    rb"|c(?=[\s>/])(?![^<>]*\br=))"
)
_SHARED_TEXT_USE = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,9})<""")
_SHARED_TEXT_END = re.compile(rb"</(?:\w+:)?si>")
_BYTES_AT_ONCE = 2**19
_UNPACKED = "Unpacked, the workbook is"


def checking_size(archive: ZipFile) -> Iterator[float]:
    """Yields the share checked, and refuses as soon as a limit is passed."""
    members = archive.infolist()
    total = sum(member.file_size for member in members)
    check_size(total, _UNPACKED)
    lengths = _shared_text_lengths(archive)
    done = text = 0
    for member in members:
        sheet = _Sheet()
        for block in _blocks(archive, member):
            sheet.take(block)
            uses = np.array(_SHARED_TEXT_USE.findall(block), dtype=np.intp)
            text += int(lengths.take(uses, mode="clip").sum())
            check_size(text, _UNPACKED)
            done += len(block)
            yield done / max(total, 1)


class _Sheet:
    """How far the cells reach. One with no reference follows the cell before it."""

    def __init__(self) -> None:
        self._width = self._height = self._row = 0
        self._run = self._longest_run = 0  # of cells with no reference, in one row

    def take(self, block: bytes) -> None:
        if cells := _FILLED_CELL.findall(block):
            letters, rows = zip(*cells, strict=True)
            self._width = max(self._width, *map(_column_number, set(letters)))
            self._height = max(self._height, *map(int, set(rows)))
        for tag in _ROW_OR_BARE_CELL.finditer(block):
            if tag["row"]:
                self._row, self._run = int(tag["number"] or self._row + 1), 0
            else:
                self._run += 1
                self._longest_run = max(self._longest_run, self._run)
                self._height = max(self._height, self._row)
        _check_area(self._width + self._longest_run, self._height)


def _blocks(archive: ZipFile, member: ZipInfo) -> Iterator[bytes]:
    """Cut between tags."""
    rest = b""
    with archive.open(member) as part:
        while more := part.read(_BYTES_AT_ONCE):
            block = rest + more
            cut = block.rfind(b"<", len(rest))
            cut = cut if cut >= 0 else len(block)
            yield block[:cut]
            rest = block[cut:]
    yield rest


def _shared_text_lengths(archive: ZipFile) -> Indices:
    ends, start = [np.zeros(1, np.intp)], 0
    for member in archive.infolist():
        if member.filename.lower().endswith("sharedstrings.xml"):
            for block in _blocks(archive, member):
                found = [start + end.start() for end in _SHARED_TEXT_END.finditer(block)]
                ends.append(np.array(found, dtype=np.intp))
                start += len(block)
    return np.diff(np.concatenate([*ends, [start]])).astype(np.intp)


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - 64, letters[:9].upper(), 0)


def _check_area(width: int, height: int) -> None:
    if width * height > MAX_CELLS:
        raise BadInput(
            f"A sheet reaches row {height:,} and column {width:,}; the limit is {MAX_CELLS:,} "
            "cells. Delete the far cells, or save the table as CSV."
        )
