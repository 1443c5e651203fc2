"""A town too wide for a flat map is measured along great circles."""

from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from game.engine.best import best_plan
from game.engine.centers import cost_lowered_by, move_trucks
from game.engine.consultant import consult
from game.engine.costs import bill, distances
from game.engine.plan import Plan, nearest_plan
from game.engine.starts import place_trucks
from game.engine.town import Town
from game.engine.units import Geographic
from tests.engine.globe import CITIES, country, directions, great_circles, least_by_plain_search

SHAPES = [*CITIES, "Limit", "Rim"]


def wide_town(shape, houses, seed=0):
    rng = np.random.default_rng(seed)
    degrees = country(shape, houses, rng)
    town = Town(degrees, rng.integers(1, 9, len(degrees)), units=Geographic.about(degrees))
    assert town.units.curved
    return town


def true_km(town, trucks):
    return great_circles(directions(town.surveyed), directions(town.units.to_file(trucks)))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("houses", [60, 3000])
def test_rides_are_great_circles_to_the_truly_nearest_truck(shape, houses):
    town = wide_town(shape, houses)
    plan = nearest_plan(town, place_trucks(town, 7) + 30)
    km = true_km(town, plan.trucks).min(axis=1)
    assert distances(town, plan) == approx(km, rel=1e-9)
    assert bill(town, plan, "inertia") == approx(km**2 @ town.orders, rel=1e-9)
    assert directions(town.units.to_file(town.houses)) == approx(directions(town.surveyed))


@pytest.mark.parametrize("center", ["mean", "median", "medoid", "squared_medoid"])
@pytest.mark.parametrize("seed", range(3))
def test_the_consultant_only_saves_and_comes_to_rest(center, seed):
    town = wide_town("Limit", 80, seed)
    run = list(consult(town, nearest_plan(town, place_trucks(town, 4, seed=seed)), center))
    bills = [bill(town, half.plan, cost_lowered_by(center)) for half in run]
    assert all(later <= earlier * (1 + 1e-12) for earlier, later in pairwise(bills))
    assert run[-1].ending == "settled"


@pytest.mark.parametrize(("center", "power"), [("medoid", 1), ("squared_medoid", 2)])
@pytest.mark.parametrize("seed", range(10))
def test_the_medoid_is_the_cheapest_house(center, power, seed):
    town = wide_town(SHAPES[3 + seed % 2], 50, seed)
    plan = move_trucks(town, Plan([(0, 0)], [0] * len(town)), center)
    cheapest = (town.orders @ true_km(town, town.houses) ** power).argmin()
    assert plan.trucks[0].tolist() == town.houses[cheapest].tolist()


@pytest.mark.parametrize(
    ("shape", "houses", "trucks", "cost", "driveways"),
    [
        ("United States", 60, 4, "gas", False),
        ("India", 100, 3, "inertia", False),
        ("China", 60, 3, "gas", True),
        ("Limit", 10, 3, "inertia", False),
        ("Rim", 10, 2, "gas", False),
        ("Rim", 40, 1, "inertia", True),
    ],
)
def test_a_plain_search_on_the_sphere_finds_no_better_plan(shape, houses, trucks, cost, driveways):
    town, power = wide_town(shape, houses), 1 if cost == "gas" else 2
    best = best_plan(town, trucks, cost, driveways=driveways)
    rng = np.random.default_rng(0)
    rival = least_by_plain_search(town.surveyed, town.orders, trucks, power, rng, 40, driveways)
    assert best.cost == approx(true_km(town, best.plan.trucks).min(axis=1) ** power @ town.orders)
    assert best.cost <= rival * 1.005
    assert not best.proven
    assert not driveways or np.isin(best.plan.spots, town.spots).all()


@pytest.mark.parametrize(("degrees", "curved"), [(13.4, False), (13.6, True)])
def test_a_town_within_1500_km_stays_on_the_flat_map(degrees, curved):
    assert Geographic.about(np.array([(0, degrees), (0, -degrees)])).curved == curved
