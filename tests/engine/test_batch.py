import numpy as np
import pytest

from game.engine.batch import nearest_and_clearance, settle_many
from game.engine.consultant import settle
from game.engine.plan import nearest_plan
from game.engine.town import Town


@pytest.mark.parametrize(("width", "offset"), [(4, 0), (100, 0), (100, 1e9)])
@pytest.mark.parametrize("trucks", [1, 3, 5])
def test_many_runs_end_as_each_would_alone(width, offset, trucks):
    """A narrow grid is full of ties and idle trucks."""
    random = np.random.default_rng(trucks)
    houses, starts = (random.integers(0, width, (150, n, 2)) + float(offset) for n in (9, trucks))
    orders = random.integers(0, 4, (150, 9)) + np.eye(9)[0]
    ends = settle_many(houses, orders, starts)
    for row in range(150):
        town = Town(houses[row], orders[row])
        end = settle(town, nearest_plan(town, starts[row]))
        assert (ends.owners[row].tolist(), ends.steps[row]) == (
            end.plan.assignment.tolist(),
            end.step,
        )
        assert ends.trucks[row] - offset == pytest.approx(end.plan.trucks - offset, abs=1e-5)


def test_clearance_is_the_distance_to_the_nearest_border():
    houses, trucks = np.array([[(1.0, 7), (9, 0)]]), np.array([[(0.0, 0), (10, 0), (0, 20)]])
    nearest, clearance = nearest_and_clearance(houses, trucks)
    assert (nearest.tolist(), clearance.tolist()) == ([[0, 1]], [3])
