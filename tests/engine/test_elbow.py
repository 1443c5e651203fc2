import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import silhouette_samples

from game.engine.elbow import elbow, elbow_stream, suggest
from game.engine.errors import BadInput
from game.engine.plan import Plan, nearest_plan
from game.engine.silhouettes import silhouettes as silhouettes_task
from game.engine.tasks import finish
from game.engine.town import Town
from tests.benchmarks.towns import make_town
from tests.engine.samples import json_town, table_town


def silhouettes(*given):
    return finish(silhouettes_task(*given))


@pytest.fixture(scope="module")
def students():
    town = table_town("towns/students.csv").standardized
    return town, list(elbow(town, 5))


def test_the_students_table(students):
    _, rows = students
    assert [round(row.inertia, 2) for row in rows] == [160, 46.15, 20.34, 16.34, 13.65]
    assert round(rows[4].inertia, 3) == 13.646
    assert rows[0].silhouette is None
    assert [round(row.silhouette, 3) for row in rows[1:]] == [0.567, 0.575, 0.508, 0.431]
    assert [sorted(row.sizes) for row in rows[1:]] == [
        [39, 41],
        [24, 28, 28],
        [11, 17, 25, 27],
        [10, 11, 17, 17, 25],
    ]
    assert suggest(rows).trucks == 3


def test_the_students_centres_and_a_newcomer(students):
    town, rows = students
    trucks = rows[2].plan.trucks
    hours = town.units.to_file(trucks).round(2).tolist()
    assert hours == [[1.99, 7.98], [3.36, 6.48], [4.80, 5.17]]
    assert nearest_plan(Town([(3, 7)], units=town.units), trucks).assignment[0] == 1


def test_three_blobs():
    rows = list(elbow(table_town("towns/blobs150.csv"), 4))
    assert (round(rows[2].inertia, 3), round(rows[2].silhouette, 3)) == (72.476, 0.714)
    assert "elbow at 3 trucks" in suggest(rows).reason
    assert "more may be better" in suggest(rows[:3]).reason
    assert "no more were tried" in suggest(rows[:1]).reason


@pytest.mark.parametrize(
    "houses",
    [
        json_town("grayville")[0].houses,
        np.random.default_rng(0).random((200, 2)),
        np.random.default_rng(0).random((200, 2)) * (10, 1),
        np.random.default_rng(0).normal(size=(200, 2)),
    ],
    ids=["Grayville", "square", "street", "one blob"],
)
def test_a_town_without_groups_is_told_so(houses):
    suggestion = suggest(list(elbow(Town(houses), 5)))
    assert suggestion.trucks == 1
    assert suggestion.reason.startswith("No clear groups")


@pytest.mark.parametrize(("places", "most"), [(1, 4), (2, 2), (2, 4), (3, 4)])
def test_as_many_trucks_as_places_when_houses_crowd_on_a_few(places, most):
    town = Town([(place, place**2) for place in range(places)] * 4)
    assert suggest(list(elbow(town, most))).trucks == places


def test_progress_is_reported_and_a_bad_number_refused():
    done = [item for item in elbow_stream(make_town("blobs", 40), 3) if isinstance(item, float)]
    assert done == sorted(done)
    assert 0 <= done[0] < 0.9 < done[-1] <= 1
    with pytest.raises(BadInput, match="1 to 100"):
        next(elbow(Town([(0, 0)]), 0))


@pytest.mark.parametrize("shape", ["blobs", "duplicates", "outlier"])
def test_silhouettes_agree_with_scikit_learn(shape):
    town = make_town(shape, 400)
    plan = nearest_plan(town, [*town.houses[198:202], (-1e9, 0)]).with_houses([0, 1], [2, 1])
    marks = silhouettes(town, plan)
    assert not marks.sampled
    assert marks.values == approx(silhouette_samples(town.houses, plan.assignment), abs=1e-6)


def test_in_silhouettes_orders_equal_repeated_houses():
    houses, orders = make_town("blobs", 60).houses, np.arange(60) % 4
    towns = Town(houses, orders), Town(houses.repeat(orders, axis=0))
    ordering, repeated = (silhouettes(town, nearest_plan(town, houses[:3])) for town in towns)
    assert ordering.values.repeat(orders[ordering.houses]) == approx(repeated.values)
    assert ordering.mean == approx(repeated.mean)


def test_equal_fractional_orders_weigh_like_none():
    houses = make_town("blobs", 60).houses
    plan = nearest_plan(Town(houses), houses[:3])
    tenths = silhouettes(Town(houses, np.full(60, 0.1)), plan)
    assert tenths.values == approx(silhouette_samples(houses, plan.assignment))


def test_a_large_town_is_judged_by_a_seeded_sample(monkeypatch):
    town = make_town("blobs", 3000, orders=True)
    plan = nearest_plan(town, town.houses[:5])
    whole = silhouettes(town, plan)
    monkeypatch.setattr("game.engine.silhouettes.SAMPLE", 1000)
    first, again, other = (silhouettes(town, plan, seed) for seed in (0, 0, 1))
    assert first.sampled
    assert first.mean == again.mean != other.mean
    assert first.mean == approx(whole.mean, abs=0.02)


def test_the_sample_misses_no_truck(monkeypatch):
    monkeypatch.setattr("game.engine.silhouettes.SAMPLE", 100)
    town = make_town("outlier", 9000)
    plan = Plan(np.zeros((2, 2)), np.arange(9000) == 4500)
    assert silhouettes(town, plan).mean == approx(1, abs=0.02)


def test_silhouettes_pause_many_times_in_a_large_town():
    town = make_town("blobs", 3000)
    assert len(list(silhouettes_task(town, nearest_plan(town, town.houses[:3])))) > 20
