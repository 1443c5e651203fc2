"""What a table holds besides a map: its other columns, and its classes."""

from collections.abc import Callable
from functools import partial

from game.rules.position import Position
from game.ui.panels.classes import draw_classes
from game.ui.plotted import Plotted
from game.ui.reading import replot
from game.ui.scene import Context
from game.ui.session import Session
from game.ui.theme import BOLD, BUTTON, GAP, SMALL, TARGET, TIGHT
from game.ui.widgets.layout import Column, cut_left, cut_right
from game.ui.widgets.ui import Button, Look, Ui


def draw_data(ui: Ui, rows: Column, ctx: Context, session: Session, shown: Position) -> None:
    town = session.level.town
    if session.table and session.table.plotted:
        _draw_pairs(ui, rows, session.table.plotted, partial(replot, ctx, session))
    if town.components:
        ui.write(rows, town.components.description, SMALL, ui.theme.muted)
    draw_classes(ui, rows, town, shown.plan, shown.truck_names)


def _draw_pairs(
    ui: Ui, rows: Column, plotted: Plotted, plot: Callable[[tuple[int, int] | None], object]
) -> None:
    look: Look = "primary" if plotted.all_columns else "plain"
    tip = "Standardise them all, and map their first two principal components"
    before, after = (partial(plot, plotted.pair_after(by)) for by in (-1, 1))
    flip = after if plotted.all_columns else partial(plot, None)
    everything = Button("all columns", "All columns", flip, ("a",), tip, look)
    stepper, cell = cut_right(rows.take(TARGET + TIGHT), ui.button_width(everything), GAP)
    back, rest = cut_left(stepper, BUTTON - TIGHT, 0)
    words, on = cut_right(rest, BUTTON - TIGHT, 0)
    ui.button(
        back, Button("pair.less", "The pair of columns before", before, ("shift+p",), icon="back")
    )
    ui.button(on, Button("pair.more", "The next pair of columns", after, ("p",), icon="forward"))
    count = len(plotted.pairs)
    which = f"{count:,} pairs" if plotted.at is None else f"Pair {plotted.at + 1:,} of {count:,}"
    ui.text(which, words, BOLD, align="center", elide=True, smallest=11)
    ui.button(cell, everything)
