"""Text as cached surfaces, in whole pixels."""

from bisect import bisect_right
from functools import lru_cache

import font_source_sans_pro
import pygame

from game.rules.wording import printable
from game.ui.platform import scripts
from game.ui.theme import Color

_LONGEST = 700  # characters; no place on screen holds more


@lru_cache(maxsize=1024)
def rendered(
    text: str, weight: str, size: int, color: Color, wrap: int = 0, centered: bool = False
) -> pygame.Surface:
    font, text = _font(_file(weight), size, centered), printable(text[:_LONGEST])
    if not _is_plain(text, weight):
        return _mixed(_wrapped(text, weight, size, wrap), weight, size, color, wrap * centered)
    if font.size(text)[0] == 0:  # SDL refuses text with no width
        return pygame.Surface((0, font.get_height()))
    return font.render(text, True, color, wraplength=wrap)


@lru_cache(maxsize=4096)
def width(text: str, weight: str, size: int) -> int:
    return _width(printable(text[:_LONGEST]), weight, size)


@lru_cache(maxsize=1024)
def elided(text: str, weight: str, size: int, room: int) -> str:
    """As much of the text as fits, ending in an ellipsis."""
    text = printable(text[:_LONGEST])
    return text[: _fitting(text, "…", weight, size, room)].rstrip() + "…"


def _fitting(text: str, ending: str, weight: str, size: int, room: int) -> int:
    lengths = range(1, len(text) + 1)
    return bisect_right(lengths, room, key=lambda n: _width(text[:n] + ending, weight, size))


def _width(text: str, weight: str, size: int) -> int:
    return sum(font.size(letters)[0] for letters, font in _runs(text, weight, size))


def _is_plain(text: str, weight: str) -> bool:
    return text.isascii() or scripts.has_all(_file(weight), text)


def _runs(text: str, weight: str, size: int) -> list[tuple[str, pygame.font.Font]]:
    own = _file(weight)
    return [
        (run.text, _font(run.font_file or own, size, False, run.script, run.right_to_left))
        for run in (
            [scripts.Run(text, own)] if _is_plain(text, weight) else scripts.runs(text, own)
        )
    ]


def _wrapped(text: str, weight: str, size: int, room: int) -> list[str]:
    """At spaces where there are any. SDL can wrap only text that is all in one font."""
    lines: list[str] = []
    while room and (fits := max(1, _fitting(text, "", weight, size, room))) < len(text):
        cut = text.rfind(" ", 0, fits + 1) + 1 or fits
        lines, text = [*lines, text[:cut].rstrip()], text[cut:]
    return [*lines, text]


def _mixed(
    lines: list[str], weight: str, size: int, color: Color, center_in: int
) -> pygame.Surface:
    own, widths = _font(_file(weight), size, False), [_width(line, weight, size) for line in lines]
    height = own.get_height() + own.get_linesize() * (len(lines) - 1)
    image = pygame.Surface((max(*widths, center_in), height), pygame.SRCALPHA)
    for row, line in enumerate(lines):
        x, baseline = (
            max(0, center_in - widths[row]) // 2,
            row * own.get_linesize() + own.get_ascent(),
        )
        for letters, font in _runs(line, weight, size):
            if advance := font.size(letters)[0]:
                image.blit(font.render(letters, True, color), (x, baseline - font.get_ascent()))
            x += advance
    return image


def _file(weight: str) -> str:
    return str(font_source_sans_pro.font_files_otf[f"SourceSansPro{weight}"])


@lru_cache(maxsize=160)
def _font(
    file: str, size: int, centered: bool, script: str = "", right_to_left: bool = False
) -> pygame.font.Font:
    pygame.font.init()
    font = pygame.font.Font(file, size)
    font.align = pygame.FONT_CENTER if centered else pygame.FONT_LEFT
    font.set_linesize(round(size * 1.32))
    if script:
        font.set_script(script)
    if right_to_left:
        font.set_direction(pygame.DIRECTION_RTL)
    return font
