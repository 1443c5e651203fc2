"""Text as cached surfaces, in whole pixels."""

from bisect import bisect_right
from functools import lru_cache

import font_source_sans_pro
import pygame

from game.rules.wording import printable
from game.ui.theme import Color

_LONGEST = 700  # characters; no place on screen holds more


@lru_cache(maxsize=1024)
def rendered(
    text: str, weight: str, size: int, color: Color, wrap: int = 0, centered: bool = False
) -> pygame.Surface:
    font, text = _font(weight, size, centered), printable(text[:_LONGEST])
    if font.size(text)[0] == 0:  # SDL refuses text with no width
        return pygame.Surface((0, font.get_height()))
    return font.render(text, True, color, wraplength=wrap)


@lru_cache(maxsize=4096)
def width(text: str, weight: str, size: int) -> int:
    return _font(weight, size, False).size(printable(text[:_LONGEST]))[0]


@lru_cache(maxsize=1024)
def elided(text: str, weight: str, size: int, room: int) -> str:
    """As much of the text as fits, ending in an ellipsis."""
    font, text = _font(weight, size, False), printable(text[:_LONGEST])
    lengths = range(1, len(text) + 1)
    kept = bisect_right(lengths, room, key=lambda length: font.size(text[:length] + "…")[0])
    return text[:kept].rstrip() + "…"


@lru_cache(maxsize=96)
def _font(weight: str, size: int, centered: bool) -> pygame.font.Font:
    pygame.font.init()
    font = pygame.font.Font(font_source_sans_pro.font_files_otf[f"SourceSansPro{weight}"], size)
    font.align = pygame.FONT_CENTER if centered else pygame.FONT_LEFT
    font.set_linesize(round(size * 1.32))
    return font
