"""Territories: the part of the map that is nearest to each truck (its Voronoi cell)."""

import numpy as np
from pygame import FRect

from game.engine.arrays import Points
from game.ui.map.camera import Camera

Polygon = list[tuple[float, float]]


def territories(trucks: Points, camera: Camera) -> list[Polygon]:
    """Each truck's polygon on screen, cut off a little outside the map."""
    view: FRect = camera.rect.inflate(20, 20)
    corners = (view.topleft, view.topright, view.bottomright, view.bottomleft)
    window = np.array([camera.to_map(corner) for corner in corners])
    cells = []
    for truck, here in enumerate(trucks):
        cell = _cell((window - here).tolist(), trucks - here, truck)
        on_screen = camera.to_screen(np.reshape(cell, (-1, 2)) + here)
        cells.append([(x, y) for x, y in on_screen.tolist()])
    return cells


def _cell(cell: Polygon, others: Points, truck: int) -> Polygon:
    """The part of `cell` that is nearer to the origin than to any of `others`."""
    squares = (others**2).sum(axis=1)
    if not squares[:truck].all():  # an earlier truck on the same spot takes it all
        return []
    order = squares.argsort()
    for (x, y), square in zip(others[order].tolist(), squares[order].tolist(), strict=True):
        if not cell or square > 4 * max(a * a + b * b for a, b in cell):
            break  # the remaining trucks are too far away to take anything
        if square:
            cell = cut(cell, x, y, square / 2)
    return cell


def cut(cell: Polygon, x: float, y: float, limit: float) -> Polygon:
    """The part of a polygon whose points (a, b) have ax + by at most `limit`."""
    kept = []
    for (ax, ay), (bx, by) in zip(cell, cell[1:] + cell[:1], strict=True):
        over_a, over_b = ax * x + ay * y - limit, bx * x + by * y - limit
        if over_a <= 0:
            kept.append((ax, ay))
        if (over_a <= 0) != (over_b <= 0):
            share = over_a / (over_a - over_b)
            kept.append((ax + (bx - ax) * share, ay + (by - ay) * share))
    return kept
