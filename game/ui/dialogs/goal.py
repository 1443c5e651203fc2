"""Choosing a drawn town's goal."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.rules.goals import ChooseTheStart, CutTheBill, Goal, Predict
from game.rules.wording import quantity
from game.ui.dialogs.dialog import Dialog
from game.ui.kit.layout import Column
from game.ui.kit.ui import Button, Ui
from game.ui.theme import BOLD, PAD, TARGET, TIGHT

if TYPE_CHECKING:
    from game.ui.app import App

_KINDS: dict[type[Goal], str] = {
    CutTheBill: "Cut the bill",
    ChooseTheStart: "Choose the start",
    Predict: "Predict",
}
_COUNTS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20)  # 0 stands for no limit
_RENTS = (0, 1, 2, 5, 10, 15, 20, 30, 50, 100, 200, 500, 1000)


class GoalDialog(Dialog):
    width = 540

    def __init__(self, app: "App", goal: Goal, choose: Callable[[Goal], object]) -> None:
        super().__init__(app, "The goal")
        self._goal, self._choose = goal, choose

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        goal, top = self._goal, rows.top

        def change(name: str) -> Callable[[object], None]:
            return lambda value: setattr(self, "_goal", replace(goal, **{name: value}))

        def limit(label: str, name: str, value: int | None, unlimited: str) -> None:
            values = sorted({*_COUNTS, value or 0})
            ui.stepper(
                ui.labelled(rows, label),
                label,
                value or 0,
                values,
                lambda n: change(name)(n or None),
                lambda n: str(n or unlimited),
            )

        ui.choice(
            rows.take(TARGET + TIGHT, PAD),
            "Goal",
            _KINDS,
            type(goal),
            lambda kind: setattr(self, "_goal", kind()),
        )
        if isinstance(goal, Predict):
            limit("Up to step", "steps", goal.steps, "The end")
            ui.switch(
                rows.take(TARGET),
                "Standardise the axes first",
                goal.standardize,
                change("standardize"),
            )
        else:
            ui.choice(
                ui.labelled(rows, "Cost"),
                "Cost",
                {"gas": "Gas", "inertia": "Complaints"},
                goal.cost,
                change("cost"),
            )
            limit("Moves", "budget", goal.budget, "No limit")
        if isinstance(goal, ChooseTheStart):
            ui.choice(
                ui.labelled(rows, "Aim"),
                "Aim",
                {"lowest": "Lowest", "highest": "Highest"},
                goal.aim,
                change("aim"),
            )
        if isinstance(goal, CutTheBill):
            ui.stepper(
                ui.labelled(rows, "Rent a truck"),
                "Rent",
                goal.rent,
                sorted({*_RENTS, goal.rent}),
                lambda rent: change("rent")(float(rent)),
                quantity,
            )
            ui.switch(
                rows.take(TARGET), "Trucks park only at houses", goal.driveways, change("driveways")
            )
        rows.top = top + 232  # the same for every kind, so that the buttons stay put
        ui.paragraph(goal.summary, rows.take(2 * BOLD.line + 2), BOLD, ui.theme.consultant)

    def buttons(self) -> list[Button]:
        return [Button("Use this goal", self._use, ("return",), look="primary")]

    def _use(self) -> None:
        self.close()
        self._choose(self._goal)
