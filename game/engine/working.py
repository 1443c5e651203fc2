"""The working behind the consultant's half-steps: the numbers that a student would write down."""

from dataclasses import dataclass

import numpy as np

from game.engine.arrays import Floats, Indices, Points, as_spots, squared, totals_by
from game.engine.plan import Plan
from game.engine.silhouettes import left_out
from game.engine.starts import Start, odds
from game.engine.town import Town


def distances(town: Town, trucks: Points, houses: Indices | slice = slice(None)) -> Floats:
    """A row for each of these houses, with its distance to each truck."""
    return np.abs(town.units.trips(as_spots(trucks), town.spots[houses, None]))


def customers_of(town: Town, plan: Plan, truck: int) -> Indices:
    """Its houses that order, in file order."""
    return np.flatnonzero((plan.assignment == truck) & (town.orders > 0))


@dataclass(frozen=True, eq=False)
class MeanSums:
    """On each axis, the mean is the sum of orders × position, divided by the orders."""

    houses: Indices
    orders: Floats
    positions: Points

    @property
    def totals(self) -> Floats:
        return np.asarray((self.orders[:, None] * self.positions).sum(axis=0))

    @property
    def load(self) -> float:
        return float(self.orders.sum())

    @property
    def mean(self) -> Floats:
        return self.totals / self.load


def mean_sums(town: Town, plan: Plan, truck: int) -> MeanSums | None:
    """In the file's own units, or for a town in degrees, in km east and north of its centre.

    None if there is nothing to divide: the truck has no orders, or the town lies on the globe.
    """
    houses = customers_of(town, plan, truck)
    if town.units.curved or not len(houses):
        return None
    positions = town.raw.houses if town.units.geographic else town.surveyed
    return MeanSums(houses, town.orders[houses], positions[houses])


@dataclass(frozen=True, eq=False)
class Draw:
    """How the next truck's house is drawn."""

    gaps: Floats | None  # each house's distance² on the map to the nearest truck, if there is one
    chances: Floats  # which add up to 1; all 0 once every place that orders has a truck


def next_draw(town: Town, placed: Points, start: Start = "kmeans++") -> Draw:
    """`place_trucks` gives trucks in the order drawn, so `placed` is the first few of them."""
    gaps = None
    for truck in as_spots(placed):
        gap = squared(town.spots - truck)
        gaps = gap if gaps is None else np.minimum(gaps, gap)
    weights = town.orders if gaps is None else odds(town.orders, gaps, start)
    return Draw(gaps, weights / (weights.sum() or 1))


@dataclass(frozen=True)
class Silhouette:
    own: float | None  # the mean distance to its truck's other orders, if there are any
    other: float  # the same for the truck whose orders are nearest, of all the others
    neighbor: int  # that truck

    @property
    def value(self) -> float:
        if self.own is None or self.own == self.other:
            return 0.0
        return (self.other - self.own) / max(self.own, self.other)


def silhouette_of(town: Town, plan: Plan, house: int) -> Silhouette | None:
    """Measured against the whole town. None unless some other truck has orders."""
    owners, trucks = plan.assignment, len(plan.trucks)
    rides = distances(town, town.houses[[house]])[:, 0]
    totals, loads = (totals_by(owners, each, trucks) for each in (town.orders * rides, town.orders))
    home = int(owners[house])
    others = [truck for truck in np.flatnonzero(loads).tolist() if truck != home]
    if not others:
        return None
    neighbor = min(others, key=lambda truck: totals[truck] / loads[truck])
    company = loads[home] - left_out(town.orders)[house]
    own = float(totals[home] / company) if company > 0 else None
    return Silhouette(own, float(totals[neighbor] / loads[neighbor]), neighbor)
