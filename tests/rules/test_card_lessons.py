"""What the lessons of the card levels claim."""

from itertools import pairwise

import numpy as np
import pytest

from game.engine.consultant import settle
from game.engine.plan import same_plan
from game.engine.tasks import finish
from game.files.campaign import campaign_level
from game.rules.goals.programs import every_program
from game.rules.goals.wish_kinds import house_called
from tests.rules.test_cards import run_of, written


def granted(level, letters):
    return level.goal.judge(level.town, written(level, letters)).granted


def winners(level):
    goal = level.goal
    return [
        program
        for program in every_program(goal.hand, goal.setup, goal.loop)
        if not level.score(level.choose(level.opening, "cards", goal.picks(program)))
    ]


def stands_at(level, letters, truck, house):
    """Whether that truck is at that house when the program is over."""
    spot = run_of(level, letters)[-1].plan.trucks[level.truck_names.index(truck)]
    return np.array_equal(spot, level.town.houses[house_called(level.town, house)])


def test_every_answer_to_back_and_forth_is_k_means():
    level = campaign_level("back-and-forth")
    programs = winners(level)
    assert {program.cards[0] for program in programs} == {"dispatcher"}
    assert {frozenset(program.loop) for program in programs} == {frozenset(level.goal.hand)}
    assert same_plan(run_of(level, "|DV")[-1].plan, settle(level.town, level.start).plan)


@pytest.mark.parametrize("letters", ["|DV", "|VD"])
def test_back_and_forth_never_raises_the_inertia(letters):
    run = run_of(campaign_level("back-and-forth"), letters)
    assert all(after.inertia <= before.inertia for before, after in pairwise(run))
    assert run[-1].ending == "settled"


def test_with_the_driver_first_grandma_loses_red():
    assert granted(campaign_level("back-and-forth"), "|VD") == (False, True)


def test_only_the_median_ignores_the_hermit_and_only_the_driver_shakes_pop_loose():
    level = campaign_level("one-good-tug")
    assert granted(level, "|DM") == (True, False)
    assert granted(level, "|DV") == (False, True)
    assert all("driver" in p.setup and p.loop[-1] != "driver" for p in winners(level))


def test_grandma_s_ride_is_the_longest_only_after_the_driver():
    level = campaign_level("the-idle-truck")
    assert granted(level, "|DV") == granted(level, "|VD") == (False, False)
    assert not stands_at(level, "I|", "red", "Grandma")
    assert not stands_at(level, "DI|", "red", "Grandma")
    assert stands_at(level, "VI|", "red", "Grandma")


def test_one_size_fits_all_by_its_start():
    level = campaign_level("one-size-fits-all")
    assert finish(level.goal.census(level)).winning == 1
    assert all(granted(level, "MDI|DV"))
    assert not granted(level, "MDI|DM")[0]
    assert stands_at(level, "MDI|", "orange", "Hermit")
    assert not stands_at(level, "VDI|", "orange", "Hermit")
    calzone = level.goal.members(level)[1].trucks
    for letters, moves in (("I|", False), ("MI|", False), ("MDI|", True)):
        *_, before, after = (half.plan.trucks[calzone] for half in run_of(level, letters))
        assert (before != after).any() == moves


@pytest.mark.parametrize("level_id", ["one-good-tug", "the-idle-truck", "one-size-fits-all"])
def test_a_guess_seldom_wins_and_plain_k_means_never(level_id):
    level = campaign_level(level_id)
    assert finish(level.goal.census(level)).doubts == []
    assert not all(granted(level, "|DV"))
