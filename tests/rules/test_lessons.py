"""What each level's story and lesson say is true of its town."""

from itertools import combinations, product

import numpy as np
import pytest
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score, silhouette_score

from game.engine.centers import move_trucks
from game.engine.consultant import consult, settle
from game.engine.costs import distances, gas, inertia, sizes
from game.engine.elbow import elbow, suggest
from game.engine.plan import nearest_plan, same_plan, switched
from game.engine.restarts import RunOptions, trials
from game.engine.tasks import results
from game.engine.town import Town
from game.files.campaign import campaign_level
from game.rules.attempt import Attempt
from game.rules.baselines import baselines
from game.rules.moves import Drag
from tests.rules.playing import inside, stars_of
from tests.tools.retune import score_of


def unpack(level_id):
    level = campaign_level(level_id)
    return level, level.town, next(results(baselines(level)))


def endings(level, start, count=100):
    tried = results(trials(level.town, level.start, RunOptions(start, count)))
    return [trial.end for trial in tried]


def share_ending_near(bill, ends):
    return np.mean([end.gas < 1.01 * bill for end in ends])


def test_grayville_s_consultant_is_good_but_not_perfect():
    par = campaign_level("grayville").par
    assert (par.start, par.consultant, par.best) == pytest.approx((181.49, 116.73, 115.93), 1e-4)
    assert par.stars == pytest.approx((1.05 * par.consultant, par.consultant, 1.0025 * par.best))
    assert par.proven


def test_the_dispatcher_has_five_wrong_houses_and_they_are_not_the_longest_rides():
    level, town, found = unpack("dispatcher")
    assert same_plan(found.best, nearest_plan(town, level.start.trucks))
    wrong = np.flatnonzero(found.best.assignment != level.start.assignment)
    assert len(wrong) == level.goal.budget == 5
    assert set(wrong) != set(distances(town, level.start).argsort()[-5:])
    # One click passes a house to the next truck, so the budget is enough for plain clicks.
    assert ((level.start.assignment[wrong] + 1) % 3 == found.best.assignment[wrong]).all()
    assert all(
        stars_of(level, Attempt(level, moves).position) < 3
        for moves in combinations(level.solution, 4)
    )


def test_the_driver_s_best_spots_are_the_means_and_not_the_medians():
    level, town, found = unpack("driver")
    means = [town.houses[level.start.assignment == truck].mean(axis=0) for truck in range(3)]
    assert found.best.trucks == pytest.approx(np.array(means))
    assert inertia(town, move_trucks(town, level.start, "median")) > level.par.stars[1]


def test_who_switches_only_once_the_trucks_have_moved():
    level = campaign_level("who-switches")
    run = consult(level.town, level.start, max_steps=2)
    assert [half_step.switched for half_step in run] == [0, 0, 0, 4]


def test_at_the_farm_complaints_fall_while_the_bill_rises():
    level, town, found = unpack("farm")
    assert gas(town, found.consultant) > 1.02 * gas(town, level.start)
    assert inertia(town, found.consultant) < inertia(town, level.start)
    assert all(stars_of(level, Attempt(level, [drag]).position) < 3 for drag in level.solution)
    farm = distances(town, found.best).argmax()
    truck = found.best.assignment[farm]
    assert sizes(found.best)[truck] == 1 + 4
    houses = town.houses.copy()
    houses[farm] += houses[farm] - found.best.trucks[truck]
    twice_as_far = move_trucks(Town(houses), found.best, "median")
    assert twice_as_far.trucks == pytest.approx(found.best.trucks, abs=1e-3)


def test_the_towers_each_get_a_truck_at_the_door_but_only_for_their_orders():
    level, town, found = unpack("towers")
    towers, west = town.orders > 1, town.houses[:, 0] < 60
    assert distances(town, found.best)[towers] == pytest.approx([0, 0])
    assert town.orders[towers].min() == 12 > town.orders[west].sum()
    assert len(set(found.best.assignment[west])) == 1
    roofs = Town(town.houses)
    assert gas(roofs, level.start) < gas(roofs, found.best)


def test_the_lake_takes_two_trucks_and_its_middle_is_water():
    level, town, found = unpack("lake")
    shore = town.houses[:9]
    assert inside(shore.mean(axis=0), np.array(level.scenery[0].points))
    assert same_plan(move_trucks(town, found.best, "medoid"), found.best)
    rides = np.linalg.norm(town.houses[:, None] - town.houses, axis=2)
    threes = np.array(list(combinations(range(len(town)), 3)))
    bills, on_shore = rides[threes].min(axis=1).sum(axis=1), (threes < len(shore)).sum(axis=1)
    assert (bills.min(), on_shore[bills.argmin()]) == (pytest.approx(found.par.best), 2)
    # One truck for each neighbourhood is a trap: no single move improves on it.
    obvious = np.where(on_shore == 1, bills, np.inf).argmin()
    assert bills[np.isin(threes, threes[obvious]).sum(axis=1) == 2].min() > bills[obvious]
    assert level.goal.stars(level.par, bills[obvious]) == 2


