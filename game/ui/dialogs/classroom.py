"""What a course needs beside the levels: the lecture, the usual data sets and homework."""

from functools import partial

from game.ui import opening
from game.ui.dialogs.dialog import Dialog
from game.ui.scene import Context
from game.ui.theme import BOLD, GAP, PAD, SMALL, TIGHT
from game.ui.widgets.controls import Control
from game.ui.widgets.layout import Column, cut_left
from game.ui.widgets.ui import Ui

_WAYS = {
    opening.LECTURE: ("play", "The lecture", "k-means on a projector. Page Down is all it takes"),
    "iris": ("file", "Iris", "150 flowers of three species, measured four ways"),
    "penguins": ("file", "Palmer penguins", "342 birds of three species, in unlike units"),
    "first-homework": ("pencil", "A first homework", "A ready pack, to try and to hand out"),
}


class ClassroomDialog(Dialog):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx, "For a class")

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        for number, (source, (icon, name, note)) in enumerate(_WAYS.items(), 1):
            row = rows.take(BOLD.line + SMALL.line + PAD, GAP)
            control = Control(source, row, partial(self._open, source), keys=(str(number),))
            ink = ui.plate(control)
            cell, words = cut_left(row.inflate(-1.5 * PAD, -PAD), 24, GAP + TIGHT)
            ui.icon(icon, cell.center, 22, ink)
            lines = Column(words)
            ui.text(name, lines.take(BOLD.line, 0), BOLD, ink)
            ui.text(note, lines.rest, SMALL, ink, smallest=12)

    def _open(self, source: str) -> None:
        self.close()
        opening.open_file(self.ctx, source)
