"""What each duel's story claims, for every answer that wins it."""

import numpy as np
import pytest

from game.engine.batch import nearest_and_clearance
from game.engine.consultant import settle
from game.engine.plan import nearest_plan
from game.engine.tasks import finish
from game.engine.town import Town
from game.files.campaign import campaign_level
from game.rules.census import pixels_per_unit
from game.rules.goals.duel import HIS_TRUCKS, YOUR_TRUCKS, tally
from tests.rules.test_duel import DUELS, played


class Win:
    def __init__(self, level, picks):
        self.level, self.town, self.position = level, level.town, played(level, *picks)
        self.plans = [half.plan for half in level.goal.run(self.town, self.position)]
        self.first, self.last = self.plans[0], self.plans[-1]

    def truck_of(self, house, plan):
        return self.position.truck_names[plan.assignment[list(self.town.house_names).index(house)]]

    def houses_of(self, truck, plan):
        number = self.position.truck_names.index(truck)
        return {self.town.house_name(house) for house in np.flatnonzero(plan.assignment == number)}

    def tally(self, plan):
        return tally(self.town, self.position, plan)


def wins(level_id):
    level = campaign_level(level_id)
    found = [
        Win(level, picks) for picks in answers(level) if not level.score(played(level, *picks))
    ]
    assert found
    return found


def answers(level, picks=()):
    if len(picks) == level.goal.each:
        return [picks]
    free = set(range(len(level.goal.bays))) - {*picks, *level.goal.replies(level.town, picks)}
    return [answer for bay in free for answer in answers(level, (*picks, bay))]


def test_he_gets_better_and_the_last_duel_is_the_hardest():
    skills = [("greedy", "careful", "perfect").index(level.goal.skill) for level in DUELS]
    assert skills == sorted(skills)
    assert (skills[0], skills[-1]) == (0, 2)
    *others, last = (finish(level.goal.census(level)).share for level in DUELS)
    assert last <= 0.02 < min(others)
    assert max(others) <= 0.1


@pytest.mark.parametrize("level", DUELS, ids=lambda level: level.id)
def test_check_has_no_doubts_and_the_answer_is_clear_by_eye(level):
    census = finish(level.goal.census(level))
    assert census.doubts == []
    assert census.clearance >= 8


def test_pistols_at_dawn_is_won_from_behind_with_whole_hamlets():
    hamlets = [set("ABC"), set("DE"), set("FGH"), set("IJK")]
    for win in wins("pistols-at-dawn"):
        assert np.less(*win.tally(win.first))
        assert win.tally(win.last) == (6, 5)
        assert all(win.houses_of(truck, win.last) in hamlets for truck in win.position.truck_names)


def test_the_hermit_drags_one_of_his_trucks_to_his_door():
    for win in wins("hermits-custom"):
        truck = win.truck_of("Hermit", win.first)
        assert truck in HIS_TRUCKS
        assert len(win.houses_of(truck, win.first)) >= 3
        assert win.houses_of(truck, win.last) == {"Hermit"}


def test_the_tower_keeps_his_truck_from_its_other_customers():
    for win in wins("the-big-account"):
        truck = win.truck_of("A", win.first)
        others = win.houses_of(truck, win.first) - {"A"}
        assert truck in HIS_TRUCKS
        assert (win.town.orders[0], win.houses_of(truck, win.last)) == (5, {"A"})
        assert others
        assert all(win.truck_of(house, win.last) in YOUR_TRUCKS for house in others)
        assert win.tally(win.last) == (9, 7)
        light = Town(win.town.houses)
        ending = settle(light, nearest_plan(light, win.first.trucks)).plan
        assert win.houses_of(truck, ending) > {"A"}


def test_the_long_street_is_cut_into_slices():
    for win in wins("the-long-street"):
        length, width = np.ptp(win.town.houses, axis=0)
        assert round(length / width) == 8
        x, y = win.town.houses.T
        assert np.count_nonzero(np.diff(win.last.assignment[x.argsort()])) == 3
        assert all(len(set(y[win.last.assignment == truck] > y.mean())) == 2 for truck in range(4))
        assert win.position.choices["bays"][0] == 1
        assert [len(win.houses_of("red", plan)) for plan in (win.first, win.last)] == [1, 3]
        his = [win.position.truck_names.index(name) for name in HIS_TRUCKS[:2]]
        assert np.ptp(win.last.trucks[his, 0]) > np.ptp(win.first.trucks[his, 0])


def test_fleet_action_is_won_by_leaving_him_the_biggest_hamlet():
    for win in wins("fleet-action"):
        biggest = {win.truck_of(house, win.last) for house in "DEFGH"}
        assert len(biggest) > 1
        assert biggest <= set(HIS_TRUCKS)
        yours = {"".join(sorted(win.houses_of(truck, win.last))) for truck in YOUR_TRUCKS[:3]}
        assert yours == {"BC", "IJK", "LM"}


def test_the_small_print_sends_an_idle_truck_to_the_worst_served_house():
    for win in wins("the-small-print"):
        assert not win.houses_of("orange", win.first)
        moved = win.plans[1].trucks
        rides = np.linalg.norm(win.town.houses - moved[win.first.assignment], axis=1)
        orange = moved[win.position.truck_names.index("orange")]
        assert orange.tolist() == win.town.houses[rides.argmax()].tolist()
        assert win.houses_of("orange", win.last) == {"Pip", "Pop"}
        assert {win.truck_of(twin, win.first) for twin in ("Pip", "Pop")} <= set(HIS_TRUCKS)
        assert np.sort(rides)[-1] > 1.3 * np.sort(rides)[-2]  # plain to see


def test_the_final_invoice_has_one_answer():
    (win,) = wins("the-final-invoice")
    assert len(answers(win.level)) == 315
    assert all(win.houses_of("red", plan) == {"Grandma"} for plan in win.plans)
    truck = win.truck_of("Hermit", win.first)
    (left,) = win.houses_of(truck, win.first) - win.houses_of(truck, win.last)
    assert truck in HIS_TRUCKS
    assert win.truck_of(left, win.last) in YOUR_TRUCKS
    assert (win.tally(win.first), win.tally(win.last)) == ((7, 8), (8, 7))


def test_no_close_game_of_the_final_invoice_is_a_coin_toss():
    level = campaign_level("the-final-invoice")
    scale = pixels_per_unit(np.vstack([level.town.houses, level.goal.bays]))
    games = [Win(level, picks) for picks in answers(level)]
    close = [game for game in games if game.tally(game.last)[0] >= 7]
    stops = np.array([plan.trucks for game in close for plan in game.plans])
    assert nearest_and_clearance(level.town.houses[None], stops)[1].min() * scale >= 4


@pytest.mark.parametrize("level", DUELS, ids=lambda level: level.id)
def test_the_slip_is_the_first_pick_that_no_winning_answer_shares(level):
    every = answers(level)
    winning = [picks for picks in every if not level.score(played(level, *picks))]
    begun = {picks[:count] for picks in winning for count in range(len(picks) + 1)}
    for picks in every[::7] + winning:
        astray = [count for count in range(len(picks) + 1) if picks[:count] not in begun]
        assert level.goal.slip(level.town, picks) == min(astray, default=None)
