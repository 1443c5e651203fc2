"""Text as cached surfaces, in whole pixels."""

from functools import cache, lru_cache, partial
from pathlib import Path

import font_source_sans_pro
import pygame

from game.ui.platform.desktop import scripts
from game.ui.platform.lines import line_height, showable, wrapped
from game.ui.theme import Color

Writing = pygame.Surface


@lru_cache(maxsize=1024)
def rendered(
    text: str, weight: str, size: int, color: Color, wrap: int = 0, centered: bool = False
) -> Writing:
    font, text = _own_font(weight, size, centered), showable(text)
    if not _is_plain(text, weight):  # SDL can wrap only text that is all in one font
        lines = wrapped(text, partial(_width, weight=weight, size=size), wrap)
        return _mixed(lines, weight, size, color, wrap * centered)
    if font.size(text)[0] == 0:  # SDL refuses text with no width
        return pygame.Surface((0, font.get_height()))
    return font.render(text, True, color, wraplength=wrap)


@lru_cache(maxsize=4096)
def width(text: str, weight: str, size: int) -> int:
    return _width(showable(text), weight, size)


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


def _mixed(
    lines: list[str], weight: str, size: int, color: Color, center_in: int
) -> pygame.Surface:
    own, widths = _own_font(weight, size), [_width(line, weight, size) for line in lines]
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


@cache
def _file(weight: str) -> str:
    # The package's own list of its files is empty under a folder with [brackets] in its name.
    return str(
        Path(font_source_sans_pro.font_directory, f"SourceSansPro-{weight or 'Regular'}.otf")
    )


def _own_font(weight: str, size: int, centered: bool = False) -> pygame.font.Font:
    return _font(_file(weight), size, centered, "", False)


@lru_cache(maxsize=160)
def _font(
    file: str, size: int, centered: bool, script: str, right_to_left: bool
) -> pygame.font.Font:
    pygame.font.init()
    font = pygame.font.Font(file, size)
    font.align = pygame.FONT_CENTER if centered else pygame.FONT_LEFT
    font.set_linesize(line_height(size))
    if script:
        font.set_script(script)
    if right_to_left:
        font.set_direction(pygame.DIRECTION_RTL)
    return font
