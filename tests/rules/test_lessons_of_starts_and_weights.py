"""What the puzzles of bays, plots and extra orders say is true of their towns."""

from itertools import combinations, pairwise, permutations

import numpy as np
import pytest

from game.engine.consultant import consult
from game.engine.plan import nearest_plan
from game.engine.tasks import finish
from game.files.campaign import campaign_level
from game.rules.attempt import Attempt
from game.rules.moves import Choose

FIRSTS = ["grandmas-truck", "long-way-round", "the-lever"]
LATER = [
    *("the-feud", "by-the-step", "stepping-stone", "musical-chairs"),
    *("the-hermit", "the-bandstand", "recoil"),
    *("first-domino", "revolving-door", "counterweight"),
]


class Story:
    """The run from a level's stored answer, with any of its choices changed."""

    def __init__(self, level_id, **changes):
        self.level = level = campaign_level(level_id)
        moves = [*level.solution, *(Choose(part, picks) for part, picks in changes.items())]
        self.position = position = Attempt(level, moves).position
        run = list(level.goal.run(level.town, position))
        self.first, self.last, self.steps = run[0].plan, run[-1].plan, run[-1].step
        self.stops = [half.plan.trucks for half in run]
        self.names = run[0].town.house_names
        self.lit = level.goal.granted(level.town, position, run[0])
        self.granted = level.goal.granted(level.town, position, run[-1])
        owners = [half.plan.assignment for half in run]
        rounds = (np.flatnonzero(before != after) for before, after in pairwise(owners))
        self.switches = [
            {self.names[house]: position.truck_names[after[house]] for house in houses}
            for houses, after in zip(rounds, owners[1:], strict=True)
            if len(houses)
        ]

    def groups(self, plan=None):
        owners = (plan or self.last).assignment
        return [set(self.names[owners == truck]) for truck in range(len(self.last.trucks))]

    def home(self, name):
        return self.level.town.houses[list(self.names).index(name)]


def party_at(level_id, name):
    names = list(campaign_level(level_id).town.house_names)
    return Story(level_id, extras=(names.index(name),))


@pytest.mark.parametrize("level_id", FIRSTS + LATER)
def test_one_answer_wins_and_every_wish_is_needed(level_id):
    level = campaign_level(level_id)
    goal, census = level.goal, finish(level.goal.census(level))
    assert census.winning == 1
    assert census.clearance >= 8
    assert level_id in FIRSTS or not census.doubts
    tried = goal.endings(level, list(goal.answers(level, any(w.truck for w in goal.wishes))))
    for others in combinations(goal.wishes, len(goal.wishes) - 1):
        assert not others or tried.judged(others)[0].sum() > 1


def test_grandma_s_lit_wish_goes_out_when_four_houses_drag_her_truck_east():
    opening = Story("grandmas-truck", bays=campaign_level("grandmas-truck").opening.choices["bays"])
    assert (opening.lit, opening.granted) == ((True, True), (False, True))
    assert opening.groups()[0] == {"Pip", "Pop", "C", "D"}
    assert Story("grandmas-truck").switches == [{"Grandma": "red"}]


def test_the_feud_splits_one_hamlet_and_merges_two():
    story = Story("the-feud")
    assert story.groups() == [{"Ada", "B"}, {"Bert", "A"}, {"Pip", "Pop", *"CDEF"}]
    assert np.linalg.norm(story.level.town.houses - story.last.trucks[2], axis=1).min() > 25


def test_by_the_step_has_one_ending_and_each_round_of_switching_adds_a_step():
    assert Story("by-the-step").switches == [{"C": "red"}, {"D": "red"}, {"E": "red"}]
    stories = [Story("by-the-step", bays=bays) for bays in combinations(range(6), 2)]
    assert all(set("ABCDE") in story.groups() for story in stories)
    assert all(story.steps == 3 + len(story.switches) for story in stories)
    assert {story.steps for story in stories} == {3, 4, 5, 6}


def test_the_mayor_is_the_stepping_stone():
    story = Story("stepping-stone")
    assert story.groups(story.first)[1] == {"Mayor"}
    assert story.stops[1][1] == pytest.approx(story.home("Mayor"))
    assert story.groups()[1] == {"Mayor", "E", "F"}


