"""A least-recently-used cache for the arrays that plans build on demand."""

from collections.abc import Callable

from game.engine.arrays import Assignment, frozen


class ArrayCache:
    """Threads need no lock: each use of the dict is atomic, and at worst two build one array."""

    def __init__(self, size: int = 6) -> None:
        self._size = size
        self._arrays: dict[object, Assignment] = {}  # the most recently used comes last

    def __contains__(self, key: object) -> bool:
        return key in self._arrays

    def get(self, key: object, build: Callable[[], Assignment]) -> Assignment:
        array = self._arrays.pop(key, None)
        array = self._arrays[key] = frozen(build()) if array is None else array
        for stale in list(self._arrays)[: -self._size]:
            self._arrays.pop(stale, None)
        return array
