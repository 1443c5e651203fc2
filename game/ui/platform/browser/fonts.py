"""Text as the browser measures it. It finds fonts for other scripts, and shapes them, itself."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

from game.ui.platform.browser.bridge import page
from game.ui.platform.lines import line_height, showable, wrapped
from game.ui.platform.pixels import Size, hexed
from game.ui.theme import Color

_ASCENT = 0.984  # of Source Sans Pro, in ems


class Writing(NamedTuple):
    size: Size
    style: tuple[str, int, str]  # weight, size and colour
    lines: tuple[tuple[str, int, int], ...]  # each with the start of its baseline


@lru_cache(maxsize=1024)
def rendered(
    text: str, weight: str, size: int, color: Color, wrap: int = 0, centered: bool = False
) -> Writing:
    lines, step = _lines(text, weight, size, wrap), line_height(size)
    widths = [width(line, weight, size) for line in lines]
    whole = wrap if wrap and centered else max(widths)
    placed = tuple(
        (line, centered * (whole - widths[row]) // 2, row * step + math.ceil(size * _ASCENT))
        for row, line in enumerate(lines)
    )
    return Writing((whole, step * len(lines)), (weight, size, hexed(color)), placed)


@lru_cache(maxsize=4096)
def width(text: str, weight: str, size: int) -> int:
    return _width(showable(text), weight, size)


def _width(text: str, weight: str, size: int) -> int:
    return math.ceil(page.measure(text, weight, size))


@lru_cache(maxsize=512)
def _lines(text: str, weight: str, size: int, wrap: int) -> list[str]:
    return wrapped(showable(text), partial(_width, weight=weight, size=size), wrap)
