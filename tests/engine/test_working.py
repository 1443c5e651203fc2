"""The working agrees with what the consultant does."""

import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

from game.engine.consultant import consult
from game.engine.plan import nearest_plan
from game.engine.silhouettes import silhouettes
from game.engine.starts import place_trucks
from game.engine.tasks import finish
from game.engine.town import Town
from game.engine.units import Geographic
from game.engine.working import distances, mean_sums, next_draw, silhouette_of

STREET = Town([(x, 0) for x in (0, 2, 4, 10, 12, 20)])


def town_of(kind, seed=0):
    rng = np.random.default_rng(seed)
    houses = rng.uniform(-1, 1, (30, 2)) * {"globe": 60, "degrees": 0.2}.get(kind, (50, 5))
    orders = {"whole": rng.integers(0, 4, 30), "shares": rng.random(30)}.get(kind)
    units = Geographic.about(houses) if kind in ("degrees", "globe") else None
    town = Town(houses, orders, units=units)
    return town.standardized if kind == "standardized" else town


KINDS = ["plain", "whole", "shares", "degrees", "globe", "standardized"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_least_distance_and_the_sums_give_every_half_step(kind):
    town = town_of(kind)
    for half in consult(town, nearest_plan(town, place_trucks(town, 4))):
        plan = half.plan
        if half.action == "reassign":
            table = distances(town, plan.trucks)
            assert table.argmin(axis=1).tolist() == plan.assignment.tolist()
            assert table.min(axis=1) @ town.orders == pytest.approx(half.gas)
        elif half.action == "move" and kind == "globe":
            assert mean_sums(town, plan, 0) is None
        elif half.action == "move":
            means = [mean_sums(town, plan, truck).mean for truck in range(4)]
            parked = plan.trucks if kind == "degrees" else town.units.to_file(plan.trucks)
            assert np.array(means) == pytest.approx(parked)


def test_the_sums_on_paper():
    plan = nearest_plan(STREET, [(0, 0), (4, 0), (99, 0)])
    sums = mean_sums(STREET, plan, 1)
    assert (sums.totals[0], sums.load, sums.mean[0]) == (46, 4, 11.5)
    assert mean_sums(STREET, plan, 2) is None


@pytest.mark.parametrize("start", ["kmeans++", "random"])
def test_the_chances_are_how_often_each_house_is_drawn(start):
    town = Town(STREET.houses, [5, 1, 0, 2, 1, 1])
    drawn = np.array([place_trucks(town, 2, start, seed)[:, 0] for seed in range(2000)])
    for placed, picks in (([], drawn[:, 0]), ([(0, 0)], drawn[drawn[:, 0] == 0, 1])):
        often = [np.mean(picks == x) for x in town.houses[:, 0]]
        chances = next_draw(town, np.reshape(placed, (-1, 2)).astype(float), start).chances
        assert chances == pytest.approx(often, abs=0.04)


def test_no_house_has_a_chance_once_each_has_a_truck():
    assert not next_draw(STREET, STREET.houses).chances.any()


@pytest.mark.parametrize("kind", KINDS)
def test_one_house_s_silhouette_is_its_bar_in_the_elbow(kind):
    town = town_of(kind, 1)
    plan = nearest_plan(town, place_trucks(town, 12))
    bars = finish(silhouettes(town, plan))
    values = [silhouette_of(town, plan, house).value for house in bars.houses]
    assert values == pytest.approx(bars.values)
    if kind == "plain":
        assert values == pytest.approx(silhouette_samples(town.houses, plan.assignment))
    assert silhouette_of(town, nearest_plan(town, town.houses[:1]), 0) is None
