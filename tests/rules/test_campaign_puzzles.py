"""Every puzzle of the campaign is hard and fair, by count."""

import numpy as np
import pytest

from game.engine.tasks import finish
from game.files.campaign import campaign
from game.rules.attempt import Attempt
from game.rules.census import pixels_per_unit
from game.rules.goals.puzzle import Puzzle

PUZZLES = [level for level in campaign() if isinstance(level.goal, Puzzle)]


@pytest.fixture(params=PUZZLES, ids=lambda level: level.id)
def level(request):
    return request.param


def test_it_can_be_foreseen_and_its_stored_answer_is_the_clearest(level):
    census = finish(level.goal.census(level))
    assert (census.unfair, census.remarks) == ([], ())
    assert level.solution == census.solution
    assert level.score(Attempt(level, level.solution).position) == 0
    assert level.score(level.opening) > 0


def test_its_words_fit_and_its_clues_are_not_the_whole_answer(level):
    story = level.story
    assert story.term
    assert 0 < len(story.text) <= 230
    assert 0 < len(story.nudge) <= 130
    assert 0 < len(story.lesson) <= 300
    clues = level.goal.clues(level, Attempt(level, level.solution).position)
    assert len(clues) <= 2


def test_nothing_on_its_map_hides_anything_else(level):
    sites = [*getattr(level.goal, "bays", ()), *getattr(level.goal, "plots", ())]
    spots = np.vstack([level.town.houses, *sites])
    gaps = np.linalg.norm(spots[:, None] - spots, axis=2) * pixels_per_unit(spots)
    assert gaps[np.triu_indices(len(spots), 1)].min() >= 34
