"""The runs and the help that a player has spent on a level. Undo takes none of it back."""

from msgspec import Struct

from game.rules.position import Part


class Terms(Struct, frozen=True):
    """The help that a pack offers."""

    hints: bool = True
    answers: bool = False


class Run(Struct, frozen=True):
    """One press of Hands off."""

    choices: dict[Part, tuple[int, ...]]
    granted: tuple[bool, ...]  # for each of the goal's conditions


class Effort(Struct, frozen=True):
    """Nothing is added once a puzzle is solved."""

    runs: tuple[Run, ...] = ()  # each of a different answer
    hints: int = 0
    answer_shown: bool = False

    @property
    def solved(self) -> bool:
        return any(all(run.granted) for run in self.runs)
