"""A pack: levels that are played as a chapter, and handed in together."""

import hashlib
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache

from game.engine.tasks import Task
from game.rules.effort import Terms
from game.rules.generator.codes import PuzzleCode
from game.rules.generator.puzzles import generating
from game.rules.level import Level
from game.rules.wording import printable

LONGEST_NAME = 80  # of a student, or a pack


@dataclass(frozen=True, eq=False)
class Exercise:
    """One place in a pack. Each student plays one of its towns."""

    key: str  # equal for exercises that play alike, whatever their files and words
    towns: tuple[Level | PuzzleCode, ...]

    @property
    def name(self) -> str:
        first = self.towns[0]
        return first.town.name if isinstance(first, Level) else first.description

    def making(self, number: int) -> Task[Level]:
        town = self.towns[number]
        if isinstance(town, Level):
            return town
        made = _generated(town)
        if not made:
            made.append((yield from generating(town)))
        return made[0]


@dataclass(frozen=True, eq=False)
class Pack:
    title: str
    exercises: tuple[Exercise, ...]
    terms: Terms
    variants: bool = False  # each student's towns are turned and renumbered
    text: str = ""

    @cached_property
    def version(self) -> str:
        """A hand-in fits any pack of its version. Words, order and the help on offer may differ."""
        return digest(*sorted(exercise.key for exercise in self.exercises))

    @property
    def is_personal(self) -> bool:
        """Whether the towns depend on the student's name."""
        return self.variants or any(len(exercise.towns) > 1 for exercise in self.exercises)

    @property
    def most_stars(self) -> int:
        return 3 * len(self.exercises)


def digest(*parts: object) -> str:
    return hashlib.sha256("\n".join(map(str, parts)).encode(errors="replace")).hexdigest()[:12]


def tidied(name: str) -> str:
    return " ".join(printable(unicodedata.normalize("NFC", name)).split())


def identity(name: str) -> str:
    """Equal for one name, however it is capitalised, spaced or composed."""
    return tidied(unicodedata.normalize("NFKC", name)).casefold()


@lru_cache(maxsize=1024)
def _generated(code: PuzzleCode) -> list[Level]:
    """Holds the code's puzzle once a task has made it."""
    return []
