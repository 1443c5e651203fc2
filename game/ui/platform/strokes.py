"""A key's name, the same on any platform and any keyboard layout."""

_SYMBOLS = {"+": "plus", "=": "plus", "-": "minus", "?": "f1"}
_ALIASES = {"enter": "return", " ": "space", "page up": "pageup", "page down": "pagedown"}


def stroke_of(name: str, is_ascii: bool, typed: str, on_qwerty: str, held: str) -> str:
    """`on_qwerty` is the digit or letter in that place, if any; `held` is such as "ctrl+shift+"."""
    # The digit row goes by position, since AZERTY needs Shift for it; so do non-Latin letters.
    if on_qwerty.isdigit() and typed not in ("+", "="):
        return on_qwerty
    if typed in _SYMBOLS:
        return _SYMBOLS[typed]
    if on_qwerty and not is_ascii:
        name = on_qwerty
    return held + _ALIASES.get(name, name)
