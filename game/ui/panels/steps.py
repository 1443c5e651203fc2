"""The consultant's cost table and its chart, for the window and for exported pictures."""

from collections.abc import Sequence

from game.engine.consultant import HalfStep
from game.engine.costs import Cost
from game.rules.wording import amount
from game.ui.platform.geometry import FRect
from game.ui.theme import BODY, BOLD, GAP, SMALL, SMALL_BOLD, TARGET
from game.ui.widgets.layout import cut_left, cut_right
from game.ui.widgets.plot import Plot
from game.ui.widgets.ui import Ui

ROW = TARGET
_LEAST_RANGE = 0.05  # of the chart's highest value, so that a trifle is no cliff
_TIGHT_ROW = 24  # a presenter's points are large enough to press


def row_height(ui: Ui) -> float:
    return max(_TIGHT_ROW, min(TARGET, TARGET / ui.scale)) if ui.presenting else TARGET


def cost_of(half_step: HalfStep, cost: Cost) -> float:
    return half_step.gas if cost == "gas" else half_step.inertia


def rows_of(half_steps: Sequence[HalfStep]) -> list[int]:
    """Which half-steps are rows: each finished step, and a last one that has only moved so far."""
    last = len(half_steps) - 1
    return [at for at, half in enumerate(half_steps) if half.action != "move" or at == last]


def draw_heading(ui: Ui, row: FRect, cost_width: float) -> FRect:
    """Gives the room for the heading of the cost column."""
    number, what, switched, cost = _cells(row, cost_width)
    ui.text("Step", number.union(what), SMALL_BOLD, ui.theme.muted)
    ui.text("Switched", what.union(switched), SMALL_BOLD, ui.theme.muted, "right")
    return cost


def draw_row(
    ui: Ui, row: FRect, half: HalfStep, cost: Cost, current: bool, cost_width: float
) -> None:
    number, what, switched, price = _cells(row, cost_width)
    style = BOLD if current else BODY
    wordings = [half.description]
    if half.action == "reassign":
        wordings += (
            ["Reassign"] if half.step == 1 else ["Move trucks, reassign", "Move, reassign", "Both"]
        )
    if half.ending == "settled":
        wordings = ["Move, reassign: no change", "No change"]
    count = f"{half.switched:,}" if half.action == "reassign" else ""
    what, switched = cut_right(what.union(switched), ui.width(count.rjust(2, "0"), BOLD), GAP)
    least = SMALL_BOLD if half.ending == "settled" else BOLD
    words = next((text for text in wordings if ui.width(text, least) <= what.w), wordings[-1])
    ui.text(str(half.step), number, style, ui.theme.muted, smallest=12)
    ui.text(words, what, style, smallest=11)
    ui.text(count, switched, style, align="right")
    ui.text(amount(cost_of(half, cost)), price, style, align="right", smallest=SMALL.size - 3)


def draw_chart(
    ui: Ui, rect: FRect, half_steps: Sequence[HalfStep], cost: Cost, best: tuple[float, str] | None
) -> None:
    """Half-steps lie between the whole steps, so that a rise on a move can be seen."""
    values = [
        (half.step - 0.5 * (half.action == "move"), cost_of(half, cost)) for half in half_steps
    ]
    heights = [y for _, y in values] + ([] if best is None else [best[0]])
    high = max(heights)
    low = min(*heights, high * (1 - _LEAST_RANGE))
    plot = Plot(ui, rect, (0, max(4, half_steps[-1].step)), (low - (high - low) * 0.08, high))
    plot.mark_x(whole=True)
    if best is not None:
        plot.level(*best, values)
    plot.curve(values, ui.theme.consultant)


def _cells(row: FRect, cost_width: float) -> tuple[FRect, FRect, FRect, FRect]:
    number, rest = cut_left(row, 24, 6)
    rest, cost = cut_right(rest, cost_width, GAP)
    what, switched = cut_right(rest, 30, 0)
    return number, what, switched, cost
