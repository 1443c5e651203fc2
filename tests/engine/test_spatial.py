"""Large towns take short cuts. Measuring every house against every truck judges them."""

import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.centers import move_trucks
from game.engine.consultant import consult
from game.engine.costs import gas
from game.engine.limits import LEAST_WIDTH
from game.engine.plan import LARGE_TOWN, nearest_plan
from game.engine.spatial.hilbert import CROWD, hilbert_order
from game.engine.spatial.parallel import WORTH_A_THREAD
from game.engine.town import Town
from tests.engine.samples import nearest_by_measuring
from tests.support.towns import SHAPES, make_town


def check(town, trucks):
    assert np.array_equal(nearest_plan(town, trucks).assignment, nearest_by_measuring(town, trucks))


@settings(max_examples=150)
@given(
    seed=st.integers(0, 1000),
    houses=st.sampled_from([LARGE_TOWN, 8192, 8193, 17_000]),
    trucks=st.sampled_from([1, 2, 3, 7, 30]),
    side=st.sampled_from([1, 3, 20, 1000]),
    scale=st.sampled_from([1.0, 0.1, 1e-90, 1e-165, 1e-320, 1e80]),
    shift=st.sampled_from([0, 4e9, -1e15]),
    stray=st.sampled_from([0, 10**4, 10**8, 10**12]),
    every=st.sampled_from([2, 10, 100_000]),
)
def test_blocks_agree_with_measuring_everything(
    seed, houses, trucks, side, scale, shift, stray, every
):
    rng = np.random.default_rng(seed)
    grid = rng.integers(0, side, (houses + trucks, 2)) + shift
    grid[::-every] += stray
    points = grid * scale
    points[0] += 2 * LEAST_WIDTH
    check(Town(points[:houses]), points[houses:])


@pytest.mark.parametrize("shape", SHAPES)
def test_a_town_sorted_by_two_threads_agrees_too(shape):
    town = make_town(shape, WORTH_A_THREAD + 1)
    check(town, town.houses[:9])


@pytest.mark.parametrize("stride", [1e-6, 1e-4, 1e-3, 1e-2])
def test_candidates_that_are_kept_hold_while_the_trucks_creep(stride):
    # Along a line, a block's circle has no room to spare.
    town = Town(np.column_stack([np.linspace(0, 1, 4096), np.zeros(4096)]))
    for step in range(150):
        check(town, [(x + step * stride, 0) for x in (0.1, 0.3, 0.55)])


@pytest.mark.parametrize("shape", SHAPES)
def test_every_step_of_a_run_agrees(shape):
    town = make_town(shape, 6000, orders=True)
    for half in consult(town, nearest_plan(town, town.houses[:7])):
        if half.action == "reassign":
            expected = nearest_by_measuring(town, half.plan.trucks)
            assert np.array_equal(half.plan.assignment, expected)


@pytest.mark.parametrize("spread", [0, 1])
def test_a_hundred_trucks_in_a_huddle(spread):
    trucks = 5000 + spread * np.random.default_rng(0).normal(size=(100, 2))
    check(make_town("uniform", 10_000), trucks)


@pytest.mark.parametrize("far", [1e3, 1e8, 1e18, 1e25, 1e45, 1e100])
def test_trucks_far_from_a_small_town(far):
    town = Town(np.random.default_rng(0).normal(size=(LARGE_TOWN, 2)))
    check(town, [(far, 0), (-far, 0), (0, far)])
    check(town, [(far, far), (1, 0), (0, 1)])


@pytest.mark.parametrize("far", [1e3, 1e10, 1e20, 1e21, 1e22, 1e100])
def test_a_town_that_is_a_speck_beside_its_stray(far):
    houses = np.random.default_rng(0).normal(size=(10_000, 2))
    houses[-1] = far
    check(Town(houses), houses[:30])


def test_means_keep_their_digits_beside_huge_orders_and_a_stray():
    rng = np.random.default_rng(0)
    houses, orders = rng.uniform(1, 2, (3000, 2)), rng.uniform(0, 1, 3000)
    houses[0], orders[1] = 1e15, 1e30
    town = Town(houses, orders)
    plan = nearest_plan(town, houses[:6])
    for truck, moved in enumerate(move_trucks(town, plan).trucks):
        own = np.vectorize(Fraction)(np.column_stack([houses, orders])[plan.assignment == truck])
        exact = own[:, 2] @ own[:, :2] / own[:, 2].sum()
        assert moved == pytest.approx(exact.astype(float), rel=1e-15, abs=0)


def test_trucks_park_exactly_on_blocks_of_flats():
    rng = np.random.default_rng(0)
    spots = np.array([(0.1, 0.7), (10.3, 0.1), (5.7, 9.9)])
    town = Town(spots[rng.integers(3, size=20_000)], rng.uniform(0, 3, 20_000))
    assert gas(town, move_trucks(town, nearest_plan(town, spots + 1))) == 0


@pytest.mark.parametrize("strays", [0, 1, 2 * CROWD])
def test_houses_in_a_row_are_neighbours_even_beside_far_ones(strays):
    grid = np.random.default_rng(0).permutation(np.indices((128, 128)).reshape(2, -1), axis=1)
    order = hilbert_order(np.hstack([grid, np.full((2, strays), 1e15)]))
    strides = np.hypot(*np.diff(grid[:, order[order < grid.shape[1]]]))
    assert strides.mean() < 1.5


@pytest.mark.parametrize("apart", [1e3, 1e4, 1e5, 3e5, 1e6, 1e7, 1e9])
def test_blocks_stay_small_however_far_apart_two_cities_lie(apart):
    city = np.random.default_rng(0).uniform(0, 128, (2, 2 * CROWD))  # a house for each square
    axes = np.hstack([city, city + apart])
    blocks = axes[:, hilbert_order(axes)].reshape(2, -1, 64)
    assert np.median(np.ptp(blocks, axis=2)) < 2 * 8


def test_a_thread_that_outlives_its_script_gets_the_same_answer():
    script = f"""
import threading
from game import gas, nearest_plan
from tests.support.towns import make_town

def work():
    threading.main_thread().join()
    town = make_town("blobs", {WORTH_A_THREAD})
    print(gas(town, nearest_plan(town, town.houses[:3])))

threading.Thread(target=work).start()
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2])
    town = make_town("blobs", WORTH_A_THREAD)
    assert float(printed) == gas(town, nearest_plan(town, town.houses[:3]))


def test_the_answer_is_the_same_where_no_thread_can_start(monkeypatch):
    def bill():
        town = make_town("blobs", WORTH_A_THREAD)
        return gas(town, nearest_plan(town, town.houses[:3]))

    def refuse(thread):
        raise RuntimeError("can't start new thread")

    with_threads = bill()
    monkeypatch.setattr("threading.Thread.start", refuse)
    assert bill() == with_threads
