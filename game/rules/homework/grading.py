"""Grading: every hand-in is replayed through the rules that the window plays by."""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import msgspec
import numpy as np

from game.engine.errors import BadInput
from game.engine.tasks import Task, stage
from game.rules.attempt import Attempt
from game.rules.baselines import baselines
from game.rules.effort import Effort
from game.rules.homework.hand_in import Answer, HandIn, Work
from game.rules.homework.pack import Exercise, Pack, digest, identity, tidied
from game.rules.homework.variants import Variant, could_be_dealt, rolling
from game.rules.level import Level
from game.rules.moves import Adopt, Choose, Drag, Hire, IllegalMove
from game.rules.par import Baselines
from game.rules.position import Position
from game.rules.referee import play
from game.rules.wording import counted, listed, shortened

_NAMED_IN_A_FLAG = 3
_DIGITS = 8  # of a score; the ones after them differ between machines


class Submission(NamedTuple):
    file: str
    hand_in: HandIn


class Rejection(NamedTuple):
    file: str
    why: str


@dataclass(frozen=True, eq=False)
class Result:
    """Of one student in one exercise."""

    work: Work
    town: int  # which of the exercise's
    score: float | None  # on the original's scale; None if nothing was reached unaided
    stars: int
    runs: int
    is_by_hand: bool  # it holds positions that nobody else would hit by chance

    @property
    def spent(self) -> str:
        """The runs and the help, in words."""
        counts = ((self.runs, "run"), (self.work.hints, "hint"))
        words = [counted(count, noun) for count, noun in counts if count]
        return ", ".join(words + ["answer shown"] * self.work.answer_shown)


@dataclass(frozen=True, eq=False)
class Student:
    name: str
    file: str
    results: tuple[Result | None, ...]  # for each exercise; None if it was not tried
    flags: list[str] = field(default_factory=list)

    @property
    def lot(self) -> str:
        """An order that does not give names away, as the alphabet's would."""
        return digest(self.name, self.file)

    @property
    def tried(self) -> list[Result]:
        return [result for result in self.results if result]

    @property
    def stars(self) -> int:
        return sum(result.stars for result in self.tried)


class Gradebook:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.students: list[Student] = []
        self.rejected: list[Rejection] = []
        self.inbox: list[Submission | Rejection] = []  # all that came
        self._known: dict[Level, Baselines] = {}

    def solving(self, original: Level) -> Task[Baselines]:
        """Once for each town, however many students have it."""
        if original not in self._known:
            for item in baselines(original):
                if isinstance(item, float):
                    yield item
                elif item.final:
                    self._known[original] = item
        return self._known[original]

    def replaying(self, file: str, hand_in: HandIn) -> Task[Student]:
        """It raises BadInput if the hand-in does not fit the pack, or breaks a rule."""
        pack, name = self.pack, tidied(hand_in.student)
        works = {work.level: work for work in hand_in.levels}
        if hand_in.version != pack.version:
            which = "version of the pack" if hand_in.pack == pack.title else "pack or version"
            raise BadInput(
                f"It is for another {which}: “{tidied(hand_in.pack)}”, version "
                f"{tidied(hand_in.version)}. This is version {pack.version}."
            )
        if not name:
            raise BadInput("It names no student.")
        if len(works) < len(hand_in.levels) or works.keys() - {e.key for e in pack.exercises}:
            raise BadInput("It holds a level twice, or one that is not in the pack.")
        results = []
        for exercise in pack.exercises:
            work = works.get(exercise.key)
            results.append((yield from self._marking(exercise, name, work)) if work else None)
        return Student(name, file, tuple(results))

    def _marking(self, exercise: Exercise, student: str, work: Work) -> Task[Result]:
        where = shortened(exercise.name, 40)
        if not (yield from could_be_dealt(self.pack, exercise, student, work.roll)):
            raise BadInput(f"{student} played {where} in a town that is not dealt to that name.")
        variant = yield from rolling(self.pack, exercise, student, work.roll)
        known = yield from self.solving(variant.original)
        try:
            return (yield from _marked(variant, known, work))
        except IllegalMove as refusal:
            raise BadInput(f"{student} has an illegal move in {where}: {refusal}") from refusal


