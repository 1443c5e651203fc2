"""A JSON file with one long list, decoded a piece at a time.

Decoding a city in one call would hold up the window for a second, and take several times the
file's size in memory.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, TypeVar

import msgspec
import numpy as np

from game.engine.errors import BadInput
from game.engine.tasks import Report, unwatched
from game.files.readers.limits import MAX_JSON_HEAD, MAX_NESTING

T = TypeVar("T")

_BLOCK = 2**16  # bytes; larger pieces live long enough to wake the cycle collector
_QUOTE, _COMMA = b'",'
_DEPTH_CHANGE = np.zeros(256, np.int8)
_DEPTH_CHANGE[list(b"[{")], _DEPTH_CHANGE[list(b"]}")] = 1, -1
_IS_MARK = np.isin(np.arange(256), list(b'[]{}",'))
_LIST_KEY = re.compile(rb'"(houses|features)"\s*:\s*\[$')
_NOT_A_NUMBER = re.compile(rb"(?<=[:,\[\s])(?:NaN|-?Infinity)(?=\s*[,\]}])")


class JsonPieces:
    def __init__(self, data: bytes, report: Report = unwatched) -> None:
        self._data = data
        self.key = ""  # the list's name
        self._cuts: list[int] = []  # its opening bracket, some of its commas, its closing bracket
        self._find_cuts(report)

    def head(self, shape: type[T]) -> T:
        """The file with the long list left empty."""
        first, last = (self._cuts[0], self._cuts[-1]) if self._cuts else (-1, 0)
        if len(self._data) - (last - first) > MAX_JSON_HEAD:
            raise BadInput(
                f"More than the limit of {MAX_JSON_HEAD // 2**20} MB is outside a list of "
                '"houses" or "features". Is this a town or GeoJSON?'
            )
        return self._decode(self._data[: first + 1] + self._data[last:], shape, gap=(first, last))

    def items(self, shape: Any, report: Report, nan_is_null: bool = False) -> Iterator[list[Any]]:
        done = 0
        for start, end in pairwise(self._cuts):
            report(start / len(self._data))
            piece = b"[%b]" % self._data[start + 1 : end]
            if nan_is_null and (b"NaN" in piece or b"Infinity" in piece):
                piece = _NOT_A_NUMBER.sub(b"null", piece)
            items = self._decode(piece, list[shape], gap=(-1, start), first_item=done)
            if not items and len(self._cuts) > 2:
                raise BadInput(f"Line {self._line(end):,} is not valid JSON: a comma too many.")
            done += len(items)
            yield items

    def _find_cuts(self, report: Report) -> None:
        in_list = False
        for places, marks, depths in _structure(self._data, report):
            # At depth 1 the brackets are the ends of the top object's lists.
            ends = ((depths == 2) & (marks == ord("["))) | ((depths == 1) & (marks == ord("]")))
            ends[np.flatnonzero((depths == 2) & (marks == _COMMA))[-1:]] = True
            for place, mark in zip(places[ends].tolist(), marks[ends].tolist(), strict=True):
                if in_list:
                    self._cuts.append(place)
                    in_list = mark == _COMMA
                elif key := _LIST_KEY.search(self._data, max(0, place - 200), place + 1):
                    if self.key:
                        raise BadInput(
                            f"Line {self._line(place):,} starts a second list of houses."
                        )
                    self.key, self._cuts, in_list = key[1].decode(), [place], True
        if in_list:
            self._cuts.append(len(self._data))
            for _ in self.items(Any, unwatched):
                pass  # a missing quote or bracket shows where it is

    def _decode(
        self, text: bytes, shape: type[T], gap: tuple[int, int] | None = None, first_item: int = -1
    ) -> T:
        """`text` is the file without what lies between the two places of `gap`."""
        try:
            return msgspec.json.decode(text, type=shape)
        except msgspec.ValidationError as error:
            raise BadInput(self._misshapen(str(error), first_item)) from error
        except msgspec.DecodeError as error:
            found = re.search(r"malformed: (.*) \(byte (\d+)\)", str(error))
            why, place = (found[1], int(found[2])) if found else ("it ends too soon", len(text))
            if gap and place > gap[0]:
                place += gap[1] - gap[0] - 1
            raise BadInput(f"Line {self._line(place):,} is not valid JSON: {why}.") from error
        except UnicodeDecodeError as error:
            raise BadInput("JSON must be saved as UTF-8, or read with --encoding NAME.") from error

    def _misshapen(self, message: str, first_item: int) -> str:
        what, _, path = message.partition(" - at `$")
        path = path.removesuffix("`")
        what = what.replace("Object contains unknown field", "Unknown key")
        what = what.replace("Object missing required field", "Missing key")
        item = re.match(r"\[(\d+)\]", path)
        if item and first_item >= 0:
            index = first_item + int(item[1])
            path = f"{self.key}[{index}]{path[item.end() :]} ({self.key[:-1]} {index + 1:,})"
        return f"{what[:200]} at {path.lstrip('.')}." if path else f"{what[:200]}."

    def _line(self, place: int) -> int:
        return self._data.count(b"\n", 0, place) + 1


def _structure(data: bytes, report: Report) -> Iterator[tuple[Any, Any, Any]]:
    """Block by block, the brackets and commas outside strings: place, mark and depth after it."""
    quotes = depth = 0
    escaped = False
    for start in range(0, len(data), _BLOCK):
        report(start / len(data))
        block = b"_" * escaped + data[start + escaped : start + _BLOCK]
        block = block.replace(b"\\\\", b"__").replace(b'\\"', b"__")
        escaped = block.endswith(b"\\")
        letters = np.frombuffer(block, np.uint8)
        places = np.flatnonzero(_IS_MARK.take(letters))
        is_quote = letters[places] == _QUOTE
        places = places[~is_quote & ((quotes + np.cumsum(is_quote)) % 2 == 0)]
        quotes += int(is_quote.sum())
        marks = letters[places]
        depths = depth + np.cumsum(_DEPTH_CHANGE[marks])
        if depths.size:
            depth = int(depths[-1])
            if depths.max() > MAX_NESTING:
                raise BadInput(f"Brackets are nested deeper than the limit of {MAX_NESTING}.")
        yield start + places, marks, depths
