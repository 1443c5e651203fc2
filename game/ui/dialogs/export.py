"""Exports from the window: the same files that the command line writes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.files.atomic import InUse, refuse_to_overwrite
from game.files.exports.formats import EXPORTS, Export, Subject
from game.ui.dialogs.dialog import Dialog
from game.ui.dialogs.message import Message, Working
from game.ui.dialogs.picker import SavePicker, already_exists
from game.ui.image_export import PICTURES
from game.ui.scene import Context
from game.ui.session import Session
from game.ui.theme import BUTTON
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui


def save_as(
    ctx: Context,
    name: str,
    suffix: str,
    writing: Callable[[Path], Task[None]],
    source: Path | None = None,
) -> None:
    """Ask where, and write there; but never over `source`."""

    def objection(path: Path) -> str:
        refuse_to_overwrite(source, path)
        return already_exists(path)

    def write(path: Path) -> None:
        def refused(refusal: BadInput) -> None:
            if isinstance(refusal, InUse):
                again = Button("again", "Try again", partial(write, path))
                ctx.go.push(Message(ctx, "The file is in use", refusal.text, [again]))
            else:
                ctx.go.push(Message.refusal(ctx, refusal))

        saved = f"Saved {path.name}."
        Working.on(ctx, "Exporting", writing(path), lambda _: ctx.say(saved), refused)

    ctx.go.push(SavePicker(ctx, name, suffix, write, objection))


def export_position(ctx: Context, session: Session) -> None:
    game, level = session.game, session.level
    town, plan = level.town, game.position.plan
    if game.position.choices:  # which may have changed the town
        town, plan = level.goal.handover(town, game.position)
    start = level.start if "consultant" in game.tools else None
    subject = Subject(town, plan, game.position.truck_names, start, level.goal.run_options)
    if len(plan.trucks):
        ctx.go.push(ExportDialog(ctx, session, replace(subject, title="your plan")))
    else:
        ctx.say("There is no plan to export until a truck is parked.")


class ExportDialog(Dialog):
    def __init__(self, ctx: Context, session: Session, subject: Subject) -> None:
        super().__init__(ctx, f"Export {subject.title}")
        self._source = session.source.path if session.source else None
        original = session.table.original if session.table else None
        self._subject = replace(subject, scenery=session.level.scenery, original=original)

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        for export in sorted((*EXPORTS, *PICTURES), key=lambda export: export.of_the_run):
            ready = self._subject.start is not None or not export.of_the_run
            button = Button(
                export.stem + export.suffix, export.label, partial(self._ask, export), enabled=ready
            )
            ui.button(rows.take(BUTTON), self.closing(button))

    def _ask(self, export: Export) -> None:
        subject, name = self._subject, f"{self._subject.town.name} {export.stem}"
        save_as(self.ctx, name, export.suffix, lambda to: export.writing(to, subject), self._source)
