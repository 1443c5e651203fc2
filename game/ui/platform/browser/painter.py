"""Painting on the page's canvases. Each call into JavaScript is slow, so commands go in one list.

`page/painting.js` has a function for each kind of command.
"""

import base64
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.engine.arrays import Indices, Points
from game.ui.platform import pixels
from game.ui.platform.browser.bridge import copied, page
from game.ui.platform.browser.fonts import Writing
from game.ui.platform.pixels import Area, Size, Spot
from game.ui.theme import Color

SCREEN = 0  # the picture that is seen

_commands: list[tuple[object, ...]] = []
_send = _commands.append
_encoder = msgspec.json.Encoder(enc_hook=float)  # NumPy's numbers come this far
_numbers = count(SCREEN + 1)
_hexed = lru_cache(maxsize=1024)(pixels.hexed)


def flush() -> None:
    # A picture may be collected, and so add a command, at any moment.
    batch = _commands.copy()
    del _commands[: len(batch)]
    page.paint(_encoder.encode(batch).decode())


class Picture:
    """A canvas that lasts as long as this does. Outside this folder, only `size` is looked at."""

    def __init__(self, size: Size, number: int | None = None) -> None:
        self.size, self.number = size, next(_numbers) if number is None else number
        _send(("create", self.number, *size))

    def __del__(self) -> None:
        if self.number != SCREEN:
            _send(("free", self.number))


def blank_picture(size: Size) -> Picture:
    return Picture(size)


def copy_of(picture: Picture) -> Picture:
    return Painter(picture, 1).snapshot(Area(0, 0, *picture.size))


def rgb_bytes(picture: Picture) -> bytes:
    flush()
    rgba = np.frombuffer(page.rgba(picture.number).to_bytes(), np.uint8)
    return rgba.reshape(-1, 4)[:, :3].tobytes()


def png_bytes(picture: Picture) -> bytes:
    flush()
    return base64.b64decode(page.png(picture.number).partition(",")[2])


def rasterized(svg: str, size: Size, flipped: bool = False) -> Picture:
    picture = Picture(size)
    _send(("svg", picture.number, svg, flipped))
    return picture


class Painter:
    def __init__(self, picture: Picture, scale: float) -> None:
        self._on, self._scale = picture.number, scale

    def clip(self, area: Area) -> None:
        _send(("clip", self._on, *area))

    def clear(self, color: Color) -> None:
        _send(("clear", self._on, _hexed(color)))

    def snapshot(self, area: Area) -> Picture:
        picture = Picture(area.size)
        _send(("paste", picture.number, self._on, -area.x, -area.y, 1))
        return picture

    def paste(self, picture: Picture, corner: Spot, opacity: float | None = None) -> None:
        _send(("paste", self._on, picture.number, *corner, 1 if opacity is None else opacity))

    def write(self, writing: Writing, corner: Spot, upright: bool = False) -> None:
        x, y = corner[0], corner[1] + upright * writing.size[0]
        _send(("write", self._on, writing.lines, *writing.style, x, y, upright))

    def box(self, area: Area, r: int, color: Color) -> None:
        _send(("box", self._on, *area, r, _hexed(color)))

    def round_off(self, area: Area, r: int, behind: Color) -> None:
        _send(("roundOff", self._on, *area, r, _hexed(behind)))

    def outline(self, area: Area, radius: float, width: float, color: Color) -> None:
        _send(("outline", self._on, *area, radius, width, _hexed(color)))

    def discs(self, corners: Sequence[Spot], r: int, color: Color) -> None:
        _send(("discs", self._on, corners, r, _hexed(color)))

    def veil(self, color: Color, opacity: float) -> None:
        _send(("veil", self._on, _hexed(color), opacity))

    def line(self, start: Spot, end: Spot, width: float, color: Color) -> None:
        _send(("path", self._on, (start, end), width, _hexed(color)))

    def path(self, points: Sequence[Spot], width: float, color: Color) -> None:
        _send(("path", self._on, points, width, _hexed(color)))

    def polygon(self, corners: Points, color: Color) -> None:
        _send(("polygon", self._on, corners.tolist(), _hexed(color)))

    def edge(self, corners: Points, color: Color) -> None:
        _send(("edge", self._on, corners.tolist(), _hexed(color)))

    def scatter(self, images: Sequence[Picture], which: Indices, corners: Points) -> None:
        numbers, places = [image.number for image in images], corners.astype(np.int32).ravel()
        _send(("scatter", self._on, numbers, which.tolist(), places.tolist()))

    @staticmethod
    def pixel(color: Color) -> int:
        return int.from_bytes((*color, 255), "little")

    def layer(self, pixels: NDArray[np.uint32], corner: Spot) -> None:
        picture = Picture((pixels.shape[1], pixels.shape[0]))
        flush()
        page.fill(picture.number, copied(pixels.ravel().data))
        _send(("enlarge", self._on, picture.number, *corner, self._scale))
