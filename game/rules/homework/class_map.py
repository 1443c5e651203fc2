"""A class's answers to one town, brought back from their variants onto the author's own map."""

from dataclasses import dataclass

import numpy as np

from game.engine.arrays import Points
from game.engine.tasks import Task, stage
from game.rules.attempt import Attempt
from game.rules.homework.grading import Gradebook, Result, Student
from game.rules.homework.variants import rolling
from game.rules.level import Level
from game.rules.matching import switched_houses
from game.rules.par import Baselines


@dataclass(frozen=True, eq=False)
class Entry:
    """One student's. The positions are empty if they reached nothing unaided."""

    student: Student
    result: Result
    placed: Points  # their trucks, as they left them
    ended: Points  # and once the consultant has run, where that decides the score
    picked: Points  # the houses that they marked, passed on, built or gave more orders


@dataclass(frozen=True, eq=False)
class ClassMap:
    level: Level
    known: Baselines
    entries: list[Entry]  # the best first


def mapping(book: Gradebook, number: int, town: int) -> Task[ClassMap]:
    """Of everybody who was dealt that town of that exercise, and tried it."""
    level = yield from book.pack.exercises[number].making(town)
    known, entries = (yield from book.solving(level)), []
    for at, student in enumerate(book.students):
        if (result := student.results[number]) and result.town == town:
            done = at / len(book.students)
            entries.append((yield from stage(_entering(book, number, student, result), done, done)))

    def rank(entry: Entry) -> tuple[float, float, int, str]:
        result, sign = entry.result, -1 if level.goal.highest_wins else 1
        score = np.inf if result.score is None else sign * result.score
        return -result.stars, score, result.runs, entry.student.lot

    return ClassMap(level, known, sorted(entries, key=rank))


def _entering(book: Gradebook, number: int, student: Student, result: Result) -> Task[Entry]:
    if result.score is None:
        return Entry(student, result, *[np.empty((0, 2))] * 3)
    exercise, work = book.pack.exercises[number], result.work
    variant = yield from rolling(book.pack, exercise, student.name, work.roll)
    town, goal = variant.level.town, variant.level.goal
    position = Attempt(variant.level, work.moves or ()).position
    houses = {*position.marks, *position.choices.get("extras", ())}
    if not (variant.level.trucks_can_move or position.choices):
        houses |= switched_houses(variant.level.start, position.plan)
    picked = town.houses[sorted(houses)]
    if position.choices.get("plots"):
        built = goal.handover(town, position)[0].surveyed[len(town) :]
        picked = np.vstack([picked, town.units.to_map(built)])
    ended = position.plan
    if not goal.still_to_do(position):
        ended = yield from goal.scored_plan(town, position)
    spots = (position.plan.trucks, ended.trucks, picked)
    return Entry(student, result, *(map(variant.turn.spots_back, spots) if variant.turn else spots))
