"""Territories: the part of the map that is nearest to each truck (its Voronoi cell)."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.engine.arrays import Floats, Indices, Points
from game.ui.map.camera import Camera
from game.ui.platform.geometry import FRect

Polygon = list[tuple[float, float]]


class Enclosure(NamedTuple):
    """A rectangle of the map that only these trucks share out."""

    corners: Points  # the lowest and the highest
    trucks: Indices


def enclosed_territories(
    trucks: Points, camera: Camera, enclosures: Sequence[Enclosure]
) -> list[Polygon]:
    """With no enclosures, all trucks share the whole map."""
    if not enclosures:
        return territories(trucks, camera)
    cells: dict[int, Polygon] = {}
    for corners, own in enclosures:
        cells.update(zip(own.tolist(), territories(trucks[own], camera, corners), strict=True))
    return [cells[truck] for truck in range(len(trucks))]


def territories(trucks: Points, camera: Camera, within: Points | None = None) -> list[Polygon]:
    """Each truck's polygon on screen, cut off so far outside the map that no band there shows."""
    view: FRect = camera.rect.inflate(40, 40)
    (left, top), (right, bottom) = camera.to_map(view.topleft), camera.to_map(view.bottomright)
    window = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    if within is not None:
        window = window.clip(within[0], within[1])
    # Each truck works from its own position, which keeps the digits of a town far from 0.
    windows, others = window - trucks[:, None], trucks - trucks[:, None]
    squares = others[..., 0] ** 2 + others[..., 1] ** 2
    hidden = (squares == 0).argmax(axis=1) < np.arange(len(trucks))  # by an earlier truck
    rows, nearest_first = np.arange(len(trucks))[:, None], squares.argsort()
    rivals = np.dstack([others, squares])[rows, nearest_first]
    cells = [
        [] if hidden[truck] else _cell(windows[truck].tolist(), rivals[truck])
        for truck in range(len(trucks))
    ]
    corners = np.array([corner for cell in cells for corner in cell]).reshape(-1, 2)
    on_screen = camera.to_screen(corners + trucks.repeat([len(cell) for cell in cells], axis=0))
    spots = iter(on_screen.tolist())
    return [[(x, y) for x, y in islice(spots, len(cell))] for cell in cells]


def _cell(cell: Polygon, rivals: Floats) -> Polygon:
    """The part of `cell` that is nearer to the origin than to any rival: x, y and distance²."""
    reach = math.inf
    for x, y, square in rivals.tolist():
        if square > reach:
            break  # the remaining trucks are too far away to take anything
        if square and (kept := cut(cell, x, y, square / 2)) is not cell:
            cell, reach = kept, 4 * max([a * a + b * b for a, b in kept], default=0)
    return cell


def shrunk(cell: Polygon, margin: float) -> Polygon:
    """A convex polygon with each side moved that far in."""
    inner = cell
    for (ax, ay), (bx, by) in zip(cell, cell[1:] + cell[:1], strict=True):
        if length := math.hypot(bx - ax, by - ay):
            x, y = (by - ay) / length, (ax - bx) / length  # outward, since cells run clockwise
            inner = cut(inner, x, y, ax * x + ay * y - margin)
    return inner


def cut(cell: Polygon, x: float, y: float, limit: float) -> Polygon:
    """The part of a polygon whose points (a, b) have ax + by at most `limit`."""
    overs = [a * x + b * y - limit for a, b in cell]
    if not cell or max(overs) <= 0:
        return cell
    kept = []
    (ax, ay), over_a = cell[-1], overs[-1]
    for (bx, by), over_b in zip(cell, overs, strict=True):
        if (over_a <= 0) != (over_b <= 0):
            share = over_a / (over_a - over_b)
            kept.append((ax + (bx - ax) * share, ay + (by - ay) * share))
        if over_b <= 0:
            kept.append((bx, by))
        ax, ay, over_a = bx, by, over_b
    return kept
