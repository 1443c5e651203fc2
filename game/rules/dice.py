"""Chance from a short code. It is all in whole numbers, so every machine rolls the same."""

import hashlib
from collections.abc import Sequence
from itertools import count
from typing import TypeVar

T = TypeVar("T")
Spot = tuple[int, int]

WIDTH, HEIGHT = 120, 90  # of a generated town


class Dice:
    """Numbers from a hash of the code: unlike a library's generator, it can never change."""

    def __init__(self, code: str) -> None:
        self._hashes = (hashlib.sha256(f"{code}/{roll}".encode()).digest() for roll in count())

    def between(self, low: int, high: int) -> int:
        return low + int.from_bytes(next(self._hashes)) % (high - low + 1)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def shuffled(self, things: Sequence[T]) -> list[T]:
        return sorted(things, key=lambda _: next(self._hashes))

    def spot(self, margin: int = 0) -> Spot:
        return self.between(margin, WIDTH - margin), self.between(margin, HEIGHT - margin)

    def near(self, spot: Spot, reach: int) -> Spot:
        return spot[0] + self.between(-reach, reach), spot[1] + self.between(-reach, reach)


def spaced(spots: list[Spot], gap: int) -> list[Spot]:
    """The spots that keep their distance from all those before them."""
    kept: list[Spot] = []
    for x, y in spots:
        if all((x - a) ** 2 + (y - b) ** 2 >= gap**2 for a, b in kept):
            kept.append((x, y))
    return kept
