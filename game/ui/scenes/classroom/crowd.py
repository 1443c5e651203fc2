"""Many students' spots on one map. Those that coincide are one disc, with their number."""

import numpy as np

from game.engine.arrays import Points
from game.ui.map.view import MapView
from game.ui.platform.geometry import FRect
from game.ui.theme import Color, Type
from game.ui.widgets.ui import Ui

_CELL = 7  # points; spots within one are counted together
_COUNT = Type(12, "Bold")


def draw_crowd(ui: Ui, view: MapView, points: Points, color: Color, lift: float = 0) -> None:
    """`lift` raises them clear of what they stand on."""
    spots = view.camera.to_screen(points) - (0, lift)
    spots = spots[np.array([ui.clip.collidepoint(spot) for spot in spots.tolist()], bool)]
    _, cell_of, counts = np.unique(spots // _CELL, axis=0, return_inverse=True, return_counts=True)
    middles = np.column_stack([np.bincount(cell_of.ravel(), axis) / counts for axis in spots.T])
    piles: list[tuple[FRect, int]] = []
    for cell in np.argsort(-counts, kind="stable").tolist():
        spot, count = middles[cell].tolist(), int(counts[cell])
        if (under := FRect(spot, (1, 1)).collidelist([area for area, _ in piles])) >= 0:
            piles[under] = piles[under][0], piles[under][1] + count
        elif count > 1 or lift:
            piles.append((FRect(spot, (0, 0)).inflate(36, 36), count))
        else:
            ui.disc(spot, 6.5, ui.theme.card)
            ui.disc(spot, 5, color)
    for area, count in piles:
        radius = 7.5 + 3 * len(str(count))
        ui.disc(area.center, radius + 1.5, ui.theme.card)
        ui.disc(area.center, radius, color)
        ui.label(str(count), area.center, _COUNT, ui.theme.card)
