"""Annealing finds what restarts do not, in the towns that it is kept for."""

import numpy as np
import pytest

from game.engine.arrays import as_spots
from game.engine.search.annealing import annealed, suits_annealing
from game.engine.search.lloyd import settled
from game.engine.search.problem import Problem
from game.engine.starts import place_trucks
from game.engine.tasks import finish
from tests.support.towns import make_town


def restarts(shape, count, trucks=40):
    town = make_town(shape, 4000)
    problem = Problem(town, trucks, "inertia", False, town.spots[:0], np.random.default_rng(0))
    starts = (as_spots(place_trucks(town, trucks, seed=seed)) for seed in range(count))
    return [finish(settled(problem, start)) for start in starts]


def test_annealing_the_worst_of_twenty_restarts_beats_the_best():
    best, *_, worst = sorted(restarts("uniform", 20), key=lambda clustering: clustering.cost)
    assert finish(annealed(worst)).cost < best.cost


@pytest.mark.parametrize("shape", ["uniform", "blobs", "streets"])
def test_only_an_evenly_filled_town_is_annealed(shape):
    assert suits_annealing(*restarts(shape, 1)) == (shape == "uniform")
