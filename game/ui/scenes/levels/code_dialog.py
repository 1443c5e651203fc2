"""Surprise me: a town from a short code."""

import secrets

from game.rules.generator.codes import code_in
from game.rules.generator.surprise import new_code
from game.ui.dialogs.dialog import Dialog
from game.ui.opening import open_code
from game.ui.scene import Context
from game.ui.theme import BUTTON
from game.ui.widgets.field import Field
from game.ui.widgets.layout import Column, cut_right
from game.ui.widgets.ui import Button, Ui


class CodeDialog(Dialog):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx, "Surprise me")
        self._field = Field("code", submit=self._play, changed=self._trim)
        self.focus = self._field.id
        self._roll()

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        ui.write(
            rows,
            "A code gives the same town to everyone. Play this one, type a friend's, "
            "or paste the result that they sent you.",
        )
        field, dice = cut_right(rows.take(BUTTON), BUTTON)
        self._field.draw(ui, field)
        ui.button(dice, Button("roll", "Another code", self._roll, icon="dice"))

    def buttons(self) -> list[Button]:
        ready = bool(self._field.text.strip())
        return [Button("accept", "Play", self._play, ("return",), look="primary", enabled=ready)]

    def _roll(self) -> None:
        self._field.reset(new_code(secrets.randbits(32)))

    def _trim(self, text: str) -> None:
        """Of a shared result, only its code is wanted."""
        if (code := code_in(text)) and code != text.strip().upper():
            self._field.reset(code)

    def _play(self) -> None:
        open_code(self.ctx, self._field.text)
