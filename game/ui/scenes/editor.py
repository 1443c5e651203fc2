"""The editor: draw a town, choose its goal, test-play it and save it."""

import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from pygame import FRect

from game.engine.tasks import finish
from game.files.town_file import decode_town, encode_town, encoding_town, save_town
from game.rules.level import Level
from game.rules.town_editor import Draft
from game.rules.wording import counted, quantity
from game.ui.dialogs.goal import GoalDialog
from game.ui.dialogs.message import Message, Working
from game.ui.dialogs.picker import Picker
from game.ui.jobs import Job
from game.ui.kit.controls import Action
from game.ui.kit.field import Field
from game.ui.kit.layout import Column, split
from game.ui.kit.scroll import Scroll
from game.ui.kit.ui import Button, Look, Ui
from game.ui.map.view import MapView
from game.ui.scenes.frame import Caption, TownScene, undo_buttons
from game.ui.scenes.pen import SPRAY_RADIUS, Nib, Pen
from game.ui.settings import Bookmark
from game.ui.theme import BUTTON, PAD, SMALL

if TYPE_CHECKING:
    from game.ui.app import App

_NIBS: dict[Nib, tuple[str, str]] = {
    "place": ("Place", "Click to build a house."),
    "spray": ("Spray", "Click or drag to scatter houses."),
    "move": ("Move", "Drag a house or a truck, or click to pick it up."),
    "erase": ("Erase", "Click a house or a truck, or sweep over houses."),
    "orders": ("Set orders", "Click or sweep to give houses the chosen orders."),
    "assign": ("Assign", "Click a house to start it with the next truck."),
    "truck": ("Add truck", "Click to park another truck."),
}
_ORDERS = (0, 1, 2, 3, 4, 5, 8, 10, 15, 20, 50, 100)
_BLANK_SHEET = np.array([(0.0, 0.0), (40.0, 30.0)])
_UNDO_HOUSES = 5_000_000  # the most houses that all undo steps may hold together
_INSTANT = 2000  # houses; a draft this small is stored before the next frame
_PAUSE_SECONDS = 0.5  # a larger one waits this long for the next edit


def open_editor(app: "App", level: Level | None = None, source: Path | None = None) -> None:
    """Start blank or from a town, unless an unsaved draft is waiting and the player wants that."""

    def begin() -> None:
        app.push(EditorScene(app, Draft.of(level) if level else Draft(), source))

    def discard(name: str) -> None:
        app.saves.save_draft(None, name)
        begin()

    def resume(name: str) -> None:
        def work(job: Job) -> Iterator[Draft]:
            yield Draft.of(decode_town(app.saves.draft(name) or b"", "The draft"))

        Working.on(
            app, "Opening", work, lambda draft: app.push(EditorScene(app, draft, resumed=name))
        )

    if names := app.saves.drafts():
        choices: dict[str, Action] = {
            "Discard it": partial(discard, names[-1]),
            "Keep it for later": begin,
            "Carry on with it": partial(resume, names[-1]),
        }
        app.push(
            Message(app, "Unsaved town", "A town that you were drawing was never saved.", choices)
        )
    else:
        begin()


