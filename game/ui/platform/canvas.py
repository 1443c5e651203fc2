"""Smooth shapes and text, given in points and drawn at the surface's real pixel size."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from game.engine.arrays import Assignment, Indices, Points
from game.ui.platform import fonts, lines
from game.ui.platform.geometry import FRect, Point, Vector2
from game.ui.platform.painter import Painter, Picture, blank_picture, copy_of, png_bytes, rgb_bytes
from game.ui.platform.pixels import Area, Size
from game.ui.platform.sprites import Sprite, SpriteBudget
from game.ui.theme import BLACK, BODY, ROUND, Color, Theme, Type

__all__ = ["Align", "Canvas", "Picture", "blank_picture", "copy_of", "png_bytes", "rgb_bytes"]

Align = Literal["left", "center", "right"]
_ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}
_NEARBY = 3000  # points; a line that goes further is cut short, or it would be slow to draw
_OUT_OF_SIGHT = 1_000_000  # pixels; beyond any window, and within what SDL's integers hold


class Lettering(NamedTuple):
    """A piece of text as it was placed."""

    text: str
    rect: FRect
    clip: FRect
    color: Color
    cut: bool  # it did not fit, and it is not a name that may be shortened


class Canvas:
    def __init__(self, surface: Picture, scale: float, theme: Theme) -> None:
        self.surface, self.scale, self.theme = surface, scale, theme
        self.area = FRect((0, 0), Vector2(surface.size) / scale)
        self.clip = self.area
        self.sprites = SpriteBudget()
        self.lettering: list[Lettering] = []
        self._painter = Painter(surface, scale)

    def px(self, points: float) -> int:
        pixels = round(points * self.scale)
        return pixels if pixels > 0 else 1

    def pixels(self, rect: FRect) -> Area:
        scale = self.scale
        left, top = round(rect.x * scale), round(rect.y * scale)
        right, bottom = round(rect.right * scale), round(rect.bottom * scale)
        return Area(left, top, max(0, right - left), max(0, bottom - top))

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        outer = self.clip
        self.clip = rect.clip(outer)
        self._painter.clip(self.pixels(self.clip))
        try:
            yield
        finally:
            self.clip = outer
            self._painter.clip(self.pixels(outer))

    def clear(self) -> None:
        self._painter.clear(self.theme.page)

    def snapshot(self, rect: FRect) -> Picture:
        return self._painter.snapshot(self._on_surface(rect))

    def paste(self, picture: Picture, rect: FRect, opacity: float | None = None) -> None:
        self._painter.paste(picture, self._on_surface(rect)[:2], opacity)

    def box(self, rect: FRect, color: Color, radius: float = ROUND) -> None:
        area = self.pixels(rect)
        self._painter.box(area, min(round(radius * self.scale), area.w // 2, area.h // 2), color)

    def round_off(self, rect: FRect, behind: Color, radius: float) -> None:
        """Give rounded corners to what is already drawn in `rect`."""
        self._painter.round_off(self.pixels(rect), self.px(radius), behind)

    def outline(self, rect: FRect, color: Color, radius: float = ROUND, width: float = 2) -> None:
        area = self.pixels(rect)
        if area.w and area.h:
            self._painter.outline(area, radius * self.scale, width * self.scale, color)

    def veil(self, color: Color, opacity: float) -> None:
        self._painter.veil(color, opacity)

    def line(self, start: Point, end: Point, color: Color, width: float = 1) -> None:
        if ends := self.clip.inflate(16, 16).clipline(start, end):
            ((ax, ay), (bx, by)), scale = ends, self.scale
            a, b = (ax * scale, ay * scale), (bx * scale, by * scale)
            self._painter.line(a, b, width * scale, color)

    def path(self, points: Points, color: Color, width: float = 1) -> None:
        """A line from each point to the next."""
        if np.abs(points).max() < _NEARBY:
            self._painter.path((points * self.scale).tolist(), width * self.scale, color)
        else:
            for start, end in pairwise(points.tolist()):
                self.line(start, end, color, width)

    def dotted(self, start: Point, end: Point, color: Color, size: float = 3) -> None:
        if ends := self.clip.clipline(start, end):
            ((ax, ay), (bx, by)), scale, r = ends, self.scale, self.px(size / 2)
            gaps = int(math.hypot(bx - ax, by - ay) / (size * 2.6))
            x, y, step = ax * scale - r, ay * scale - r, scale / max(1, gaps)
            across, down = (bx - ax) * step, (by - ay) * step
            dots = [(round(x + dot * across), round(y + dot * down)) for dot in range(gaps + 1)]
            self._painter.discs(dots, r, color)

    def disc(self, center: Point, radius: float, color: Color) -> None:
        r = self.px(radius)
        self._painter.discs([self._corner(center, (2 * r, 2 * r))], r, color)

    def ring(self, center: Point, radius: float, color: Color, width: float = 2) -> None:
        r = self.px(radius)
        area = Area(*self._corner(center, (2 * r, 2 * r)), 2 * r, 2 * r)
        self._painter.outline(area, r, width * self.scale, color)

    def polygon(self, corners: Points, color: Color) -> None:
        """Its sides are jagged until `edge` or a line covers them."""
        if len(corners) > 2:
            self._painter.polygon(corners * self.scale, color)

    def edge(self, corners: Points, color: Color) -> None:
        if len(corners) > 2:
            self._painter.edge(corners * self.scale, color)

    def sprite(self, sprite: Sprite, center: Point, size: float) -> None:
        if self.shows(center, size):
            self.stamp(self.sprites.image(sprite, self.px(size)), center)

    def icon(self, name: str, center: Point, size: float, color: Color) -> None:
        self.sprite(Sprite(f"icons/{name}", color), center, size)

    def scatter(
        self, kinds: Sequence[tuple[Sprite, float]], which: Indices, centers: Points
    ) -> None:
        """At each centre, the sprite and size with that index."""
        images = [self.sprites.image(sprite, self.px(size)) for sprite, size in kinds]
        halves = np.array([image.size for image in images]).reshape(-1, 2) / 2
        self._painter.scatter(images, which, np.rint(centers * self.scale - halves[which]))

    def specks(
        self, area: FRect, centers: Points, palette: Sequence[Color], which: Assignment, side: int
    ) -> None:
        """Tens of thousands of dots within the area, each a few points wide."""
        width, height = int(area.w) + 8, int(area.h) + 8
        colors = np.array([*map(Painter.pixel, palette)], np.uint32)[which]
        x, y = ((centers[:, axis] - area.topleft[axis]).astype(np.intp) for axis in (0, 1))
        corners = (y * width + x).clip(0, width * (height - 4))
        pixels = np.zeros(width * height, np.uint32)
        for row, column in np.ndindex(side, side):
            if side < 4 or row in (1, 2) or column in (1, 2):
                pixels[row * width + column :][corners] = colors
        corner = (area.x - side // 2) * self.scale, (area.y - side // 2) * self.scale
        self._painter.layer(pixels.reshape(height, width), corner)

    def shows(self, center: Point, size: float) -> bool:
        """Whether a square there would be seen. Art that is not need not be drawn."""
        clip, x, y = self.clip, center[0] + size / 2, center[1] + size / 2
        return 0 < x - clip.x < clip.w + size and 0 < y - clip.y < clip.h + size and clip.w > 0

    def stamp(self, image: Picture, center: Point) -> None:
        self._painter.paste(image, self._corner(center, image.size))

    def width(self, text: str, style: Type = BODY) -> float:
        return fonts.width(text, style.weight, self.px(style.size)) / self.scale

    def text(
        self,
        text: str,
        area: FRect,
        style: Type = BODY,
        color: Color | None = None,
        align: Align = "left",
        *,
        elide: bool = False,
        smallest: float | None = None,
    ) -> FRect:
        """One line, centred in the area's height. It may shrink to `smallest` or be elided."""
        size, room = self.px(style.size), int(area.w * self.scale) + 1
        least = self.px(smallest) if smallest else size
        shown, size, fits = _fitted(text, style.weight, size, least, room)
        color = color or self.theme.ink
        image = fonts.rendered(shown, style.weight, size, color)
        return self._letter(text, image, area, align, color, cut=not (fits or elide))

    def label(self, text: str, center: Point, style: Type, color: Color | None = None) -> FRect:
        color = color or self.theme.ink
        image = fonts.rendered(text, style.weight, self.px(style.size), color)
        return self._letter(text, image, FRect(center[0], center[1], 0, 0), "center", color, False)

    def upright_label(self, text: str, center: Point, style: Type, color: Color) -> None:
        """Turned to be read from the bottom up."""
        image = fonts.rendered(text, style.weight, self.px(style.size), color)
        self._painter.write(image, self._corner(center, image.size[::-1]), upright=True)

    def height(self, text: str, width: float, style: Type = BODY) -> float:
        """How tall `paragraph` would be."""
        return self._wrapped(text, width, style, BLACK, False).size[1] / self.scale

    def paragraph(
        self,
        text: str,
        area: FRect,
        style: Type = BODY,
        color: Color | None = None,
        centered: bool = False,
    ) -> FRect:
        color = color or self.theme.ink
        image = self._wrapped(text, area.w, style, color, centered)
        cut = image.size[1] / self.scale > area.h + 1
        return self._letter(text, image, area, "center" if centered else "left", color, cut)

    def _wrapped(
        self, text: str, width: float, style: Type, color: Color, centered: bool
    ) -> fonts.Writing:
        size = self.px(style.size)
        return fonts.rendered(text, style.weight, size, color, max(size, self.px(width)), centered)

    def _letter(
        self, text: str, image: fonts.Writing, area: FRect, align: Align, color: Color, cut: bool
    ) -> FRect:
        size = image.size
        w, h = size[0] / self.scale, size[1] / self.scale
        x, y = area.x + (area.w - w) * _ALIGNMENTS[align], area.y + (area.h - h) / 2
        self._painter.write(image, self._corner((x + w / 2, y + h / 2), size))
        rect = FRect(x, y, w, h)
        self.lettering.append(Lettering(text, rect, self.clip, color, cut))
        return rect

    def _corner(self, center: Point, size: Size) -> tuple[int, int]:
        x, y = center[0] * self.scale - size[0] / 2, center[1] * self.scale - size[1] / 2
        return (round(x), round(y)) if abs(x) + abs(y) < _OUT_OF_SIGHT else (_OUT_OF_SIGHT, 0)

    def _on_surface(self, rect: FRect) -> Area:
        (x, y, w, h), (width, height) = self.pixels(rect), self.surface.size
        left, top = min(max(0, x), width), min(max(0, y), height)
        return Area(left, top, max(0, min(x + w, width) - left), max(0, min(y + h, height) - top))


@lru_cache(maxsize=1024)
def _fitted(text: str, weight: str, size: int, least: int, room: int) -> tuple[str, int, bool]:
    """What to show, in which size, and whether that is the whole text."""
    while size > least and fonts.width(text, weight, size) > room:
        size -= 1
    if fonts.width(text, weight, size) <= room:
        return text, size, True
    width = partial(fonts.width, weight=weight, size=size)
    return lines.elided(lines.showable(text), width, room), size, False
