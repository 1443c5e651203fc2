"""A browser's keys, by the names that the desktop gives them."""

import re
from collections.abc import Container

_SYMBOLS = {"+": "plus", "=": "plus", "-": "minus", "?": "f1"}
_ALIASES = {"enter": "return", " ": "space"}
_LEFT_TO_THE_BROWSER = ("ctrl+v", "ctrl+q")  # the first comes back as a paste, with its text
_OF_A_FOCUSED_CONTROL = ("ctrl+a", "ctrl+left", "ctrl+right", "ctrl+up", "ctrl+down")


def stroke(key: str, code: str, held: str) -> str:
    """From a `KeyboardEvent`'s `key` and `code`, and modifiers such as "ctrl+shift+"."""
    # The digit row goes by position, since AZERTY needs Shift for it; so do non-Latin letters.
    if code.startswith("Digit") and key not in ("+", "="):
        return code[-1]
    if key in _SYMBOLS:
        return _SYMBOLS[key]
    name = code[-1] if code.startswith("Key") and not key.isascii() else key
    name = name.lower().removeprefix("arrow")
    return held + _ALIASES.get(name, name)


def is_the_games(stroke: str, held: str, shortcuts: Container[str], has_focus: bool) -> bool:
    name = stroke.rpartition("+")[2]
    if stroke in _LEFT_TO_THE_BROWSER or ("ctrl" in held and "ctrl" not in stroke):  # zoom and tabs
        return False
    is_plain = held in ("", "shift+") and not re.fullmatch(r"f\d+", name)
    return is_plain or stroke in shortcuts or (has_focus and stroke in _OF_A_FOCUSED_CONTROL)
