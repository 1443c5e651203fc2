"""Choosing a drawn town's goal."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.rules.level import Goal
from game.ui.dialogs.dialog import Dialog
from game.ui.goals.registry import PRESENTERS
from game.ui.scene import Context
from game.ui.theme import BOLD, PAD, TARGET, TIGHT
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui


class GoalDialog(Dialog):
    width = 540

    def __init__(self, ctx: Context, goal: Goal, choose: Callable[[Goal], object]) -> None:
        super().__init__(ctx, "The goal")
        self._goal, self._choose = goal, choose
        self._kinds = {kind.kind(): kind for kind in PRESENTERS}

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        goal, top = self._goal, rows.top
        titles = {tag: PRESENTERS[kind].title for tag, kind in self._kinds.items()}
        ui.choice(rows.take(TARGET + TIGHT, PAD), "goal", titles, goal.kind(), self._choose_kind)
        PRESENTERS[type(goal)].draw_options(ui, rows, goal, self._change)
        rows.top = top + 232  # the same for every kind, so that the buttons stay put
        ui.paragraph(goal.summary, rows.take(2 * BOLD.line + 2), BOLD, ui.theme.consultant)

    def buttons(self) -> list[Button]:
        use = partial(self._choose, self._goal)
        return [self.closing(Button("accept", "Use this goal", use, ("return",), look="primary"))]

    def _choose_kind(self, tag: str) -> None:
        self._goal = self._kinds[tag]()

    def _change(self, field: str, value: object) -> None:
        self._goal = replace(self._goal, **{field: value})
