"""The SVG art, repainted and drawn at the exact pixel size that is wanted."""

import io
import re
from functools import cache, lru_cache

import pygame

from game.files.data import ASSETS
from game.ui.theme import BLACK, Color, mix

# The art is drawn in the red truck's two shades, which stand for any livery's.
_MAIN, _SHADE = "#d9422b", "#9e2a1a"
_FRONT = re.compile(r'<g id="front">.*?</g>')


@lru_cache(maxsize=1024)
def sprite(
    name: str,
    pixels: int,
    color: Color | None = None,
    emblem: str = "",
    flipped: bool = False,
    bare: bool = False,
) -> pygame.Surface:
    """`bare` leaves out a building's door and window, to make room for its name."""
    svg = _source(name)
    if color:
        svg = svg.replace(_SHADE, "SHADE").replace(_MAIN, hexed(color))
        svg = svg.replace("SHADE", hexed(mix(color, BLACK, 0.3)))
    if emblem:
        svg = svg.replace("<!--emblem-->", _source(f"emblems/{emblem}").splitlines()[1])
    image = rasterized(_FRONT.sub("", svg) if bare else svg, (pixels, pixels))
    return pygame.transform.flip(image, True, False) if flipped else image


def rasterized(svg: str, size: tuple[int, int]) -> pygame.Surface:
    image = pygame.image.load_sized_svg(io.BytesIO(svg.encode()), size)
    # The loader's byte order is not the screen's, and would miss the fast blitter.
    return image.convert(pygame.Surface((1, 1), pygame.SRCALPHA))


def hexed(color: Color) -> str:
    return "#{:02x}{:02x}{:02x}".format(*color)


@cache
def _source(name: str) -> str:
    return (ASSETS / f"{name}.svg").read_text(encoding="utf-8")
