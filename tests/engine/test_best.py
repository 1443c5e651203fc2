from functools import cache
from itertools import combinations, islice, pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import sparse
from scipy.optimize import milp, minimize
from sklearn.cluster import KMeans

from game.engine.best import best_plan, search
from game.engine.centers import move_trucks
from game.engine.consultant import settle
from game.engine.costs import bill, idle_trucks
from game.engine.errors import BadInput
from game.engine.plan import Plan, same_plan
from game.engine.search import exact
from game.engine.town import Town
from tests.engine.samples import (
    EXPECTED,
    PLAIN_CASES,
    json_town,
    nearest_by_measuring,
    table_town,
    towns,
)
from tests.support.towns import make_town

COSTS = ["gas", "inertia"]


def least_on_driveways(town, trucks, cost):
    driveways = np.unique(town.houses, axis=0)
    fares = np.linalg.norm(driveways[:, None] - town.houses, axis=2) ** (1 if cost == "gas" else 2)
    choices = np.array(list(combinations(range(len(driveways)), min(trucks, len(driveways)))))
    return (fares[choices].min(axis=1) @ town.orders).min()


@pytest.mark.parametrize(
    ("trucks", "gas"), [*enumerate([204.0636, 142.9592, 115.9251, 95.3982, 81.4075, 67.7464], 1)]
)
def test_grayvilles_least_gas(trucks, gas):
    best = best_plan(json_town("grayville")[0], trucks)
    assert (round(best.cost, 4), best.proven, best.progress) == (gas, True, 1)
    if trucks == 3:
        expected = [[10.784, 17.722], [27.178, 25.626], [30.828, 8.069]]
        assert best.plan.trucks.round(3).tolist() == expected


def test_grayvilles_least_inertia():
    assert round(best_plan(json_town("grayville")[0], 3, "inertia").cost, 2) == 1076.82


@pytest.mark.parametrize("cost", COSTS)
@pytest.mark.parametrize("name", PLAIN_CASES)
def test_the_awkward_cases(name, cost):
    town, expected = table_town(f"cases/{name}"), EXPECTED[name]
    best = best_plan(town, expected["trucks"], cost)
    assert best.cost == bill(town, best.plan, cost) == approx(expected[f"best_{cost}"])
    assert (best.proven, len(best.plan.trucks)) == (True, expected["trucks"])


def test_spare_trucks_are_idle():
    town = table_town("cases/more_trucks_than_houses.csv")
    assert idle_trucks(town, best_plan(town, 5).plan) == [2, 3, 4]


@pytest.mark.parametrize("cost", COSTS)
@pytest.mark.parametrize(("houses", "trucks"), [(7, 2), (6, 3), (5, 4)])
def test_a_proof_agrees_with_trying_every_assignment(cost, houses, trucks):
    town = make_town("uniform", houses, seed=houses, orders=True)
    center = "median" if cost == "gas" else "mean"
    plans = (
        Plan(np.zeros((trucks, 2)), (0, *rest))
        for rest in product(range(trucks), repeat=houses - 1)
    )
    least = min(bill(town, move_trucks(town, plan, center), cost) for plan in plans)
    assert best_plan(town, trucks, cost).cost == approx(least, rel=1e-10)


@given(towns(max_houses=13), st.integers(1, 8), st.sampled_from(COSTS))
def test_a_proof_on_driveways_agrees_with_trying_every_choice(town, trucks, cost):
    best = best_plan(town, trucks, cost, driveways=True)
    assert best.proven
    assert best.cost == approx(least_on_driveways(town, trucks, cost))


@pytest.mark.parametrize(("cost", "least"), [("gas", 4 * 50**0.5), ("inertia", 200)])
def test_a_truck_parks_at_a_house_with_no_orders(cost, least):
    town = Town([(0, 0), (10, 0), (0, 10), (10, 10), (5, 5)], [1, 1, 1, 1, 0])
    best = best_plan(town, 1, cost, driveways=True)
    assert (best.cost, best.proven, best.plan.trucks.tolist()) == (approx(least), True, [[5, 5]])


def random_small_town(seed, most):
    """On a coarse grid, so with repeats and ties; about a third of the houses order nothing."""
    rng = np.random.default_rng(seed)
    count = rng.integers(1, most + 1)
    orders = rng.integers(1, 4, count) * (rng.random(count) < 0.65)
    orders[rng.integers(count)] = 1
    return Town(rng.integers(0, rng.integers(2, 12), (count, 2)), orders)


