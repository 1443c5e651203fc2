"""Stars, baselines and hints in towns that come without a par."""

from dataclasses import replace
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.best import best_plan
from game.engine.tasks import finish, results
from game.files.campaign import campaign_level
from game.rules.attempt import Attempt
from game.rules.baselines import baselines, final_baselines
from game.rules.goals.cut import CutTheBill
from game.rules.goals.predict import Predict
from game.rules.goals.start import ChooseTheStart
from game.rules.moves import Drag, Mark, Reassign, Restart
from tests.rules.playing import follow_hints, good_move, level_of, random_moves, stars_of
from tests.support.towns import make_town
from tests.tools.retune import score_of

RULES = {
    "free": (CutTheBill(), ()),
    "inertia": (CutTheBill(cost="inertia"), ()),
    "one move": (CutTheBill(budget=1), ()),
    "driveways": (CutTheBill(driveways=True), ()),
    "two driveways": (CutTheBill(driveways=True, budget=2), ()),
    "rent": (CutTheBill(rent=40), ()),
    "rent on a budget": (CutTheBill(rent=200, budget=2), ()),
    "fixed customers": (CutTheBill(), ("drag",)),
    "buttons": (CutTheBill(), ("dispatch", "mean")),
    "clicks and drags": (CutTheBill(budget=4), ("drag", "reassign")),
    "lowest": (ChooseTheStart(), ()),
    "highest": (ChooseTheStart(aim="highest", budget=2), ()),
    "predict": (Predict(), ()),
    "predict standardised": (Predict(standardize=True), ()),
}
bills = st.floats(0.01, 1e6)


def scattered(goal, tools=(), houses=9, seed=4):
    random = np.random.default_rng(seed)
    spots = random.uniform(0, (100, 60), (houses, 2))
    return level_of(spots, random.uniform(0, 30, (3, 2)), goal, tools)


def test_stars_follow_the_best_plan_and_the_consultant():
    goal = CutTheBill()
    assert goal.set_par(200, 100, 110).stars == pytest.approx((115.5, 110, 100.25))
    assert goal.set_par(200, 100, 100).stars == pytest.approx((105.525, 100.5, 100.25))
    par = goal.set_par(200, 100, 110)
    earned = [goal.stars(par, score) for score in (116, 115, 110.01, 110, 100.3, 100.2, 90)]
    assert earned == [0, 1, 1, 2, 2, 3, 3]


def test_a_budget_widens_the_stars_but_a_stumped_consultant_does_not():
    assert CutTheBill(budget=2).set_par(300, 100, 290).stars == pytest.approx((210, 200, 101))


@given(st.sampled_from([goal for goal, _ in RULES.values()][:-2]), bills, bills, st.none() | bills)
def test_the_start_earns_no_star_and_the_best_earns_three(goal, start, best, consultant):
    par = goal.set_par(start, best, consultant)
    assert goal.stars(par, start) == 0
    assert goal.stars(par, best) == len(par.stars)
    assert not any(goal.beats(easier, harder) for easier, harder in pairwise(par.stars))
    assert par.stars or not goal.beats(best, start) or best == pytest.approx(start)


@given(st.integers(1, 1000))
def test_only_a_perfect_prediction_earns_three_stars(switchers):
    par = Predict().set_par(switchers, 0)
    assert [Predict().stars(par, score) for score in (0, switchers)] == [3, 0]
    assert Predict().stars(par, 1) < 3


@pytest.mark.parametrize("rules", RULES)
def test_three_stars_can_be_reached_under_any_rules(rules, monkeypatch):
    monkeypatch.setattr("game.rules.goals.solver._MOST_TRIES", 150 if rules == "highest" else 12)
    level = scattered(*RULES[rules])
    shares = []
    *earlier, found = results(baselines(level), shares.append)
    assert shares == sorted(shares)
    assert [news.final for news in (*earlier, found)] == [False] * len(earlier) + [True]
    assert found.par.start == pytest.approx(level.score(level.opening))
    for muddle in (0, 3):
        attempt = random_moves(Attempt(level), muddle, np.random.default_rng(muddle))
        assert level.goal.nudge(level, attempt.position).text
        position = follow_hints(attempt, found).position
        assert stars_of(level, position, found.par) == len(found.par.stars)
        assert not position.assisted
    assert found.par.stars or rules == "lowest"


def test_one_driveway_move_matches_trying_them_all():
    level = scattered(CutTheBill(driveways=True, budget=1), ("drag", "auto"))
    drags = [Drag(truck, x, y) for truck in range(3) for x, y in level.town.houses.tolist()]
    par = final_baselines(level).par
    assert par.best == pytest.approx(min(score_of(level, [drag]) for drag in drags))
    assert not par.proven


@pytest.mark.parametrize("seed", range(3))
def test_two_driveway_moves_match_trying_them_all(seed):
    houses = make_town("uniform", 14, seed).houses
    level = level_of(houses, houses[:4], CutTheBill(driveways=True, budget=2), ("drag", "auto"))
    rides = np.linalg.norm(houses[:, None] - houses, axis=2)
    fleets = product(combinations(range(4), 2), combinations(range(14), 2))
    least = min(rides[[*staying, *dragged]].min(axis=0).sum() for staying, dragged in fleets)
    assert final_baselines(level).par.best == pytest.approx(least)


def test_the_one_drag_ends_on_the_median_though_houses_share_their_spots():
    square = [(0, 0), (10, 0), (0, 10), (10, 10)]
    houses = [*square, *square, (500, 0), (500, 9), (500, 20), (503, 50)]
    level = level_of(houses, [(500, 9), (0, 0)], CutTheBill(budget=1), ("drag", "auto"))
    assert final_baselines(level).best.trucks[1] == pytest.approx([5, 5])