def grading(pack: Pack, inbox: Iterable[Submission | Rejection | float]) -> Task[Gradebook]:
    """A hand-in that came twice has one row. Students are in the order of their names."""
    book, done = Gradebook(pack), 0.0
    graded: dict[bytes, Student] = {}
    copies: Counter[Student] = Counter()
    for item in inbox:
        if isinstance(item, float):
            yield (done := item)
            continue
        book.inbox.append(item)
        if isinstance(item, Rejection):
            book.rejected.append(item)
            continue
        try:
            if (content := msgspec.json.encode(item.hand_in)) not in graded:
                graded[content] = yield from stage(book.replaying(*item), done, done)
            copies[graded[content]] += 1
        except BadInput as refusal:
            book.rejected.append(Rejection(item.file, refusal.text))
    book.students = sorted(copies, key=lambda student: (identity(student.name), student.file))
    for student, count in copies.items():
        student.flags.extend([f"repeated name: the same hand-in came {count} times"] * (count > 1))
    yield from stage(_flagging(book), 1, 1)
    return book


def position_of(level: Level, answer: Answer) -> Position:
    """From which a run began."""
    changed = (
        Choose(*choice) for choice in answer.items() if choice not in level.opening.choices.items()
    )
    return Attempt(level, changed).position


def _marked(variant: Variant, known: Baselines, work: Work) -> Task[Result]:
    level = variant.level
    goal, runs = level.goal, []
    for answer in work.runs:
        position = position_of(level, answer)
        if goal.still_to_do(position) or not (run := goal.judge(level.town, position)):
            raise IllegalMove("A run is not a whole answer.")
        runs.append(run)
        yield 0.0
    if work.moves is None:
        return Result(work, variant.number, None, 0, len(runs), False)
    position = level.opening
    for move in work.moves:
        if isinstance(move, Adopt):
            raise IllegalMove("It takes over a solver's plan.")
        position = play(level, position, move)
        yield 0.0
    is_listed = any(run.choices == position.choices or all(run.granted) for run in runs)
    if not (is_listed or goal.still_to_do(position)) and (run := goal.judge(level.town, position)):
        runs.append(run)
    score, effort = level.score(position), Effort(tuple(runs), work.hints, work.answer_shown)
    stars = 0 if position.assisted else goal.stars(variant.par(known.par), score, effort)
    shown = None if position.assisted else float(f"{score / variant.scale:.{_DIGITS}g}")
    return Result(work, variant.number, shown, stars, len(runs), _is_by_hand(level, work))


def _is_by_hand(level: Level, work: Work) -> bool:
    """One drag can land on a friend's pixel, and any number can snap to the same houses."""
    spots = {(move.x, move.y) for move in work.moves or () if isinstance(move, Drag | Hire)}
    return sum(not level.town.houses_at(np.array(spot)).size for spot in spots) > 1


def _flagging(book: Gradebook) -> Task[None]:
    def moves(results: Iterable[Result | None]) -> bytes:
        return msgspec.json.encode([one and (one.work.moves, one.work.runs) for one in results])

    for group in _groups((student, identity(student.name)) for student in book.students):
        for student in group:
            student.flags.append(f"repeated name: {len(group)} different hand-ins")
    busy = (student for student in book.students if any(one.work.moves for one in student.tried))
    wholly = _flag_twins(((student, moves(student.results)) for student in busy), "every level")
    for at, exercise in enumerate(book.pack.exercises):
        results = ((student, student.results[at]) for student in book.students)
        by_hand = ((student, moves([one])) for student, one in results if one and one.is_by_hand)
        _flag_twins(by_hand, shortened(exercise.name, 40), wholly)
        yield 1.0


def _flag_twins(
    keyed: Iterable[tuple[Student, Hashable]], where: str, flagged: Container[Student] = ()
) -> set[Student]:
    """Flag those who share a key with another name, unless they are flagged already."""
    twins = set()
    for group in _groups(keyed):
        names = {identity(student.name): student.name for student in group}
        for student in group if len(names) > 1 else ():
            others = (name for key, name in names.items() if key != identity(student.name))
            named = list(islice(others, _NAMED_IN_A_FLAG))
            if more := len(names) - 1 - len(named):
                named.append(counted(more, "other"))
            if student not in flagged:
                student.flags.append(f"identical moves in {where}: {listed(named)}")
            twins.add(student)
    return twins


def _groups(keyed: Iterable[tuple[Student, Hashable]]) -> list[list[Student]]:
    groups = defaultdict(list)
    for student, key in keyed:
        groups[key].append(student)
    return [group for group in groups.values() if len(group) > 1]
