"""An attempt: a level and the player's moves so far."""

from collections.abc import Iterable

from game.rules.history import History
from game.rules.level import Level
from game.rules.moves import Move
from game.rules.position import Position
from game.rules.referee import play


class Attempt(History[Position]):
    def __init__(self, level: Level, moves: Iterable[Move] = (), cursor: int | None = None) -> None:
        """Replay `moves`, which raises IllegalMove if they do not fit the level."""
        super().__init__(level.opening)
        self.level, self.moves = level, list(moves)
        for move in self.moves:
            self.push(play(level, self.present, move))
        if cursor is not None:
            self.cursor = max(0, min(cursor, self.cursor))

    @property
    def position(self) -> Position:
        return self.present

    @property
    def last_move(self) -> Move | None:
        """The one that Undo would take back."""
        return self.moves[self.cursor - 1] if self.cursor else None

    @property
    def history(self) -> list[Position]:
        """From the opening to the present position."""
        return self.states[: self.cursor + 1]

    def make(self, move: Move, after: Position | None = None) -> bool:
        """Play a move, and say whether it counted: one that changes nothing is free.

        A caller that has already asked the referee passes on the answer as `after`.
        """
        after = after or play(self.level, self.position, move)
        if move.is_idle(self.position, after):
            return False
        self.moves[self.cursor :] = [move]
        self.push(after)
        return True
