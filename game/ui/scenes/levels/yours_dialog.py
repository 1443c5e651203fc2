"""The player's packs and towns, when there are more than the journey has islets for."""

from collections.abc import Sequence

from game.ui.dialogs.dialog import Dialog
from game.ui.scene import Context
from game.ui.theme import BOLD, BUTTON, PAD, SMALL, TIGHT
from game.ui.widgets.controls import Control
from game.ui.widgets.layout import Column, cut_left, cut_right
from game.ui.widgets.ui import Button, Ui


class YoursDialog(Dialog):
    def __init__(self, ctx: Context, ways: Sequence[Button]) -> None:
        super().__init__(ctx, "Your packs and towns")
        self._ways = [self.closing(way) for way in ways]

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        for way in self._ways:
            row = rows.take(BUTTON, TIGHT)
            ink = ui.plate(Control(way.id, row, way.action))
            icon, words = cut_left(row.inflate(-PAD, 0), 24)
            name, note = cut_right(words, words.w * 0.35)
            ui.icon(way.icon, icon.center, 20, ink)
            ui.text(way.label, name, BOLD, ink, elide=True)
            ui.text(way.tip, note, SMALL, ink, "right", elide=True)
