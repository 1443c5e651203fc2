"""Who is playing a pack."""

from collections.abc import Callable

from game.rules.homework.pack import LONGEST_NAME, tidied
from game.ui.dialogs.dialog import Dialog
from game.ui.scene import Context
from game.ui.theme import BUTTON, SMALL
from game.ui.widgets.field import Field
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui


class NameDialog(Dialog):
    def __init__(
        self, ctx: Context, name: str, deals_towns: bool, named: Callable[[str], object]
    ) -> None:
        super().__init__(ctx, "Who is playing?")
        self._field = Field("student", name, self._accept)
        self._field.longest, self.focus = LONGEST_NAME, self._field.id
        self._deals_towns, self._named = deals_towns, named

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        ui.write(rows, "Type your name or student number, as your lecturer asked for it.")
        self._field.draw(ui, rows.take(BUTTON))
        towns = "Your towns are dealt from it, so check the spelling. " * self._deals_towns
        ui.write(rows, f"{towns}Each name has its own moves and stars.", SMALL, ui.theme.muted)

    def buttons(self) -> list[Button]:
        ready = bool(tidied(self._field.text))
        return [Button("accept", "OK", self._accept, ("return",), look="primary", enabled=ready)]

    def _accept(self) -> None:
        if name := tidied(self._field.text):
            self.close()
            self._named(name)
