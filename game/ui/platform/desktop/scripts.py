"""Names in scripts that the game's font lacks: a system font for each run, and their order."""

import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
from pygame import freetype

# By the first word of a letter's Unicode name: its ISO 15924 code, for shaping.
_CODES = {
    "ARABIC": "Arab",
    "HEBREW": "Hebr",
    "DEVANAGARI": "Deva",
    "BENGALI": "Beng",
    "TAMIL": "Taml",
    "THAI": "Thai",
    "HANGUL": "Hang",
}
_RIGHT_TO_LEFT = ("R", "AL")
# Tried first, since they look most like the game's own. Windows has the first five, macOS the next.
_PREFERRED = (
    *("segoeui", "microsoftyahei", "malgungothic", "nirmalaui", "leelawadeeui"),
    *("pingfang", "applesdgothicneo", "geezapro", "arialhebrew", "thonburi", "notosans"),
)


class Run(NamedTuple):
    text: str
    font_file: str | None  # None is the game's own
    script: str = ""
    right_to_left: bool = False


def runs(text: str, own_font: str) -> list[Run]:
    """From left to right, as in a sentence of English that quotes the name."""
    scripts: list[str] = []
    for letter, glyph in zip(text, _glyphs(own_font, text), strict=True):
        # A mark or a joiner is shaped with the letter before it.
        follows = unicodedata.category(letter) in ("Mn", "Mc", "Cf")
        script = "" if glyph else unicodedata.name(letter, "?").split()[0]
        kind = " digit" * letter.isdigit() + " space" * (letter == " ")
        scripts.append(scripts[-1] if follows and scripts else script + kind)

    found = []
    for script, pairs in groupby(zip(scripts, text, strict=True), lambda pair: pair[0]):
        letters = "".join(letter for _, letter in pairs)
        backwards = unicodedata.bidirectional(letters[0]) in _RIGHT_TO_LEFT
        script = script.partition(" ")[0]
        file = _font_file(script, letters) if script else None
        found.append(Run(letters, file, _CODES.get(script, ""), backwards))
    return _in_visual_order(found)


def _in_visual_order(logical: list[Run]) -> list[Run]:
    """Right-to-left runs change places, with the spaces, numbers and signs between them."""
    visual, first, last = list(logical), None, 0
    for at, run in enumerate([*logical, Run("end", None)]):
        if run.right_to_left:
            first, last = at if first is None else first, at
        elif first is not None and any(map(str.isalpha, run.text)):
            visual[first : last + 1] = reversed(logical[first : last + 1])
            first = None
    return visual


_found: dict[
    str, list[str | None]
] = {}  # by script: the fonts so far, and None for each vain search
_MOST_VAIN = 3  # one rare letter does not show that a script has no font


def _font_file(script: str, letters: str) -> str | None:
    """Looking through every font is slow, so one that has served this script is tried first."""
    known = _found.setdefault(script, [])
    for file in known:
        if file and has_all(file, letters):
            return file
    if known.count(None) >= _MOST_VAIN:
        return None
    known.append(_system_font_with(letters, script))
    return known[-1]


def _system_font_with(letters: str, script: str) -> str | None:
    def preference(name: str) -> tuple[bool, bool, int]:
        return not name.startswith(_PREFERRED), script.lower() not in name, len(name)

    files = map(pygame.font.match_font, sorted(pygame.font.get_fonts(), key=preference))
    return next((file for file in files if file and has_all(file, letters)), None)


def has_all(file: str, text: str) -> bool:
    return all(_glyphs(file, text))


def _glyphs(file: str, text: str) -> list[bool]:
    """pygame.font cannot tell a missing letter from its box, but pygame.freetype can."""
    try:
        return [metrics is not None for metrics in _probe(file).get_metrics(text)]
    except (OSError, pygame.error):  # not a font that can be scaled
        return [False] * len(text)


@lru_cache(maxsize=16)
def _probe(file: str) -> freetype.Font:
    freetype.init()
    return freetype.Font(file, 12)
