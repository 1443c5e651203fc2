from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game.engine.errors import BadInput
from game.engine.restarts import RunOptions, run, trials
from game.engine.starts import place_trucks
from game.engine.tasks import results
from game.engine.town import Town
from tests.engine.samples import json_town, towns


@given(towns(), st.integers(1, 8), st.sampled_from(["kmeans++", "random"]), st.integers(0, 99))
def test_trucks_start_on_distinct_places_that_order(town, count, start, seed):
    trucks = place_trucks(town, count, start, seed)
    places = {tuple(house) for house in town.houses[town.orders > 0]}
    taken = {tuple(truck) for truck in trucks}
    assert len(trucks) == count
    assert taken <= places
    assert len(taken) == min(count, len(places))
    assert np.array_equal(trucks, place_trucks(town, count, start, seed))


@pytest.mark.parametrize(("start", "share"), [("random", 1 / 3), ("kmeans++", 9 / 11)])
def test_starts_are_drawn_by_orders_and_distance(start, share):
    town = Town([(0, 0), (1, 0), (3, 0)], [1e9, 2, 1])
    seconds = Counter(place_trucks(town, 2, start, seed)[1, 0] for seed in range(1000))
    assert seconds[3] / 1000 == approx(share, abs=0.04)


@pytest.mark.parametrize("count", [0, 101])
def test_a_wrong_number_of_trucks_is_refused(count):
    with pytest.raises(BadInput, match="1 to 100 trucks"):
        place_trucks(Town([(0, 0)]), count)


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        ("start", "best", "kmeans"),
        ("center", "middle", "medoid"),
        ("restarts", 0, "1 or more"),
        ("seed", -1, "seed"),
        ("max_steps", 0, "cap"),
        ("tolerance", -1, "tolerance"),
        ("tolerance", float("nan"), "tolerance"),
    ],
)
def test_bad_options_are_refused(option, value, words):
    with pytest.raises(BadInput, match=words):
        RunOptions(**{option: value})


def test_restarts_begin_with_the_given_plan_and_escape_it():
    town, plan = json_town("stuck")
    tried = list(results(trials(town, plan, RunOptions(restarts=30))))
    assert len(tried) == 30
    assert tried[0].start is plan
    assert round(list(run(town, plan, RunOptions(restarts=30)))[-1].inertia, 2) == 1076.82


def test_the_run_shown_is_the_lowest_in_what_the_centre_lowers():
    town, plan = json_town("grayville")
    options = RunOptions("random", restarts=20, seed=3, center="median")
    bills = [trial.end.gas for trial in results(trials(town, plan, options))]
    assert len(set(bills)) > 5
    assert list(run(town, plan, options))[-1].gas == min(bills)


def test_a_caller_hears_how_the_trials_go():
    done = []
    next(results(run(*json_town("grayville"), RunOptions(restarts=4)), done.append))
    assert sorted(set(done)) == [0, 0.25, 0.5, 0.75]
