"""The silhouettes that chance alone gives, in towns with the same spread and no groups.

As in the gap statistic, these reference towns are evenly filled rectangles. They are small, and
are all clustered at once: arrays run by town, then by start or truck, then by house.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.engine.arrays import TINY, Floats, Indices, Spots, divided, squared, totals_by
from game.engine.silhouettes import drawn_by_orders, silhouette_values
from game.engine.town import Town

TOWNS = 16
MAX_HOUSES = 128  # fewer houses look more grouped by chance, so this errs on the side of doubt
STARTS = 3
STEPS = 8


class Reference(NamedTuple):
    """The reference towns' silhouettes for one number of trucks."""

    mean: float
    deviation: float


def references(town: Town, seed: int) -> Iterator[Reference]:
    """For two trucks, then three, and so on. Each adds a truck to the plans before it."""
    rng = np.random.default_rng(seed)
    orders = _orders_by_place(town, rng)
    spots = _rectangles(_aspect(town), orders, rng)
    weighed = np.abs(spots[:, :, None] - spots[:, None]) * orders
    trucks = np.zeros((TOWNS, 1), dtype=np.complex128)
    while True:
        trucks, owners = _with_another_truck(spots, orders, trucks, rng)
        totals = weighed @ np.eye(trucks.shape[1])[owners]
        values = [silhouette_values(*each, orders) for each in zip(totals, owners, strict=True)]
        scores = np.average(values, axis=1, weights=orders)
        yield Reference(float(scores.mean()), float(scores.std(ddof=1)))


def _orders_by_place(town: Town, rng: np.random.Generator) -> Floats:
    """A reference town has these too, since a large customer is a tight group wherever it is."""
    houses = town.orders.nonzero()[0]
    orders = town.orders[houses]
    if len(houses) > MAX_HOUSES:
        houses = drawn_by_orders(town, rng.permutation(houses), MAX_HOUSES, rng)
        orders = np.ones(MAX_HOUSES)
    _, places = np.unique(town.spots[houses], return_inverse=True)
    return totals_by(places, orders)


def _aspect(town: Town) -> float:
    """The town's deviation across its main axis, as a share of that along it."""
    shares = town.orders / town.orders.sum()
    offsets = town.spots - town.spots[shares.argmax()]
    offsets -= (offsets * shares).sum()
    total, lean = (squared(offsets) * shares).sum(), abs((offsets * offsets * shares).sum())
    return float(np.sqrt(max(total - lean, 0) / (total + lean + TINY)))


def _rectangles(aspect: float, orders: Floats, rng: np.random.Generator) -> Spots:
    """Houses at random, then stretched so that every town has exactly this aspect."""
    shares = orders / orders.sum()
    x, y = rng.random((2, TOWNS, len(orders)))

    def mean(values: Floats) -> Floats:
        return np.asarray((values * shares).sum(axis=1, keepdims=True))

    def standardized(values: Floats) -> Floats:
        offsets = values - mean(values)
        return offsets / np.sqrt(mean(offsets * offsets) + TINY)

    x = standardized(x)
    return x + 1j * aspect * standardized(y - x * mean(x * y))


def _with_another_truck(
    spots: Spots, orders: Floats, trucks: Spots, rng: np.random.Generator
) -> tuple[Spots, Indices]:
    """Each town's trucks and its houses' trucks, after the best of a few k-means++ additions."""
    odds = (orders * squared(spots[:, None] - trucks[..., None]).min(axis=1)).cumsum(axis=1)
    drawn = (odds[:, None] < rng.random((TOWNS, STARTS, 1)) * odds[:, None, -1:]).sum(axis=2)
    added = np.take_along_axis(spots, drawn, axis=1)
    fleets = np.column_stack([trucks.repeat(STARTS, axis=0), added.ravel()])
    spots = spots.repeat(STARTS, axis=0)
    for _ in range(STEPS):
        gaps = squared(spots[..., None] - fleets[:, None])
        owners = gaps.argmin(axis=2)
        slots = (owners + np.arange(0, fleets.size, fleets.shape[1])[:, None]).ravel()
        loads, x, y = (
            totals_by(slots, (orders * values).ravel(), fleets.size).reshape(fleets.shape)
            for values in (np.ones(spots.shape), spots.real, spots.imag)
        )
        fleets = divided(x + 1j * y, loads)
    inertias = (gaps.min(axis=2) * orders).sum(axis=1).reshape(TOWNS, STARTS)
    best = inertias.argmin(axis=1) + STARTS * np.arange(TOWNS)
    return fleets[best], owners[best]