def test_stuck_is_cured_by_moving_the_truck_that_is_least_missed():
    level = campaign_level("stuck")
    assert switched(level.start, settle(level.town, level.start).plan) == 0
    assert gas(level.town, level.start) == pytest.approx(level.par.start, abs=0.005)
    spots = list(product(range(0, 121, 20), range(0, 97, 24)))
    for truck, name in enumerate(level.truck_names):
        stars = [level.goal.stars(level.par, score_of(level, [Drag(truck, *s)])) for s in spots]
        assert stars.count(3) >= 14 if name == "orange" else stars.count(3) <= 2
    for truck, (x, y) in enumerate(level.start.trucks.tolist()):
        assert score_of(level, [Drag(truck, x + 5, y - 5)]) == pytest.approx(level.par.start)


def test_on_opening_day_random_starts_usually_fail_and_kmeans_plus_plus_does_better():
    level = campaign_level("opening-day")
    random = share_ending_near(level.par.best, endings(level, "random"))
    careful = share_ending_near(level.par.best, endings(level, "kmeans++"))
    assert random < 0.3
    assert careful > 1.5 * random


def test_sabotage_ends_well_nine_times_in_ten_yet_can_strand_a_truck():
    level, _, found = unpack("sabotage")
    assert 0.83 < share_ending_near(level.par.start, endings(level, "random", 200)) < 0.95
    assert sizes(found.best).max() == 12


@pytest.mark.parametrize("corner", [(0, 0), (120, 0), (0, 92), (120, 92)])
def test_crowding_a_corner_is_not_sabotage_enough(corner):
    level = campaign_level("sabotage")
    for trucks in (*combinations(range(3), 2), range(3)):
        spots = np.abs(np.subtract(corner, [(2, 3), (9, 1), (4, 11)])).tolist()
        drags = [Drag(truck, *spots[truck]) for truck in trucks]
        assert level.goal.stars(level.par, score_of(level, drags)) < 3


def test_campus_has_its_elbow_and_its_silhouette_at_three():
    level, town, found = unpack("campus")
    rows = list(elbow(town, 4))
    assert [round(row.inertia) for row in rows] == [160, 46, 20, 16]
    assert max(rows[1:], key=lambda row: row.silhouette).trucks == suggest(rows).trucks == 3
    assert (len(found.best.trucks), level.goal.rent) == (3, 10)
    signs = {sign.text: sign.points[0] for sign in level.scenery if sign.kind == "answer"}
    spots = town.units.to_map(np.array([signs[name] for name in ("rest", "mid", "grind")]))
    named = nearest_plan(Town(spots), found.best.trucks).assignment
    assert town.units.to_file(found.best.trucks)[named] == pytest.approx(
        np.array([(1.99, 7.98), (3.36, 6.48), (4.80, 5.17)]), abs=0.01
    )


def test_the_bad_survey_splits_west_from_east_until_it_is_standardised():
    level, town, found = unpack("bad-survey")
    east, north = town.houses.T
    before, after = level.start.assignment, found.best.assignment
    assert switched(level.start, settle(town, level.start).plan) == 0
    assert east[before == 0].max() < east[before == 1].min()
    assert north[after == 0].min() > north[after == 1].max()
    assert np.ptp(east) / np.ptp(north) == pytest.approx(3, abs=0.2)


def test_suburbia_s_three_corners_cost_the_same():
    level = campaign_level("suburbia")
    town, answers = level.town, (level.opening, Attempt(level, level.solution).position)
    west = nearest_plan(town, np.array([(-15.0, 10), (60, 15)]))
    ends = [settle(town, plan) for plan in (*(answer.plan for answer in answers), west)]
    corners = [town.house_names[end.plan.assignment == sizes(end.plan).argmin()] for end in ends]
    assert list(map(set, corners)) == [{"B", "Pip", "D"}, {"Ada", "E", "F"}, {"A", "Pop", "Bert"}]
    for end in ends:
        assert end.inertia == pytest.approx(ends[0].inertia, rel=1e-4)
        assert silhouette_score(town.houses, end.plan.assignment) < 0.4
    assert level.goal.judge(town, level.opening).granted == (False, False)


def test_no_restart_finds_the_ring_road_but_dbscan_does():
    level = campaign_level("ring-road")
    truth, houses = level.start.assignment, level.town.houses
    ends = endings(level, "random", 50)
    assert max(adjusted_rand_score(truth, end.plan.assignment) for end in ends) < 0.3
    assert adjusted_rand_score(truth, DBSCAN(eps=27, min_samples=2).fit_predict(houses)) == 1


def test_ireland_s_best_trucks_stand_on_cities_and_the_consultant_s_in_fields():
    level, town, found = unpack("ireland")
    hosts = np.flatnonzero(distances(town, found.best) < 1e-9)  # C libraries round sines apart
    assert {town.house_name(house) for house in hosts} == {"Dublin", "Belfast", "Cork", "Derry"}
    assert distances(town, found.consultant).min() > 1
    assert "GeoNames (CC BY 4.0)" in level.story.text
