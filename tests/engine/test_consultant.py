from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.cluster import KMeans

from game.engine.centers import move_trucks
from game.engine.consultant import consult, settle
from game.engine.costs import idle_trucks, sizes
from game.engine.plan import LARGE_TOWN, Plan, nearest_plan, same_plan
from game.engine.starts import place_trucks
from game.engine.town import Town
from tests.engine.samples import EXPECTED, json_town, table_town, towns, truck_lists
from tests.support.towns import SHAPES, make_town

CENTERS = ["mean", "median", "medoid"]


def case(name):
    town = table_town(f"cases/{name}.csv")
    return town, nearest_plan(town, EXPECTED[f"{name}.csv"]["start"])


def test_grayville_table():
    run = list(consult(*json_town("grayville")))
    rows = [half for half in run if half.action != "move"]
    assert [(row.step, row.description, row.switched, round(row.gas, 2)) for row in rows] == [
        (0, "Initial", 0, 181.49),
        (1, "Reassign houses", 6, 146.29),
        (2, "Move trucks, reassign houses", 1, 117.08),
        (3, "Move trucks, reassign houses", 0, 116.73),
        (4, "Move trucks, reassign houses: no change", 0, 116.73),
    ]
    assert (run[2].step, run[2].action, round(run[2].gas, 2)) == (2, "move", 120.62)
    assert round(run[-1].inertia, 2) == 1076.82
    assert [half.ending for half in run] == [None] * 7 + ["settled"]


def test_starts_on_three_houses_end_at_46_bills():
    town, _ = json_town("grayville")
    ends = (settle(town, nearest_plan(town, start)) for start in combinations(town.houses, 3))
    bills = Counter(round(end.gas, 6) for end in ends)
    assert len(bills) == 46
    assert sum(count for gas, count in bills.items() if round(gas, 2) == 116.73) == 60


def test_the_stuck_twin_stays_stuck():
    run = list(consult(*json_town("stuck")))
    assert (round(run[0].gas, 2), round(run[-1].gas, 2)) == (125.21, 125.14)


def test_inertia_at_every_half_step():
    inertias = [half.inertia for half in consult(*case("step_by_step"))]
    assert inertias[1:7] == approx(EXPECTED["step_by_step.csv"]["inertia_by_half_step"])


def test_a_tie_goes_to_the_first_truck():
    end = settle(*case("tie"))
    assert (end.plan.assignment.tolist(), end.ending, end.inertia) == ([0, 0, 1], "settled", 8)


def test_a_settled_start_ends_at_step_two():
    end = settle(*case("stuck_start"))
    assert (end.step, end.inertia, end.gas) == (2, 100, 20)


@pytest.mark.parametrize("center", CENTERS)
def test_an_idle_truck_finds_work(center):
    assert settle(*case("empty_truck"), center).gas == approx(6)


def test_idle_trucks_take_distinct_places_costliest_first():
    # The two houses at 6 cost more together than the one at -8, and less than the one at 20.
    town = Town([(0, 0), (-8, 0), (6, 0), (6, 0), (20, 0), (99, 0)], [1e9, 1, 1, 1, 1, 0])
    moved = move_trucks(town, Plan([(50, 50), (0, 0), (50, 50), (50, 50)], [1] * 5 + [0]))
    assert moved.trucks[[0, 2, 3]].tolist() == [[20, 0], [6, 0], [-8, 0]]


def test_an_idle_truck_does_not_park_on_another():
    town = Town([(0, 0), (1, 0), (9, 0), (9, 0)])
    moved = move_trucks(town, Plan(np.zeros((3, 2)), [0, 0, 0, 1]))
    assert moved.trucks[1:].tolist() == [[9, 0], [0, 0]]


