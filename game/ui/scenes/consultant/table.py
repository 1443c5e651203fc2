"""The consultant's table as it grows in the window: it scrolls, and a row leads to its step."""

from functools import partial

from game.engine.costs import Cost
from game.rules.wording import COST_NAMES, amount
from game.ui.map.playback import Playback
from game.ui.panels import steps
from game.ui.panels.steps import row_height
from game.ui.platform.geometry import FRect
from game.ui.theme import GAP, PAD, SMALL_BOLD, TARGET, TIGHT
from game.ui.widgets.controls import Control
from game.ui.widgets.layout import Column, cut_right
from game.ui.widgets.scroll import Scroll
from game.ui.widgets.ui import Ui

_ROWS_BEFORE_A_CHART = 5


def least_height(ui: Ui) -> float:
    """The heading, and enough rows to scroll."""
    return row_height(ui) * (4 if row_height(ui) < TARGET else 3)


def _cost_names(ui: Ui) -> dict[Cost, str]:
    """A lecture uses the textbook's word."""
    return {"gas": "Gas", "inertia": "Inertia" if ui.presenting else COST_NAMES["inertia"]}


def _toggle_width(ui: Ui) -> float:
    return sum(ui.width(name, SMALL_BOLD) + 1.25 * PAD for name in _cost_names(ui).values())


class RunTable:
    def __init__(self, cost: Cost) -> None:
        self.cost = cost
        self._scroll = Scroll()
        self._followed: object = None

    def swap_cost(self) -> None:
        self.cost = "gas" if self.cost == "inertia" else "inertia"

    def draw_chart(
        self, ui: Ui, column: Column, playback: Playback, best: tuple[float, str] | None
    ) -> None:
        """At the foot, if the table can spare the room. `best` is the player's score, labelled."""
        spare = column.rest.h - (1 + _ROWS_BEFORE_A_CHART) * row_height(ui) - GAP
        if spare > 96:
            seen = playback.half_steps[: playback.reached + 1]
            chart = Column(column.take_bottom(min(spare, 210), TIGHT))
            title = "Gas" if self.cost == "gas" else f"{COST_NAMES['inertia']} (inertia)"
            ui.text(
                f"{title}, step by step", chart.take(SMALL_BOLD.line, 0), SMALL_BOLD, ui.theme.muted
            )
            steps.draw_chart(ui, chart.rest, seen, self.cost, best)

    def draw(self, ui: Ui, column: Column, playback: Playback) -> None:
        seen, height = playback.half_steps[: playback.reached + 1], row_height(ui)
        self._draw_heading(ui, column.take(height, 0))
        column.bottom -= (column.rest.h + 0.01) % height - 0.01  # so that no row is cut in half
        cost_width = self._cost_width(ui, column, playback)
        with self._scroll.rows(ui, column) as rows:
            margin = PAD if rows.width == column.width else 0  # none beside a scrollbar
            for at in steps.rows_of(seen):
                row, half = rows.take(height, 0).inflate(margin, 0), seen[at]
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

    def draw_current(self, ui: Ui, column: Column, playback: Playback) -> None:
        """Only this step's row, where the working leaves no room for more."""
        row, half = column.take(row_height(ui), TIGHT), playback.current
        ui.box(row.inflate(PAD, 0), ui.theme.consultant_wash)
        steps.draw_row(ui, row, half, self.cost, True, self._cost_width(ui, column, playback))

    def _cost_width(self, ui: Ui, column: Column, playback: Playback) -> float:
        widest = ui.width(amount(steps.cost_of(playback.half_steps[0], self.cost))) + TIGHT
        return max(
            _toggle_width(ui) if column.width > 350 else 56, min(column.width * 0.36, widest)
        )

    def _draw_heading(self, ui: Ui, row: FRect) -> None:
        words, toggle = cut_right(row, _toggle_width(ui))
        steps.draw_heading(ui, words, -GAP)
        ui.choice(toggle, "cost", _cost_names(ui), self.cost, partial(setattr, self, "cost"))

    def _follow(self, row: FRect, playback: Playback) -> None:
        """Scroll to the current row when it changes, and otherwise leave the player to look."""
        now = (playback, playback.at, self._scroll.area.h)
        if now != self._followed:
            self._followed = now
            self._scroll.reveal(row)
