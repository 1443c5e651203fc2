"""One player at one level: their attempt, their best score and their stars. It needs no window."""

from collections.abc import Callable, Sized
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol
from weakref import WeakKeyDictionary

from msgspec.structs import replace as with_fields

from game.engine.tasks import Task, finish
from game.rules.attempt import Attempt
from game.rules.effort import Effort, Terms
from game.rules.level import Goal, Hint, Level
from game.rules.moves import Highlight, Move, Restart
from game.rules.par import Baselines, Par
from game.rules.position import Position
from game.rules.tools import Tool


@dataclass(frozen=True, eq=False)
class Record:
    """The player's best score, and the position that made it."""

    score: float
    position: Position
    moves: tuple[Move, ...] = ()  # the way there, kept only in a pack


def betters(goal: Goal, score: float, moves: Sized, best: float, its_moves: Sized) -> bool:
    """A shorter way to the same score does too, since a hand-in holds only so many moves."""
    is_shorter = len(moves) < len(its_moves)
    return goal.beats(score, best) or (is_shorter and not goal.beats(best, score))


class Outcome(NamedTuple):
    """Of a position that was committed."""

    score: float
    helped: bool  # and so earns nothing


class Storage(Protocol):
    """Where a playthrough is remembered."""

    def best(self, level: Level) -> Record | None: ...
    def record(
        self, level: Level, position: Position, score: float, moves: tuple[Move, ...]
    ) -> bool: ...
    def stars(self, level_id: str) -> int: ...
    def award(self, level_id: str, stars: int) -> None: ...
    def save_attempt(self, attempt: Attempt) -> None: ...
    def committed(self, level: Level) -> bool: ...
    def commit(self, level: Level) -> None: ...
    def effort(self, level: Level) -> Effort: ...
    def spend(self, level: Level, change: Callable[[Effort], Effort]) -> Effort: ...


