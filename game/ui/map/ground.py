"""What lies under the houses: the territories' tint, and scenery on top of it."""

from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from game.engine.arrays import Points
from game.engine.town import Town
from game.rules.story import Scenery
from game.ui.map.camera import Camera
from game.ui.map.decoration import Area, Planting, inside, plant, sea_beside, smoothed
from game.ui.map.mappable import Mappable
from game.ui.map.territories import Enclosure, Polygon, cut, enclosed_territories, shrunk
from game.ui.places import Place, Prop
from game.ui.platform.canvas import Canvas, Picture
from game.ui.platform.geometry import FRect
from game.ui.platform.sprites import Sprite
from game.ui.theme import Color, Livery, mix

_BEYOND = 10  # points off the map at which outlines are cut
_SMALLEST_PLANT = 12
_BANDED_UP_TO = 12  # trucks
_PLANTED_UP_TO = 400
_WOODED_UP_TO = 60  # houses; in a fuller town, trees would only be clutter


class Ground:
    def __init__(
        self,
        town: Mappable,
        scenery: Sequence[Scenery],
        landmarks: Points | None,
        enclosures: Sequence[Enclosure],
    ) -> None:
        """Plants keep clear of the landmarks, if there are any, and else of the houses."""
        self._town, self._landmarks, self._enclosures = town, landmarks, enclosures
        self._own_areas = self._areas = [
            Area(item.kind, smoothed(town.units.to_map(np.array(item.points))))
            for item in scenery
            if item.kind not in ("sign", "answer") and len(item.points) > 2
        ]
        self._place: Place | None = None
        self._plantings: Callable[[], Planting] | None = None  # a thumbnail never asks
        self._look: object = None
        self._picture: Picture | None = None

    def draw(
        self,
        canvas: Canvas,
        camera: Camera,
        trucks: Points | None,
        liveries: Sequence[Livery],
        bare: bool = False,
    ) -> None:
        """With `trucks`, their territories are tinted. If `bare`, nothing grows."""
        if canvas.theme.place is not self._place:
            self._move_to(canvas.theme.place)
        fleet = None if trucks is None else (trucks.tobytes(), liveries)
        look = (camera.state, canvas.scale, canvas.theme, fleet, bare, tuple(canvas.clip))
        if look == self._look and self._picture:
            canvas.paste(self._picture, camera.rect)
            return
        if trucks is None or self._enclosures:
            canvas.box(camera.rect, canvas.theme.ground, 0)
        cells = [] if trucks is None else enclosed_territories(trucks, camera, self._enclosures)
        for cell, livery in zip(cells, liveries, strict=False):
            _tint(canvas, cell, livery.color, banded=len(cells) <= _BANDED_UP_TO)
        self._draw_areas(canvas, camera)
        if not bare:
            self._draw_plants(canvas, camera)
        for cell in cells:
            for a, b in zip(cell, cell[1:] + cell[:1], strict=True):
                if a < b:  # the neighbour has the same edge the other way round
                    canvas.line(a, b, canvas.theme.border, 2)
        # A picture is worth keeping only once it has stood still for a frame.
        still = look == self._look and not canvas.sprites.exceeded
        self._picture = canvas.snapshot(camera.rect) if still else None
        self._look = look

    def is_wet(self, camera: Camera, spots: Points) -> NDArray[np.bool_]:
        wet = np.zeros(len(spots), bool)
        for kind, outline in self._areas:
            if kind == "water":
                wet |= inside(spots, camera.to_screen(outline))
        return wet

    def _draw_areas(self, canvas: Canvas, camera: Camera) -> None:
        theme = canvas.theme
        shore = mix(theme.water, theme.muted, 0.15)
        areas = [
            (kind, _in_view(camera.to_screen(outline), camera.rect))
            for kind, outline in self._areas
        ]
        if any(kind == "island" for kind, _ in areas):
            coasts = [outline for kind, outline in areas if kind == "island" and len(outline)]
            canvas.polygon(_sea(camera.rect, coasts), theme.water)
        for kind, outline in areas:
            if kind != "island":
                canvas.polygon(outline, getattr(theme, kind))
            canvas.edge(outline, shore if kind in ("water", "island") else getattr(theme, kind))

    def _draw_plants(self, canvas: Canvas, camera: Camera) -> None:
        size = min(36, 2 * round(min(camera.frame.size) / 30 * min(camera.zoom, 1.5)))
        if self._plantings and size >= _SMALLEST_PLANT:
            props, which, places = self._plantings()
            kinds = [(prop_sprite(canvas, prop), size * prop.size) for prop in props]
            canvas.scatter(kinds, which, camera.to_screen(places))

    def _move_to(self, place: Place) -> None:
        town, self._place = self._town, place
        self._areas, self._plantings = self._own_areas, None
        # Nothing grows in the editor, where it would jump with every new house.
        if isinstance(town, Town) and 1 < len(town) <= _PLANTED_UP_TO:
            houses = town.houses if self._landmarks is None else self._landmarks
            if np.ptp(houses, axis=0).any():
                wooded = len(town) <= _WOODED_UP_TO and not town.axes
                self._areas = self._own_areas + [sea_beside(houses)] * (
                    place.coast and not town.axes
                )
                self._plantings = cache(partial(plant, houses, self._areas, place, wooded))


def _tint(canvas: Canvas, cell: Polygon, color: Color, banded: bool) -> None:
    """With a band along its border, a territory can leave the ground its own colour."""
    theme = canvas.theme
    if not banded:
        canvas.polygon(np.array(cell), theme.tint(color, "whole"))
        return
    inner, pale = shrunk(cell, min(8, canvas.clip.h / 60)), theme.tint(color, "inside")
    canvas.polygon(np.array(cell), theme.tint(color, "band"))
    canvas.polygon(np.array(inner), pale)
    for a, b in zip(inner, inner[1:] + inner[:1], strict=True):
        canvas.line(a, b, pale, 2)


def prop_sprite(canvas: Canvas, prop: Prop) -> Sprite:
    return Sprite(f"props/{prop.name}", canvas.theme.paints[prop.paint])


def _in_view(outline: Points, rect: FRect) -> Points:
    """A polygon is filled row by row, even off screen, so cut away what is out there."""
    view, corners = rect.inflate(2 * _BEYOND, 2 * _BEYOND), outline.tolist()
    (left, top), (right, bottom) = outline.min(axis=0).tolist(), outline.max(axis=0).tolist()
    for x, y, limit, reach in (
        (1, 0, view.right, right),
        (-1, 0, -view.left, -left),
        (0, 1, view.bottom, bottom),
        (0, -1, -view.top, -top),
    ):
        corners = cut(corners, x, y, limit) if reach > limit else corners
    return np.reshape(corners, (-1, 2))


def _sea(rect: FRect, coasts: Sequence[Points]) -> Points:
    """The map with a hole for each island, as one outline that runs in from the west and back."""
    west = rect.left - 2 * _BEYOND
    corners = [np.array([(west, rect.top), rect.topright, rect.bottomright, (west, rect.bottom)])]
    for coast in coasts:
        cape = int(coast[:, 0].argmin())
        seam = [(west, coast[cape, 1])]
        corners.append(np.vstack([seam, coast[cape:], coast[: cape + 1], seam]))
    return np.vstack(corners)
