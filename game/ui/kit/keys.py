"""Key presses by name, such as "ctrl+z" or "shift+left", on any keyboard layout."""

import sys

import pygame

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_MODIFIERS = {
    "ctrl+": pygame.KMOD_CTRL | pygame.KMOD_GUI,
    "alt+": pygame.KMOD_LALT,
    "shift+": pygame.KMOD_SHIFT,
}
_SYMBOLS = {"+": "plus", "=": "plus", "-": "minus", "?": "f1"}
_ALIASES = {"enter": "return", "page up": "pageup", "page down": "pagedown"}
_LABELS = {
    "ctrl": "Cmd" if sys.platform == "darwin" else "Ctrl",
    "escape": "Esc",
    "return": "Enter",
    "pageup": "Page Up",
    "pagedown": "Page Down",
    "plus": "+",
    "minus": "−",
}


def stroke(event: pygame.Event) -> str:
    name = pygame.key.name(event.key).strip("[]")  # the keypad's keys come in brackets
    # The digit row goes by position, since AZERTY needs Shift for it; so do non-Latin letters.
    if pygame.KSCAN_1 <= event.scancode <= pygame.KSCAN_0 and event.unicode not in ("+", "="):
        return "1234567890"[event.scancode - pygame.KSCAN_1]
    if event.unicode in _SYMBOLS:
        return _SYMBOLS[event.unicode]
    if pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z and not 0 < event.key < 128:
        name = chr(ord("a") + event.scancode - pygame.KSCAN_A)
    held = "".join(prefix for prefix, mask in _MODIFIERS.items() if event.mod & mask)
    return held + _ALIASES.get(name, name)


def label(key: str) -> str:
    return "+".join(_LABELS.get(part, part.capitalize()) for part in key.split("+"))
