"""A line of text that can be typed into."""

from collections.abc import Callable

from game.rules.wording import printable
from game.ui.platform import clipboard
from game.ui.platform.geometry import FRect, Vector2
from game.ui.theme import GAP
from game.ui.widgets.controls import Action, Control, Gesture
from game.ui.widgets.ui import Ui


class Field(Gesture):
    types = True
    longest = 250

    def __init__(
        self,
        id: str,
        text: str = "",
        submit: Action | None = None,
        changed: Callable[[str], object] | None = None,
    ) -> None:
        self.id, self._submit, self._changed = id, submit, changed
        self.reset(text)

    def reset(self, text: str) -> None:
        """Show this text, selected, so that typing replaces it."""
        self.text, self._caret, self._selected = text, len(text), True

    def draw(self, ui: Ui, rect: FRect, placeholder: str = "") -> None:
        ui.plate(Control(self.id, rect, gesture=self), "outline")
        focused = ui.controls.focus == self.id
        inner = rect.inflate(-3 * GAP, -GAP)
        first = 0  # scroll by whole characters to keep the caret in view
        while focused and ui.width(self.text[first : self._caret]) > inner.w - 2 * GAP:
            first += 1
        caret = ui.width(self.text[first : self._caret])
        if focused and self._selected:
            ui.box(FRect(inner.topleft, (caret, inner.h)), ui.theme.consultant_wash, 2)
        color = ui.theme.ink if self.text else ui.theme.muted
        ui.text(self.text[first:] if self.text else placeholder, inner, color=color, elide=True)
        if focused:
            ui.box(FRect(inner.left + caret, inner.top + 2, 1.5, inner.h - 4), ui.theme.ink, 0)

    def press(self, point: Vector2, primary: bool) -> None:
        self.reset(self.text)

    def write(self, text: str) -> None:
        self._replace(self._caret, self._caret, printable(text))

    def key(self, stroke: str) -> bool:
        caret = self._caret
        places = {"left": caret - 1, "right": caret + 1, "home": 0, "end": len(self.text)}
        if stroke in places:
            self._caret, self._selected = max(0, min(places[stroke], len(self.text))), False
        elif stroke in ("backspace", "shift+backspace"):
            self._replace(max(0, caret - 1), caret, "")
        elif stroke == "delete":
            self._replace(caret, caret + 1, "")
        elif stroke == "ctrl+a":
            self.reset(self.text)
        elif stroke == "ctrl+v":
            clipboard.paste(lambda text: self.write(text.strip()))
        elif stroke == "return" and self._submit:
            self._submit()
        else:  # a key that types something is no shortcut here
            key = stroke.removeprefix("shift+")
            return len(key) <= 1 or key in ("space", "plus", "minus")
        return True

    def _replace(self, start: int, end: int, text: str) -> None:
        if self._selected:
            start, end = 0, len(self.text)
        self.text = (self.text[:start] + text + self.text[end:])[: self.longest]
        self._caret, self._selected = min(start + len(text), len(self.text)), False
        if self._changed:
            self._changed(self.text)
