"""Dialogs that tell, ask, or show that work is under way."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.rules.playthrough import Playthrough
from game.ui.dialogs.dialog import Dialog
from game.ui.scene import Context
from game.ui.scheduler import Job, Refused
from game.ui.theme import PAD
from game.ui.widgets.controls import Action
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui

T = TypeVar("T")
_UNNOTICED = 0.15  # seconds of work that need no dialog


class Message(Dialog):
    """With `choices` it is a question, and the last of them is the default."""

    def __init__(self, ctx: Context, title: str, text: str, choices: Sequence[Button] = ()) -> None:
        super().__init__(ctx, title)
        self._text, self._choices = text, choices

    @classmethod
    def refusal(cls, ctx: Context, refusal: BadInput) -> "Message":
        return cls(ctx, "That did not work", refusal.text)

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        for paragraph in self._text.splitlines():
            ui.write(rows, paragraph)

    def buttons(self) -> list[Button]:
        *others, default = [
            Button("cancel", "Cancel" if self._choices else "OK", self.close),
            *map(self.closing, self._choices),
        ]
        return [*others, replace(default, keys=("return",), look="primary")]


def once_answer_is_given_up(ctx: Context, game: Playthrough, show: Action) -> None:
    """Show the answer, asking first if that would cost stars."""

    def give_up() -> None:
        game.see_answer()
        show()

    if not game.offers_answer:
        ctx.say("This pack gives no more help than that.")
    elif game.answer_is_at_stake:
        text = "Once you have seen the answer, this town earns no more stars."
        text += "" if game.terms else " A fresh town will give you another try."
        ctx.go.push(Message(ctx, "Show the answer?", text, [Button("accept", "Show it", give_up)]))
    else:
        show()


def once_only_try_is_meant(ctx: Context, game: Playthrough, run: Action) -> None:
    """Ask before a run that shows the answer, in a pack: it has no fresh town for another try."""
    if game.terms and game.goal.run_shows_answer and not game.answer_seen:
        text = "The run shows the answer, so only this try counts."
        ctx.go.push(Message(ctx, "Is that your answer?", text, [Button("accept", "Yes", run)]))
    else:
        run()


class Working(Dialog):
    """Holds the scene still while a job runs. Closing it cancels the job."""

    width = 380
    _job: Job

    @classmethod
    def on(
        cls,
        ctx: Context,
        title: str,
        task: Task[T],
        done: Callable[[T], object],
        refused: Refused | None = None,
    ) -> None:
        dialog = cls(ctx, f"{title}…")

        def finish(result: T) -> None:
            ctx.go.close(dialog)
            done(result)

        def fail(refusal: BadInput) -> None:
            ctx.go.close(dialog)
            refused(refusal) if refused else ctx.go.push(Message.refusal(ctx, refusal))

        dialog._job = ctx.jobs.run(dialog, task, finish, fail)
        ctx.go.push(dialog)

    def draw(self, ui: Ui) -> None:
        if ui.clock.until(self._job.begins + _UNNOTICED):
            ui.shortcut(self.close, "escape")
        else:
            super().draw(ui)

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        ui.meter(rows.take(PAD), self._job.progress)

    def buttons(self) -> list[Button]:
        return [Button("cancel", "Cancel", self.close)]
