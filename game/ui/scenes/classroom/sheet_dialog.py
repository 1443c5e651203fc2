"""The whole class's totals, with what needs the lecturer's eye, and the sheet to save."""

from pathlib import Path

import numpy as np

from game.engine.tasks import Task
from game.files.homework.sheet import refuse_to_lose_hand_ins, writing_sheet
from game.rules.homework.grading import Gradebook
from game.rules.wording import counted, printable
from game.ui.dialogs.dialog import Dialog
from game.ui.dialogs.export import save_as
from game.ui.panels.histogram import Marker, draw_histogram
from game.ui.scene import Context
from game.ui.scenes.classroom.roster import Roster
from game.ui.theme import BOLD, SMALL, TIGHT
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui

_MOST_LISTED = 40


class SheetDialog(Dialog):
    width = 640

    def __init__(self, ctx: Context, book: Gradebook, roster: Roster) -> None:
        super().__init__(ctx, f"{book.pack.title}: {counted(len(book.students), 'student')}")
        self._book, self._roster = book, roster
        self._stars = np.array([student.stars for student in book.students], float)

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        book, stars = self._book, self._stars
        ui.text("Students, by their stars", rows.take(BOLD.line, TIGHT), BOLD)
        marks = [Marker("out of", book.pack.most_stars, ui.theme.good)]
        draw_histogram(ui, rows.take(150), stars, np.zeros(1), marks, None, None, "student")
        flagged = [f"{one.name}: {'; '.join(one.flags)}" for one in book.students if one.flags]
        rejected = [f"{file}: {why}" for file, why in book.rejected]
        if flagged or rejected:
            self._roster.draw_switch(ui, rows)
        self._draw_list(ui, rows, f"{counted(len(flagged), 'student')} flagged", flagged)
        self._draw_list(ui, rows, f"{counted(len(rejected), 'file')} rejected", rejected)

    def buttons(self) -> list[Button]:
        tip = "A row for each student, as CSV"
        return [Button("save", "Save the sheet", self._save, ("return",), tip, "primary")]

    def _draw_list(self, ui: Ui, rows: Column, heading: str, lines: list[str]) -> None:
        """A file's name may be a student's."""
        ui.text(heading, rows.take(BOLD.line, TIGHT), BOLD)
        if self._roster.shows_names:
            more = ["`grayville grade` lists the rest."] * (len(lines) > _MOST_LISTED)
            for line in lines[:_MOST_LISTED] + more:
                ui.write(rows, printable(line[:400]), SMALL, gap=TIGHT)

    def _save(self) -> None:
        def write(path: Path) -> Task[None]:
            refuse_to_lose_hand_ins(path)
            yield from writing_sheet(path, self._book)

        save_as(self.ctx, f"{self._book.pack.title} grades", ".csv", write)
