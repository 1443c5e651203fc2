"""Smooth shapes and text, given in points and drawn at the surface's real pixel size."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
import pygame
from pygame import FRect, Rect, Vector2
from pygame.typing import Point

from game.engine.arrays import Assignment, Indices, Points
from game.ui.platform import fonts
from game.ui.platform.sprites import Sprite, SpriteBudget, hexed, rasterized
from game.ui.theme import BLACK, BODY, ROUND, Color, Theme, Type

_SMALL_BOX = 25_000  # square points; up to here, one cached picture is quicker than filling

Align = Literal["left", "center", "right"]
Picture = pygame.Surface  # outside this folder, only its `size` is looked at


def blank_picture(size: tuple[int, int]) -> Picture:
    return pygame.Surface(size, depth=32)


def copy_of(picture: Picture) -> Picture:
    return picture.copy()


def rgb_bytes(picture: Picture) -> bytes:
    return pygame.image.tobytes(picture, "RGB")


def png_bytes(picture: Picture) -> bytes:
    file = io.BytesIO()
    pygame.image.save(picture, file, "png")
    return file.getvalue()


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

    def px(self, points: float) -> int:
        return max(1, round(points * self.scale))

    def pixels(self, rect: FRect) -> Rect:
        left, top = round(rect.left * self.scale), round(rect.top * self.scale)
        right, bottom = round(rect.right * self.scale), round(rect.bottom * self.scale)
        return Rect(left, top, max(0, right - left), max(0, bottom - top))

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        outer = self.clip
        self.clip = rect.clip(outer)
        self.surface.set_clip(self.pixels(self.clip))
        try:
            yield
        finally:
            self.clip = outer
            self.surface.set_clip(self.pixels(outer))

    def clear(self) -> None:
        self.surface.set_clip(None)
        self.surface.fill(self.theme.page)

    def snapshot(self, rect: FRect) -> Picture:
        return self.surface.subsurface(self.pixels(rect).clip(self.surface.get_rect())).copy()

    def paste(self, picture: Picture, rect: FRect, opacity: float | None = None) -> None:
        if opacity is not None:
            picture.set_alpha(round(254 * opacity))  # at 255, SDL takes 15 times as long
        self.surface.blit(picture, self.pixels(rect).clip(self.surface.get_rect()))

    def box(self, rect: FRect, color: Color, radius: float = ROUND) -> None:
        area = self.pixels(rect)
        r = min(round(radius * self.scale), area.w // 2, area.h // 2)
        if area.w * area.h < _SMALL_BOX * self.scale**2:
            self.surface.blit(_box(area.size, r, color), area)
            return
        cap, clip = Rect(area.x + r, area.y, area.w - 2 * r, r), self.surface.get_clip()
        for part in (cap, area.inflate(0, -2 * r), cap.move(0, area.h - r)):
            self.surface.fill(color, part.clip(clip))
        if r:
            self._corners(area, _disc(r, color))

    def round_off(self, rect: FRect, behind: Color, radius: float) -> None:
        """Give rounded corners to what is already drawn in `rect`."""
        self._corners(self.pixels(rect), _hole(self.px(radius), behind))

    def outline(self, rect: FRect, color: Color, radius: float = ROUND, width: float = 2) -> None:
        area = self.pixels(rect)
        if area:
            frame = _frame(area.size, color, radius * self.scale, width * self.scale)
            self.surface.blit(frame, area)

    def veil(self, color: Color, opacity: float) -> None:
        self.surface.blit(_veil(self.surface.size, color, round(255 * opacity)), (0, 0))

    def line(self, start: Point, end: Point, color: Color, width: float = 1) -> None:
        if ends := self.clip.inflate(16, 16).clipline(start, end):
            a, b = Vector2(ends[0]) * self.scale, Vector2(ends[1]) * self.scale
            # pygame measures width along an axis, which would thin a slanted line.
            way = b - a
            slant = way.length() / max(abs(way.x), abs(way.y), 1e-9)
            pygame.draw.aaline(self.surface, color, a, b, self.px(width * slant))

    def dotted(self, start: Point, end: Point, color: Color, size: float = 3) -> None:
        if ends := self.clip.clipline(start, end):
            a, b = map(Vector2, ends)
            count = int(a.distance_to(b) / (size * 2.6))
            for dot in range(count + 1):
                self.disc(a.lerp(b, dot / max(1, count)), size / 2, color)

    def disc(self, center: Point, radius: float, color: Color) -> None:
        self.stamp(_disc(self.px(radius), color), center)

    def ring(self, center: Point, radius: float, color: Color, width: float = 2) -> None:
        size = 2 * self.px(radius)
        self.stamp(_frame((size, size), color, size / 2, width * self.scale), center)

    def polygon(self, corners: Points, color: Color) -> None:
        """Its sides are jagged until `edge` or a line covers them."""
        if len(corners) > 2:
            pygame.draw.polygon(self.surface, color, (corners * self.scale).tolist())

    def edge(self, corners: Points, color: Color) -> None:
        if len(corners) > 2:
            pygame.draw.aalines(self.surface, color, True, (corners * self.scale).tolist())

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
        halves = np.reshape([image.size for image in images], (-1, 2)) / 2
        corners = np.rint(centers * self.scale - halves[which]).tolist()
        self.surface.fblits(zip(map(images.__getitem__, which.tolist()), corners, strict=True))

    def specks(
        self, area: FRect, centers: Points, palette: Sequence[Color], which: Assignment, side: int
    ) -> None:
        """Tens of thousands of dots within the area, each a few points wide."""
        width, height = int(area.w) + 8, int(area.h) + 8
        layer = pygame.Surface((width, height), pygame.SRCALPHA)
        colors = np.array([layer.map_rgb(color) for color in palette]).astype(np.uint32)[which]
        x, y = ((centers[:, axis] - area.topleft[axis]).astype(np.intp) for axis in (0, 1))
        corners = (y * width + x).clip(0, width * (height - 4))
        pixels = np.asarray(layer.get_view("1"))
        for row, column in np.ndindex(side, side):
            if side < 4 or row in (1, 2) or column in (1, 2):
                pixels[row * width + column :][corners] = colors
        del pixels  # which unlocks the layer
        if self.scale != 1:
            layer = pygame.transform.scale_by(layer, self.scale)
        self.surface.blit(layer, (Vector2(area.topleft) - (side // 2, side // 2)) * self.scale)

    def shows(self, center: Point, size: float) -> bool:
        """Whether a square there would be seen. Art that is not need not be drawn."""
        return self.clip.colliderect(center[0] - size / 2, center[1] - size / 2, size, size)

    def stamp(self, image: pygame.Surface, center: Point) -> None:
        x, y = center[0] * self.scale - image.width / 2, center[1] * self.scale - image.height / 2
        if abs(x) + abs(y) < 1e6:
            self.surface.blit(image, (round(x), round(y)))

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
        while (
            size > self.px(smallest or style.size) and fonts.width(text, style.weight, size) > room
        ):
            size -= 1
        fits = fonts.width(text, style.weight, size) <= room
        shown = text if fits else fonts.elided(text, style.weight, size, room)
        color = color or self.theme.ink
        image = fonts.rendered(shown, style.weight, size, color)
        rect = FRect((0, 0), Vector2(image.size) / self.scale)
        rect.center = area.center
        if align != "center":
            rect.x = area.left if align == "left" else area.right - rect.w
        return self._letter(text, image, rect, color, cut=not (fits or elide))

    def label(self, text: str, center: Point, style: Type, color: Color | None = None) -> FRect:
        area = FRect(0, 0, self.width(text, style), 0)
        area.center = (center[0], center[1])
        return self.text(text, area, style, color, "center")

    def upright_label(self, text: str, center: Point, style: Type, color: Color) -> None:
        """Turned to be read from the bottom up."""
        image = fonts.rendered(text, style.weight, self.px(style.size), color)
        self.stamp(pygame.transform.rotate(image, 90), center)

    def height(self, text: str, width: float, style: Type = BODY) -> float:
        """How tall `paragraph` would be."""
        return self._wrapped(text, width, style, BLACK, False).height / self.scale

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
        rect = FRect((0, 0), Vector2(image.size) / self.scale)
        rect.center = area.center
        if not centered:
            rect.left = area.left
        return self._letter(text, image, rect, color, cut=rect.h > area.h + 1)

    def _wrapped(
        self, text: str, width: float, style: Type, color: Color, centered: bool
    ) -> pygame.Surface:
        size = self.px(style.size)
        return fonts.rendered(text, style.weight, size, color, max(size, self.px(width)), centered)

    def _letter(
        self, text: str, image: pygame.Surface, rect: FRect, color: Color, cut: bool
    ) -> FRect:
        self.stamp(image, rect.center)
        self.lettering.append(Lettering(text, rect, self.clip, color, cut))
        return rect

    def _corners(self, area: Rect, image: pygame.Surface) -> None:
        r = image.width // 2
        for right in (0, 1):
            for low in (0, 1):
                spot = (area.x + right * (area.w - r), area.y + low * (area.h - r))
                self.surface.blit(image, spot, (right * r, low * r, r, r))


def _shape(size: tuple[int, int], body: str) -> pygame.Surface:
    return rasterized(f'<svg width="{size[0]}" height="{size[1]}">{body}</svg>', size)


@lru_cache(maxsize=512)
def _disc(r: int, color: Color) -> pygame.Surface:
    return _shape((2 * r, 2 * r), f'<circle cx="{r}" cy="{r}" r="{r}" fill="{hexed(color)}"/>')


@lru_cache(maxsize=256)
def _box(size: tuple[int, int], r: int, color: Color) -> pygame.Surface:
    if not all(size):
        return pygame.Surface(size)
    return _shape(
        size, f'<rect width="{size[0]}" height="{size[1]}" rx="{r}" fill="{hexed(color)}"/>'
    )


@lru_cache(maxsize=32)
def _hole(r: int, color: Color) -> pygame.Surface:
    rim = f'fill="none" stroke="{hexed(color)}" stroke-width="{r}"'
    return _shape((2 * r, 2 * r), f'<circle cx="{r}" cy="{r}" r="{1.5 * r}" {rim}/>')


@lru_cache(maxsize=96)
def _frame(size: tuple[int, int], color: Color, radius: float, width: float) -> pygame.Surface:
    return _shape(
        size,
        f'<rect x="{width / 2}" y="{width / 2}" width="{size[0] - width}" '
        f'height="{size[1] - width}" rx="{max(0, radius - width / 2)}" fill="none" '
        f'stroke="{hexed(color)}" stroke-width="{width}"/>',
    )


@lru_cache(maxsize=1)
def _veil(size: tuple[int, int], color: Color, alpha: int) -> pygame.Surface:
    veil = pygame.Surface(size, pygame.SRCALPHA)
    veil.fill((*color, alpha))
    return veil
