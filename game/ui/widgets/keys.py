"""Keys by name, such as "ctrl+z" or "shift+left"."""

import sys

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
# These step through something, so holding one goes on. Any other key would flash a screen.
_REPEATING = {
    *ARROWS,
    "pageup",
    "pagedown",
    "tab",
    "backspace",
    "delete",
    "plus",
    "minus",
    "z",
    "y",
}
_LABELS = {
    "ctrl": "Cmd" if sys.platform == "darwin" else "Ctrl",
    "escape": "Esc",
    "return": "Enter",
    "pageup": "Page Up",
    "pagedown": "Page Down",
    "plus": "+",
    "minus": "−",
}


def repeats(stroke: str) -> bool:
    return stroke.rpartition("+")[2] in _REPEATING


def label(stroke: str) -> str:
    return "+".join(_LABELS.get(part, part.capitalize()) for part in stroke.split("+"))
