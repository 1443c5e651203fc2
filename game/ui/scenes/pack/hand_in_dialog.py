"""Handing in: what the lecturer will see, and the file or the line that says it."""

from game.engine.tasks import Task, stage
from game.files.atomic import writing
from game.files.homework.hand_in_file import as_file, as_line
from game.files.homework.kept import KeptPack, handing_in
from game.rules.homework.grading import Gradebook, Student
from game.rules.homework.hand_in import HandIn
from game.rules.homework.pack import Pack, tidied
from game.rules.wording import counted
from game.ui.dialogs.dialog import Dialog
from game.ui.dialogs.export import save_as
from game.ui.dialogs.message import Working
from game.ui.platform import clipboard
from game.ui.scene import Context
from game.ui.theme import BODY, BOLD, GAP, PAD, SMALL, TIGHT
from game.ui.widgets.layout import Column, cut_right, split
from game.ui.widgets.ui import Button, Ui


def hand_in(ctx: Context, kept: KeptPack, pack: Pack) -> None:
    """It is graded here as it will be there, so the student sees what it is worth."""

    def collecting() -> Task[HandInDialog]:
        made = yield from stage(handing_in(ctx.saves, kept, pack), 0, 0.5)
        graded = yield from stage(Gradebook(pack).replaying("", made), 0.5, 1)
        return HandInDialog(ctx, pack, made, graded)

    Working.on(ctx, "Collecting your moves", collecting(), ctx.go.push)


class HandInDialog(Dialog):
    width = 560

    def __init__(self, ctx: Context, pack: Pack, made: HandIn, graded: Student) -> None:
        super().__init__(ctx, f"Hand in {graded.stars} of {pack.most_stars} stars")
        self._pack, self._made, self._graded = pack, made, graded

    def draw_fixed(self, ui: Ui, column: Column) -> None:
        ui.text(self._graded.name, column.take(BOLD.line), BOLD, elide=True)
        text = (
            "It holds your name, your moves and runs, and the help that you took, and nothing "
            "else. Nothing is sent: give it to your lecturer yourself."
        )
        row = column.take_bottom(ui.height(text, column.width, SMALL), PAD)
        ui.paragraph(text, row, SMALL, ui.theme.muted)

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        results = zip(self._pack.exercises, self._graded.results, strict=True)
        for number, (exercise, result) in enumerate(results, 1):
            words, stars = cut_right(rows.take(BODY.line + TIGHT, 2), 60, GAP)
            name, note = split(words, (1, 1))
            ui.text(f"{number}  {tidied(exercise.name)}", name, elide=True, smallest=SMALL.size)
            ui.text(
                result.spent if result else "Not tried",
                note,
                SMALL,
                ui.theme.muted,
                "right",
                elide=True,
            )
            ui.stars(stars.midleft, 18, result.stars if result else 0)

    def buttons(self) -> list[Button]:
        tip = "One line, to paste into a form"
        return [
            Button("copy", "Copy as text", self._copy, ("ctrl+c",), tip),
            self.closing(Button("save", "Save the file", self._save, ("return",), look="primary")),
        ]

    def _copy(self) -> None:
        clipboard.copy(line := as_line(self._made))
        self.ctx.say(f"Copied {counted(len(line), 'character')}. Paste them all.")

    def _save(self) -> None:
        name, data = f"{self._made.student} {self._pack.title}", as_file(self._made)
        save_as(self.ctx, name, ".json", lambda path: writing(path, [(data, 1.0)]))
