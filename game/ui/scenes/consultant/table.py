"""The consultant's table as it grows in the window: it scrolls, and a row leads to its step."""

from functools import partial

from game.engine.costs import Cost
from game.rules.wording import amount
from game.ui.map.playback import Playback
from game.ui.panels import steps
from game.ui.platform.geometry import FRect
from game.ui.theme import GAP, PAD, TARGET, TIGHT
from game.ui.widgets.controls import Control
from game.ui.widgets.layout import Column, cut_right
from game.ui.widgets.scroll import Scroll
from game.ui.widgets.ui import Ui

_COSTS: dict[Cost, str] = {"gas": "Gas", "inertia": "Inertia"}
_TOGGLE = 116
_ROWS_BEFORE_A_CHART = 6.2


class RunTable:
    def __init__(self, cost: Cost) -> None:
        self.cost = cost
        self._scroll = Scroll()
        self._followed: object = None

    def swap_cost(self) -> None:
        self.cost = "gas" if self.cost == "inertia" else "inertia"

    def draw(
        self, ui: Ui, column: Column, playback: Playback, best: tuple[float, str] | None
    ) -> None:
        """`best` is the player's score and its label, if it is in the table's cost."""
        seen = playback.half_steps[: playback.reached + 1]
        spare = column.rest.h - _ROWS_BEFORE_A_CHART * steps.ROW
        if spare > 80:
            steps.draw_chart(ui, column.take_bottom(min(spare, 190), TIGHT), seen, self.cost, best)
        self._draw_heading(ui, column.take(TARGET, 2))
        widest = ui.width(amount(steps.cost_of(seen[0], self.cost))) + TIGHT
        cost_width = min(column.width * 0.36, max(_TOGGLE if column.width > 350 else 70, widest))
        with self._scroll.rows(ui, column) as rows:
            margin = PAD if rows.width == column.width else 0  # none beside a scrollbar
            for at in steps.rows_of(seen):
                row, half = rows.take(steps.ROW, 0).inflate(margin, 0), seen[at]
                current = half.step == playback.current.step
                if current:
                    self._follow(row, playback)
                    half = half if playback.moving else playback.current
                if self._scroll.near_view(row):
                    control = Control(
                        f"step.{half.step}", row, partial(playback.jump, at), focusable=False
                    )
                    ui.plate(control, "quiet", ui.theme.consultant_wash if current else None)
                    steps.draw_row(ui, row.inflate(-PAD, 0), half, self.cost, current, cost_width)

    def _draw_heading(self, ui: Ui, row: FRect) -> None:
        words, toggle = cut_right(row, _TOGGLE)
        steps.draw_heading(ui, words, -GAP)
        ui.choice(toggle, "cost", _COSTS, self.cost, partial(setattr, self, "cost"))

    def _follow(self, row: FRect, playback: Playback) -> None:
        """Scroll to the current row when it changes, and otherwise leave the player to look."""
        now = (playback, playback.at, self._scroll.area.h)
        if now != self._followed:
            self._followed = now
            self._scroll.reveal(row)
