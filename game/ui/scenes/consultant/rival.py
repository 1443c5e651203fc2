"""The consultant as a rival, who runs from the town's plan or the player's and changes neither."""

from dataclasses import replace
from functools import partial

from game.engine.restarts import RunOptions
from game.rules.wording import quantity
from game.ui.scene import Context
from game.ui.scenes.consultant.options_dialog import OptionsDialog
from game.ui.scenes.consultant.scene import RunScene
from game.ui.session import Session
from game.ui.widgets.ui import Button, Ui


class RivalScene(RunScene):
    def __init__(self, ctx: Context, session: Session, playing: bool) -> None:
        super().__init__(ctx, session, session.level.town, session.level.start)
        self.run_with(self.goal.run_options, False, playing)

    def run_with(self, options: RunOptions, from_own_plan: bool, playing: bool = True) -> None:
        self._from_own_plan = from_own_plan
        start = self.session.game.position if from_own_plan else self.session.level.opening
        self.begin(start.plan, start.truck_names, options, playing)

    def heading(self) -> tuple[str, str]:
        line = "Send every house to its nearest truck, move every truck, repeat."
        given_start = not (self._from_own_plan or self.options.start)
        if given_start and self.session.game.attempt.cursor:
            line = "He starts from the town's plan. Yours is kept."
        if rent := self.goal.rent_for(self.playback.plan):
            line = f"The score includes rent of {quantity(rent)}; the table does not."
        return self.town.name, line

    def header_buttons(self, ui: Ui) -> list[Button]:
        swap = partial(self.run_with, replace(self.options, start=None), not self._from_own_plan)
        whose = "the town's plan" if self._from_own_plan else "my plan"
        tip = "Starts, restarts, centres and when to stop"
        return [
            *([] if ui.cramped else [Button("run from", f"Run from {whose}", swap, ("p",))]),
            Button("options", "Options", self._ask_for_options, ("o",), tip),
            *super().header_buttons(ui),
        ]

    def footer(self, ui: Ui) -> list[Button]:
        return [self.to_own_plan(ui), self.carry_on(self.session, self.playback.current.plan)]

    def best_to_chart(self) -> tuple[float, str] | None:
        record = self.session.game.record
        if record and self.goal.cost == self.table.cost:
            rent = self.goal.rent_for(record.position.plan)
            return record.score - rent, "your best, without rent" if rent else "your best"
        return None

    def _ask_for_options(self) -> None:
        self.ctx.go.push(
            OptionsDialog(self.ctx, self.town, self.options, self._from_own_plan, self.run_with)
        )
