"""Choosing a drawn town's goal."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.rules.level import Goal
from game.ui.dialogs.dialog import Dialog
from game.ui.goals.registry import PRESENTERS
from game.ui.scene import Context
from game.ui.theme import BOLD, TARGET, TIGHT
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui


class GoalDialog(Dialog):
    width = 620

    def __init__(self, ctx: Context, goal: Goal, choose: Callable[[Goal], object]) -> None:
        super().__init__(ctx, "The goal")
        self._goal, self._choose = goal, choose
        self._kinds = {kind.kind(): kind for kind, shown in PRESENTERS.items() if shown.in_editor}
        self._tried: dict[str, Goal] = {}  # so that a look at another kind loses nothing

    def draw_fixed(self, ui: Ui, column: Column) -> None:
        titles = {tag: PRESENTERS[kind].title for tag, kind in self._kinds.items()}
        ui.choice(column.take(TARGET + TIGHT), "goal", titles, self._goal.kind(), self._choose_kind)

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        goal, top = self._goal, rows.top
        ui.paragraph(goal.summary, rows.take(2 * BOLD.line + 2), BOLD, ui.theme.consultant)
        PRESENTERS[type(goal)].draw_options(ui, rows, goal, self._change)
        rows.top = max(rows.top, top + 290)  # the same for every kind, so the buttons stay put

    def buttons(self) -> list[Button]:
        use = partial(self._choose, self._goal)
        return [self.closing(Button("accept", "Use this goal", use, ("return",), look="primary"))]

    def _choose_kind(self, tag: str) -> None:
        old = self._tried[self._goal.kind()] = self._goal
        new = self._tried.get(tag) or self._kinds[tag]()
        shared = {*old.marks} & {*new.marks}
        self._goal = replace(new, **{mark: old.marked(mark) for mark in shared})

    def _change(self, field: str, value: object) -> None:
        self._goal = replace(self._goal, **{field: value})
