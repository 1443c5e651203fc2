"""Two large figures side by side."""

from typing import Literal, NamedTuple

from game.ui.clock import bounce
from game.ui.platform.geometry import FRect
from game.ui.theme import BOLD, FIGURE, SMALL, SMALL_BOLD, TITLE, WIDE
from game.ui.widgets.layout import Column, split
from game.ui.widgets.ui import Ui

_STAR_SECONDS = 0.35


Tone = Literal["ink", "muted", "good", "bad", "consultant"]  # a colour of the theme


class Figure(NamedTuple):
    label: str
    text: str
    color: Tone = "ink"
    note: str = ""
    note_color: Tone = "muted"
    stars: int | None = None  # shown instead of a note
    stars_since: float = -1e9
    shorter: tuple[str, ...] = ()  # labels for a narrow panel, which still say what the figure is

    @property
    def is_empty(self) -> bool:
        return self.text == "–"


def scores_height(ui: Ui) -> float:
    return 68 if ui.cramped else 98


def draw_scores(ui: Ui, rect: FRect, left: Figure, right: Figure, banner: bool = False) -> None:
    """A banner is for the back of a lecture hall: large figures, no notes, and no empty score."""
    cells = split(rect, (1, 1.08), WIDE)
    shown = list(zip(cells, (left, right), strict=True))
    if banner and (left.is_empty or right.is_empty):
        shown = [(cells[1], right if left.is_empty else left)]
    else:
        ui.box(FRect(cells[1].left - WIDE / 2 - 1, rect.top + 2, 1.5, rect.h - 4), ui.theme.rule, 0)
    small, large = (SMALL_BOLD, TITLE) if ui.cramped and not banner else (BOLD, FIGURE)
    for cell, figure in shown:
        column = Column(cell)
        labels = (figure.label, *figure.shorter)
        label = next((text for text in labels if ui.width(text, SMALL_BOLD) <= cell.w), labels[-1])
        ui.text(label, column.take(small.line, 0), small, ui.theme.muted, smallest=12)
        row = column.take(column.rest.h - (0 if banner else small.line + 3), 0)
        ui.text(figure.text, row, large, getattr(ui.theme, figure.color), smallest=SMALL.size)
        note = column.rest
        if banner:
            continue
        if figure.stars is None:
            ui.text(figure.note, note, small, getattr(ui.theme, figure.note_color), smallest=11)
        else:
            draw_landing_stars(ui, note, figure.stars, figure.stars_since)


def draw_landing_stars(ui: Ui, row: FRect, earned: int, since: float) -> None:
    """Three stars as tall as the row; the earned ones land one by one."""
    for star in range(3):
        center = (row.left + row.h * (0.5 + 1.08 * star), row.centery)
        lands = since + star * _STAR_SECONDS / ui.clock.speed
        share = ui.clock.progress(lands, 1.5 * _STAR_SECONDS) if star < earned else 0
        ui.star(center, round(row.h * (1 + 0.5 * bounce(share))), share > 0)
