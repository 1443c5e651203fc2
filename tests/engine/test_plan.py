import gc
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game.engine.centers import move_trucks
from game.engine.costs import distances, gas, idle_trucks, inertia, sizes
from game.engine.hilbert import hilbert_order
from game.engine.plan import LARGE_TOWN, Plan, nearest_plan, same_plan, switched
from game.engine.town import Town
from tests.benchmarks.towns import SHAPES, make_town
from tests.engine.samples import nearest_by_measuring, towns, truck_lists


@given(towns(), truck_lists)
def test_small_towns_go_to_the_first_nearest_truck(town, trucks):
    assert np.array_equal(nearest_plan(town, trucks).assignment, nearest_by_measuring(town, trucks))


@given(
    seed=st.integers(0, 1000),
    houses=st.sampled_from([LARGE_TOWN, 8192, 8193, 15_000]),
    trucks=st.sampled_from([1, 2, 3, 7, 30]),
    side=st.sampled_from([1, 3, 20, 1000]),
    scale=st.sampled_from([1, 0.1, 1e-99, 1e-320, 1e80]),
    shift=st.sampled_from([0, 4e9, -1e15]),
    stray=st.sampled_from([0, 10**12]),
)
def test_the_quadtree_agrees_with_measuring_everything(
    seed, houses, trucks, side, scale, shift, stray
):
    rng = np.random.default_rng(seed)
    grid = rng.integers(0, side, (houses + trucks, 2)) + shift
    grid[[0, -1]] += stray
    town, start = Town(grid[:houses] * scale), grid[houses:] * scale
    assert np.array_equal(nearest_plan(town, start).assignment, nearest_by_measuring(town, start))


@pytest.mark.parametrize("shape", SHAPES)
def test_the_deepest_quadtree_agrees_too(shape):
    town = make_town(shape, 140_000)
    trucks = town.houses[:9]
    assert np.array_equal(nearest_plan(town, trucks).assignment, nearest_by_measuring(town, trucks))


def test_a_hundred_trucks_in_a_huddle():
    town = make_town("uniform", 10_000)
    trucks = 5000 + np.random.default_rng(0).normal(size=(100, 2))
    assert np.array_equal(nearest_plan(town, trucks).assignment, nearest_by_measuring(town, trucks))


@pytest.mark.parametrize("stray", [31 + 31j, 1e15])
def test_houses_in_a_row_are_neighbours_even_beside_a_far_one(stray):
    grid = (np.arange(32)[:, None] + 1j * np.arange(32)).ravel()
    order = hilbert_order(np.append(grid, stray))
    assert np.abs(np.diff(grid[order[order < len(grid)]])).max() == 1


@pytest.mark.parametrize("orders", [False, True])
def test_a_plan_stored_as_runs_behaves_like_a_listed_one(orders):
    town = make_town("blobs", 40_000, orders=orders)
    runs = nearest_plan(town, [*town.houses[:5], (1e9, 1e9)])
    listed = Plan(runs.trucks, runs.assignment)
    lengths = np.hypot(*(town.houses - runs.trucks[runs.assignment]).T)
    other = nearest_plan(town, town.houses[1:7])
    for plan in (runs, listed):
        assert np.allclose(distances(town, plan), lengths)
        assert gas(town, plan) == approx(town.orders @ lengths, rel=1e-12)
        assert inertia(town, plan) == approx(town.orders @ lengths**2, rel=1e-12)
        assert sizes(plan).tolist() == [(runs.assignment == truck).sum() for truck in range(6)]
        assert idle_trucks(town, plan) == [5]
        assert switched(plan, other) == (runs.assignment != other.assignment).sum()
    assert same_plan(runs, listed)
    assert move_trucks(town, runs).trucks == approx(move_trucks(town, listed).trucks, rel=1e-14)


def test_a_plan_can_be_costed_on_another_map_of_its_town():
    town = make_town("streets", 5000)
    plan = nearest_plan(town, town.houses[:3]).with_trucks([(0, 0), (1, 1), (-1, 0)])
    trips = town.standardized.houses - plan.trucks[plan.assignment]
    assert inertia(town.standardized, plan) == approx((trips**2).sum())


@pytest.mark.parametrize("houses", [10, 2 * LARGE_TOWN])
def test_edits_leave_every_earlier_plan_as_it_was(houses):
    rng = np.random.default_rng(0)
    town = make_town("uniform", houses)
    plans = [nearest_plan(town, town.houses[:4])]
    expected = [plans[0].assignment.copy()]
    for edit in range(1500):
        changed = rng.choice(houses, 3, replace=False)
        trucks = rng.integers(4, size=3) if edit % 2 else edit % 4
        plans.append(plans[-1].with_houses(changed, trucks))
        expected.append(expected[-1].copy())
        expected[-1][changed] = trucks
    for index in (1400, 0, 700, 1500, 1):
        assert np.array_equal(plans[index].assignment, expected[index])
    with pytest.raises(ValueError, match="read-only"):
        plans[-1].assignment[0] = 1


def test_hundreds_of_plans_take_little_memory():
    town = make_town("blobs", 200_000)
    plans = [nearest_plan(town, town.houses[:5])]
    assert len(plans[0].assignment) == len(town)
    tracemalloc.start()
    for turn in range(50):
        plans.append(nearest_plan(town, plans[-1].trucks + 1))
        plans.append(plans[-1].with_houses([turn], 0))
        plans.append(plans[-1].with_trucks(plans[-1].trucks + 1))
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < len(plans) * len(town) / 10


def test_threads_can_share_a_town_and_its_plans():
    town = make_town("blobs", 20_000)
    starts = [town.houses[first : first + 4] for first in range(12)]
    with ThreadPoolExecutor(4) as threads:
        plans = list(threads.map(lambda trucks: nearest_plan(town, trucks), starts))
        assignments = list(threads.map(lambda plan: plan.assignment.copy(), plans * 10))
    expected = [nearest_by_measuring(town, trucks) for trucks in starts]
    assert np.array_equal(assignments, expected * 10)
