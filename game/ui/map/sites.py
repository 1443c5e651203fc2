"""Marked places on the ground: bays for trucks, and plots for houses."""

from game.ui.map.view import MapView
from game.ui.platform.geometry import FRect, Vector2
from game.ui.platform.sprites import Sprite
from game.ui.theme import BOLD, mix
from game.ui.widgets.ui import Ui


def draw_bay(ui: Ui, view: MapView, spot: Vector2, number: int, faint: bool = False) -> None:
    theme, side = ui.theme, min(34, view.trucks.size * 0.56)
    bay = FRect(0, 0, side, side).move_to(center=spot)
    if faint:
        ui.outline(bay, mix(theme.muted, theme.ground, 0.65), 7, 1.5)
        return
    ui.box(bay, theme.card, 7)
    ui.outline(bay, theme.muted, 7, 2)
    ui.label(str(number), spot, BOLD, theme.muted)


def draw_plot(ui: Ui, view: MapView, spot: Vector2) -> None:
    ui.sprite(Sprite("plot", ui.theme.muted), spot, max(28, view.houses.size * 0.9))
