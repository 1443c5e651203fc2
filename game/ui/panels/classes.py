"""The known classes against the trucks: a cross table, which is also the key to the shapes."""

from functools import lru_cache

import numpy as np

from game.engine.classes import Classes, CrossTable
from game.engine.plan import Plan
from game.engine.town import Town
from game.rules.wording import counted
from game.ui.map.shapes import SHAPES, shaped_classes
from game.ui.platform.geometry import FRect
from game.ui.platform.sprites import Sprite
from game.ui.theme import BOLD, GAP, SMALL, SMALL_BOLD, TIGHT, liveries, mix
from game.ui.widgets.layout import Column, cut_left, cut_right, split
from game.ui.widgets.ui import Ui

_ROW, _INDEX = 24, 28
_NAME, _WIDEST_CELL, _NARROWEST_CELL = 92, 46, 24


def classes_height(town: Town) -> float:
    """0 for a town with no classes."""
    if town.classes is None:
        return 0
    rows = len(town.classes.names) + 1 if shaped_classes(town) else 1
    return _ROW * (rows + bool(_unclassed(town.classes))) + TIGHT + _INDEX


def draw_classes(ui: Ui, column: Column, town: Town, plan: Plan, names: tuple[str, ...]) -> None:
    if town.classes is None:
        return
    table, muted = _crossed(town.classes, plan), ui.theme.muted
    if shaped_classes(town):
        _draw_counts(ui, column, table, names)
    else:
        words = f"{len(table.classes):,} classes: too many for shapes"
        ui.text(words, column.take(_ROW, 0), SMALL, muted, smallest=11)
    if table.unclassed:
        words = f"{counted(table.unclassed, 'house')} with no class, left out"
        row = _keyed(ui, column.take(_ROW, 0), -1) if shaped_classes(town) else column.take(_ROW, 0)
        ui.text(words, row, SMALL, muted, smallest=11)
    column.take(0, TIGHT)
    row = column.take(_INDEX)
    ui.box(FRect(row.left, row.top, row.w, 1), ui.theme.rule, 0)
    ui.text("Adjusted Rand index", row, SMALL_BOLD, muted)
    ui.text(f"{round(table.adjusted_rand_index, 3) + 0:.3f}", row, BOLD, align="right")


def _draw_counts(ui: Ui, column: Column, table: CrossTable, names: tuple[str, ...]) -> None:
    """Of more trucks than there is room for, the last column holds the rest together."""
    counts, fleet, theme = table.counts, liveries(names), ui.theme
    needed = max(_NARROWEST_CELL, ui.width(f"{counts.sum(axis=1).max():,}", SMALL_BOLD) + GAP)
    most = max(2, int((column.width - _NAME) // needed))
    if len(fleet) > most:
        fleet = fleet[: most - 1]
        counts = np.column_stack([counts[:, : most - 1], counts[:, most - 1 :].sum(axis=1)])
    across = counts.shape[1]
    width = min(column.width - _NAME, across * max(needed, _WIDEST_CELL))

    def next_row() -> tuple[FRect, list[FRect]]:
        words, cells = cut_right(column.take(_ROW, 0), width, TIGHT)
        return words, split(cells, [1] * across, 0)

    words, cells = next_row()
    ui.text("Class", words, SMALL_BOLD, theme.muted)
    for cell, livery in zip(cells, fleet, strict=False):
        ui.sprite(Sprite("truck", livery.color, livery.emblem), cell.move(0, -2).center, 26)
    if len(fleet) < across:
        ui.text("rest", cells[-1], SMALL, theme.muted, "center", smallest=11)
    for code, (name, row) in enumerate(zip(table.classes, counts.tolist(), strict=True)):
        words, cells = next_row()
        ui.text(name, _keyed(ui, words, code), SMALL, elide=True)
        for truck, (cell, count) in enumerate(zip(cells, row, strict=True)):
            if count and truck < len(fleet):
                tint = 0.08 + 0.24 * count / sum(row)
                ui.box(cell.inflate(-2, -2), mix(theme.card, fleet[truck].color, tint), TIGHT)
            style, color = (SMALL_BOLD, theme.ink) if count else (SMALL, theme.muted)
            ui.text(f"{count:,}", cell, style, color, "center", smallest=9)


def _keyed(ui: Ui, row: FRect, code: int) -> FRect:
    """Draw a class's shape, and give the room for its name."""
    shape, words = cut_left(row, 16, GAP - 2)
    ui.sprite(Sprite("dot", ui.theme.muted, SHAPES[code]), shape.center, 16)
    return words


@lru_cache(maxsize=1)  # a frame asks again
def _crossed(classes: Classes, plan: Plan) -> CrossTable:
    return classes.against(plan.assignment, len(plan.trucks))


@lru_cache(maxsize=1)
def _unclassed(classes: Classes) -> int:
    return int(np.count_nonzero(classes.codes < 0))
