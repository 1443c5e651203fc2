"""What lies under the houses: scenery, trees and the territories' tint."""

from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Vector2

from game.engine.arrays import Points
from game.rules.level import Scenery
from game.ui.kit.canvas import Canvas
from game.ui.map.camera import Camera
from game.ui.map.mappable import Mappable
from game.ui.map.territories import territories
from game.ui.theme import Livery, mix

_TINT = 30  # out of 255
_WOODED_UP_TO = 60  # houses; in a fuller town, trees would only be clutter


class Ground:
    def __init__(self, town: Mappable, scenery: Sequence[Scenery]) -> None:
        self._areas = [
            (item.kind, _smoothed(town.units.to_map(np.array(item.points))))
            for item in scenery
            if item.kind not in ("sign", "answer") and len(item.points) > 2
        ]
        self._trees = self._plant(town)
        self._plain: tuple[object, pygame.Surface] | None = None
        self._tinted: tuple[object, pygame.Surface] | None = None

    def draw(
        self, canvas: Canvas, camera: Camera, trucks: Points | None, liveries: Sequence[Livery]
    ) -> None:
        """With `trucks`, their territories are tinted."""
        area = canvas.pixels(camera.rect).clip(canvas.surface.get_rect())
        view = (camera.state, canvas.scale, canvas.theme)
        tinted = (view, None if trucks is None else trucks.tobytes(), liveries)
        if self._tinted and self._tinted[0] == tinted:
            canvas.surface.blit(self._tinted[1], area)
            return
        if self._plain and self._plain[0] == view:
            canvas.surface.blit(self._plain[1], area)
        else:
            self._draw_scenery(canvas, camera)
            self._plain = (view, canvas.surface.subsurface(area).copy())
        if trucks is not None:
            _tint(canvas, camera, trucks, liveries)
            self._tinted = (tinted, canvas.surface.subsurface(area).copy())

    def _draw_scenery(self, canvas: Canvas, camera: Camera) -> None:
        theme = canvas.theme
        at_sea = any(kind == "island" for kind, _ in self._areas)
        canvas.box(camera.rect, theme.water if at_sea else theme.ground, 0)
        for kind, outline in self._areas:
            corners = camera.to_screen(outline).clip(-2e4, 2e4).tolist()
            color = theme.ground if kind == "island" else getattr(theme, kind)
            canvas.polygon(corners, color)
            if kind in ("water", "island"):
                for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
                    canvas.line(a, b, mix(theme.water, theme.border, 0.55), 2)
        size = min(camera.frame.w, camera.frame.h) / 17 * min(camera.zoom, 2)
        if size >= 10:
            for number, spot in enumerate(camera.to_screen(self._trees).tolist()):
                tree, growth = ("tree", "tree", "pine")[number % 3], 0.8 + number % 4 / 10
                canvas.sprite(tree, spot, min(size, 36) * growth, theme.tree)

    def _plant(self, town: Mappable) -> Points:
        """Copses, the same for the same town, clear of houses and on dry land."""
        houses = town.houses
        if town.axes or not 1 < len(houses) <= _WOODED_UP_TO:
            return np.empty((0, 2))
        low, high = houses.min(axis=0), houses.max(axis=0)
        reach = (high - low).max()
        random = np.random.default_rng(len(houses))
        copses = (low + high) / 2 + random.uniform(-1, 1, (70, 1, 2)) * reach
        trees = (copses + random.normal(0, 0.022, (70, 4, 2)) * reach).reshape(-1, 2)
        keep = np.linalg.norm(trees[:, None] - houses, axis=2).min(axis=1) > 0.085 * reach
        for kind, outline in self._areas:
            if kind != "park":
                keep &= _inside(trees, outline) == (kind == "island")
        planted: Points = trees[keep]
        return planted[np.argsort(-planted[:, 1])]


def _tint(canvas: Canvas, camera: Camera, trucks: Points, liveries: Sequence[Livery]) -> None:
    area = canvas.pixels(camera.rect)
    layer = pygame.Surface(area.size, pygame.SRCALPHA)
    cells = territories(trucks, camera)
    for cell, livery in zip(cells, liveries, strict=True):
        if len(cell) > 2:
            corners = [Vector2(corner) * canvas.scale - area.topleft for corner in cell]
            pygame.draw.polygon(layer, (*livery.color, _TINT), corners)
    canvas.surface.blit(layer, area)
    for cell in cells:
        for a, b in zip(cell, cell[1:] + cell[:1], strict=True):
            if a < b:  # the neighbour has the same edge the other way round
                canvas.line(a, b, canvas.theme.border, 2)


def _smoothed(outline: Points) -> Points:
    for _ in range(3 if len(outline) < 200 else 0):
        following = np.roll(outline, -1, axis=0)
        quarters = (0.75 * outline + 0.25 * following, 0.25 * outline + 0.75 * following)
        outline = np.stack(quarters, axis=1).reshape(-1, 2)
    return outline


def _inside(points: Points, outline: Points) -> NDArray[np.bool_]:
    """Whether a ray to the right of each point crosses the outline an odd number of times."""
    a, b = outline - points[:, None], np.roll(outline, -1, axis=0) - points[:, None]
    rising = b[..., 1] > 0
    spans = (a[..., 1] > 0) != rising
    to_the_right = (a[..., 0] * b[..., 1] > a[..., 1] * b[..., 0]) == rising
    return np.asarray((spans & to_the_right).sum(axis=1) % 2 == 1)
