"""The row at the top of a screen."""

from collections.abc import Sequence
from typing import Any

from game.rules.history import History
from game.ui.scene import Navigator
from game.ui.theme import BODY, BUTTON, GAP, HEADER, HEADING, PAD, SMALL, TIGHT, TITLE
from game.ui.widgets.controls import Action
from game.ui.widgets.layout import Column, cut_left, cut_right
from game.ui.widgets.ui import Button, Ui


def draw_header(
    ui: Ui, column: Column, back: Button | None, title: str, goal: str, buttons: Sequence[Button]
) -> None:
    height = HEADER - (PAD - TIGHT if ui.cramped else 0)
    row = column.take(height, 0).inflate(0, BUTTON - height)
    if back:
        cell, row = cut_left(row, BUTTON, GAP + TIGHT)
        ui.button(cell, back)
    row, cells = cut_right(row, ui.row_width(buttons, TIGHT + 2), PAD)
    ui.row(cells, buttons, TIGHT + 2)
    style = HEADING if ui.cramped else TITLE
    cell, row = cut_left(
        row, min(ui.width(title, style), row.w if ui.cramped else row.w * 0.55), PAD
    )
    ui.text(title, cell, style, elide=True, smallest=HEADING.size)
    if ui.width(goal) <= row.w:
        ui.text(goal, row.move(0, 2), BODY, ui.theme.muted)
    elif row.w > 200 and ui.height(goal, row.w, SMALL) <= BUTTON:
        ui.paragraph(goal, row, SMALL, ui.theme.muted)
    else:
        ui.write(column, goal, SMALL, ui.theme.muted, TIGHT)


def menu_buttons(go: Navigator) -> list[Button]:
    return [
        Button("help", "Help", go.help, ("f1",), icon="help"),
        Button("settings", "Settings", go.settings, ("f2",), icon="settings"),
    ]


def undo_buttons(history: History[Any], undo: Action, redo: Action) -> list[Button]:
    redo_keys = ("ctrl+y", "ctrl+shift+z", "y")
    return [
        Button("undo", "Undo", undo, ("ctrl+z", "z"), icon="undo", enabled=history.can_undo),
        Button("redo", "Redo", redo, redo_keys, icon="redo", enabled=history.can_redo),
    ]
