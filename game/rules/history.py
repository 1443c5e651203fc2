"""Undo and redo: a list of states, and a cursor in it."""

from typing import Generic, TypeVar

State = TypeVar("State")


class History(Generic[State]):
    def __init__(self, first: State) -> None:
        self.states = [first]
        self.cursor = 0

    @property
    def present(self) -> State:
        return self.states[self.cursor]

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.states) - 1

    def push(self, state: State) -> None:
        """What had been undone is forgotten."""
        self.cursor += 1
        self.states[self.cursor :] = [state]

    def keep_last(self, count: int) -> None:
        self.cursor -= len(self.states[:-count])
        del self.states[:-count]

    def undo(self) -> None:
        self.cursor -= self.can_undo

    def redo(self) -> None:
        self.cursor += self.can_redo
