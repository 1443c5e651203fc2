"""Many students' spots on one map, with a count wherever several come together."""

import numpy as np

from game.engine.arrays import Points
from game.ui.platform.geometry import FRect, Vector2
from game.ui.theme import Color, Type
from game.ui.widgets.ui import Ui

_GRAIN = 3  # points; spots that are closer than this are drawn as one
_CLUSTER = 56  # the side of the square whose spots are counted together
_MOST_LARGE_DOTS = 150
_NEGLIGIBLE = 0.04  # of all the spots; a smaller cluster gets no count
_COUNT = Type(13, "Bold")


def draw_dots(ui: Ui, spots: Points) -> None:
    cells = _cells(ui, spots)
    few = len(cells) <= _MOST_LARGE_DOTS
    for spot, _ in cells if few else ():
        ui.disc(spot, 6.5, ui.theme.card)
    for spot, count in cells:
        ui.disc(spot, 4.5 if few else min(1 + count / 2, 3), ui.theme.ink)
    clusters: list[tuple[FRect, int]] = []
    for spot, count in cells:
        if (at := FRect(spot, (1, 1)).collidelist([area for area, _ in clusters])) < 0:
            clusters.append((FRect(spot, (0, 0)).inflate(_CLUSTER, _CLUSTER), count))
        else:
            clusters[at] = clusters[at][0], clusters[at][1] + count
    for area, count in clusters:
        if count > max(1, _NEGLIGIBLE * len(spots)):
            _draw_count(ui, Vector2(area.move(24, -24).center), count, ui.theme.ink)


def draw_counts(ui: Ui, spots: Points, lift: float) -> None:
    """Above each spot, how many times it comes."""
    for spot, count in _cells(ui, spots):
        _draw_count(ui, spot - (0, lift), count, ui.theme.consultant)


def _cells(ui: Ui, spots: Points) -> list[tuple[Vector2, int]]:
    """Those in view, the fullest first."""
    spots = spots[((spots >= ui.clip.topleft) & (spots <= ui.clip.bottomright)).all(axis=1)]
    keys = np.round(spots / _GRAIN) @ (1, 2**20)
    _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    return list(
        zip(map(Vector2, spots[firsts[order]].tolist()), counts[order].tolist(), strict=True)
    )


def _draw_count(ui: Ui, center: Vector2, count: int, color: Color) -> None:
    radius = 8 + 3 * len(str(count))
    ui.disc(center, radius + 1.5, ui.theme.card)
    ui.disc(center, radius, color)
    ui.label(str(count), center, _COUNT, ui.theme.card)
