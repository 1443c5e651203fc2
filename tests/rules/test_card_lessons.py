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
    assert {program.cards[0] for program in programs} == {"driver"}
    assert {frozenset(program.loop) for program in programs} == {frozenset(level.goal.hand)}
    driven = run_of(level, "V|")[-1].plan
    for own in level.goal.members(level):
        town, start = own.alone(level.town, driven)
        _, end = own.alone(level.town, run_of(level, "V|DV")[-1].plan)
        assert same_plan(end, settle(town, start).plan)


@pytest.mark.parametrize("letters", ["|DV", "|VD"])
def test_back_and_forth_never_raises_the_inertia(letters):
    run = run_of(campaign_level("back-and-forth"), letters)
    assert all(after.inertia <= before.inertia for before, after in pairwise(run))
    assert run[-1].ending == "settled"


@pytest.mark.parametrize("letters", ["|DV", "D|VD"])
def test_with_the_dispatcher_first_red_never_leaves_the_yard(letters):
    level = campaign_level("back-and-forth")
    assert granted(level, letters) == (False, True)
    assert run_of(level, letters)[-1].plan.trucks[0].tolist() == level.start.trucks[0].tolist()


def test_only_the_median_ignores_the_hermit_and_only_the_driver_shakes_pop_loose():
    level = campaign_level("one-good-tug")
    assert granted(level, "|DM") == (True, False)
    assert granted(level, "|DV") == (False, True)
    assert all("driver" in p.setup and p.loop[-1] != "driver" for p in winners(level))


def test_the_idle_truck_jumps_before_the_driver_and_its_jump_frees_green():
    level = campaign_level("the-idle-truck")
    assert granted(level, "|DV") == granted(level, "DVI|DV") == (False, False)
    assert stands_at(level, "I|", "red", "Grandma")
    assert not stands_at(level, "VI|", "red", "Grandma")
    green, orange = map(level.truck_names.index, ("green", "orange"))
    greens = level.start.assignment == green
    assert set(run_of(level, "ID|")[-1].plan.assignment[greens]) == {orange}
    assert {program.setup for program in winners(level)} == {("idlest", "dispatcher", "idlest")}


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
