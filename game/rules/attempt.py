"""An attempt: a level and the player's moves so far. Undo is a cursor in the list."""

from collections.abc import Iterable

from game.rules.level import Level
from game.rules.moves import Move, Restart
from game.rules.position import Position
from game.rules.referee import changes_nothing, play


class Attempt:
    def __init__(self, level: Level, moves: Iterable[Move] = (), cursor: int | None = None) -> None:
        """Replay `moves`, which raises IllegalMove if they do not fit the level."""
        self.level = level
        self.moves = list(moves)
        self._positions = [level.opening]
        for move in self.moves:
            self._positions.append(play(level, self._positions[-1], move))
        self.cursor = len(self.moves) if cursor is None else max(0, min(cursor, len(self.moves)))

    @property
    def position(self) -> Position:
        return self._positions[self.cursor]

    @property
    def history(self) -> list[Position]:
        """From the opening to the present position."""
        return self._positions[: self.cursor + 1]

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.moves)

    def make(self, move: Move, after: Position | None = None) -> bool:
        """Play a move, and say whether it counted: one that changes nothing is free.

        A caller that has already asked the referee passes on the answer as `after`.
        """
        before = self.position
        after = after or play(self.level, before, move)
        # A restart also gives the budget back, so it counts even where the plan looks the same.
        idle = after is before if isinstance(move, Restart) else changes_nothing(before, after)
        if idle:
            return False
        self.moves[self.cursor :] = [move]
        self.cursor += 1
        self._positions[self.cursor :] = [after]
        return True

    def undo(self) -> None:
        self.cursor -= self.can_undo

    def redo(self) -> None:
        self.cursor += self.can_redo
