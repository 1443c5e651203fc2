"""Marked places on the ground: bays for trucks, and plots for houses."""

from game.ui.map.view import MapView
from game.ui.platform.geometry import FRect, Vector2
from game.ui.platform.sprites import Sprite
from game.ui.theme import BOLD, SMALL_BOLD, mix
from game.ui.widgets.ui import Ui


def draw_bay(ui: Ui, view: MapView, spot: Vector2, number: int, faint: bool = False) -> None:
    """A faint one has its number at a corner, since a truck's trail may start in the middle."""
    theme, side = ui.theme, min(34, view.trucks.size * 0.56)
    bay = FRect(0, 0, side, side).move_to(center=spot)
    if faint:
        ui.outline(bay, mix(theme.muted, theme.ground, 0.65), 7, 1.5)
        _draw_number(ui, Vector2(bay.bottomleft), number)
        return
    ui.box(bay, theme.card, 7)
    ui.outline(bay, theme.muted, 7, 2)
    ui.label(str(number), spot, BOLD, theme.muted)


def draw_taken_bay(ui: Ui, view: MapView, truck: int, number: int) -> None:
    """The truck hides the bay, so it carries the number."""
    _draw_number(ui, Vector2(view.trucks.boxes()[truck].bottomleft) + Vector2(4, -6), number)


def _draw_number(ui: Ui, spot: Vector2, number: int) -> None:
    tag = FRect(0, 0, 20, 20).move_to(center=spot)
    ui.box(tag, ui.theme.card, 5)
    ui.outline(tag, ui.theme.muted, 5, 1.5)
    ui.label(str(number), tag.center, SMALL_BOLD, ui.theme.muted)


def draw_plot(ui: Ui, view: MapView, spot: Vector2) -> None:
    ui.sprite(Sprite("plot", ui.theme.muted), spot, max(28, view.houses.size * 0.9))
