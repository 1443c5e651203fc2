"""The SVG art, repainted and drawn at the exact pixel size that is wanted."""

import math
import re
from functools import cache, lru_cache
from typing import NamedTuple
from weakref import WeakValueDictionary

from game.files.paths import ASSETS
from game.ui.platform.painter import Picture, rasterized
from game.ui.platform.pixels import hexed
from game.ui.theme import BLACK, Color, mix

__all__ = ["Sprite", "SpriteBudget", "rasterized", "svg_of"]

# The art is drawn in the red truck's two shades, which stand for any livery's.
_MAIN, _SHADE = "#d9422b", "#9e2a1a"
_PAINT = re.compile(r"#[0-9a-f]{3,6}\b")
_FRONT = re.compile(r'<g id="front">.*?</g>')


class Sprite(NamedTuple):
    name: str
    color: Color | None = None
    emblem: str = ""
    flipped: bool = False
    bare: bool = False  # without a building's door and window, to make room for its name
    silhouette: bool = False  # all of it in the one colour


_cached: WeakValueDictionary[tuple[Sprite, int], Picture] = WeakValueDictionary()


class SpriteBudget:
    """A zoom wants every sprite in a new size, which is too much for one frame.

    So once `allowance` new ones are drawn, cached ones of nearly the right size stand in.
    """

    def __init__(self, allowance: float = math.inf) -> None:
        self._allowance = allowance
        self._chosen: dict[tuple[Sprite, int], Picture] = {}
        self.exceeded = False

    def image(self, sprite: Sprite, pixels: int) -> Picture:
        if (image := self._chosen.get((sprite, pixels))) is None:
            image = self._chosen[sprite, pixels] = self._choose(sprite, pixels)
        return image

    def _choose(self, sprite: Sprite, pixels: int) -> Picture:
        if (sprite, pixels) not in _cached:
            self._allowance -= 1
            if self._allowance < 0 and (near := _nearly(sprite, pixels)):
                self.exceeded = True
                return near
        return drawn(sprite, pixels)


def _nearly(sprite: Sprite, pixels: int) -> Picture | None:
    for off in range(1, pixels // 4 + 1):
        if near := _cached.get((sprite, pixels - off)) or _cached.get((sprite, pixels + off)):
            return near
    return None


@lru_cache(maxsize=1024)
def drawn(sprite: Sprite, pixels: int) -> Picture:
    image = _cached[sprite, pixels] = rasterized(svg_of(sprite), (pixels, pixels), sprite.flipped)
    return image


def svg_of(sprite: Sprite) -> str:
    """Not yet flipped."""
    svg, color = _source(sprite.name), sprite.color
    if color and sprite.silhouette:
        return _PAINT.sub(hexed(color), svg)
    if color:
        svg = svg.replace(_SHADE, "SHADE").replace(_MAIN, hexed(color))
        svg = svg.replace("SHADE", hexed(mix(color, BLACK, 0.3)))
    if sprite.emblem:
        svg = svg.replace("<!--emblem-->", _source(f"emblems/{sprite.emblem}").splitlines()[1])
    return _FRONT.sub("", svg) if sprite.bare else svg


@cache
def _source(name: str) -> str:
    return (ASSETS / f"{name}.svg").read_text(encoding="utf-8")
