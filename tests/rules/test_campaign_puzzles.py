"""Every puzzle of the campaign is hard and fair, by count."""

from functools import cache
from itertools import groupby

import numpy as np
import pytest

from game.engine.tasks import finish
from game.files.campaign import campaign
from game.rules.attempt import Attempt
from game.rules.census import pixels_per_unit
from game.rules.goals.puzzle import Puzzle
from game.rules.goals.wish_kinds import houses_named

CAST = {"Grandma", "Ada", "Bert", "Pip", "Pop", "Mayor", "Hermit"}
PUZZLES = [level for level in campaign() if isinstance(level.goal, Puzzle)]


@pytest.fixture(params=PUZZLES, ids=lambda level: level.id)
def level(request):
    return request.param


def test_it_can_be_foreseen_and_its_stored_answer_is_the_clearest(level):
    census = census_of(level)
    assert (census.unfair, census.remarks) == ([], ())
    assert level.solution == census.solution
    assert level.score(Attempt(level, level.solution).position) == 0
    assert level.score(level.opening) > 0


def test_its_clues_are_not_the_whole_answer(level):
    clues = level.goal.clues(level, Attempt(level, level.solution).position)
    assert len(clues) <= 2


def test_its_wishes_come_from_the_cast(level):
    goal = level.goal
    wishes = [*getattr(goal, "wishes", ()), *(town.wish for town in getattr(goal, "towns", ()))]
    for names in filter(None, map(houses_named, wishes)):
        assert {names[0], names[-1]} <= CAST


def test_its_answer_is_not_simply_the_empty_bays(level):
    bays = set(range(len(getattr(level.goal, "bays", ()))))
    answer = Attempt(level, level.solution).position.choices.get("bays")
    assert not answer or set(answer) != bays - set(level.opening.choices["bays"])


def test_nothing_on_its_map_hides_anything_else(level):
    sites = [*getattr(level.goal, "bays", ()), *getattr(level.goal, "plots", ())]
    spots = np.vstack([level.town.houses, *sites])
    gaps = np.linalg.norm(spots[:, None] - spots, axis=2) * pixels_per_unit(spots)
    assert gaps[np.triu_indices(len(spots), 1)].min() >= 34


@cache
def census_of(level):
    return finish(level.goal.census(level))


def mechanics(level):
    return {level.goal.kind(), *(move.part for move in level.solution)} | (
        {"fleet"} if getattr(level.goal, "fleet", None) else set()
    )


def test_the_campaign_has_its_shape():
    levels = campaign()
    assert [level.story.number for level in levels] == list(range(1, len(levels) + 1))
    assert (len(levels) >= 48, levels[0].id) == (True, "grayville")
    assert len({level.town.name for level in levels}) == len(levels)
    assert sum(level.story.core for level in levels) == 16
    chapters = [list(run) for _, run in groupby(levels, lambda level: level.story.chapter)]
    assert len(chapters) == len({level.story.chapter for level in levels})
    assert {chapter[-1].goal.kind() for chapter in chapters[1:]} == {"duel"}
    assert levels[-1].goal.skill == "perfect"


def test_past_a_mechanic_s_first_puzzle_few_answers_win_and_at_the_end_very_few():
    met, last_chapter = set(), campaign()[-1].story.chapter
    for level in PUZZLES:
        most = 0.02 if level.story.chapter == last_chapter else 0.1
        assert census_of(level).share <= most or mechanics(level) - met, level.id
        met |= mechanics(level)
    assert sum(census_of(level).share <= 0.1 for level in PUZZLES) >= 24
    assert min(PUZZLES, key=lambda level: census_of(level).share).story.chapter == last_chapter


def test_in_most_puzzles_what_looks_right_at_first_loses():
    tempting = [census for census in map(census_of, PUZZLES) if census.tempting]
    misleading = [c for c in tempting if 2 * c.tempting_and_winning < c.tempting]
    assert len(misleading) > len(tempting) / 2
