"""House names, packed: a million Python strings would take as much memory as the rest of a town."""

from collections.abc import Iterable, Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray


def packed(names: Iterable[str]) -> NDArray[Any]:
    return np.array(list(names), dtype=np.dtypes.StringDType())


def house_names(parts: list[NDArray[Any]], kept: NDArray[np.bool_] | None = None) -> "Names | None":
    """The packed parts as one sequence, or None if no house has a name."""
    if not any(map(np.count_nonzero, parts)):
        return None
    names = np.concatenate(parts)
    parts.clear()
    return Names(names if kept is None or kept.all() else names[kept])


class Names(Sequence[str]):
    def __init__(self, names: NDArray[Any]) -> None:
        self._names = names

    def __len__(self) -> int:
        return len(self._names)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> Any:
        return self._names[index].tolist() if isinstance(index, slice) else self._names[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self[:] == list(other)

    def __repr__(self) -> str:
        return f"Names({self._names})"