@pytest.mark.parametrize("center", CENTERS)
@pytest.mark.parametrize("copies", [1, LARGE_TOWN])
def test_a_truck_stays_idle_when_it_could_save_only_rounding(center, copies):
    town = Town(np.tile(table_town("cases/fewer_places_than_trucks.csv").houses, (copies, 1)))
    end = settle(town, nearest_plan(town, [(0, 0), (5, 3), (40, 40)]), center)
    assert (end.ending, end.gas, idle_trucks(town, end.plan)) == ("settled", 0, [2])
    assert end.plan.trucks.tolist() == [[0.1, 0.7], [5.3, 2.9], [40, 40]]


@pytest.mark.parametrize("center", CENTERS)
def test_a_house_without_orders_is_served_but_attracts_nothing(center):
    town = table_town("cases/zero_order_outlier.csv")
    end = settle(town, nearest_plan(town, [(0, 0), (900, 900)]), center)
    assert end.gas == approx(4)
    assert sizes(end.plan).tolist() == [2, 2]


def test_the_cap_and_the_tolerance_say_that_they_stopped_it():
    town, plan = json_town("grayville")
    ends = [settle(town, plan, max_steps=cap) for cap in (1, 2, 4)]
    assert [(end.step, end.ending) for end in ends] == [(1, "cap"), (2, "cap"), (4, "settled")]
    near_enough = settle(town, plan, tolerance=3)
    assert (near_enough.step, near_enough.ending) == (3, "tolerance")
    assert 0 < near_enough.moved <= 3


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("houses", "trucks", "orders"), [(600, 4, False), (12_000, 12, True)])
def test_agrees_with_scikit_learn(one_thread, shape, houses, trucks, orders):
    town = make_town(shape, houses, seed=1, orders=orders)
    start = place_trucks(town, trucks)
    peer = KMeans(trucks, init=start, n_init=1, tol=0).fit(town.houses, sample_weight=town.orders)
    end = settle(town, nearest_plan(town, start))
    assert np.array_equal(end.plan.assignment, peer.labels_)
    assert end.plan.trucks == approx(peer.cluster_centers_)
    assert end.inertia == approx(peer.inertia_)


@pytest.mark.parametrize("center", CENTERS)
@pytest.mark.parametrize("houses", [200, 2 * LARGE_TOWN])
def test_houses_a_metre_apart_in_the_billions(center, houses):
    home = Town(np.random.default_rng(2).integers(0, 64 * 40, (houses, 2)) / 64)
    away = Town(home.houses + 4e9)
    near, far = (settle(town, nearest_plan(town, town.houses[:4]), center) for town in (home, away))
    assert far.ending == "settled"
    assert np.array_equal(near.plan.assignment, far.plan.assignment)
    assert far.plan.trucks - 4e9 == approx(near.plan.trucks, abs=1e-5)


@given(towns(), truck_lists, st.sampled_from(CENTERS))
def test_the_cost_never_rises_and_the_loop_ends_at_rest(town, trucks, center):
    run = list(consult(town, nearest_plan(town, trucks), center))
    # A medoid is a house, so the first move from anywhere else may cost.
    halves = run[2:] if center == "medoid" else run
    costs = [half.inertia if center == "mean" else half.gas for half in halves]
    assert all(after <= before + 1e-9 for before, after in pairwise(costs))
    assert run[-1].ending == "settled"
    assert same_plan(settle(town, run[-1].plan, center).plan, run[-1].plan)


@given(towns(), truck_lists, st.sampled_from(["mean", "medoid"]))
def test_orders_equal_repeated_houses(town, trucks, center):
    # Off the grid, so that no tie is left for rounding to break.
    jitter = np.random.default_rng(0).uniform(0, 0.1, town.houses.shape)
    ordering = Town(
        town.houses + jitter, town.orders * 8 + (town.orders > 0) * np.arange(len(town))
    )
    repeated = Town(ordering.houses.repeat(ordering.orders.astype(int), axis=0))
    ends = [settle(each, nearest_plan(each, trucks), center) for each in (ordering, repeated)]
    assert ends[0].plan.trucks == approx(ends[1].plan.trucks)
    assert ends[0].gas == approx(ends[1].gas)