class Playthrough:
    def __init__(
        self,
        attempt: Attempt,
        storage: Storage | None = None,
        resumable: bool = True,
        terms: Terms | None = None,
    ) -> None:
        """Unless it is `resumable`, its scores are stored but not its moves or its effort.

        `terms` are those of its pack, if it is in one."""
        self.terms = terms
        self.attempt, self.level, self.goal = attempt, attempt.level, attempt.level.goal
        self.resumable = resumable
        self._storage, self._play_storage = storage, (play := storage if resumable else None)
        self.record = storage.best(self.level) if storage else None
        self.committed = play.committed(self.level) if play else False
        self.effort = play.effort(self.level) if play else Effort()
        self.used: set[Tool] = {tool for move in attempt.moves for tool in move.tools}
        self.baselines: Baselines | None = None
        self._searched: Baselines | None = None  # the same, before the player bettered them
        self._scores: WeakKeyDictionary[Position, float] = WeakKeyDictionary()
        self._awarded = storage.stars(self.level.id) if storage and self.level.id else 0
        self._award()

    @property
    def position(self) -> Position:
        return self.attempt.position

    @property
    def tools(self) -> frozenset[Tool]:
        return self.level.tools | self.level.later_tools if self.committed else self.level.tools

    @property
    def par(self) -> Par | None:
        """None until the search has finished, since it may still move the stars."""
        if self.baselines is None:
            return self.level.par
        return self.baselines.par if self.baselines.final else None

    @property
    def stars(self) -> int:
        """A campaign level's never fall, even if it has been retuned since."""
        return max(self._awarded, self.stars_for(self.record.score) if self.record else 0)

    @property
    def offers_hints(self) -> bool:
        return self.terms is None or self.terms.hints

    @property
    def offers_answer(self) -> bool:
        return self.terms is None or self.terms.answers

    @property
    def answer_seen(self) -> bool:
        """If so, copying it earns nothing, and another try for stars needs another town."""
        return self.effort.solved or self._answer_given

    @property
    def answer_is_at_stake(self) -> bool:
        """Whether seeing it would cost stars.

        A live score's is free to study in one's own town, or where the level offers the best plan.
        """
        is_study = not self.level.id or ("best" in self.level.tools and self.terms is None)
        is_free = self.goal.scores_every_move and is_study
        return not (is_free or self.answer_seen or self.stars == 3)

    @property
    def helped(self) -> bool:
        return self.position.assisted or self._answer_given

    @property
    def _answer_given(self) -> bool:
        return self.effort.answer_shown or (self.goal.run_shows_answer and self.committed)

    @property
    def outdid_search(self) -> bool:
        """Whether the player's record has replaced the best that the search found."""
        return self.baselines is not self._searched

    def score(self, position: Position) -> float:
        if position not in self._scores:
            self._scores[position] = self.level.score(position)
        return self._scores[position]

    def stars_for(self, score: float) -> int:
        return self.goal.stars(self.par, score, self.effort) if self.par else 0

    def make(self, move: Move, after: Position | None = None) -> bool:
        """Play and save a move, and say whether it counted. It may raise IllegalMove."""
        counted = self.attempt.make(move, after)
        self.used |= move.tools
        if counted:
            self._save()
            if self.goal.scores_every_move:
                self._keep_if_best()
        return counted

    def undo(self) -> None:
        self.attempt.undo()
        self._save()

    def redo(self) -> None:
        self.attempt.redo()
        self._save()

    def commit(self) -> Outcome:
        """Make the present position the player's answer."""
        if run := self.goal.judge(self.level.town, self.position):

            def counted(effort: Effort) -> Effort:
                return (
                    effort if run in effort.runs else with_fields(effort, runs=(*effort.runs, run))
                )

            self._spend(counted)
        score = self.score(self.position)
        # Matching one's own record is no copy of an answer that was shown later.
        matched = self.record and not self.goal.beats(score, self.record.score)
        outcome = Outcome(score, self.position.assisted or (self.helped and not matched))
        self._keep_if_best()
        self.committed = True
        if self._play_storage:
            self._play_storage.commit(self.level)
        return outcome

    def take_hint(self) -> None:
        self._spend(lambda effort: with_fields(effort, hints=effort.hints + 1))

    def see_answer(self) -> None:
        if self.answer_is_at_stake:
            self._spend(lambda effort: with_fields(effort, answer_shown=True))

    def take_baselines(self, found: Baselines) -> None:
        self.baselines = self._searched = found
        self._award()
        self._outdo_search()

    def good_move(self) -> Task[Hint]:
        # Only in free play is there a route to a plan that the search did not find.
        known = self.baselines if self.level.is_free_play else self._searched
        if not (known and known.final):
            return Hint("A good move has to wait until the stars are worked out.")
        return (yield from self.goal.good_move(self.level, self.position, known))

    def clue(self) -> Task[Hint]:
        """What the next good move is about, without the move."""
        hint = yield from self.good_move()
        houses, truck, _ = hint.highlight
        if houses:
            return Hint("Take a closer look at this house.", Highlight(houses[:1]))
        if truck is not None:
            return Hint("This truck is the one to think about.", Highlight((), truck))
        return Hint("One of the tools would help.") if hint.move else hint

    def _spend(self, change: Callable[[Effort], Effort]) -> None:
        def unless_solved(effort: Effort) -> Effort:
            return effort if effort.solved else change(effort)

        storage = self._play_storage
        self.effort = (
            storage.spend(self.level, unless_solved) if storage else unless_solved(self.effort)
        )

    def _save(self) -> None:
        if self._play_storage:
            self._play_storage.save_attempt(self.attempt)

    def _keep_if_best(self) -> None:
        position, score = self.position, self.score(self.position)
        goal, record, moves = self.goal, self.record, self._since_restart() if self.terms else ()
        if record:
            is_best = betters(goal, score, moves, record.score, record.moves)
        else:  # where every move is scored, a plan no better than the start is nobody's best
            is_best = not goal.scores_every_move or goal.beats(
                score, self.score(self.level.opening)
            )
        if self.helped or not is_best:
            return
        self.record = Record(score, position, moves)
        if self._storage:
            self._storage.record(self.level, position, score, self.record.moves)
        self._award()
        self._outdo_search()

    def _since_restart(self) -> tuple[Move, ...]:
        moves = self.attempt.moves[: self.attempt.cursor]
        starts = (after for after, move in enumerate(moves, 1) if move == Restart())
        return tuple(moves[max(starts, default=0) :])

    def _award(self) -> None:
        if self._storage and self.level.id:
            self._storage.award(self.level.id, self.stars)

    def _outdo_search(self) -> None:
        """A campaign level keeps its stars even so."""
        goal, record, known = self.goal, self.record, self.baselines
        if record and known and known.final and goal.clearly_beats(record.score, known.par.best):
            old = known.par
            par = goal.set_par(old.start, record.score, old.consultant)
            if self.level.par:
                par = Par(old.start, record.score, old.stars, old.consultant)
            best = finish(goal.scored_plan(self.level.town, record.position))
            self.baselines = replace(known, par=par, best=best, moves=())
