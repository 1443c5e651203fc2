"""The names of a town that is being edited. Edits shuffle numbers, and never copy the text."""

from collections.abc import Sequence
from typing import Any, overload

import numpy as np

from game.engine.arrays import Flags, Indices

_BLANK = -1


class EditedNames(Sequence[str]):
    def __init__(self, original: Sequence[str], picks: Indices | None = None) -> None:
        self._original = original
        self._picks = np.arange(len(original)) if picks is None else picks

    def with_blanks(self, count: int) -> "EditedNames":
        return EditedNames(self._original, np.append(self._picks, np.full(count, _BLANK)))

    def only(self, kept: Flags) -> "EditedNames":
        return EditedNames(self._original, self._picks[kept])

    def __len__(self) -> int:
        return len(self._picks)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self._name(pick) for pick in self._picks[index].tolist()]
        return self._name(int(self._picks[index]))

    def _name(self, pick: int) -> str:
        return "" if pick == _BLANK else self._original[pick]
