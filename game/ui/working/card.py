"""An explanation's figures, as a card in the panel."""

from collections.abc import Sequence

from game.ui.platform.geometry import FRect
from game.ui.theme import BOLD, GAP, SMALL, SMALL_BOLD, TARGET, TIGHT, mix
from game.ui.widgets.layout import Column, cut_left, cut_right
from game.ui.widgets.ui import Button, Ui
from game.ui.working.explanation import Explanation, Row

_ROW, _BADGE = 24, 22


def card_height(ui: Ui, width: float, shown: Explanation) -> float:
    words = ui.height(shown.sentence, width - GAP, SMALL)
    return TARGET + TIGHT + _ROW * len(shown.rows) + TIGHT + words + GAP


def draw_card(ui: Ui, rect: FRect, shown: Explanation, buttons: Sequence[Button]) -> None:
    """It reaches a little into the panel's margins, as the table's lit row does."""
    ui.box(rect.inflate(2 * GAP, 0), mix(ui.theme.card, ui.theme.page, 0.9))
    column = Column(rect.move(0, TIGHT).inflate(-GAP, 0))
    title = column.take(TARGET, 0)
    title.w += TIGHT * bool(buttons)
    for button in reversed(buttons):
        title, cell = cut_right(title, TARGET if button.icon else ui.button_width(button), TIGHT)
        ui.button(cell, button)
    if shown.livery:
        badge, title = cut_left(title, _BADGE, GAP - 2)
        ui.badge(badge.center, shown.livery)
    ui.text(shown.title, title, BOLD, elide=True, smallest=SMALL.size)
    draw_rows(ui, column, shown.rows)
    column.take(0, TIGHT)
    ui.write(column, shown.sentence, SMALL)


def draw_rows(ui: Ui, column: Column, rows: Sequence[Row]) -> None:
    columns = zip(*(row.figures for row in rows), strict=False)
    widths = [max(ui.width(text, SMALL_BOLD) for text in texts) + 1 for texts in columns]
    squeeze = min(1, 0.72 * column.width / sum(width + GAP for width in widths)) if widths else 1
    for row in rows:
        line = column.take(_ROW, 0)
        style = SMALL_BOLD if row.lit or row.heading else SMALL
        color = ui.theme.muted if row.heading else None
        if row.lit:
            ui.box(line.inflate(GAP + TIGHT, 0), ui.theme.consultant_wash, GAP - 2)
        for text, width in reversed(list(zip(row.figures, widths, strict=False))):
            line, cell = cut_right(line, width * squeeze, GAP * squeeze + 2)
            ui.text(text, cell, style, color, "right", smallest=7)
        if row.livery:
            badge, line = cut_left(line, _BADGE, GAP - 2)
            ui.badge(badge.center, row.livery)
        fitting = (text for text in row.wordings if ui.width(text, style) <= line.w)
        ui.text(next(fitting, row.wordings[-1]), line, style, color, elide=True)
