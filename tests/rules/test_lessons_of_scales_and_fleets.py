"""What the puzzles about the stretch, the fleet and their combinations say is true of them."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest

from game.engine.consultant import consult
from game.engine.plan import nearest_plan
from game.engine.town import Town
from game.files.campaign import campaign_level
from game.rules.attempt import Attempt

INTRODUCTIONS = ["help-wanted"]
LATER = [
    "terraces",
    "market-day",
    "spare-truck",
    "less-is-more",
    "village-green",
    "suburbia",
]
COMBINATIONS = ["show-home", "dead-weight", "dominoes", "head-count", "ribbon-cutting"]


class Ending(NamedTuple):
    stretch: float
    bays: tuple
    plots: tuple
    heavy: tuple
    trucks: int
    first: dict  # each house's truck
    last: dict
    granted: tuple


@cache
def endings(level_id):
    level, found = campaign_level(level_id), []
    goal, names = level.goal, [*level.town.house_names, "New"]
    for answer in goal.answers(level, colors=False):
        tried = goal.endings(level, [answer])
        first, last = (
            dict(zip(names, now.owners[0].tolist(), strict=False))
            for now in (tried.first, tried.last)
        )
        found.append(
            Ending(
                goal.notches[answer["notch"][0]] if goal.notches else 1,
                tuple(goal.bays[bay] for bay in answer.get("bays", ())),
                tuple(goal.plots[plot] for plot in answer.get("plots", ())),
                tuple(names[house] for house in answer.get("extras", ())),
                len(tried.last.trucks[0]),
                first,
                last,
                tuple(bool(wish.granted(tried.last)[0]) for wish in goal.wishes),
            )
        )
    return found


def wins(level_id):
    return [end for end in endings(level_id) if all(end.granted)]


def granting(level_id, wish):
    return [end for end in endings(level_id) if end.granted[wish]]


def switchers(end):
    return {house for house in end.first if end.first[house] != end.last[house]}


def groups(owners):
    return {frozenset(h for h in owners if owners[h] == truck) for truck in owners.values()}


def parties(*lists):
    return {frozenset(names.split()) for names in lists}


def middle(level_id, names):
    town = campaign_level(level_id).town
    return town.houses[np.isin(town.house_names, names.split())].mean(axis=0)


def is_in(level_id, wish, spot):
    ring = campaign_level(level_id).goal.wishes[wish]
    return np.hypot(*(spot - (ring.x, ring.y))) < ring.radius


@pytest.mark.parametrize("level_id", LATER + COMBINATIONS)
def test_few_answers_win(level_id):
    most = 0.02 if level_id in COMBINATIONS else 0.1
    assert 0 < len(wins(level_id)) / len(endings(level_id)) <= most


@pytest.mark.parametrize(
    ("level_id", "stretch"),
    [("suburbia", None), ("terraces", 0.7)],
)
def test_no_near_miss_hangs_on_a_near_tie(level_id, stretch):
    level = campaign_level(level_id)
    goal = level.goal
    answers = list(goal.answers(level, colors=False))
    tried = goal.endings(level, answers)
    close = np.sum([wish.granted(tried.first) for wish in goal.wishes], 0) >= len(goal.wishes) - 1
    if stretch:
        close &= [goal.notches[answer["notch"][0]] == stretch for answer in answers]
    assert (tried.ends.clearance * tried.scale)[close].min() >= 8


@pytest.mark.parametrize("level_id", INTRODUCTIONS + LATER + COMBINATIONS)
def test_every_wish_rules_out_an_answer_that_the_others_allow(level_id):
    lost_by_one = [end.granted for end in endings(level_id) if end.granted.count(False) == 1]
    wishes = campaign_level(level_id).goal.wishes
    assert len({granted.index(False) for granted in lost_by_one}) == len(wishes)


def test_the_terraces_need_a_squeeze_that_spares_the_one_round_the_corner():
    (win,) = wins("terraces")
    assert win.stretch == 0.7
    assert groups(win.last) == parties("Pip A B Pop", "Bert C D E", "Mayor F Grandma")
    assert groups(win.first) != groups(win.last)
    assert 0.4 not in {end.stretch for end in granting("terraces", 2)}


def test_the_market_needs_some_stretch_and_the_twins_forbid_more():
    assert is_in("market-day", 0, middle("market-day", "D Mayor E F"))
    found = {(end.stretch, end.granted[1]) for end in granting("market-day", 0)}
    assert found == {(1.5, True), (2, False)}


def test_help_wanted_takes_one_truck_fired_and_one_hired():
    level, (win,) = campaign_level("help-wanted"), wins("help-wanted")
    staff = {level.goal.bays[bay] for bay in level.opening.choices["bays"]}
    assert len(staff - set(win.bays)) == len(set(win.bays) - staff) == 1
    assert (win.trucks, switchers(win)) == (3, {"Ada"})
    assert {end.trucks for end in granting("help-wanted", 0)} == {2, 3}
    assert {end.trucks for end in granting("help-wanted", 1)} == {3, 4}


def test_in_suburbia_the_pair_that_looks_right_loses():
    (win,) = wins("suburbia")
    (lure,) = (
        end
        for end in endings("suburbia")
        if end.first["Pip"] == end.first["Pop"] and end.first["Ada"] != end.first["Bert"]
    )
    assert (switchers(win), switchers(lure)) == ({"Ada"}, {"Pop"})


def test_the_spare_truck_is_only_for_the_hermit():
    for win in wins("spare-truck"):
        assert groups(win.last) == parties("A Grandma B C", "Mayor D E F", "Hermit")
    level = campaign_level("spare-truck")
    town = Town(level.town.houses[:-1], house_names=level.town.house_names[:-1])
    without = replace(level, town=town, start=nearest_plan(town, level.start.trucks))
    pairs = [way for way in level.goal.answers(without, colors=False) if len(way["bays"]) == 2]
    assert level.goal.endings(without, pairs).judged(level.goal.wishes)[0].any()


def test_only_the_fewest_trucks_part_ada_and_bert():
    assert len(campaign_level("less-is-more").truck_names) == 4
    assert {win.trucks for win in wins("less-is-more")} == {2}


def test_the_green_s_four_groups_are_no_split_of_any_three():
    threes = [groups(end.last) for end in endings("village-green") if end.trucks == 3]
    for win in wins("village-green"):
        four = groups(win.last)
        assert [len(group) for group in four] == [3, 3, 3, 3]
        assert all(len(four & three) < 2 for three in threes)


def test_the_show_home_uses_up_a_truck():
    (win,) = wins("show-home")
    assert groups(win.last) == parties("Pip Pop A B Ada", "Bert C Mayor D E", "New")


def test_the_voucher_draws_another_truck_to_the_dead_weight():
    (win,) = wins("dead-weight")
    assert (win.heavy, switchers(win)) == (("Grandma",), {"Hermit", "Bert"})
    assert parties("Hermit B Ada") < groups(win.first)
    assert parties("Bert B Ada", "Grandma Hermit A") < groups(win.last)
    assert is_in("dead-weight", 0, middle("dead-weight", "Bert B Ada"))


def test_the_dominoes_fall_from_the_far_east_to_the_mayor():
    assert [(win.heavy, win.stretch) for win in wins("dominoes")] == [(("A",), 0.75)]
    assert [end.stretch for end in granting("dominoes", 1) if end.heavy == ("A",)] == [0.75]
    level = campaign_level("dominoes")
    run = consult(*level.goal.handover(level.town, Attempt(level, level.solution).position))
    watched = [list(level.town.house_names).index(name) for name in ("B", "Mayor", "Grandma")]
    owners = [half.plan.assignment[watched].tolist() for half in run if half.action == "reassign"]
    assert owners[:3] == [[0, 0, 1], [1, 0, 1], [1, 1, 1]]


def test_the_head_count_leaves_the_hermit_over():
    for win in wins("head-count"):
        assert win.stretch == 2
        assert groups(win.last) == parties("Grandma A B C D", "Mayor E F G", "Hermit")


def test_the_tent_settles_the_plot_and_the_fair_the_orders():
    (win,) = wins("ribbon-cutting")
    assert {end.plots for end in granting("ribbon-cutting", 0)} == {win.plots}
    assert {end.heavy for end in granting("ribbon-cutting", 1)} == {("F",)}
    twins = [end.stretch for end in granting("ribbon-cutting", 2)]
    assert max(twins, key=twins.count) == win.stretch
