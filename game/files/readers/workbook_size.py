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
from game.engine.tasks import Task
from game.files.readers.limits import MAX_CELLS, check_size

_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
_ROW_OR_BARE_CELL = re.compile(
    rb"""<(?:\w+:)?(?:(?P<row>row)\b(?:[^<>]*?\br=["'](?P<number>\d{1,12}))?"""
    rb"|c(?=[\s>/])(?![^<>]*\br=))"
)
_SHARED_TEXT_USE = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,9})<""")
_SHARED_TEXT_END = re.compile(rb"</(?:\w+:)?si>")
_ODS_TAG = re.compile(rb"<(?:\w+:)?(table|table-row|(?:covered-)?table-cell|s)(?=[\s/>])([^<>]*)>")
_ODS_REPEATS = re.compile(rb"""(?:-repeated|\btext:c)\s*=\s*["']\+?0*(\d{1,18})""")
_ROW_END = re.compile(rb"(?s).*</(?:\w+:)?(?:table-)?row>")
_BYTES_AT_ONCE = 2**16
_UNPACKED = "Unpacked, the workbook is"


def checking_xlsx(archive: ZipFile) -> Task[None]:
    members = archive.infolist()
    total = sum(member.file_size for member in members)
    lengths = _shared_text_lengths(archive)
    done = text = 0
    for member in members:
        sheet = _Sheet()
        for block in xml_blocks(archive, member):
            sheet.take(block)
            uses = np.array(_SHARED_TEXT_USE.findall(block), dtype=np.intp)
            text += int(lengths.take(uses, mode="clip").sum())
            check_size(text, _UNPACKED)
            done += len(block)
            yield done / max(total, 1)


def checking_ods(archive: ZipFile) -> Task[None]:
    """Here one row or cell may stand for millions, and all sheets are opened at once."""
    content = archive.getinfo("content.xml") if "content.xml" in archive.namelist() else None
    if content is None:
        raise BadInput("This is not a whole ods workbook. Save it again.")
    width = height = row = rows = column = earlier_cells = text = done = 0
    copies = 1  # of the cell that is being read
    for block in xml_blocks(archive, content):
        end = 0
        for tag in _ODS_TAG.finditer(block):
            text += copies * (tag.start() - end)
            name, attributes, end = tag[1], tag[2], tag.start()
            repeats = max(map(int, _ODS_REPEATS.findall(attributes)), default=1)
            if name == b"s":
                text += copies * repeats
                continue
            copies = 1
            if name == b"table":
                earlier_cells += width * height
                width = height = row = 0
            elif name == b"table-row":
                row, rows, column = row + repeats, repeats, 0
            else:
                column += repeats
                if b"value" in attributes or b"formula" in attributes:
                    width, height, copies = max(width, column), row, rows * repeats
                    check_area(width, height, earlier_cells)
        text += copies * (len(block) - end)
        check_size(text, _UNPACKED)
        done += len(block)
        yield done / content.file_size if done else 0.0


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
        check_area(self._width + self._longest_run, self._height)


def xml_blocks(archive: ZipFile, member: ZipInfo) -> Iterator[bytes]:
    """Cut after a row, or failing that between tags."""
    rest = b""
    with archive.open(member) as part:
        while more := part.read(_BYTES_AT_ONCE):
            block = rest + more
            row_end = _ROW_END.match(block, len(rest))
            cut = row_end.end() if row_end else block.rfind(b"<", len(rest))
            cut = cut if cut >= 0 else len(block)
            yield block[:cut]
            rest = block[cut:]
    yield rest


def _shared_text_lengths(archive: ZipFile) -> Indices:
    ends, start = [np.zeros(1, np.intp)], 0
    for member in archive.infolist():
        if member.filename.lower().endswith("sharedstrings.xml"):
            for block in xml_blocks(archive, member):
                found = [start + end.start() for end in _SHARED_TEXT_END.finditer(block)]
                ends.append(np.array(found, dtype=np.intp))
                start += len(block)
    return np.diff(np.concatenate([*ends, [start]])).astype(np.intp)


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - 64, letters[:9].upper(), 0)


def check_area(width: int, height: int, other_cells: int = 0) -> None:
    if width * height + other_cells > MAX_CELLS:
        raise BadInput(
            f"A sheet reaches row {height:,} and column {width:,}; the limit is {MAX_CELLS:,} "
            "cells. Delete the far cells, or save the table as CSV."
        )