def test_in_musical_chairs_each_truck_swaps_one_house_whatever_its_colour():
    story = Story("musical-chairs")
    for before, after in zip(story.groups(story.first), story.groups(), strict=True):
        assert len(before - after) == len(after - before) == 1
    for bays in permutations(story.position.choices["bays"]):
        assert all(group in story.groups() for group in Story("musical-chairs", bays=bays).groups())


def test_the_long_way_round_moves_green_a_quarter_of_the_way_to_the_new_house():
    story = Story("long-way-round")
    (plot,), green = story.position.choices["plots"], story.first.trucks[1]
    way = story.level.goal.plots[plot] - green
    assert story.stops[1][1] == pytest.approx(green + way / 4, abs=0.5)
    assert story.switches == [{"Grandma": "red"}]


def test_the_farthest_plot_pulls_the_wrong_truck():
    story = Story("long-way-round")
    farthest = np.linalg.norm(story.level.goal.plots - story.home("Grandma"), axis=1).argmax()
    story = Story("long-way-round", plots=(int(farthest),))
    assert (story.granted, story.position.truck_names[story.last.assignment[-1]]) == (
        (False,),
        "blue",
    )


def test_the_hermit_steals_a_truck():
    story = Story("the-hermit")
    assert story.switches == [{"Pop": "red"}, {"Mayor": "blue"}]
    assert story.groups()[1] == {"Hermit"}
    assert len(story.level.town) == 10


def test_the_bandstand_lies_between_a_pull_north_and_a_pull_east():
    story = Story("the-bandstand")
    plots = np.array(story.level.goal.plots)[list(story.position.choices["plots"])]
    assert (plots - story.first.trucks[0]).argmax(axis=1).tolist() == [1, 0]
    assert story.switches == [{"Mayor": "green"}]
    assert story.groups()[0] == {"D", "E", "New"}


def test_green_recoils_from_the_mayor_to_bert():
    story = Story("recoil")
    assert story.switches == [{"Mayor": "blue"}, {"Bert": "green"}]
    assert story.first.assignment[-2:].tolist() == [2, 2]


@pytest.mark.parametrize(("host", "halfway", "at_last"), [("D", True, False), ("C", False, True)])
def test_the_lever_moves_red_halfway_and_then_the_twins_pull(host, halfway, at_last):
    story = party_at("the-lever", host)
    (square,), red = story.level.goal.wishes, story.stops[1][0]
    assert red == pytest.approx((story.first.trucks[0] + story.home(host)) / 2, abs=0.5)
    assert (np.hypot(*(red - (square.x, square.y))) < square.radius) == halfway
    assert {"Pip", "Pop"} < story.groups()[0]
    assert story.granted == (at_last,)


def test_only_holding_red_back_keeps_both_dominoes_up():
    level = campaign_level("first-domino")
    alone = consult(level.town, nearest_plan(level.town, level.start.trucks))
    reds = [set(level.town.house_names[half.plan.assignment == 0]) for half in alone]
    gains = [after - before for before, after in pairwise(reds) if after != before]
    assert gains == [{"D"}, {"Grandma"}]
    assert party_at("first-domino", "D").switches == [{"Grandma": "blue"}]
    assert party_at("first-domino", "Grandma").switches == [{"D": "red"}]
    assert party_at("first-domino", "A").switches == []


def test_the_revolving_door_turns_as_red_goes_north_and_green_south():
    story = Story("revolving-door")
    (red_east, red_north), (green_east, green_north) = story.stops[1] - story.first.trucks
    assert red_north > 5 * abs(red_east)
    assert -green_north > 5 * abs(green_east)
    assert story.switches == [{"Pop": "red", "Bert": "green"}]


def test_the_counterweight_makes_an_ending_that_no_start_reaches_without_it():
    for bays in combinations(range(5), 3):
        assert not Story("counterweight", bays=bays, extras=()).granted[0]
    assert party_at("counterweight", "D").granted == (True, True)
    assert party_at("counterweight", "Grandma").switches == [{"Pip": "green"}]
