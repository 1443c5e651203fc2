"""Simulated annealing: Lloyd's steps with momentum, under a shaking that dies away.

In an evenly filled town the best trucks stand like the cells of a honeycomb, and a flaw in that
pattern is mended only when dozens of them shift together. No mutation does that.
"""

import numpy as np

from game.engine.arrays import TINY, Floats, as_points, as_spots
from game.engine.centers import move_trucks
from game.engine.median import STRIDE
from game.engine.plan import nearest_plan
from game.engine.search.budget import Work
from game.engine.search.lloyd import settled
from game.engine.search.problem import Clustering

EVEN = 1.5  # the most that trucks' usual trips differ by in an evenly filled town
STEPS_PER_TRUCK = 10
MOMENTUM = 0.85
HOT, COLD = 0.1, 0.015  # each step's shake, as a share of the truck's usual trip


def suits_annealing(current: Clustering) -> bool:
    """The town must be evenly filled. And only means are cheap enough to find by the thousand."""
    short, long = np.percentile(_usual_trips(current), [10, 90])
    return current.problem.parks_on_means and bool(long < EVEN * short)


def annealed(current: Clustering) -> Work[Clustering]:
    problem, spots, trips = current.problem, current.spots, _usual_trips(current)
    drives = np.zeros_like(spots)
    for heat in np.linspace(HOT, COLD, STEPS_PER_TRUCK * len(spots)):
        yield problem.step_work
        means = move_trucks(problem.town, nearest_plan(problem.town, as_points(spots))).spots
        shakes = heat * trips * as_spots(problem.rng.normal(size=(len(spots), 2)))
        drives = MOMENTUM * drives + STRIDE * (means - spots) + shakes
        spots = spots + drives
    return (yield from settled(problem, spots))


def _usual_trips(current: Clustering) -> Floats:
    """Each truck's root mean square."""
    orders = current.problem.town.orders
    return np.sqrt(current.per_truck(orders * current.fares) / (current.per_truck(orders) + TINY))
