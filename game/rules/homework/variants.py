"""Each student's own town for an exercise, dealt by their name."""

from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from msgspec.structs import replace as with_fields

from game.engine.errors import BadInput
from game.engine.tasks import Stream, Task, stage
from game.rules.attempt import Attempt
from game.rules.baselines import baselines
from game.rules.census import Census
from game.rules.dice import Dice
from game.rules.homework.pack import Exercise, Pack, identity
from game.rules.homework.turning import Turn, renumbered, roll_turn, why_not_turned
from game.rules.level import Level
from game.rules.moves import IllegalMove
from game.rules.par import Baselines, Par
from game.rules.tools import Tool

# Renumbering can change who wins a tie, so a roll is tried before it is dealt. After so many the
# town is only turned, and the last roll leaves it as it is.
_RENUMBERING_ROLLS = 40
LAST_ROLL = _RENUMBERING_ROLLS + 1
_ROLLS_CHECKED = 3
_CENSUSES: WeakKeyDictionary[Level, Census] = WeakKeyDictionary()
_SPOILERS: frozenset[Tool] = frozenset({"best", "starts", "elbow"})


@dataclass(frozen=True, eq=False)
class Variant:
    number: int  # of its town, among the exercise's
    roll: int
    original: Level
    turn: Turn | None = None

    @cached_property
    def level(self) -> Level:
        return self.turn.level(self.original) if self.turn else self.original

    @cached_property
    def scale(self) -> float:
        """Of its scores to the original's. Turning changes lengths in the seventh digit."""
        if self.turn is None or self.original.opening.choices:
            return 1.0
        own, original = (level.score(level.opening) for level in (self.level, self.original))
        return own / original if own and original else 1.0

    def par(self, original: Par) -> Par:
        scale, rival = self.scale, original.consultant
        stars = tuple(scale * star for star in original.stars)
        return Par(
            scale * original.start,
            scale * original.best,
            stars,
            rival and scale * rival,
            original.proven,
        )

    def baselines(self) -> Stream[Baselines]:
        """The original's, so that the stars ask the same of every student."""
        for found in baselines(self.original):
            if isinstance(found, Baselines) and (turn := self.turn):
                rival = found.consultant and turn.plan(found.consultant)
                moves = tuple(map(turn.move, found.moves))
                yield Baselines(
                    self.par(found.par), rival, turn.plan(found.best), moves, found.final
                )
            else:
                yield found

    def for_play(self, pack: Pack, level_id: str) -> Level:
        """Without the tools that would change the town, or show an answer that is withheld."""
        level, unfit = self.level, {"sandbox", *(() if pack.terms.answers else _SPOILERS)}
        return replace(
            level,
            id=level_id,
            tools=level.tools - unfit,
            later_tools=level.later_tools - unfit,
            story=with_fields(level.story, number=0, core=False),
        )


def rolling(pack: Pack, exercise: Exercise, student: str, roll: int = 0) -> Task[Variant]:
    """The variant that this roll gives, untried."""
    dice = Dice(f"{identity(student)}/{exercise.key}")
    number = dice.between(0, len(exercise.towns) - 1)
    original = yield from exercise.making(number)
    if not pack.variants or why_not_turned(original) or roll == LAST_ROLL:
        return Variant(number, roll, original)
    turn = roll_turn(dice, original)
    if roll < _RENUMBERING_ROLLS:
        turn = renumbered(Dice(f"{identity(student)}/{exercise.key}/{roll}"), turn, original)
    return Variant(number, roll, original, turn)


def dealing(pack: Pack, exercise: Exercise, student: str) -> Task[Variant]:
    """The student's first roll that plays just as the original does."""
    variant = yield from stage(rolling(pack, exercise, student), 0, 0.3)
    if variant.turn:
        while not (yield from stage(_plays_alike(variant), 0.3, 1)):
            variant = yield from rolling(pack, exercise, student, variant.roll + 1)
    return variant


def could_be_dealt(pack: Pack, exercise: Exercise, student: str, roll: int) -> Task[bool]:
    """Whether the rolls before it fail. Only the first few are tried, since a duel's are slow."""
    for earlier in range(roll):
        if earlier < _ROLLS_CHECKED or earlier == _RENUMBERING_ROLLS:
            variant = yield from rolling(pack, exercise, student, earlier)
            if (yield from _plays_alike(variant)):
                return False
    return True


def _plays_alike(variant: Variant) -> Task[bool]:
    original, turn = variant.original, variant.turn
    if turn is None:
        return True
    if original not in _CENSUSES:
        _CENSUSES[original] = yield from original.goal.census(original)
    known = _CENSUSES[original]
    solution = original.solution or known.solution or ()
    try:
        level = variant.level
        solved = level.score(Attempt(level, map(turn.move, solution)).position)
    except (BadInput, IllegalMove):
        return False
    if not np.isclose(solved, original.score(Attempt(original, solution).position), 1e-5, 0):
        return False
    if not original.opening.choices:
        own = yield from level.goal.ending(level.town, level.opening)
        ending = yield from original.goal.ending(original.town, original.opening)
        if not np.array_equal(own.assignment, turn.plan(ending).assignment):
            return False
    found = yield from level.goal.census(level)
    return (found.answers, found.winning, found.remarks) == (
        known.answers,
        known.winning,
        known.remarks,
    )