def least_anywhere(town, trucks, cost):
    """Every assignment, with each group's cheapest spot from SciPy or at one of the houses."""
    houses, orders = town.houses[town.orders > 0], town.orders[town.orders > 0]

    @cache
    def alone(group):
        own, weights = houses[list(group)], orders[list(group)]

        def price(spot):
            return weights @ np.linalg.norm(own - spot, axis=1) ** (1 if cost == "gas" else 2)

        mean = np.average(own, axis=0, weights=weights)
        return min(minimize(price, mean).fun, *map(price, own))

    return min(
        sum(alone(tuple(np.flatnonzero(np.equal(owners, truck)))) for truck in set(owners))
        for owners in product(range(trucks), repeat=len(houses))
    )


@pytest.mark.parametrize("driveways", [False, True])
@pytest.mark.parametrize("cost", COSTS)
def test_every_proof_agrees_with_brute_force(cost, driveways):
    for seed in range(300 if driveways else 30):
        town, trucks = random_small_town(seed, 14 if driveways else 7), 1 + seed % 3
        best = best_plan(town, trucks, cost, driveways=driveways)
        least = (least_on_driveways if driveways else least_anywhere)(town, trucks, cost)
        assert (best.proven, best.cost) == (True, approx(least, abs=1e-6)), seed
        assert best.cost == approx(bill(town, best.plan, cost))
        assert not driveways or np.isin(best.plan.spots, town.spots).all()


def mostly_vacant(houses, customers, seed=0):
    return Town(make_town("uniform", houses, seed).houses, np.arange(houses) < customers)


@pytest.mark.parametrize("cost", COSTS)
@pytest.mark.parametrize("seed", range(4))
def test_the_search_parks_at_houses_with_no_orders(cost, seed):
    town = mostly_vacant(50, 22, seed)
    best = best_plan(town, 3, cost, driveways=True)
    assert best.cost == approx(least_on_driveways(town, 3, cost))


@pytest.mark.parametrize("cost", COSTS)
@pytest.mark.parametrize(
    ("customers", "trucks", "proven"), [(30, 1, True), (6, 2, True), (16, 3, False), (60, 5, False)]
)
def test_among_very_many_houses_each_truck_has_the_best(hurried, cost, customers, trucks, proven):
    town = mostly_vacant(50_000, customers)
    best = best_plan(town, trucks, cost, driveways=True)
    assert best.proven == proven
    assert np.isin(best.plan.spots, town.spots).all()
    fares = np.abs(town.spots[:, None] - town.spots[:customers]) ** (1 if cost == "gas" else 2)
    own = best.plan.assignment[:customers, None] == np.arange(trucks)
    assert best.cost == approx((fares @ own).min(axis=0).sum(), rel=1e-10)


def test_a_driveway_is_not_proven_while_others_are_untried():
    ring = np.exp(2j * np.pi * np.arange(3000) / 3000)
    assert not best_plan(Town(np.column_stack([ring.real, ring.imag])), 1, driveways=True).proven


def test_sixteen_places_are_proven_however_many_houses_share_them():
    places = make_town("uniform", 17).houses
    town = Town(np.tile(places, (5000, 1)), np.tile([1] * 16 + [0], 5000))
    best = best_plan(town, 7, "inertia", driveways=True)
    assert best.proven
    assert best.cost == approx(
        5000 * least_on_driveways(Town(places, [1] * 16 + [0]), 7, "inertia")
    )
    assert not best_plan(Town(places), 3, "inertia").proven


@pytest.mark.parametrize("cost", COSTS)
@pytest.mark.parametrize("trucks", [2, 6, 13])
def test_the_search_finds_what_can_be_proven(monkeypatch, cost, trucks):
    town = make_town("uniform", 14, seed=trucks, orders=True)
    proof = best_plan(town, trucks, cost)
    monkeypatch.setattr("game.engine.search.exact.MAX_PLACES", 0)
    found = best_plan(town, trucks, cost)
    assert (found.cost, found.proven) == (approx(proof.cost, rel=1e-9), False)


@pytest.mark.parametrize("cost", COSTS)
@pytest.mark.parametrize("trucks", [1, 4])
def test_the_search_finds_the_best_driveways(cost, trucks):
    town = make_town("streets", 2 * exact.MAX_PLACES, orders=True)
    best = best_plan(town, trucks, cost, driveways=True)
    assert best.cost == approx(least_on_driveways(town, trucks, cost))


def test_the_search_finds_every_one_of_many_planted_groups():
    rng = np.random.default_rng(0)
    middles = 100 * np.array(list(product(range(6), repeat=2)))
    houses = middles[:, None] + rng.normal(0, 8, (36, 6, 2))
    planted = ((houses - houses.mean(axis=1, keepdims=True)) ** 2).sum()
    assert best_plan(Town(houses.reshape(-1, 2)), 36, "inertia").cost == approx(planted)


