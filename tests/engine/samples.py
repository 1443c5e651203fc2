"""Towns for the engine's tests, and obviously right versions of its clever parts."""

import json
from pathlib import Path

import numpy as np
from hypothesis import strategies as st

from game.engine.plan import Plan
from game.engine.town import Town

DATA = Path(__file__).parents[1] / "data"
EXPECTED = json.loads((DATA / "cases" / "expected.json").read_text())
PLAIN_CASES = [
    "all_on_one_spot.csv",
    "duplicates_pull.csv",
    "empty_truck.csv",
    "fewer_places_than_trucks.csv",
    "median_is_a_house.csv",
    "more_trucks_than_houses.csv",
    "step_by_step.csv",
    "stuck_start.csv",
    "tie.csv",
    "zero_order_outlier.csv",
]


def table_town(path):
    rows = np.loadtxt(DATA / path, delimiter=",", skiprows=1, ndmin=2)
    return Town(rows[:, :2], rows[:, 2] if rows.shape[1] > 2 else None)


def json_town(name):
    document = json.loads((DATA / "towns" / f"{name}.json").read_text())
    trucks, houses = document["trucks"], document["houses"]
    names = [truck["name"] for truck in trucks]
    plan = Plan(
        [(truck["x"], truck["y"]) for truck in trucks],
        [names.index(house["truck"]) for house in houses],
    )
    return Town([(house["x"], house["y"]) for house in houses]), plan


def nearest_by_measuring(town, trucks):
    return ((town.houses[:, None] - np.asarray(trucks)) ** 2).sum(axis=2).argmin(axis=1)


def gas_from(town, spot):
    return float(town.orders @ np.hypot(*(town.houses - spot).T))


# A coarse grid is full of ties, repeats and houses in a line.
grid_points = st.tuples(st.integers(-6, 6), st.integers(-6, 6))
truck_lists = st.lists(grid_points, min_size=1, max_size=5)


@st.composite
def towns(draw, max_houses=20):
    houses = draw(st.lists(grid_points, min_size=1, max_size=max_houses))
    orders = draw(st.lists(st.integers(0, 4), min_size=len(houses), max_size=len(houses)))
    return Town(houses, [max(orders[0], 1), *orders[1:]])
