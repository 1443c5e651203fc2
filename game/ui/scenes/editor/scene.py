"""The editor: draw a town, give it a goal and a story, test-play it and save it."""

from functools import partial

import numpy as np

from game.engine.arrays import Points
from game.rules.goals.cut import CutTheBill
from game.rules.goals.wish_kinds import Steps
from game.rules.goals.wishes import MOST_HOUSES
from game.rules.history import History
from game.rules.level import Goal, Mark
from game.rules.moves import Move
from game.rules.town_editor import Draft
from game.rules.wording import counted
from game.ui.dialogs.message import Message, Working
from game.ui.goals.registry import PRESENTERS
from game.ui.map import wishes
from game.ui.map.sites import draw_bay, draw_plot
from game.ui.map.view import MapView
from game.ui.panels.caption import Caption
from game.ui.panels.header import undo_buttons
from game.ui.scene import Context
from game.ui.scenes.editor.autosave import Autosave
from game.ui.scenes.editor.edit_dialogs import NameDialog, WishDialog
from game.ui.scenes.editor.goal_dialog import GoalDialog
from game.ui.scenes.editor.input import SPRAY_RADIUS, EditorInput
from game.ui.scenes.editor.pages import PAGES, Page, Pages
from game.ui.scenes.editor.saving import Saver
from game.ui.scenes.editor.tools import SITES, TOOLS, TOWN, WISHES, EditorTool
from game.ui.scenes.editor.verdict import Verdict
from game.ui.scenes.town_scene import TownScene
from game.ui.session import Session, SourceFile
from game.ui.theme import BUTTON, GAP, TARGET, liveries
from game.ui.widgets.controls import Action
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui

_BLANK_SHEET = np.array([(0.0, 0.0), (40.0, 30.0)])
_UNDO_HOUSES = 5_000_000  # the most houses that all undo steps may hold together


