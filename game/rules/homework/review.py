"""A pack's towns as its author should know them: each one's census, and what variants do to it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from game.engine.tasks import Task, stage
from game.rules.census import Census
from game.rules.homework.grading import Gradebook
from game.rules.homework.pack import Exercise, Pack
from game.rules.homework.turning import why_not_turned, without_directions
from game.rules.homework.variants import dealing
from game.rules.level import Level

_TRIAL_STUDENT = "A. N. Other"
_UNEVEN_SIZE = 2
_UNEVEN = 4  # one town is this many times as easy to win by a guess as another


class Review(NamedTuple):
    number: int  # of its exercise, from 1
    level: Level
    census: Census
    remarks: list[str]


def reviewing(pack: Pack) -> Task[list[Review]]:
    reviews: list[Review] = []
    total = sum(len(exercise.towns) for exercise in pack.exercises)
    for number, exercise in enumerate(pack.exercises, 1):
        first = len(reviews)
        for town in range(len(exercise.towns)):
            done = len(reviews) / total
            reviews.append((yield from stage(_reviewing(pack, exercise, town, number), done, done)))
        reviews[first].remarks.extend(_on_evenness(reviews[first:]))
    return reviews


def _reviewing(pack: Pack, exercise: Exercise, town: int, number: int) -> Task[Review]:
    level = yield from exercise.making(town)
    census = yield from level.goal.census(level)
    remarks = list(census.doubts)
    if not (census.answers or (yield from Gradebook(pack).solving(level)).par.stars):
        remarks.append("Its start cannot be bettered, so nobody can earn its stars.")
    if not pack.variants:
        return Review(number, level, census, remarks)
    trial = yield from dealing(pack, replace(exercise, towns=(level,)), _TRIAL_STUDENT)
    if trial.turn is None and len(exercise.towns) == 1:
        why = why_not_turned(level) or "ties would fall differently"
        remarks.append(f"Every student gets this very town. It is not turned, since {why}.")
    if level.tools & {"mean", "median"} and level.houses_follow:
        remarks.append(
            "Its buttons do the same in every variant. Offer only dragging to stop that."
        )
    if trial.turn and not level.id and without_directions(level.story) != level.story:
        remarks.append("Its story names a direction or a bay. A variant leaves that sentence out.")
    return Review(number, level, census, remarks)


def _on_evenness(towns: list[Review]) -> Iterator[str]:
    shares = [one.census.share for one in towns if one.census.share and one.level.opening.choices]
    levels = [one.level for one in towns]
    sizes = [len(level.town) for level in levels]
    switches = [level.score(level.opening) for level in levels if "mark" in level.tools]
    if len({one.level.goal.kind() for one in towns}) > 1:
        yield "The other towns of this level have another kind of goal."
    elif shares and max(shares) > _UNEVEN * min(shares):
        yield f"Its towns are uneven: {min(shares):.1%} to {max(shares):.1%} of answers win."
    elif max(sizes) > _UNEVEN_SIZE * min(sizes):
        yield f"Its towns are uneven: they have {min(sizes):,} to {max(sizes):,} houses."
    elif switches and max(switches) > _UNEVEN_SIZE * min(switches):
        yield f"Its towns are uneven: {min(switches):,.0f} to {max(switches):,.0f} houses switch."
