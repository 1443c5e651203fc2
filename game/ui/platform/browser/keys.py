"""A browser's keys, and which of them it keeps for itself."""

import re
from collections.abc import Container

from game.ui.platform.strokes import stroke_of

_LEFT_TO_THE_BROWSER = ("ctrl+v", "ctrl+q")  # the first comes back as a paste, with its text
_OF_A_FOCUSED_CONTROL = ("ctrl+a", "ctrl+left", "ctrl+right", "ctrl+up", "ctrl+down")


def stroke(key: str, code: str, held: str) -> str:
    """From a `KeyboardEvent`'s `key` and `code`, and modifiers such as "ctrl+shift+"."""
    on_qwerty = code[-1].lower() if code.startswith(("Digit", "Key")) else ""
    return stroke_of(key.lower().removeprefix("arrow"), key.isascii(), key, on_qwerty, held)


def is_the_games(stroke: str, held: str, shortcuts: Container[str], has_focus: bool) -> bool:
    name = stroke.rpartition("+")[2]
    if stroke in _LEFT_TO_THE_BROWSER or ("ctrl" in held and "ctrl" not in stroke):  # zoom and tabs
        return False
    is_plain = held in ("", "shift+") and not re.fullmatch(r"f\d+", name)
    return is_plain or stroke in shortcuts or (has_focus and stroke in _OF_A_FOCUSED_CONTROL)
