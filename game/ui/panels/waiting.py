"""The consultant, waiting by his button."""

from game.ui.platform.sprites import Sprite
from game.ui.theme import GAP
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Ui

_SHORTEST, _TALLEST = 104, 168


def draw_waiting_consultant(ui: Ui, rows: Column) -> None:
    """At the foot of a panel, if it has room to spare."""
    if (size := min(8 * ((rows.rest.h - GAP) // 8), _TALLEST)) >= _SHORTEST:
        ui.sprite(Sprite("consultant-standing"), rows.take_bottom(size, 0).center, size)