class EditorScene(TownScene):
    def __init__(
        self, app: "App", draft: Draft, source: Path | None = None, resumed: str | None = None
    ) -> None:
        view = MapView(
            draft, draft.plan.trucks if len(draft.houses) else _BLANK_SHEET, draft.scenery
        )
        self._pen = Pen(view, draft, self._keep, app.say)
        super().__init__(app, self._pen)
        self._history, self._cursor = [draft], 0
        self._saved: Draft | None = draft if resumed is None else None
        self._draft_name = f"/{time.time_ns()}" if resumed is None else resumed
        self._storing = threading.Lock()
        self._source = source
        self._path = source if source and source.suffix.lower() == ".json" else None
        self._own_file: Path | None = None  # the one that this editor wrote
        self._renamed: Draft | None = None
        self._name = Field("Town name", draft.name, changed=self._rename)
        self._question: Message | None = None
        self._scroll = Scroll()

    @property
    def draft(self) -> Draft:
        return self._history[self._cursor]

    @property
    def unsaved(self) -> bool:  # type: ignore[override]
        return self.draft is not self._saved and len(self.draft.houses) > 0

    def ask_to_leave(self, leave: Action) -> None:
        def discard() -> None:
            self._mark_saved(self.draft)
            leave()

        choices: dict[str, Action] = {"Discard": discard, "Save": partial(self._save, leave)}
        if self._question:
            self._question.close()
        self._question = Message(
            self.app, "Save your town?", "It has changes that are not saved.", choices
        )
        self.app.push(self._question)

    def heading(self) -> tuple[str, str]:
        houses, trucks = (
            counted(len(self.draft.houses), "house"),
            counted(len(self.draft.truck_names), "truck"),
        )
        return "Editor", f"{houses}, {trucks}{', not saved' if self.unsaved else ''}"

    def back_button(self) -> Button:
        return Button(
            "Leave the editor", partial(self.app.once_saved, self.close), ("escape",), icon="back"
        )

    def header_buttons(self, ui: Ui) -> list[Button]:
        at, later = self._cursor, len(self._history) - 1 - self._cursor
        return undo_buttons(
            partial(self._go_to, at - 1), at > 0, partial(self._go_to, at + 1), later > 0
        )

    def caption(self) -> Caption:
        return Caption(_NIBS[self._pen.nib][1])

    def draw_map(self, ui: Ui) -> None:
        pen = self._pen
        draft = pen.wet if pen.stroking else self.draft
        if self.view.town is not draft:
            self.view.show(draft)
        self.view.draw(ui, draft.plan, draft.truck_names)
        if pen.point is not None and pen.nib == "spray":
            ui.ring(pen.point, SPRAY_RADIUS, ui.theme.muted)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        pen, ready = self._pen, len(self.draft.houses) > 0
        footer = column.take_bottom(BUTTON)
        with self._scroll.rows(ui, column) as rows:
            self._name.draw(ui, rows.take(BUTTON, PAD), "The town's name")
            cells: list[FRect] = []
            for number, (nib, (label, tip)) in enumerate(_NIBS.items(), 1):
                cells = cells or split(rows.take(BUTTON), [1] * (4 if number == 1 else 3), 6)
                look: Look = "primary" if nib == pen.nib else "plain"
                ui.button(
                    cells.pop(0),
                    Button(
                        label, partial(setattr, pen, "nib", nib), (str(number),), tip[:-1], look
                    ),
                )
            ui.stepper(
                ui.labelled(rows, "Orders a house", 0.5),
                "Orders",
                pen.orders,
                _ORDERS,
                partial(setattr, pen, "orders"),
                quantity,
            )
            rows.take(0)
            ui.button(rows.take(BUTTON), Button("Choose the goal", self._choose_goal, ("g",)))
            ui.write(rows, self.draft.goal.summary, SMALL, ui.theme.muted)
        ui.row(
            footer,
            [
                Button("Save", self._save, ("ctrl+s",), look="outline", enabled=ready),
                Button("Test play", self._test_play, ("p",), look="primary", enabled=ready),
            ],
        )

    def _keep(self, draft: Draft) -> None:
        steps = max(5, _UNDO_HOUSES // max(1, len(draft.houses)))
        self._history = [*self._history[: self._cursor + 1], draft][-steps:]
        self._go_to(len(self._history) - 1)
        self.app.speaker.play("tap")

    def _go_to(self, cursor: int) -> None:
        self._cursor = cursor
        draft = self._pen.draft = self.draft
        if self._name.text != draft.name:
            self._name.reset(draft.name)
        self.app.jobs.cancel(self._pen)
        if self.unsaved and len(draft.houses) > _INSTANT:
            self.app.jobs.start(self._pen, partial(self._store_later, draft), lambda _: None)
            return
        with self._storing:
            town_file = encode_town(draft.level()) if self.unsaved else None
            self.app.saves.save_draft(town_file, self._draft_name)

    def _store_later(self, draft: Draft, job: Job) -> Iterator[None]:
        """Another edit, a save or a discard cancels this, and then has the last word."""
        time.sleep(_PAUSE_SECONDS)
        job.stop_if_cancelled()
        town_file = finish(encoding_town(draft.level()), job.report)
        with self._storing:
            job.stop_if_cancelled()
            self.app.saves.save_draft(town_file, self._draft_name)
        yield

    def _rename(self, name: str) -> None:
        renamed = replace(self.draft, name=name)
        if self.draft is self._renamed:  # a whole name is one edit, however many keys it takes
            self._cursor -= 1
        self._renamed = renamed
        self._keep(renamed)

    def _choose_goal(self) -> None:
        self.app.push(
            GoalDialog(
                self.app, self.draft.goal, lambda goal: self._keep(self.draft.with_goal(goal))
            )
        )

    def _test_play(self) -> None:
        draft = self.draft

        def work(job: Job) -> Iterator[Level]:
            # Through the file format, so that this is the very town that a saved file gives.
            yield decode_town(encode_town(draft.level()), draft.name)

        Working.on(
            self.app,
            "Building",
            work,
            partial(self.app.opener.try_out, source=self._own_file or self._source),
        )

    def _save(self, then: Action | None = None) -> None:
        app, draft = self.app, self.draft

        def write(path: Path) -> None:
            def work(job: Job) -> Iterator[Path]:
                level = draft.level()
                decode_town(encode_town(level), draft.name)  # never write what would not open
                save_town(level, path)
                yield path

            Working.on(app, "Saving", work, saved)

        def saved(path: Path) -> None:
            self._path = self._own_file = path
            self._mark_saved(draft)
            app.opener.remember(Bookmark(str(path)))
            app.say(f"Saved {path.name}.")
            if then:
                then()

        app.push(Picker.to_save(app, self._path or draft.name, ".json", write, self._own_file))

    def _mark_saved(self, draft: Draft) -> None:
        self._saved = draft
        self._go_to(self._cursor)
