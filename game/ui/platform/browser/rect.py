"""pygame's `FRect`, as far as laying out a screen needs it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeVar, overload

from game.ui.platform.browser.vector import Point

Pair = tuple[float, float]
Read = TypeVar("Read", covariant=True)
Written = TypeVar("Written", contravariant=True)


class _Place(Protocol[Read, Written]):
    """A side or a point of a rectangle. Setting it moves the rectangle."""

    def __get__(self, rect: FRect, kind: type, /) -> Read: ...
    def __set__(self, rect: FRect, value: Written, /) -> None: ...


def _across(share: float) -> _Place[float, float]:
    def put(rect: FRect, x: float) -> None:
        rect.x = float(x) - rect.w * share

    return property(lambda rect: rect.x + rect.w * share, put)


def _down(share: float) -> _Place[float, float]:
    def put(rect: FRect, y: float) -> None:
        rect.y = float(y) - rect.h * share

    return property(lambda rect: rect.y + rect.h * share, put)


def _anchor(across: float, down: float) -> _Place[Pair, Point]:
    def put(rect: FRect, point: Point) -> None:
        rect.x, rect.y = float(point[0]) - rect.w * across, float(point[1]) - rect.h * down

    return property(lambda rect: (rect.x + rect.w * across, rect.y + rect.h * down), put)


class FRect:
    __slots__ = ("h", "w", "x", "y")
    x: float
    y: float
    w: float
    h: float
    left, centerx, right = _across(0), _across(0.5), _across(1)
    top, centery, bottom = _down(0), _down(0.5), _down(1)
    topleft, midtop, topright = _anchor(0, 0), _anchor(0.5, 0), _anchor(1, 0)
    midleft, center, midright = _anchor(0, 0.5), _anchor(0.5, 0.5), _anchor(1, 0.5)
    bottomleft, midbottom, bottomright = _anchor(0, 1), _anchor(0.5, 1), _anchor(1, 1)

    @overload
    def __init__(self, /) -> None: ...
    @overload
    def __init__(self, other: FRect | Sequence[float], /) -> None: ...
    @overload
    def __init__(self, corner: Point, size: Point, /) -> None: ...
    @overload
    def __init__(self, x: float, y: float, w: float, h: float, /) -> None: ...
    def __init__(self, x: Any = 0, y: Any = None, w: Any = None, h: Any = None, /) -> None:
        if h is None:
            x, y, w, h = (*x, *y) if y is not None else x if hasattr(x, "__len__") else (0, 0, 0, 0)
        self.x, self.y, self.w, self.h = float(x), float(y), float(w), float(h)

    def __repr__(self) -> str:
        return f"FRect{tuple(self)}"

    def __len__(self) -> int:
        return 4

    def __getitem__(self, index: int) -> float:
        return (self.x, self.y, self.w, self.h)[index]

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.w, self.h))

    def __bool__(self) -> bool:
        return bool(self.w and self.h)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FRect | tuple | list) and tuple(self) == tuple(other)

    @property
    def width(self) -> float:
        return self.w

    @width.setter
    def width(self, width: float) -> None:
        self.w = float(width)

    @property
    def height(self) -> float:
        return self.h

    @height.setter
    def height(self, height: float) -> None:
        self.h = float(height)

    @property
    def size(self) -> Pair:
        return self.w, self.h

    @size.setter
    def size(self, size: Point) -> None:
        self.w, self.h = float(size[0]), float(size[1])

    def copy(self) -> FRect:
        return FRect(self.x, self.y, self.w, self.h)

    def move(self, x: float | Point, y: float | None = None) -> FRect:
        x, y = _pair(x, y)
        return FRect(self.x + x, self.y + y, self.w, self.h)

    def move_to(self, **places: float | Point) -> FRect:
        moved = self.copy()
        for name, place in places.items():
            setattr(moved, name, place)
        return moved

    def inflate(self, x: float | Point, y: float | None = None) -> FRect:
        x, y = _pair(x, y)
        return FRect(self.x - x / 2, self.y - y / 2, self.w + x, self.h + y)

    def scale_by(self, x: float, y: float | None = None) -> FRect:
        return self.inflate(self.w * (abs(x) - 1), self.h * (abs(x if y is None else y) - 1))

    def clamp(self, outer: FRect) -> FRect:
        x, y = _within(self.x, self.w, outer.x, outer.w), _within(self.y, self.h, outer.y, outer.h)
        return FRect(x, y, self.w, self.h)

    def clamp_ip(self, outer: FRect) -> None:
        self.x, self.y, _, _ = self.clamp(outer)

    def clip(self, other: FRect) -> FRect:
        x, y = max(self.x, other.x), max(self.y, other.y)
        w = min(self.x + self.w, other.x + other.w) - x
        h = min(self.y + self.h, other.y + other.h) - y
        return FRect(x, y, w, h) if w > 0 and h > 0 else FRect(self.x, self.y, 0, 0)

    def union(self, other: FRect) -> FRect:
        x, y = min(self.x, other.x), min(self.y, other.y)
        return FRect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def contains(self, inner: FRect) -> bool:
        fits = inner.right <= self.right and inner.bottom <= self.bottom
        return fits and self.collidepoint(inner.x, inner.y)

    def collidepoint(self, x: float | Point, y: float | None = None) -> bool:
        x, y = _pair(x, y)
        return bool(self.x <= x < self.x + self.w and self.y <= y < self.y + self.h)

    @overload
    def colliderect(self, other: FRect, /) -> bool: ...
    @overload
    def colliderect(self, x: float, y: float, w: float, h: float, /) -> bool: ...
    def colliderect(self, *other: Any) -> bool:
        x, y, w, h = other[0] if len(other) == 1 else other
        return bool(_overlap(self.x, self.w, x, w) and _overlap(self.y, self.h, y, h))

    def collidelist(self, others: Iterable[FRect]) -> int:
        return next(iter(self.collidelistall(others)), -1)

    def collidelistall(self, others: Iterable[FRect]) -> list[int]:
        """Unlike `colliderect`, it takes no rectangle that is inside out."""
        left, top, right, bottom = self.x, self.y, self.x + self.w, self.y + self.h
        return [
            at
            for at, other in enumerate(others if self else ())
            if left - other.w < other.x < right and top - other.h < other.y < bottom and other
        ]

    def clipline(self, start: Point, end: Point) -> tuple[Pair, Pair] | tuple[()]:
        """The part of a line that is inside, by Liang and Barsky's method."""
        x, y, to_x, to_y = float(start[0]), float(start[1]), float(end[0]), float(end[1])
        left, top, right, bottom = self.x, self.y, self.x + self.w, self.y + self.h
        if left < x < right and left < to_x < right and top < y < bottom and top < to_y < bottom:
            return (x, y), (to_x, to_y)
        across, down = to_x - x, to_y - y
        enters, leaves = 0.0, 1.0
        for at, way, low, length in ((x, across, self.x, self.w), (y, down, self.y, self.h)):
            if length <= 0 or (not way and not low <= at <= low + length):
                return ()
            if way:
                near, far = (low - at) / way, (low + length - at) / way
                enters, leaves = max(enters, min(near, far)), min(leaves, max(near, far))
        if enters > leaves:
            return ()
        return (x + enters * across, y + enters * down), (x + leaves * across, y + leaves * down)


def _pair(x: Any, y: float | None) -> Pair:
    return (x[0], x[1]) if y is None else (x, y)


def _within(at: float, length: float, low: float, room: float) -> float:
    return low + (room - length) / 2 if length >= room else min(max(at, low), low + room - length)


def _overlap(a: float, a_length: float, b: float, b_length: float) -> bool:
    """A length may be negative, but one of 0 overlaps nothing."""
    if a_length < 0:
        a, a_length = a + a_length, -a_length
    if b_length < 0:
        b, b_length = b + b_length, -b_length
    return a < b + b_length and b < a + a_length and a_length > 0 and b_length > 0
