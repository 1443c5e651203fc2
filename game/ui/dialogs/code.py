"""Surprise me: a town from a short code."""

import secrets
from typing import TYPE_CHECKING

from game.rules.generator import new_code
from game.ui.dialogs.dialog import Dialog
from game.ui.kit.field import Field
from game.ui.kit.layout import Column, cut_right
from game.ui.kit.ui import Button, Ui
from game.ui.theme import BUTTON

if TYPE_CHECKING:
    from game.ui.app import App


class CodeDialog(Dialog):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "Surprise me")
        self._field = Field("Code", submit=self._play)
        self.focus = self._field.name
        self._roll()

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        ui.write(rows, "A code gives the same town to everyone. Play this one, or type a friend's.")
        field, dice = cut_right(rows.take(BUTTON), BUTTON)
        self._field.draw(ui, field)
        ui.button(dice, Button("Another code", self._roll, icon="dice"))

    def buttons(self) -> list[Button]:
        return [
            Button(
                "Play",
                self._play,
                ("return",),
                look="primary",
                enabled=bool(self._field.text.strip()),
            )
        ]

    def _roll(self) -> None:
        self._field.reset(new_code(secrets.randbits(32)))

    def _play(self) -> None:
        self.app.opener.open_code(self._field.text)
