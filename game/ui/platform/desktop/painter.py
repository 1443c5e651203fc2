"""Painting on pygame's surfaces. Smooth shapes are cached pictures, made from SVG."""

import io
import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, repeat

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from game.engine.arrays import Indices, Points
from game.ui.platform.desktop.fonts import Writing
from game.ui.platform.pixels import Area, Size, Spot, hexed
from game.ui.theme import Color

_SMALL_BOX = 25_000  # square points; up to here, one cached picture is quicker than filling

Picture = pygame.Surface  # outside this folder, only its `size` is looked at


def blank_picture(size: Size) -> Picture:
    return pygame.Surface(size, depth=32)


def copy_of(picture: Picture) -> Picture:
    return picture.copy()


def rgb_bytes(picture: Picture) -> bytes:
    return pygame.image.tobytes(picture, "RGB")


def png_bytes(picture: Picture) -> bytes:
    file = io.BytesIO()
    pygame.image.save(picture, file, "png")
    return file.getvalue()


def rasterized(svg: str, size: Size, flipped: bool = False) -> Picture:
    image = pygame.image.load_sized_svg(io.BytesIO(svg.encode()), size)
    # The loader's byte order is not the screen's, and would miss the fast blitter.
    image = image.convert(pygame.Surface((1, 1), pygame.SRCALPHA))
    return pygame.transform.flip(image, True, False) if flipped else image


class Painter:
    def __init__(self, surface: Picture, scale: float) -> None:
        self._surface, self._scale = surface, scale

    def clip(self, area: Area) -> None:
        self._surface.set_clip(area)

    def clear(self, color: Color) -> None:
        self._surface.set_clip(None)
        self._surface.fill(color)

    def snapshot(self, area: Area) -> Picture:
        return self._surface.subsurface(area).copy()

    def paste(self, picture: Picture, corner: Spot, opacity: float | None = None) -> None:
        if opacity is not None:
            picture.set_alpha(round(254 * opacity))  # at 255, SDL takes 15 times as long
        self._surface.blit(picture, corner)

    def write(self, writing: Writing, corner: Spot, upright: bool = False) -> None:
        self._surface.blit(pygame.transform.rotate(writing, 90) if upright else writing, corner)

    def box(self, area: Area, r: int, color: Color) -> None:
        if area.w * area.h < _SMALL_BOX * self._scale**2:
            self._surface.blit(_box(area.size, r, color), area)
            return
        cap, clip = Rect(area.x + r, area.y, area.w - 2 * r, r), self._surface.get_clip()
        for part in (cap, Rect(area).inflate(0, -2 * r), cap.move(0, area.h - r)):
            self._surface.fill(color, part.clip(clip))
        if r:
            self._corners(area, _disc(r, color))

    def round_off(self, area: Area, r: int, behind: Color) -> None:
        self._corners(area, _hole(r, behind))

    def outline(self, area: Area, radius: float, width: float, color: Color) -> None:
        self._surface.blit(_frame(area.size, color, radius, width), area)

    def discs(self, corners: Sequence[Spot], r: int, color: Color) -> None:
        self._surface.fblits(zip(repeat(_disc(r, color)), corners))

    def veil(self, color: Color, opacity: float) -> None:
        self._surface.blit(_veil(self._surface.size, color, round(255 * opacity)), (0, 0))

    def line(self, start: Spot, end: Spot, width: float, color: Color) -> None:
        # pygame measures width along an axis, which would thin a slanted line.
        across, down = abs(end[0] - start[0]), abs(end[1] - start[1])
        slant = math.hypot(across, down) / max(across, down, 1e-9)
        pygame.draw.aaline(self._surface, color, start, end, max(1, round(width * slant)))

    def path(self, points: Sequence[Spot], width: float, color: Color) -> None:
        for start, end in pairwise(points):
            self.line(start, end, width, color)

    def polygon(self, corners: Points, color: Color) -> None:
        pygame.draw.polygon(self._surface, color, corners.tolist())

    def edge(self, corners: Points, color: Color) -> None:
        pygame.draw.aalines(self._surface, color, True, corners.tolist())

    def scatter(self, images: Sequence[Picture], which: Indices, corners: Points) -> None:
        chosen = map(images.__getitem__, which.tolist())
        self._surface.fblits(zip(chosen, corners.tolist(), strict=True))

    @staticmethod
    def pixel(color: Color) -> int:
        return int.from_bytes((*color[::-1], 255), "little")

    def layer(self, pixels: NDArray[np.uint32], corner: Spot) -> None:
        """Rows with a `pixel` for each point, or 0 where it is clear."""
        layer = pygame.image.frombuffer(pixels.data, pixels.shape[::-1], "BGRA")
        if self._scale != 1:
            layer = pygame.transform.scale_by(layer, self._scale)
        self._surface.blit(layer, corner)

    def _corners(self, area: Area, image: pygame.Surface) -> None:
        r = image.width // 2
        for right in (0, 1):
            for low in (0, 1):
                spot = (area.x + right * (area.w - r), area.y + low * (area.h - r))
                self._surface.blit(image, spot, (right * r, low * r, r, r))


def _shape(size: Size, body: str) -> pygame.Surface:
    return rasterized(f'<svg width="{size[0]}" height="{size[1]}">{body}</svg>', size)


@lru_cache(maxsize=512)
def _disc(r: int, color: Color) -> pygame.Surface:
    return _shape((2 * r, 2 * r), f'<circle cx="{r}" cy="{r}" r="{r}" fill="{hexed(color)}"/>')


@lru_cache(maxsize=256)
def _box(size: Size, r: int, color: Color) -> pygame.Surface:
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
def _frame(size: Size, color: Color, radius: float, width: float) -> pygame.Surface:
    return _shape(
        size,
        f'<rect x="{width / 2}" y="{width / 2}" width="{size[0] - width}" '
        f'height="{size[1] - width}" rx="{max(0, radius - width / 2)}" fill="none" '
        f'stroke="{hexed(color)}" stroke-width="{width}"/>',
    )


@lru_cache(maxsize=1)
def _veil(size: Size, color: Color, alpha: int) -> pygame.Surface:
    veil = pygame.Surface(size, pygame.SRCALPHA)
    veil.fill((*color, alpha))
    return veil
