"""Groups that are known beforehand, such as species, and how well the trucks find them again."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine.arrays import Assignment, Flags, Indices, batches, frozen
from game.engine.display import Displayable

NO_CLASS = -1


@dataclass(frozen=True, eq=False)
class Classes:
    names: tuple[str, ...]  # sorted, with 2 before 10
    codes: Indices  # each house's class as an index into them, or NO_CLASS

    @classmethod
    def of(cls, labels: NDArray[Any]) -> "Classes":
        """From each house's label as text. An empty one is no class."""
        met = {"": NO_CLASS}
        codes = np.empty(len(labels), np.intp)
        for batch in batches(len(labels)):
            codes[batch] = [met.setdefault(name, len(met) - 1) for name in labels[batch].tolist()]
        names = sorted(filter(None, met), key=_natural_order)
        ranks = np.full(len(met), NO_CLASS)  # the last entry serves NO_CLASS
        ranks[[met[name] for name in names]] = range(len(names))
        return cls(tuple(names), frozen(ranks[codes]))

    def labels(self, houses: slice) -> list[str]:
        return ["" if code < 0 else self.names[code] for code in self.codes[houses].tolist()]

    def with_more(self, houses: int) -> "Classes":
        """New houses have no class."""
        return Classes(self.names, np.pad(self.codes, (0, houses), constant_values=NO_CLASS))

    def only(self, kept: Flags) -> "Classes":
        return Classes(self.names, self.codes[kept])

    def against(self, assignment: Assignment, trucks: int) -> "CrossTable":
        known = self.codes != NO_CLASS
        cells = self.codes[known] * trucks + assignment[known]
        counts = np.bincount(cells, minlength=len(self.names) * trucks).reshape(-1, trucks)
        return CrossTable(self.names, counts, int(np.count_nonzero(~known)))


@dataclass(frozen=True, eq=False)
class CrossTable(Displayable):
    """Houses by class and truck. Each counts once, whatever it orders."""

    classes: tuple[str, ...]
    counts: Indices  # a row for each class, a column for each truck
    unclassed: int  # houses that are left out, since they have no class

    @property
    def adjusted_rand_index(self) -> float:
        """1 if trucks and classes group the houses alike, and about 0 if only as chance would.

        It counts the pairs of houses that share both a class and a truck (Hubert and Arabie).
        """
        together = _pairs(self.counts)
        in_class, with_truck = _pairs(self.counts.sum(axis=1)), _pairs(self.counts.sum(axis=0))
        if together == in_class == with_truck:
            return 1.0
        everyone = _pairs(self.counts.sum())
        by_chance = in_class * with_truck  # all terms are times `everyone`, to stay whole
        most = everyone * (in_class + with_truck) - 2 * by_chance
        return 2 * (everyone * together - by_chance) / most


def _pairs(sizes: Indices) -> int:
    return int(np.sum(sizes * (sizes - 1) // 2))


def _natural_order(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name
