"""The editor: draw a town, choose its goal, test-play it and save it."""

from dataclasses import replace
from functools import partial

import numpy as np

from game.rules.history import History
from game.rules.town_editor import Draft
from game.rules.wording import counted, quantity
from game.ui.dialogs.message import Message, Working
from game.ui.map.view import MapView
from game.ui.panels.caption import Caption
from game.ui.panels.header import undo_buttons
from game.ui.platform.geometry import FRect
from game.ui.scene import Context
from game.ui.scenes.editor.autosave import Autosave
from game.ui.scenes.editor.goal_dialog import GoalDialog
from game.ui.scenes.editor.input import SPRAY_RADIUS, TOOLS, EditorInput
from game.ui.scenes.editor.saving import Saver
from game.ui.scenes.town_scene import TownScene
from game.ui.session import Session, SourceFile
from game.ui.theme import BUTTON, PAD, SMALL
from game.ui.widgets.controls import Action
from game.ui.widgets.field import Field
from game.ui.widgets.layout import Column, split
from game.ui.widgets.ui import Button, Look, Ui

_ORDERS = (0, 1, 2, 3, 4, 5, 8, 10, 15, 20, 50, 100)
_BLANK_SHEET = np.array([(0.0, 0.0), (40.0, 30.0)])
_UNDO_HOUSES = 5_000_000  # the most houses that all undo steps may hold together


def open_editor(ctx: Context, session: Session | None) -> None:
    """Start blank or from a town, unless an unsaved draft is waiting and the player wants that."""
    autosave, names = Autosave(ctx), ctx.saves.drafts()

    def begin() -> None:
        draft, source = (Draft.of(session.level), session.source) if session else (Draft(), None)
        ctx.go.push(EditorScene(ctx, draft, autosave, source))

    def discard() -> None:
        ctx.saves.save_draft(None, names[-1])
        begin()

    def resume(draft: Draft) -> None:
        ctx.go.push(EditorScene(ctx, draft, autosave, saved=False))

    if not names:
        return begin()
    carry_on = partial(Working.on, ctx, "Opening", autosave.taking_over(names[-1]), resume)
    choices = [
        Button("discard", "Discard it", discard),
        Button("keep", "Keep it for later", begin),
        Button("resume", "Carry on with it", carry_on),
    ]
    text = "A town that you were drawing was never saved."
    return ctx.go.push(Message(ctx, "Unsaved town", text, choices))


class _SaveQuestion(Message):
    unique = True


class EditorScene(TownScene):
    def __init__(
        self,
        ctx: Context,
        draft: Draft,
        autosave: Autosave,
        source: SourceFile | None = None,
        saved: bool = True,
    ) -> None:
        view = MapView(
            draft, draft.plan.trucks if len(draft.houses) else _BLANK_SHEET, draft.scenery
        )
        self.input = EditorInput(view, draft, self._keep, ctx.say)
        super().__init__(ctx, self.input)
        self._history, self._autosave, self._saver = History(draft), autosave, Saver(ctx, source)
        self._saved = draft if saved else None
        self._renamed: Draft | None = None
        self._name = Field("name", draft.name, changed=self._rename)

    @property
    def draft(self) -> Draft:
        return self._history.present

    @property
    def unsaved(self) -> bool:
        return self.draft is not self._saved and len(self.draft.houses) > 0

    def ask_to_leave(self, leave: Action) -> None:
        choices = [
            Button("discard", "Discard", partial(self._mark_saved, self.draft, leave)),
            Button("save", "Save", partial(self._save, leave)),
        ]
        text = "It has changes that are not saved."
        self.ctx.go.push(_SaveQuestion(self.ctx, "Save your town?", text, choices))

    def heading(self) -> tuple[str, str]:
        houses, trucks = len(self.draft.houses), len(self.draft.truck_names)
        state = ", not saved" if self.unsaved else ""
        return "Editor", f"{counted(houses, 'house')}, {counted(trucks, 'truck')}{state}"

    def back_button(self) -> Button:
        leave = partial(self.ctx.go.once_saved, self.close)
        return Button("back", "Leave the editor", leave, ("escape",), icon="back")

    def header_buttons(self, ui: Ui) -> list[Button]:
        history = self._history
        return undo_buttons(
            history, partial(self._go, history.undo), partial(self._go, history.redo)
        )

    def caption(self) -> Caption:
        return Caption(TOOLS[self.input.tool][1])

    def update(self) -> None:
        self._shown = self.input.preview if self.input.stroking else self.draft
        if self.view.town is not self._shown:
            self.view.show(self._shown)
        self.view.update(self.ctx.clock, self._shown.plan)

    def draw_map(self, ui: Ui) -> None:
        self.view.draw(ui, self._shown.truck_names)
        if self.input.point is not None and self.input.tool == "spray":
            ui.ring(self.input.point, SPRAY_RADIUS, ui.theme.muted)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        ready, footer = len(self.draft.houses) > 0, column.take_bottom(BUTTON)
        with self.scroll.rows(ui, column) as rows:
            self._name.draw(ui, rows.take(BUTTON, PAD), "The town's name")
            cells: list[FRect] = []
            for number, (tool, (label, tip)) in enumerate(TOOLS.items(), 1):
                cells = cells or split(rows.take(BUTTON), [1] * (4 if number == 1 else 3), 6)
                look: Look = "primary" if tool == self.input.tool else "plain"
                pick = partial(setattr, self.input, "tool", tool)
                ui.button(cells.pop(0), Button(tool, label, pick, (str(number),), tip[:-1], look))
            rect, choose = (
                ui.labelled(rows, "Orders a house", 0.5),
                partial(setattr, self.input, "orders"),
            )
            ui.stepper(rect, "orders", self.input.orders, _ORDERS, choose, quantity)
            rows.take(0)
            ui.button(
                rows.take(BUTTON), Button("goal", "Choose the goal", self._choose_goal, ("g",))
            )
            ui.write(rows, self.draft.goal.summary, SMALL, ui.theme.muted)
        test_play = partial(self._saver.test_play, self.draft)
        save = Button("save", "Save", self._save, ("ctrl+s",), look="outline", enabled=ready)
        test = Button("test", "Test play", test_play, ("p",), look="primary", enabled=ready)
        ui.row(footer, [save, test])

    def _keep(self, draft: Draft) -> None:
        self._go(partial(self._history.push, draft))
        self._history.keep_last(max(5, _UNDO_HOUSES // max(1, len(draft.houses))))
        self.ctx.speaker.play("tap")

    def _go(self, step: Action) -> None:
        step()
        draft = self.input.draft = self.draft
        if self._name.text != draft.name:
            self._name.reset(draft.name)
        self._autosave.store(draft if self.unsaved else None)

    def _rename(self, name: str) -> None:
        renamed = replace(self.draft, name=name)
        if self.draft is self._renamed:  # a whole name is one edit, however many keys it takes
            self._history.undo()
        self._renamed = renamed
        self._keep(renamed)

    def _choose_goal(self) -> None:
        draft = self.draft
        self.ctx.go.push(GoalDialog(self.ctx, draft.goal, lambda g: self._keep(draft.with_goal(g))))

    def _save(self, then: Action | None = None) -> None:
        self._saver.save(self.draft, partial(self._mark_saved, self.draft, then))

    def _mark_saved(self, draft: Draft, then: Action | None) -> None:
        self._saved = draft
        self._autosave.store(None)
        if then:
            then()
