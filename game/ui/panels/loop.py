"""The consultant's loop in three lines, with the one that is running lit."""

from game.engine.centers import Center
from game.ui.map.playback import Playback
from game.ui.theme import GAP, SMALL, SMALL_BOLD, TIGHT
from game.ui.widgets.layout import Column, cut_left
from game.ui.widgets.ui import Ui

_LINE, _TIGHT_LINE = 24, 20
_PLACES: dict[Center, str] = {
    "mean": "its houses' mean",
    "median": "its houses' median",
    "medoid": "its best driveway",
    "squared_medoid": "its best driveway",
}
_STOPS = {"cap": "Stop when the steps run out", "tolerance": "Stop within the tolerance"}


def draw_loop(ui: Ui, column: Column, playback: Playback, center: Center) -> None:
    half, theme = playback.current, ui.theme
    lines = (
        "Send each house to its nearest truck",
        f"Move each truck to {_PLACES[center]}",
        _STOPS.get(half.ending or "", "Repeat until nothing changes"),
    )
    lit = 3 if playback.finished else {"initial": 0, "reassign": 1, "move": 2}[half.action]
    height = _TIGHT_LINE if ui.area.h < 700 and not ui.presenting else _LINE
    for number, line in enumerate(lines, 1):
        row, on = column.take(height, 0), number == lit
        if on:
            ui.box(row.inflate(2 * GAP, 0), theme.consultant, height / 2)
        cell, words = cut_left(row, 10, TIGHT + 2)
        color = theme.card if on else theme.muted
        ui.text(str(number), cell, SMALL_BOLD, color)
        ui.text(line, words, SMALL_BOLD if on else SMALL, color, smallest=12)
    column.take(0, GAP - 2 if ui.presenting else 2)
