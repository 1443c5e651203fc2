"""What lies under the houses: scenery, trees and the territories' tint."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from game.engine.arrays import Points
from game.engine.town import Town
from game.rules.level import Scenery
from game.ui import art
from game.ui.kit.canvas import Canvas
from game.ui.map.camera import Camera
from game.ui.map.flora import Area, inside, plant, smoothed
from game.ui.map.mappable import Mappable
from game.ui.map.territories import territories
from game.ui.theme import WHITE, Livery, mix

_TINT = 27  # out of 255
_TREES = (("tree", 0.8), ("pine", 1.1), ("tree", 1.0), ("tree", 0.9), ("pine", 0.9))
_SMALLEST_PLANT = 12
_PLANTED_UP_TO = 400
_WOODED_UP_TO = 60  # houses; in a fuller town, trees would only be clutter


class Ground:
    def __init__(self, town: Mappable, scenery: Sequence[Scenery]) -> None:
        self._areas = [
            Area(item.kind, smoothed(town.units.to_map(np.array(item.points))))
            for item in scenery
            if item.kind not in ("sign", "answer") and len(item.points) > 2
        ]
        self._town = town
        self._at_sea = any(area.kind == "island" for area in self._areas)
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
            self._tint(canvas, camera, trucks, liveries)
            self._tinted = (tinted, canvas.surface.subsurface(area).copy())

    def in_a_lake(self, camera: Camera, spots: Points) -> NDArray[np.bool_]:
        wet = np.zeros(len(spots), bool)
        for _, outline in self._outlines(camera, "water"):
            wet |= inside(spots, outline)
        return wet

    def _draw_scenery(self, canvas: Canvas, camera: Camera) -> None:
        theme = canvas.theme
        canvas.box(camera.rect, theme.water if self._at_sea else theme.ground, 0)
        for kind, corners in self._outlines(camera):
            color = theme.ground if kind == "island" else getattr(theme, kind)
            shore = kind in ("water", "island")
            canvas.polygon(corners, color, mix(theme.water, theme.muted, 0.15) if shore else color)
        size = min(camera.frame.size) / 15 * min(camera.zoom, 1.5)
        if size >= _SMALLEST_PLANT:
            self._draw_plants(canvas, camera, min(size, 36))

    def _draw_plants(self, canvas: Canvas, camera: Camera, size: float) -> None:
        theme = canvas.theme
        colors = {
            "ripple": mix(theme.water, theme.border, 0.6),
            "wheat": mix(theme.field, theme.muted, 0.22),
            "tree": theme.tree,
        }
        for kind, places in self._plants.items():
            looks = _TREES if kind == "tree" else ((kind, 0.8),)
            images = [
                art.sprite(name, canvas.px(size * growth), colors[kind]) for name, growth in looks
            ]
            canvas.stamp_many(
                images, np.arange(len(places)) % len(images), camera.to_screen(places)
            )

    @cached_property
    def _plants(self) -> dict[str, Points]:
        town = self._town
        if not (isinstance(town, Town) and 1 < len(town) <= _PLANTED_UP_TO):
            return {}  # nor in the editor, where they would jump with every new house
        return plant(town.houses, self._areas, len(town) <= _WOODED_UP_TO and not town.axes)

    def _tint(
        self, canvas: Canvas, camera: Camera, trucks: Points, liveries: Sequence[Livery]
    ) -> None:
        area = canvas.pixels(camera.rect)

        def fill(surface: pygame.Surface, corners: ArrayLike, color: Sequence[int]) -> None:
            points = (np.reshape(corners, (-1, 2)) * canvas.scale - area.topleft).tolist()
            if len(points) > 2:
                pygame.draw.polygon(surface, color, points)

        layer = pygame.Surface(area.size, pygame.SRCALPHA)
        cells = territories(trucks, camera)
        for cell, livery in zip(cells, liveries, strict=True):
            fill(layer, cell, (*livery.color, _TINT))
        if self._at_sea:  # water belongs to nobody, and stays blue
            land = pygame.Surface(area.size, pygame.SRCALPHA)
            for _, corners in self._outlines(camera, "island"):
                fill(land, corners, WHITE)
            layer.blit(land, special_flags=pygame.BLEND_RGBA_MIN)
        for _, corners in self._outlines(camera, "water"):
            fill(layer, corners, (0, 0, 0, 0))
        canvas.surface.blit(layer, area)
        for cell in cells:
            for a, b in zip(cell, cell[1:] + cell[:1], strict=True):
                if a < b:  # the neighbour has the same edge the other way round
                    canvas.line(a, b, canvas.theme.border, 2)

    def _outlines(self, camera: Camera, only: str = "") -> Iterator[tuple[str, Points]]:
        for kind, outline in self._areas:
            if only in ("", kind):
                yield kind, camera.to_screen(outline).clip(-2e4, 2e4)
