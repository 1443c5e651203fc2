import numpy as np
import pytest
from hypothesis import given
from pytest import approx
from scipy.optimize import minimize

from game.engine.centers import center_for, move_trucks
from game.engine.costs import bill
from game.engine.plan import Plan
from game.engine.restarts import RunOptions
from game.engine.town import Town
from tests.engine.samples import gas_from, grid_points, table_town, towns
from tests.support.towns import SHAPES, make_town


def center_of(town, center, truck=(0, 0)):
    return move_trucks(town, Plan([truck], np.zeros(len(town))), center).trucks[0]


def least_gas(town, near):
    """No house, and no spot that SciPy can find from `near`, costs less than this."""
    options = {"xatol": 1e-11, "fatol": 1e-13}
    found = minimize(lambda spot: gas_from(town, spot), near, method="Nelder-Mead", options=options)
    return min(found.fun, *(gas_from(town, house) for house in town.houses))


@pytest.mark.parametrize("truck", [(0, 0), (3, 4), (1, 1), (1e9, -1e9)])
def test_a_median_on_a_house_is_exactly_there(truck):
    town = table_town("cases/median_is_a_house.csv")
    assert center_of(town, "median", truck).tolist() == [0, 0]


def test_the_median_leaves_a_house_that_is_not_the_answer():
    town = Town([(0, 0), (2, 0), (1, 3**0.5)])
    assert center_of(town, "median", (0, 0)) == approx([1, 3**-0.5])


def test_the_median_leaves_two_houses_that_only_rounding_parts():
    town = Town([(0.3, 0), (0.1 + 0.2, 0), (5, 1), (5, -1), (6, 0)])
    spot = center_of(town, "median", (0.3, 0))
    assert gas_from(town, spot) == approx(least_gas(town, spot), rel=1e-12)


def test_the_median_of_a_line_is_its_middle_house():
    along = np.random.default_rng(0).exponential(size=1001) ** 3
    town = Town(np.column_stack([along, 2 * along]))
    assert center_of(town, "median", (500, 3)).tolist() == [np.median(along), 2 * np.median(along)]


def test_a_truck_between_two_equal_houses_stays():
    assert center_of(Town([(0, 0), (4, 0)]), "median", (1, 0)).tolist() == [1, 0]


@pytest.mark.parametrize("share", [0.9, 0.999, 0.999999, 1.000001])
def test_the_median_when_one_house_nearly_outweighs_the_rest(share):
    # The others pull with √2, so the truck stands where each is seen at this cosine.
    town = Town([(0, 0), (1, 1), (1, -1)], [share * 2**0.5, 1, 1])
    cosine = min(share, 1) / 2**0.5
    expected = [1 - cosine / (1 - cosine**2) ** 0.5, 0]
    assert center_of(town, "median", (5, 3)) == approx(expected, abs=1e-8)


@pytest.mark.parametrize("seed", range(20))
def test_the_median_in_a_long_flat_valley(seed):
    rng = np.random.default_rng(seed)
    houses = rng.normal(size=(8, 2)) * 10.0 ** rng.integers(-4, 0)
    houses[:4] += (30, 40)
    town = Town(houses, 1 + rng.random(8) * 10.0 ** rng.integers(-7, 0))
    spot = center_of(town, "median", houses[0])
    assert gas_from(town, spot) == approx(least_gas(town, spot), rel=1e-10)


@given(towns(), grid_points)
def test_nothing_is_cheaper_than_the_median(town, truck):
    spot = center_of(town, "median", truck)
    assert gas_from(town, spot) == approx(least_gas(town, spot), rel=1e-10)


@given(towns(), grid_points)
def test_the_medoid_is_the_cheapest_house_and_stays_put_on_a_tie(town, truck):
    houses = [tuple(house) for house in town.houses[town.orders > 0]]
    least = min(gas_from(town, house) for house in houses)
    cheapest = [house for house in houses if gas_from(town, house) <= least + 1e-11]
    assert tuple(center_of(town, "medoid", truck)) == (truck if truck in cheapest else cheapest[0])


@pytest.mark.parametrize("shape", [*SHAPES, "ring"])
def test_the_medoid_of_many_houses(shape):
    if shape == "ring":
        angles = np.random.default_rng(0).uniform(0, 2 * np.pi, 1500)
        town = Town(np.column_stack([np.cos(angles), np.sin(angles)]))
    else:
        town = make_town(shape, 1500, orders=True)
    least = min(gas_from(town, house) for house in town.houses)
    assert gas_from(town, center_of(town, "medoid")) == approx(least, rel=1e-12)


@pytest.mark.parametrize("center", ["mean", "median", "medoid"])
@pytest.mark.parametrize(("scale", "orders"), [(1e99, 1e49), (1e99, 1e-49), (1e-99, 1e49)])
def test_centres_at_the_limits_of_size(center, scale, orders):
    town = Town([(0, 0), (4, 1), (1, 3), (5, 5), (2, 2.5)], [2, 1, 1, 3, 1])
    extreme = Town(town.houses * scale, town.orders * orders)
    assert center_of(extreme, center) / scale == approx(center_of(town, center))


@pytest.mark.parametrize("driveways", [False, True])
@pytest.mark.parametrize("cost", ["gas", "inertia"])
@given(town=towns())
def test_no_customers_house_is_cheaper_than_the_centre_for_a_cost(town, cost, driveways):
    center, plan = center_for(cost, driveways), Plan([(0.5, 0.5)], np.zeros(len(town)))
    moved = move_trucks(town, plan, center)
    houses = town.houses[town.orders > 0]
    least = min(bill(town, plan.with_trucks([house]), cost) for house in houses)
    assert bill(town, moved, cost) <= least + 1e-9
    assert not driveways or moved.trucks[0].tolist() in houses.tolist()
    assert RunOptions(center=center).cost == cost


def test_on_driveways_a_far_house_pulls_for_inertia_but_not_for_gas():
    town, plan = Town([(x, 0) for x in (0, 1, 2, 3, 14)]), Plan([(0, 0)], np.zeros(5))
    assert move_trucks(town, plan, center_for("gas", True)).trucks.tolist() == [[2, 0]]
    assert move_trucks(town, plan, center_for("inertia", True)).trucks.tolist() == [[3, 0]]