@pytest.mark.parametrize("cost", COSTS)
def test_the_search_matches_an_integer_programme_on_driveways(cost):
    town, trucks = make_town("streets", 70, orders=True), 12
    count = len(town)
    fares = np.linalg.norm(town.houses[:, None] - town.houses, axis=2) ** (1 + (cost == "inertia"))
    # The unknowns: whether each house is served from each driveway, then whether that has a truck.
    each, every = sparse.eye(count), np.ones((1, count))
    rules = sparse.bmat(
        [
            [sparse.kron(each, every), None],
            [sparse.eye(count**2), -sparse.kron(every.T, each)],
            [None, every],
        ]
    )
    least, most = (np.repeat([1, low, trucks], [count, count**2, 1]) for low in (-1, 0))
    bills = np.append(fares * town.orders[:, None], np.zeros(count))
    optimum = milp(bills, constraints=(rules, least, most), integrality=1, bounds=(0, 1))
    assert best_plan(town, trucks, cost, driveways=True).cost == approx(optimum.fun)


def test_the_search_beats_restarts(hurried, one_thread):
    town = make_town("uniform", 400, orders=True)
    peer = KMeans(25, n_init=30, random_state=0).fit(town.houses, sample_weight=town.orders)
    assert best_plan(town, 25, "inertia").cost < 0.99 * peer.inertia_


@pytest.mark.parametrize("driveways", [False, True])
@pytest.mark.parametrize("cost", COSTS)
@pytest.mark.parametrize("houses", [300, 6000, 70_000])
def test_every_report_is_a_true_plan_and_no_worse_than_the_last(hurried, houses, cost, driveways):
    town = make_town("outlier", houses, orders=True)
    reports = list(search(town, 6, cost, driveways=driveways))
    for report in reports[:: len(reports) // 3 + 1] + reports[-1:]:
        assert report.cost == approx(bill(town, report.plan, cost))
        assert np.array_equal(
            report.plan.assignment, nearest_by_measuring(town, report.plan.trucks)
        )
        assert not driveways or np.isin(report.plan.spots, town.spots).all()
    for before, after in pairwise(reports):
        assert after.cost <= before.cost * (1 + 1e-12)
        assert before.progress <= after.progress
    assert (reports[-1].progress, reports[-1].proven) == (1, False)
    assert cost == "gas" or town.spots[houses // 2] == approx(reports[-1].plan.spots[-1])


@pytest.mark.parametrize(("cost", "center"), [("gas", "median"), ("inertia", "mean")])
def test_the_consultant_cannot_move_the_best_plan_and_a_seed_repeats_it(hurried, cost, center):
    town = make_town("streets", 500)
    best = best_plan(town, 12, cost, seed=5)
    assert same_plan(settle(town, best.plan, center).plan, best.plan)
    assert same_plan(best_plan(town, 12, cost, seed=5).plan, best.plan)


@pytest.mark.parametrize("cost", COSTS)
@pytest.mark.parametrize(
    ("shift", "scale", "orders"), [(4e9, 1, 1), (0, 1e97, 1e50), (0, 1e-90, 1e-49)]
)
def test_the_best_plan_does_not_depend_on_the_units(cost, shift, scale, orders):
    houses = np.random.default_rng(0).integers(0, 30, (40, 2))
    plain = best_plan(Town(houses), 3, cost).cost
    best = best_plan(Town(houses * scale + shift, np.full(40, orders)), 3, cost)
    assert best.cost / orders / scale ** (1 if cost == "gas" else 2) == approx(plain)


def test_seconds_keep_the_search_going():
    town = make_town("blobs", 40)
    usual = len(list(search(town, 2)))
    assert len(list(islice(search(town, 2, seconds=3600), 2 * usual))) == 2 * usual


def test_even_no_time_gives_a_plan():
    town = make_town("blobs", 5000)
    best = best_plan(town, 4, seconds=1e-9)
    assert (best.cost, best.progress) == (bill(town, best.plan, "gas"), 1)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"trucks": 0}, "1 to 100 trucks"),
        ({"trucks": 2, "cost": "time"}, "gas, inertia"),
        ({"trucks": 2, "seed": -1}, "seed"),
        ({"trucks": 2, "seconds": 0}, "seconds above 0"),
        ({"trucks": 2, "seconds": float("nan")}, "seconds above 0"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(BadInput, match=words):
        best_plan(Town([(0, 0)]), **options)
