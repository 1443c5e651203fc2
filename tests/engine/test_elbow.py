import numpy as np
import pytest
from pytest import approx
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.metrics import silhouette_samples, silhouette_score

import game
from game.engine.elbow import elbow, elbow_stream, suggest
from game.engine.errors import BadInput
from game.engine.plan import Plan, nearest_plan
from game.engine.reference import references
from game.engine.silhouettes import silhouettes as silhouettes_task
from game.engine.tasks import finish, results
from game.engine.town import Town
from tests.engine.grouped_towns import WITH_GROUPS, WITHOUT_GROUPS, right_answers
from tests.engine.samples import json_town, table_town
from tests.support.towns import make_town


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


def suggestion_for(houses, orders=None):
    return suggest(list(elbow(Town(houses, orders))))


def test_iris_petals_are_two_groups(hurried):
    assert suggestion_for(load_iris().data[:, 2:]).trucks == 2


def test_a_city_and_two_far_villages_are_three_groups(hurried):
    rng = np.random.default_rng(1)
    villages = np.repeat([(8, 0), (-2, 8)], 20, axis=0) + rng.normal(0, 0.3, (40, 2))
    assert suggestion_for(np.vstack([rng.normal(size=(500, 2)), villages])).trucks == 3


def test_a_long_even_strip_has_no_groups(hurried):
    strips = (np.random.default_rng(seed).random((60, 2)) * (20, 1) for seed in range(10))
    assert [suggestion_for(houses).trucks for houses in strips] == [1] * 10


def test_large_customers_are_not_groups(hurried):
    rng = np.random.default_rng(0)
    assert suggestion_for(rng.random((12, 2)), rng.integers(2, 9, 12)).trucks == 1


@pytest.mark.parametrize("orders", [None, [2, 3, 4] * 2])
def test_a_handful_of_houses_can_be_groups(orders):
    assert suggestion_for([(0, 0), (1, 0), (0, 1), (9, 9), (10, 9), (9, 10)], orders).trucks == 2


@pytest.mark.parametrize("shape", WITHOUT_GROUPS + WITH_GROUPS, ids=lambda shape: shape.__name__)
def test_generated_towns_mostly_get_their_number_of_groups(hurried, shape):
    assert right_answers(shape, range(200, 205)) >= 4


def test_two_close_numbers_are_both_named(students):
    suggestion = suggest(students[1])
    assert (suggestion.trucks, suggestion.runner_up) == (3, 2)
    assert "runner-up is 2 trucks" in suggestion.reason
    assert suggest(list(elbow(table_town("towns/blobs150.csv"), 4))).runner_up is None


@pytest.mark.parametrize("length", [1, 10])
def test_references_agree_with_scikit_learn_on_other_even_towns(one_thread, length):
    towns = np.random.default_rng(0).random((10, 100, 2)) * (length, 1)
    by_chance = references(Town(np.concatenate(towns) @ [[0.6, 0.8], [-0.8, 0.6]]), seed=0)
    for trucks in range(2, 7):
        peer = KMeans(trucks, n_init=3, random_state=0)
        theirs = np.mean([silhouette_score(town, peer.fit_predict(town)) for town in towns])
        assert next(by_chance).mean == approx(theirs, abs=0.025)


@pytest.mark.parametrize(("places", "most"), [(1, 4), (2, 2), (2, 4), (3, 4)])
def test_as_many_trucks_as_places_when_houses_crowd_on_a_few(places, most):
    town = Town([(place, place**2) for place in range(places)] * 4)
    assert suggest(list(elbow(town, most))).trucks == places


def test_more_rows_carry_on_from_those_already_known():
    town = make_town("blobs", 40)
    rows = list(elbow(town, 5))
    more = list(results(elbow_stream(town, 5, known=rows[:3])))
    assert [(row.figures(), row.reference) for row in more] == [
        (row.figures(), row.reference) for row in rows[3:]
    ]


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


@pytest.mark.filterwarnings("ignore:Loaded")
def test_a_plain_gap_shows_groups_without_an_elbow():
    town = game.load("penguins", all_columns=True).town
    assert suggest(list(elbow(town, 4))).trucks == 2


@pytest.mark.filterwarnings("ignore:Loaded")
@pytest.mark.parametrize("standardize", [False, True])
def test_groups_that_touch_show_by_the_valley_between_them(hurried, standardize):
    suggestion = suggest(list(elbow(game.load("penguins", standardize=standardize).town, 4)))
    assert suggestion.trucks == 2 and "thin out" in suggestion.reason


@pytest.mark.parametrize(
    "houses",
    [
        np.random.default_rng(0).gamma(2, size=(2000, 2)),
        np.random.default_rng(0).integers(6, size=(2000, 2)),
        np.random.default_rng(0).normal(1, 0.15, (600, 1))
        * np.column_stack([np.cos(np.arange(600)), np.sin(np.arange(600))]),
    ],
    ids=["long tail", "few values", "ring"],
)
def test_uneven_towns_are_not_taken_for_groups_that_touch(hurried, houses):
    assert suggest(list(elbow(Town(houses), 4))).trucks == 1
