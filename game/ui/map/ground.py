"""What lies under the houses: scenery, trees and the territories' tint."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pygame
from pygame import Vector2

from game.engine.arrays import Points
from game.engine.town import Town
from game.rules.level import Scenery
from game.ui.kit.canvas import Canvas
from game.ui.map.camera import Camera
from game.ui.map.flora import Area, plant, smoothed
from game.ui.map.mappable import Mappable
from game.ui.map.territories import territories
from game.ui.theme import Livery, mix

_TINT = 27  # out of 255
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
            for number, spot in enumerate(camera.to_screen(places).tolist()):
                art = "pine" if kind == "tree" and number % 3 == 0 else kind
                growth = 0.8 + number % 4 / 10 if kind == "tree" else 0.8
                canvas.sprite(art, spot, size * growth, colors[kind])

    @cached_property
    def _plants(self) -> dict[str, Points]:
        town = self._town
        if not (isinstance(town, Town) and 1 < len(town) <= _PLANTED_UP_TO):
            return {}  # nor in the editor, where they would jump with every new house
        return plant(town.houses, self._areas, len(town) <= _WOODED_UP_TO and not town.axes)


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