def open_editor(ctx: Context, session: Session | None) -> None:
    """Start blank or from a town, unless an unsaved draft is waiting and the player wants that."""
    autosave, names = Autosave(ctx), ctx.saves.drafts()

    def begin() -> None:
        draft, source = (Draft.of(session.level), session.source) if session else (Draft(), None)
        if not (presenter := PRESENTERS[type(draft.goal)]).in_editor:
            ctx.say(
                f"The editor cannot make the goal “{presenter.title}”, so this copy cuts the bill."
            )
            draft = draft.with_goal(CutTheBill())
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
        trucks = _BLANK_SHEET if not len(draft.houses) else draft.plan.trucks
        view = MapView(draft, trucks, draft.scenery, _landmarks(draft))
        self.input = EditorInput(view, draft, self, ctx.say)
        super().__init__(ctx, self.input)
        self._history, self._autosave, self._saver = History(draft), autosave, Saver(ctx, source)
        self._saved = draft if saved else None
        self._typed: tuple[str, Draft] | None = None
        self._shown = draft
        self._pages, self.verdict = (
            Pages(ctx, self, self.input),
            Verdict(ctx.jobs, self, self._test_play),
        )
        self._page: Page = "town"

    @property
    def draft(self) -> Draft:
        return self._history.present

    @property
    def unsaved(self) -> bool:
        return self.draft is not self._saved and not self.draft.is_blank

    def ask_to_leave(self, leave: Action) -> None:
        discard = Button("discard", "Discard", partial(self._mark_saved, self.draft, leave))
        title, text = "Save your town?", "It has changes that are not saved."
        keep = Button("save", "Save", partial(self._save, leave))
        if fault := self.draft.fault:
            title, text = "Keep your draft?", f"It cannot be saved as a town yet. {fault}"
            keep = Button("keep", "Keep it for later", partial(self._shelve, leave))
        self.ctx.go.push(_SaveQuestion(self.ctx, title, text, [discard, keep]))

    def heading(self) -> tuple[str, str]:
        houses, trucks = len(self.draft.houses), len(self.draft.truck_names)
        state = ", not saved" if self.unsaved else ""
        return "Editor", f"{counted(houses, 'house')}, {counted(trucks, 'truck')}{state}"

    def back_button(self) -> Button:
        leave = partial(self.ctx.go.once_saved, self.close)
        return Button("back", "Leave the editor", leave, ("escape",), icon="back")

    def header_buttons(self, ui: Ui) -> list[Button]:
        history, draft = self._history, self.draft
        undo, redo = partial(self._go, history.undo), partial(self._go, history.redo)
        add = partial(self._saver.add_to_pack, draft, partial(self._mark_saved, draft, None))
        tip, ready = "Set it as homework, with other levels", not draft.is_blank
        label = "Pack" if ui.cramped else "Add to a pack"
        pack = Button("add to pack", label, add, ("ctrl+p",), tip, enabled=ready)
        return [pack, *undo_buttons(history, undo, redo)]

    def caption(self) -> Caption:
        tool = TOOLS[self.input.tool]
        return Caption(tool.how if self.input.anchor is None else f"{tool.then} Esc cancels.")

    def update(self) -> None:
        if self.input.stroking:
            self.input.catch_up()
        shown = self.input.preview if self.input.stroking else self.draft
        if shown is not self._shown or shown is not self.view.town:
            self._shown = shown
            self.view.show(shown, _landmarks(shown))
        self.view.update(self.ctx.clock, shown.plan)
        if self.draft.goal.marks:
            self.verdict.follow(self.draft)

    def draw_map(self, ui: Ui) -> None:
        view, shown, point = self.view, self._shown, self.input.point
        drawn = [(wish, shown.outcome) for wish in shown.wishes] if len(shown.houses) else []

        def draw_ground() -> None:
            for wish, now in drawn:
                wishes.draw_under(ui, view, wish, now)
            self._draw_sites(ui)

        view.draw(ui, shown.truck_names, territories=bool(shown.goal.marks), underlay=draw_ground)
        self.input.wish_plates = [wishes.draw_over(ui, view, wish, now) for wish, now in drawn]
        if (anchor := self.input.anchor) is not None and point is not None and shown is self.draft:
            ui.line(anchor, point, ui.theme.consultant, 3)
        if point is not None and self.input.tool == "spray":
            ui.ring(point, SPRAY_RADIUS, ui.theme.muted)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        ready, marks, footer = (
            not self.draft.is_blank,
            self.draft.goal.marks,
            column.take_bottom(BUTTON),
        )
        ui.choice(column.take(TARGET), "page", PAGES, self._page, self._turn_to)
        height = self.verdict.height(ui, column.width) if marks else 0
        pinned = column.take_bottom(height) if 0 < height < column.rest.h * 0.42 else None
        with self.scroll.rows(ui, column) as rows:
            self._pages.draw(ui, rows, self._page, marks)
            if marks and not pinned:
                rows.take(0, GAP)
                self.verdict.draw(ui, rows)
        if pinned:
            self.verdict.draw(ui, Column(pinned))
        save = Button("save", "Save", self._save, ("ctrl+s",), look="outline", enabled=ready)
        test = Button("test", "Test play", self._test_play, ("p",), look="primary", enabled=ready)
        ui.row(footer, [save, test])
        ui.shortcut(self.choose_goal, "g")
        for button in map(self._pages.tool_button, _tools(marks)):  # from any page
            ui.shortcut(button.action, *button.keys)

    # What the map and the pages ask for.

    def keep(self, draft: Draft) -> None:
        self._go(partial(self._history.push, draft))
        self._history.keep_last(max(5, _UNDO_HOUSES // max(1, len(draft.houses))))
        self.ctx.speaker.play("tap")

    def keep_typed(self, field: str, draft: Draft) -> None:
        """A whole text is one edit, however many keys it takes."""
        if self._typed == (field, self.draft):
            self._history.undo()
        self._typed = field, draft
        self.keep(draft)

    def choose_goal(self) -> None:
        self.ctx.go.push(GoalDialog(self.ctx, self.draft.goal, self._take_goal))

    def rename_house(self, house: int) -> None:
        self.ctx.go.push(NameDialog(self.ctx, self.draft, house, self.keep))

    def change_wish(self, number: int) -> None:
        self.ctx.go.push(
            WishDialog(self.ctx, self.draft, self.draft.wishes[number], number, self.keep)
        )

    def wish_for_steps(self) -> None:
        self.ctx.go.push(WishDialog(self.ctx, self.draft, Steps(least=4), None, self.keep))

    def _draw_sites(self, ui: Ui) -> None:
        view, shown, opening = self.view, self._shown, self.verdict.opening
        if shown is self.draft and shown.sites("bays") and opening is not None:
            fleet = liveries(shown.truck_names)  # each truck, to the bay that it opens on
            for truck, bay, livery in zip(shown.plan.trucks, opening, fleet, strict=False):
                ui.dotted(view.camera.spot(truck), view.camera.spot(bay), livery.color, 3)
        for bay, spot in enumerate(self.input.site_spots(shown, "bays")):
            draw_bay(ui, view, spot, bay + 1)
        for spot in self.input.site_spots(shown, "plots"):
            draw_plot(ui, view, spot)

    def _go(self, step: Action) -> None:
        step()
        draft = self.input.draft = self.input.preview = self.draft
        self._pages.follow()
        if self.input.tool not in _tools(draft.goal.marks):
            self.input.tool = "place"
        self._autosave.store(draft if self.unsaved else None)

    def _turn_to(self, page: Page) -> None:
        self._page, self.scroll.offset = page, 0

    def _take_goal(self, goal: Goal) -> None:
        if goal != self.draft.goal:
            self.keep(self.draft.with_goal(goal))
        if (marks := self.draft.goal.marks) and len(self.draft.houses):
            self._turn_to("goal")
            self.input.tool = "bays" if "bays" in marks else "move"

    def _test_play(self, moves: tuple[Move, ...] = ()) -> None:
        self._saver.test_play(self.draft, moves)

    def _shelve(self, then: Action) -> None:
        self._autosave.store(self.draft, at_once=True)
        self._saved = self.draft
        then()

    def _save(self, then: Action | None = None) -> None:
        self._saver.save(self.draft, partial(self._mark_saved, self.draft, then))

    def _mark_saved(self, draft: Draft, then: Action | None) -> None:
        self._saved = draft
        self._autosave.store(None)
        if then:
            then()


def _tools(marks: tuple[Mark, ...]) -> list[EditorTool]:
    return [*TOWN, *(site for site in SITES if site in marks), *WISHES * ("wishes" in marks)]


def _landmarks(draft: Draft) -> Points:
    sites = [*draft.sites("bays"), *draft.sites("plots")]
    if not sites or len(draft.houses) > MOST_HOUSES:
        return np.reshape(sites, (-1, 2))
    return np.vstack([draft.surveyed, *sites])
