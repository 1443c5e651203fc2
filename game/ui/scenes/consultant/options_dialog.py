"""The consultant's options."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from game.engine.arrays import corners
from game.engine.restarts import RunOptions
from game.engine.town import Town
from game.rules.ticks import round_step
from game.rules.wording import quantity
from game.ui.dialogs.dialog import Dialog
from game.ui.scene import Context
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui

_STARTS = {"town": "Town's plan", "own": "My plan", "random": "Random", "kmeans++": "k-means++"}
_CENTERS = {"mean": "Mean", "median": "Median", "medoid": "Medoid"}


class OptionsDialog(Dialog):
    width = 580

    def __init__(
        self,
        ctx: Context,
        town: Town,
        options: RunOptions,
        from_own_plan: bool,
        run: Callable[[RunOptions, bool], object],
    ) -> None:
        super().__init__(ctx, "Brief the consultant")
        self._options, self._from_own_plan, self._run = options, from_own_plan, run
        reach = float(np.ptp(corners(town.houses), axis=0).max()) or 1.0
        self._tolerances = [0.0, *(round_step(reach * s) for s in (1e-4, 1e-3, 1e-2, 0.03, 0.1))]

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        options = self._options
        start = options.start or ("own" if self._from_own_plan else "town")
        ui.choice(ui.labelled(rows, "Start from", 0.72), "start", _STARTS, start, self._start_from)
        rect, change = ui.labelled(rows, "Drive to the", 0.72), partial(self._change, "center")
        ui.choice(rect, "center", _CENTERS, options.center, change)
        for label, name, values in (
            ("Best of this many starts", "restarts", (1, 2, 5, 10, 20, 50, 100)),
            ("Seed for the starts", "seed", range(100)),
            ("Stop after this step", "max_steps", (1, 2, 3, 5, 10, 20, 50, 100, 300, 1000)),
            ("Stop once no truck drives farther than", "tolerance", self._tolerances),
        ):
            rect, value = ui.labelled(rows, label, 0.4), getattr(options, name)
            change = partial(self._change, name)
            ui.stepper(rect, name, value, sorted({*values, value}), change, quantity)

    def buttons(self) -> list[Button]:
        run = partial(self._run, self._options, self._from_own_plan)
        return [self.closing(Button("accept", "Run", run, ("return",), look="consultant"))]

    def _change(self, name: str, value: Any) -> None:
        self._options = replace(self._options, **{name: value})

    def _start_from(self, start: str) -> None:
        self._from_own_plan = start == "own"
        self._change("start", None if start in ("town", "own") else start)
