"""The consultant's options."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from game.engine.arrays import corners
from game.engine.restarts import RunOptions
from game.engine.town import Town
from game.rules.wording import quantity
from game.ui.dialogs.dialog import Dialog
from game.ui.kit.layout import Column
from game.ui.kit.plot import round_step
from game.ui.kit.ui import Button, Ui

if TYPE_CHECKING:
    from game.ui.app import App

_STARTS = {"town": "Town's plan", "own": "My plan", "random": "Random", "kmeans++": "k-means++"}
_CENTERS = {"mean": "Mean", "median": "Median", "medoid": "Medoid"}


class BriefingDialog(Dialog):
    width = 580

    def __init__(
        self,
        app: "App",
        town: Town,
        briefing: RunOptions,
        from_own_plan: bool,
        brief: Callable[[RunOptions, bool], object],
    ) -> None:
        super().__init__(app, "Brief the consultant")
        self._briefing, self._from_own_plan, self._brief = briefing, from_own_plan, brief
        reach = float(np.ptp(corners(town.houses), axis=0).max()) or 1.0
        self._tolerances = [
            0.0,
            *(round_step(reach * share) for share in (1e-4, 1e-3, 1e-2, 0.03, 0.1)),
        ]

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        briefing = self._briefing

        def change(name: str) -> Callable[[Any], None]:
            return lambda value: setattr(self, "_briefing", replace(briefing, **{name: value}))

        start = briefing.start or ("own" if self._from_own_plan else "town")
        ui.choice(
            ui.labelled(rows, "Start from", 0.72), "Start", _STARTS, start, self._choose_start
        )
        ui.choice(
            ui.labelled(rows, "Drive to the", 0.72),
            "Centre",
            _CENTERS,
            briefing.center,
            change("center"),
        )
        steppers = (
            ("Best of this many starts", "restarts", (1, 2, 5, 10, 20, 50, 100)),
            ("Seed for the starts", "seed", range(100)),
            ("Stop after this step", "max_steps", (1, 2, 3, 5, 10, 20, 50, 100, 300, 1000)),
            ("Stop once no truck drives farther than", "tolerance", self._tolerances),
        )
        for label, name, values in steppers:
            value = getattr(briefing, name)
            ui.stepper(
                ui.labelled(rows, label, 0.4),
                name.replace("_", " ").capitalize(),
                value,
                sorted({*values, value}),
                change(name),
                quantity,
            )

    def buttons(self) -> list[Button]:
        return [Button("Run", self._run, ("return",), look="consultant")]

    def _choose_start(self, start: Any) -> None:
        self._from_own_plan = start == "own"
        self._briefing = replace(self._briefing, start=None if start in ("town", "own") else start)

    def _run(self) -> None:
        self.close()
        self._brief(self._briefing, self._from_own_plan)