def test_a_budget_with_a_drag_for_every_truck_needs_one_try():
    level = scattered(CutTheBill(budget=3), houses=40)
    shares = [done for done in level.goal.solve(level) if isinstance(done, float)]
    assert max(shares) <= 1 / 2  # the second half is the tries
    assert final_baselines(level).par.best == pytest.approx(best_plan(level.town, 3).cost)


def test_a_hire_goes_to_the_crowd_rather_than_to_the_farthest_house():
    houses = [(0, 0), (-150, 0), *[(100, y) for y in range(-4, 5)]]
    level = level_of(houses, [(0, 0)], CutTheBill(rent=10, budget=1), ("hire", "dispatch", "mean"))
    assert final_baselines(level).par.best == pytest.approx(150 + 20 + 2 * 10)


def test_rent_tells_two_close_fleets_apart():
    town = scattered(CutTheBill(), houses=40).town
    three, four = (best_plan(town, trucks).cost for trucks in (3, 4))
    for rent in (0.99 * (three - four), 1.01 * (three - four)):
        found = final_baselines(scattered(CutTheBill(rent=rent), houses=40))
        assert found.par.best == pytest.approx(min(three + 3 * rent, four + 4 * rent))


def test_two_reassignments_match_trying_them_all():
    level = scattered(CutTheBill(budget=2), ("reassign",))
    level = replace(level, start=level.start.with_houses(range(9), [0, 1, 2] * 3))
    clicks = [Reassign((house,), truck) for house in range(9) for truck in range(3)]
    found = final_baselines(level, tries=3)
    assert found.par.best == pytest.approx(min(score_of(level, m) for m in combinations(clicks, 2)))
    assert found.par.proven
    assert found.consultant is found.par.consultant is None


@pytest.mark.parametrize("rent", [1, 25, 500])
def test_rent_finds_the_cheapest_number_of_trucks(rent):
    level = scattered(CutTheBill(rent=rent), houses=7)
    totals = [best_plan(level.town, trucks).cost + rent * trucks for trucks in range(1, 8)]
    assert final_baselines(level).par.best == pytest.approx(min(totals))


def test_rent_finds_a_fleet_far_from_the_given_one():
    hamlets = [(100 * (place % 4), 100 * (place // 4)) for place in range(12)]
    houses = [(x + step, y) for x, y in hamlets for step in (-1, 0, 1)]
    found = final_baselines(level_of(houses, [(0, 0)], CutTheBill(rent=30, driveways=True)))
    assert sorted(map(tuple, found.best.trucks.tolist())) == sorted(hamlets)
    assert found.par.best == pytest.approx(12 * (30 + 2))


def test_only_an_exact_search_under_the_same_rules_is_called_proven():
    assert final_baselines(scattered(CutTheBill())).par.proven
    assert not final_baselines(scattered(CutTheBill(), houses=40)).par.proven
    assert not final_baselines(scattered(CutTheBill(budget=1)), tries=5).par.proven
    assert not final_baselines(scattered(CutTheBill(driveways=True))).par.proven
    assert not final_baselines(scattered(ChooseTheStart()), tries=5).par.proven


@pytest.mark.parametrize("rules", RULES)
def test_a_town_with_nothing_to_gain_has_no_stars(rules):
    level = level_of([(5, 5)] * 3, [(5, 5)], *RULES[rules])
    assert final_baselines(level, tries=4).par.stars == ()
    assert good_move(level, level.opening).move is None


def test_a_start_in_a_field_that_no_driveway_can_match_is_regained_by_restarting():
    level = level_of([(0, 0), (0, 2), (2, 0), (2, 2)], [(1, 1)], CutTheBill(driveways=True))
    attempt = follow_hints(Attempt(level, [Drag(0, 0, 0)]))
    assert attempt.position is level.opening


def test_hints_leave_a_spare_truck_wherever_it_is():
    level = level_of([(0, 0), (4, 0)], [(0, 1), (4, 1), (9, 9)], CutTheBill(driveways=True))
    attempt = follow_hints(Attempt(level, [Drag(2, 0, 0)]), final_baselines(level))
    assert (level.score(attempt.position), len(attempt.moves)) == (0, 3)


def test_a_large_town_has_news_long_before_its_search_ends():
    level = scattered(ChooseTheStart(), houses=50_000)
    assert not next(results(baselines(level))).final


def test_a_hint_names_the_move_and_its_true_saving():
    level = campaign_level("grayville")
    hint = good_move(level, level.opening, None)
    assert hint.text == "Pass house O to red. That saves 9.41."  # √250 to blue, √41 to red
    assert (hint.move, *hint.highlight[:2]) == (Reassign((14,), 0), (14,), 0)


def test_a_hint_builds_on_good_moves_made_in_any_order():
    level = campaign_level("dispatcher")
    assert len(follow_hints(Attempt(level, level.solution[1::2])).moves) == 5


def test_a_wasted_budget_is_told_to_start_again():
    level = campaign_level("stuck")
    assert good_move(level, Attempt(level, [Drag(1, 31, 25)]).position, None).move == Restart()


def test_a_wrong_mark_is_pointed_out_first():
    level = campaign_level("who-switches")
    stays = min(set(range(15)) - finish(level.goal.answer(level.town, level.opening)))
    position = Attempt(level, [Mark((stays,))]).position
    assert good_move(level, position, None).move == Mark((stays,), marked=False)


def test_leeway_widens_the_third_star():
    strict, lenient = (CutTheBill(leeway=share).set_par(120, 100, 110) for share in (None, 0.03))
    assert (strict.stars[2], lenient.stars[2]) == pytest.approx((100.25, 103))
