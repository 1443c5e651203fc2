"""Dialogs that tell, ask, or show that work is under way."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from game.engine.errors import BadInput
from game.ui.dialogs.dialog import Dialog
from game.ui.jobs import Job
from game.ui.kit.controls import Action
from game.ui.kit.layout import Column
from game.ui.kit.ui import Button, Ui
from game.ui.theme import PAD

if TYPE_CHECKING:
    from game.ui.app import App

T = TypeVar("T")
_UNNOTICED = 0.15  # seconds of work that need no dialog


class Message(Dialog):
    """With `choices` it is a question, and the last of them is the default."""

    def __init__(
        self, app: "App", title: str, text: str, choices: Mapping[str, Action] | None = None
    ) -> None:
        super().__init__(app, title)
        self._text, self._choices = text, choices or {}

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        for paragraph in self._text.splitlines():
            ui.write(rows, paragraph)

    def buttons(self) -> list[Button]:
        if not self._choices:
            return [Button("OK", self.close, ("return",), look="primary")]
        *others, (label, action) = self._choices.items()
        return [
            Button("Cancel", self.close),
            *(Button(other, partial(self._choose, act)) for other, act in others),
            Button(label, partial(self._choose, action), ("return",), look="primary"),
        ]

    def _choose(self, action: Action) -> None:
        self.close()
        action()


class Working(Dialog):
    """Holds the scene still while a job runs. Closing it cancels the job."""

    width = 380
    _job: Job

    @classmethod
    def on(
        cls,
        app: "App",
        title: str,
        work: Callable[[Job], Iterable[T]],
        done: Callable[[T], object],
        refused: Callable[[BadInput], object] | None = None,
    ) -> "Working":
        dialog = cls(app, f"{title}…")

        def finish(result: T) -> None:
            dialog.close()
            done(result)

        def fail(refusal: BadInput) -> None:
            dialog.close()
            (refused or app.show_refusal)(refusal)

        dialog._job = app.jobs.start(dialog, work, finish, fail)
        app.push(dialog)
        return dialog

    def __init__(self, app: "App", title: str) -> None:
        super().__init__(app, title)
        self._shows_at = app.clock.now + _UNNOTICED

    def draw(self, ui: Ui) -> None:
        if ui.clock.until(self._shows_at):
            ui.shortcut(self.close, "escape")
        else:
            super().draw(ui)

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        ui.meter(rows.take(PAD), self._job.progress)

    def buttons(self) -> list[Button]:
        return [Button("Cancel", self.close)]
