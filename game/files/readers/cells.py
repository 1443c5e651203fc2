"""What one cell says: a number in any of its usual spellings, a pair of them, or nothing."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

import msgspec

_BLANK = {"", "na", "nan", "null", "<na>"}  # as R, pandas and databases write an empty cell
_MISSING = _BLANK | {"-", "–", "—", "?", ".", "n/a", "#n/a", "none"}
_DRESSING = str.maketrans("−–－．，＋", "---.,+", "$€£¥%\ufeff")
_KEPT_AS_TEXT = re.compile(r"""^'|^="|["']$""")
_GROUPED = re.compile(
    r"(?P<whole>[-+]?[1-9]\d{0,2}(?P<gap>[,.'’\s])(?:\d{2,3}(?P=gap))*\d{3})"
    r"(?:(?!(?P=gap))[.,](?P<fraction>\d+))?"
)
_PART = r"(\d+(?:[.,]\d+)?)\s*"
_ANGLE = re.compile(
    rf"([-+NSEW]?)\s*{_PART}"
    rf"""(?:[°º˚]\s*(?:{_PART}['′’‘´]\s*(?:{_PART}(?:["″”“]|['′’‘´]{{2}})?\s*)?)?)?([NSEW]?)"""
)
_HEMISPHERES = re.compile(
    r"\s*(\d[^NSEW]{0,30}([NSEW]))[\s,;]*(\d[^NSEW]{0,30}([NSEW]))(\W*/.*|\W*)"
)
_WKT_POINT = re.compile(r"(?:SRID=\d+;)?POINT ?Z? ?\( ?(\S+) (\S+?)(?: \S+?)? ?\)", re.IGNORECASE)
_PAIR_GAPS = [re.compile(gap) for gap in (";", r",\s", ",", r"\s+")]
# 1,234 and 1.234 are each either a little over one or over a thousand.
TWO_READINGS = re.compile(r"[^\d.,]*[1-9]\d{0,2}[.,]\d{3}[^\d.,]*")
_FORMULA = re.compile(r"'*[\t\r]|['\s]*[-=+@]")


def number(cell: str) -> float:
    """NaN for anything else. A lone comma or point is a decimal mark."""
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return _dressed_number(cell) if cell else math.nan


def degrees(cell: str) -> float:
    """A number, or an angle such as 48°24′ N."""
    value = number(cell)
    return _angle(cell) if math.isnan(value) else value


def is_number(cell: str) -> bool:
    return math.isfinite(number(cell))


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in _MISSING


def is_blank(cell: str) -> bool:
    return cell.strip().casefold() in _BLANK


def could_be_a_house(row: Sequence[str]) -> bool:
    return sum(math.isfinite(degrees(cell)) for cell in row) >= 2 or any(map(is_pair, row))


def counts_rows(cells: Sequence[str]) -> bool:
    """Whether they run 1, 2, 3 or 0, 1, 2."""
    counts = [number(cell) for cell in cells if is_number(cell)]
    return len(counts) > 2 and counts[0] in (0, 1) and all(b - a == 1 for a, b in pairwise(counts))


def decimal_mark(cell: str) -> str:
    """The mark that a number with only one reading shows to be the decimal one."""
    last, other = (".", ",") if cell.rfind(".") > cell.rfind(",") else (",", ".")
    return last if cell.count(last) == 1 else other


def pair(cell: str) -> tuple[str, str]:
    """The halves of "48.4, 9.9", "48°24′N 9°54′E" or "POINT (9.9 48.4)", as they are written."""
    if angles := _HEMISPHERES.fullmatch(cell):
        return angles[1], angles[3]
    if point := _WKT_POINT.fullmatch(cell.strip()):
        return point[1], point[2]
    inner = cell.strip().strip("()[]").strip()
    for gap in _PAIR_GAPS:
        halves = gap.split(inner, maxsplit=2)
        if len(halves) == 2:
            return halves[0], halves[1]
    return cell, ""


def hemispheres(cell: str) -> str:
    """Such as NE for "48°24′N 9°54′E"."""
    angles = _HEMISPHERES.fullmatch(cell)
    return angles[2] + angles[4] if angles else ""


def is_pair(cell: str) -> bool:
    return not is_number(cell) and all(math.isfinite(degrees(half)) for half in pair(cell))


def is_wkt_point(cell: str) -> bool:
    return bool(_WKT_POINT.fullmatch(cell.strip()))


def as_cell(value: object) -> str:
    """A spreadsheet's or a JSON file's value as text that has only one reading."""
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        return text + "0" if len(text) < 9 and TWO_READINGS.fullmatch(text) else text
    if isinstance(value, list | dict):
        return msgspec.json.encode(value).decode()
    return "" if value is None else str(value)


def as_cells(values: list[object]) -> list[str]:
    if set(map(type, values)) <= {str, int}:
        return list(map(str, values))
    return list(map(as_cell, values))


def as_text(cell: str) -> str:
    """With the apostrophe that keeps a spreadsheet from running it as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def labels(cells: Sequence[str]) -> list[str]:
    """Names, without the apostrophe of `as_text`."""
    texts = list(map(str.strip, cells))
    if "'" not in "".join(texts):
        return texts
    return [text[1:] if text[:1] == "'" and _FORMULA.match(text) else text for text in texts]


def quoted(cell: str) -> str:
    """Short and on one line, for a message."""
    text = cell.strip()
    return repr(text if len(text) <= 40 else text[:39] + "…")


def _dressed_number(cell: str) -> float:
    if "°" in cell or "º" in cell or "˚" in cell:
        return _angle(cell)
    text = _KEPT_AS_TEXT.sub("", cell.strip()).translate(_DRESSING).strip()
    if text[:1] == "(" and text[-1:] == ")":  # an accountant's minus
        text = "-" + text[1:-1].strip()
    elif text[-1:] == "-":
        text = "-" + text[:-1]
    if grouped := _GROUPED.fullmatch(text):
        gap, whole = grouped["gap"], grouped["whole"]
        if grouped["fraction"] or gap not in ".," or whole.count(gap) > 1:
            text = f"{whole.replace(gap, '')}.{grouped['fraction'] or 0}"
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan


def _angle(cell: str) -> float:
    angle = _ANGLE.fullmatch(cell.strip().translate(_DRESSING))
    if angle is None:
        return math.nan
    before, *parts, after = angle.groups("0")
    size = sum(number(part) / 60**place for place, part in enumerate(parts))
    return -size if {before, after} & {"-", "S", "W"} else size
