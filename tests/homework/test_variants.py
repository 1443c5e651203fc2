"""A variant is as hard as its original, the same on every machine, and no use to a friend."""

from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from msgspec.structs import fields
from msgspec.structs import replace as with_fields

from game.engine.consultant import settle
from game.engine.plan import nearest_plan
from game.engine.tasks import finish, results
from game.engine.town import Town
from game.files.campaign import campaign, campaign_level
from game.rules.attempt import Attempt
from game.rules.effort import Terms
from game.rules.goals.cut import CutTheBill
from game.rules.goals.kinds import AnyGoal
from game.rules.goals.wishes import Sites
from game.rules.homework.grading import Gradebook
from game.rules.homework.pack import Exercise, Pack
from game.rules.homework.variants import dealing, rolling
from game.rules.level import Level, Mark
from game.rules.story import Story

NAMES = [f"Pupil {number}" for number in range(12)]


def dealt(level, name, deal=dealing):
    exercise = Exercise("key", (level,))
    return finish(deal(Pack("", (exercise,), Terms(), variants=True), exercise, name))


def small_town(story=None, **about):
    houses = [(0, 0), (2, 0), (4, 0), (10, 3), (12, 7), (20, 1), (2, 9)]
    names = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"]
    town = Town(houses, house_names=names, **about)
    start = nearest_plan(town, [(0, 1), (4, 1)])
    return Level(town, start, ("red", "green"), CutTheBill(), story=story or Story())


@pytest.mark.parametrize("level", campaign(), ids=lambda level: level.id)
def test_the_answer_of_every_level_is_worth_the_same_once_turned(level):
    variant = dealt(level, "Ada", rolling if "duel" not in level.goal.kind() else dealing)
    *_, known = results(variant.baselines())
    score = variant.level.score(Attempt(variant.level, known.moves).position)
    assert score == pytest.approx(level.par.best, rel=1e-6)
    assert level.goal.stars(known.par, score) == 3


def test_turning_keeps_every_distance_and_every_tie():
    level = small_town()  # two houses are equally near both trucks
    for name in NAMES:
        variant = dealt(level, name, rolling)
        town, order = variant.level.town, list(variant.turn.houses)
        own, original = (np.abs(s[:, None] - s) for s in (town.spots, level.town.spots[order]))
        assert own == pytest.approx(original, rel=2e-7)
        nearest = nearest_plan(town, variant.level.start.trucks)
        assert nearest.assignment.tolist() == level.start.assignment[order].tolist()
        assert variant.turn.spots_back(town.houses) == pytest.approx(
            level.town.houses[order], abs=1e-9
        )


def test_a_tie_with_the_consultant_stays_a_tie_at_any_size():
    level = campaign_level("grayville")
    town = Town(level.town.houses * 1000)
    level = Level(
        town, level.start.with_trucks(level.start.trucks * 1000), level.truck_names, level.goal
    )
    par = level.goal.set_par(level.score(level.opening), 1e5, settle(town, level.start).gas)
    for variant in (dealt(level, name, rolling) for name in NAMES):
        tie = settle(variant.level.town, variant.level.start).gas
        assert level.goal.stars(variant.par(par), tie) == 2


def test_a_name_gives_these_very_numbers_however_it_is_typed(pupils):
    for name in ("Zoë Ngata", " zoe\u0308  NGATA "):
        town = finish(dealing(pupils.pack, pupils.pack.exercises[0], name)).level.town
        assert town.houses[:2].tolist() == [
            [19.832366943359375, 41.147003173828125],
            [68.9542236328125, 20.5789794921875],
        ]


def test_a_friends_moves_are_no_better_than_a_guess(pupils):
    friend, *others = (pupils.hand_in(name) for name in NAMES)
    book, perfect = Gradebook(pupils.pack), np.zeros(len(friend.levels))
    for own in others:
        assert finish(book.replaying("", own)).stars == 12
        copied = finish(book.replaying("", with_fields(friend, student=own.student)))
        perfect += [result.stars == 3 for result in copied.results]
    assert perfect.max() <= 3
    assert perfect.mean() < 1.5


def test_words_stay_true():
    story = Story(
        text="Ann is hungry. Bob lives in the east. Trucks are dear.",
        lesson="A far house pulls hardest, so Flo decides.",
    )
    level, farthest = small_town(story), set()
    for name in NAMES:
        variant = dealt(level, name)
        town, told = variant.level.town, variant.level.story
        assert told.text == "Ann is hungry. Trucks are dear."
        assert variant.turn.houses[0] == 0
        flo = town.house_name(variant.turn.houses.index(5))
        assert told.lesson == f"A far house pulls hardest, so {flo} decides."
        farthest.add(flo)
    assert len(farthest) > 2


def test_real_measurements_are_not_turned():
    level = small_town(axes=("Age", "Height"))
    assert dealt(level, "Ada").level is level


def test_a_pack_withholds_the_tools_that_show_answers():
    variant = dealt(small_town(), "Ada")
    pack = Pack("", (), Terms())
    assert {"best", "elbow", "starts", "sandbox"}.isdisjoint(variant.for_play(pack, "id").tools)
    assert "best" in variant.for_play(replace(pack, terms=Terms(answers=True)), "id").tools


@pytest.mark.parametrize("kind", get_args(AnyGoal))
def test_a_goal_names_each_of_its_fields_that_has_to_turn(kind):
    on_map = {field.name for field in fields(kind) if field.type == Sites or field.name == "wishes"}
    assert set(kind.marks) == on_map <= set(get_args(Mark))
