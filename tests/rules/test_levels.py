"""What must hold for every level of the campaign that has a score."""

from dataclasses import replace

import numpy as np
import pytest

from game.engine.consultant import settle
from game.engine.costs import bill
from game.engine.tasks import finish, results
from game.files.campaign import campaign, campaign_level
from game.rules.attempt import Attempt
from game.rules.baselines import baselines, final_baselines
from game.rules.goals.cut import CutTheBill
from game.rules.goals.predict import Predict
from game.rules.goals.puzzle import Puzzle
from game.rules.goals.start import ChooseTheStart
from game.rules.moves import Drag
from tests.rules.playing import follow_hints, good_move, inside, random_moves, stars_of
from tests.tools.retune import bounds, pixel, retuned, score_of, shaken


@pytest.fixture(params=[level.id for level in campaign() if not isinstance(level.goal, Puzzle)])
def level(request):
    return campaign_level(request.param)


def test_the_solution_earns_three_stars_unassisted(level):
    position = Attempt(level, level.solution).position
    assert stars_of(level, position) == 3
    assert not position.assisted


def test_the_solution_forgives_an_unsteady_hand(level):
    hand = np.random.default_rng(2)
    for _ in range(5):
        moves = shaken(level, level.solution, 1.5, hand)
        assert level.goal.stars(level.par, score_of(level, moves)) == 3


def test_the_solution_stays_on_the_map(level):
    low, high = bounds(level)
    spots = np.array([(move.x, move.y) for move in level.solution if isinstance(move, Drag)])
    assert all((low <= spot).all() and (spot <= high).all() for spot in spots)


def test_doing_nothing_earns_nothing(level):
    assert stars_of(level, level.opening) == 0


def test_each_star_is_harder_than_the_last(level):
    marks = (level.par.start, *level.par.stars)
    assert all(level.goal.beats(marks[star], marks[star - 1]) for star in (1, 2, 3))


def test_the_stored_par_is_current(level):
    fresh, stored = final_baselines(level, tries=4).par, level.par
    best = score_of(level, level.solution)
    expected = level.goal.set_par(fresh.start, best, fresh.consultant)
    assert not level.goal.clearly_beats(fresh.best, best)
    assert (stored.start, stored.best) == pytest.approx((expected.start, expected.best))
    assert stored.consultant == pytest.approx(expected.consultant)
    assert stored.stars == pytest.approx(expected.stars)
    assert fresh.proven or not stored.proven


@pytest.mark.parametrize("level_id", ["dispatcher", "who-switches"])
def test_retuning_restores_a_lost_par_and_solution(level_id):
    level = campaign_level(level_id)
    restored = retuned(replace(level, par=None, solution=()))
    assert restored.solution == level.solution
    assert restored.par.stars == pytest.approx(level.par.stars)


def test_rivals_come_at_once_with_the_plans_behind_the_par(level):
    (found,) = results(baselines(level))
    goal, town = level.goal, level.town
    assert (found.par, found.final) == (level.par, True)
    if isinstance(goal, CutTheBill):
        assert goal.price(town, found.best) == pytest.approx(level.par.best)
    elif isinstance(goal, ChooseTheStart):
        assert bill(town, found.best, goal.cost) == pytest.approx(level.par.best)
        assert settle(town, found.best).step == 2
    else:
        switchers = np.flatnonzero(found.best.assignment != level.start.assignment)
        assert set(switchers) == Attempt(level, level.solution).position.marks


def test_hints_lead_to_three_stars_from_the_start(level):
    attempt = follow_hints(Attempt(level))
    assert stars_of(level, attempt.position) == 3
    assert not attempt.position.assisted
    assert len(attempt.moves) <= 15


@pytest.mark.parametrize("seed", range(3))
def test_hints_lead_to_three_stars_from_a_muddle(level, seed):
    attempt = random_moves(Attempt(level), 1 + 2 * seed, np.random.default_rng(seed))
    assert level.goal.nudge(level, attempt.position).move is None
    assert stars_of(level, follow_hints(attempt).position) == 3


def test_the_first_hint_is_the_story_s_and_the_last_has_no_move(level):
    assert level.goal.nudge(level, level.opening).text == level.story.nudge
    assert good_move(level, Attempt(level, level.solution).position, None).move is None


@pytest.mark.parametrize("story", [level.story for level in campaign()], ids=lambda s: s.number)
def test_the_words_of_every_level_fit_their_cards(story):
    assert story.term
    assert 0 < len(story.text) <= 230
    assert 0 < len(story.nudge) <= 130
    assert 0 < len(story.lesson) <= 300


def test_no_story_says_inertia_before_a_lesson_has_explained_it():
    told = (
        words
        for level in campaign()
        for words in (level.story.text, level.story.nudge, level.story.lesson)
    )
    assert "is called inertia" in next(words for words in told if "inertia" in words.lower())


def test_the_prompts_are_short_and_ask_for_its_own_tools(level):
    story = level.story
    assert story.prompts
    assert all(len(prompt.text) <= 70 and prompt.until in level.tools for prompt in story.prompts)


def test_houses_are_dry_and_clear_of_signs(level):
    town = level.town
    assert level.scenery
    for scenery in level.scenery:
        points = town.units.to_map(np.array(scenery.points))
        if scenery.kind in ("sign", "answer"):
            assert np.linalg.norm(town.houses - points[0], axis=1).min() > 25 * pixel(level)
        elif scenery.kind in ("water", "island"):
            on_it = {inside(house, points) for house in town.houses}
            assert on_it == {scenery.kind == "island"}


@pytest.mark.parametrize("level_id", ["farm", "towers", "lake", "ireland", "opening-day"])
def test_the_consultant_can_be_beaten_by_five_per_cent(level_id):
    par = campaign_level(level_id).par
    assert par.best <= 0.95 * par.consultant


@pytest.mark.parametrize(
    "level_id", [level.id for level in campaign() if isinstance(level.goal, Predict)]
)
def test_no_prediction_hangs_on_a_near_tie(level_id):
    level = campaign_level(level_id)
    assert finish(level.goal.census(level)).unfair == []
    town, plan = level.goal.handover(level.town, level.opening)
    end = settle(town, plan, max_steps=level.goal.run_options.max_steps).plan
    nearest, second = np.sort(np.linalg.norm(town.houses[:, None] - end.trucks, axis=2)).T[:2]
    assert (second > 1.15 * nearest).all()
