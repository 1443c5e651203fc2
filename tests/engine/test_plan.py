import gc
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from pytest import approx

from game.engine.centers import move_trucks
from game.engine.costs import distances, gas, idle_trucks, inertia, sizes
from game.engine.plan import LARGE_TOWN, Plan, nearest_plan, same_plan, switched
from game.engine.spatial.parallel import WORTH_A_THREAD
from tests.engine.samples import nearest_by_measuring, towns, truck_lists
from tests.support.towns import make_town


@given(towns(), truck_lists)
def test_small_towns_go_to_the_first_nearest_truck(town, trucks):
    assert np.array_equal(nearest_plan(town, trucks).assignment, nearest_by_measuring(town, trucks))


@pytest.mark.parametrize(("houses", "orders"), [(40_000, False), (WORTH_A_THREAD + 7, True)])
def test_a_plan_stored_as_runs_behaves_like_a_listed_one(houses, orders):
    town = make_town("blobs", houses, orders=orders)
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


def test_an_array_in_use_is_not_built_again_whatever_else_is_going_on():
    town, elsewhere = make_town("blobs", 5000), make_town("uniform", 5000)
    shown = nearest_plan(town, town.houses[:3])
    array = weakref.ref(shown.assignment)
    for frame in range(30):
        shown.with_houses([frame], 0)
        for other in range(10):
            nearest_plan(town, town.houses[other : other + 3])
            nearest_plan(elsewhere, town.houses[:3]).with_houses([other], 0)
        assert array() is not None


def test_a_towns_cached_arrays_go_with_it():
    town = make_town("blobs", 5000)
    array = weakref.ref(nearest_plan(town, town.houses[:3]).assignment)
    del town
    assert array() is None
