"""pygame's `Vector2`, as far as a game on a flat map needs it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Protocol, Self

_EPSILON = 1e-6  # vectors this near are equal


class Point(Protocol):
    """Any two numbers: a tuple, a list, a vector or a row of an array."""

    def __getitem__(self, index: int, /) -> float: ...
    def __len__(self) -> int: ...


class Vector2:
    __slots__ = ("x", "y")
    x: float
    y: float

    def __init__(self, x: float | Point = 0.0, y: float | None = None) -> None:
        if y is not None:
            self.x, self.y = float(x), float(y)  # type: ignore[arg-type]
        elif hasattr(x, "__len__"):
            self.x, self.y = float(x[0]), float(x[1])  # type: ignore[index]
        else:
            self.x = self.y = float(x)

    def __repr__(self) -> str:
        return f"Vector2({self.x:g}, {self.y:g})"

    def __len__(self) -> int:
        return 2

    def __getitem__(self, index: int) -> float:
        return (self.x, self.y)[index]

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))

    def __bool__(self) -> bool:
        return bool(self.x or self.y)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Vector2 | tuple | list) or len(other) != 2:
            return False
        return bool(abs(self.x - other[0]) < _EPSILON and abs(self.y - other[1]) < _EPSILON)

    def __neg__(self) -> Vector2:
        return Vector2(-self.x, -self.y)

    def __add__(self, other: Point) -> Vector2:
        return Vector2(self.x + other[0], self.y + other[1])

    def __sub__(self, other: Point) -> Vector2:
        return Vector2(self.x - other[0], self.y - other[1])

    def __rsub__(self, other: Point) -> Vector2:
        return Vector2(other[0] - self.x, other[1] - self.y)

    def __mul__(self, factor: float) -> Vector2:
        return Vector2(self.x * factor, self.y * factor)

    def __truediv__(self, divisor: float) -> Vector2:
        return Vector2(self.x / divisor, self.y / divisor)

    __radd__, __rmul__ = __add__, __mul__

    # pygame's change the vector itself, which shows wherever it has a second name.
    def __iadd__(self, other: Point) -> Self:
        self.x, self.y = self + other
        return self

    def __isub__(self, other: Point) -> Self:
        self.x, self.y = self - other
        return self

    def __imul__(self, factor: float) -> Self:
        self.x, self.y = self * factor
        return self

    def __itruediv__(self, divisor: float) -> Self:
        self.x, self.y = self / divisor
        return self

    def copy(self) -> Vector2:
        return Vector2(self.x, self.y)

    def dot(self, other: Point) -> float:
        return self.x * other[0] + self.y * other[1]

    def cross(self, other: Point) -> float:
        return self.x * other[1] - self.y * other[0]

    def length(self) -> float:
        return math.hypot(self.x, self.y)

    def length_squared(self) -> float:
        return self.dot(self)

    def distance_to(self, other: Point) -> float:
        return math.hypot(self.x - other[0], self.y - other[1])

    def normalize(self) -> Vector2:
        if not self:
            raise ValueError("A vector of no length has no direction.")
        return self / self.length()

    def lerp(self, other: Point, share: float) -> Vector2:
        if not 0 <= share <= 1:
            raise ValueError("The share must be from 0 to 1.")
        rest = 1 - share
        return Vector2(self.x * rest + other[0] * share, self.y * rest + other[1] * share)

    def move_towards(self, target: Point, distance: float) -> Vector2:
        way = Vector2(target) - self
        return self + way.normalize() * distance if way.length() > distance else Vector2(target)

    def rotate(self, degrees: float) -> Vector2:
        angle = math.radians(degrees)
        cos, sin = math.cos(angle), math.sin(angle)
        return Vector2(cos * self.x - sin * self.y, sin * self.x + cos * self.y)
