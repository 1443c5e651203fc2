"""A histogram whose bars can be clicked, with named marks across it."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from game.engine.arrays import Floats
from game.rules.wording import amount, counted, quantity
from game.ui.platform.geometry import FRect, Vector2
from game.ui.theme import GAP, SMALL, SMALL_BOLD, TARGET, Color, mix
from game.ui.widgets.controls import Control
from game.ui.widgets.layout import Column, split
from game.ui.widgets.plot import Plot
from game.ui.widgets.ui import Ui

_GUTTER = 44  # the most that the counts at the left take


class Marker(NamedTuple):
    name: str
    value: float
    color: Color


def draw_histogram(
    ui: Ui,
    rect: FRect,
    scores: Floats,
    rival_scores: Floats,
    marks: Sequence[Marker],
    picked: int | None,
    pick: Callable[[int], object] | None,
    noun: str = "start",
) -> None:
    """The axes hold `rival_scores` too, so that the two can be compared. A bar picks its lowest."""
    everything = np.concatenate([scores, rival_scores, [mark.value for mark in marks]])
    low, high = float(everything.min()), float(everything.max())
    bars, spread = int((rect.w - _GUTTER) // TARGET), max(high - low, 0.01 * high, 1e-200)
    edges = np.linspace(low - 0.03 * spread, low + 1.03 * spread, bars + 1)
    if whole := bool(high < 1e6 and not (everything % 1).any()):  # each bar gets as many numbers
        width = math.ceil((high - low + 1) / bars)
        edges = np.arange(low, max(high, low + 4) + width + 1, width) - 0.5
    show = quantity if whole else amount
    tallest = max(np.histogram(some, edges)[0].max() for some in (scores, rival_scores))

    column = Column(rect)
    mark_rows = [column.take(SMALL.line, 0) for _ in marks]
    plot = Plot(ui, column.rest, (edges[0], edges[-1]), (0, max(4, 1.12 * tallest)))
    plot.mark_x(whole)
    bar_of = np.digitize(scores, edges) - 1
    for bar, cell in enumerate(split(plot.area, [1] * (len(edges) - 1), 0)):
        if len(inside := np.flatnonzero(bar_of == bar)):
            lowest = int(inside[scores[inside].argmin()])
            tip = f"{counted(len(inside), noun)}, from {show(scores[lowest])}"
            hot = ui.add(Control(f"bar.{bar}", cell, pick and partial(pick, lowest), tip=tip))
            _draw_bar(ui, cell, plot.at(0, len(inside)).y, picked in inside.tolist(), hot)
    for row, mark in zip(mark_rows, marks, strict=True):
        _draw_mark(ui, plot, row, mark, f"{mark.name} {show(mark.value)}")


def _draw_bar(ui: Ui, cell: FRect, top: float, picked: bool, hot: bool) -> None:
    theme, top = ui.theme, min(top, cell.bottom - 4)
    bar = FRect(cell.left + 2, top, cell.w - 4, cell.bottom - top)
    paleness = 0 if picked else 0.25 if hot else 0.45
    ui.box(bar, mix(theme.consultant, theme.card, paleness), 3)
    if picked:
        ui.icon("down", Vector2(bar.midtop) - (0, GAP), 18, theme.consultant)


def _draw_mark(ui: Ui, plot: Plot, row: FRect, mark: Marker, text: str) -> None:
    x = plot.at(mark.value, 0).x
    ui.dotted((x, row.centery), (x, plot.area.bottom), mark.color, 2.5)
    words = FRect(x + GAP, row.top, ui.width(text, SMALL_BOLD), row.h)
    if words.right > row.right:
        words.right = x - GAP
    ui.box(words.clamp(row), ui.theme.card, 0)
    ui.text(text, words.clamp(row), SMALL_BOLD, mark.color)
