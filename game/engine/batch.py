"""The consultant's loop for thousands of small towns at once, to try every answer to a puzzle."""

from typing import NamedTuple

import numpy as np

from game.engine.arrays import Flags, Floats, Indices, squared_in_place
from game.engine.consultant import MAX_STEPS, consult
from game.engine.plan import nearest_plan
from game.engine.town import Town

_TOO_CLOSE = 1e-9  # of a town's width; nearer than this, rounding decides


class Endings(NamedTuple):
    """A row for each run."""

    owners: Indices  # each house's truck
    trucks: Floats
    steps: Indices  # the last of the consultant's table
    clearance: Floats  # the least distance from a house to a border, at any step
    idled: Flags  # whether a truck was ever left with no orders


def settle_many(houses: Floats, orders: Floats, starts: Floats) -> Endings:
    """What `settle` gives for each row. Runs with a tie or an idle truck are left to it."""
    count, fleet = starts.shape[:2]
    tiny = _TOO_CLOSE * np.ptp(_rows_last(houses), axis=1).max(axis=0)
    trucks, (owners, clearance) = starts.copy(), nearest_and_clearance(houses, starts)
    steps, idled = np.ones(count, np.intp), np.zeros(count, bool)
    going = np.arange(count)
    for step in range(2, MAX_STEPS):
        shares = (owners[going, None] == np.arange(fleet)[:, None]) * orders[going, None]
        loads = shares.sum(axis=2, keepdims=True)
        idled[going] = (loads == 0).any(axis=(1, 2))
        means = shares @ houses[going] / np.where(loads > 0, loads, 1)
        moved = np.abs(means - trucks[going]).max(axis=(1, 2)) > tiny[going]
        nearest, gaps = nearest_and_clearance(houses[going], means)
        switched = (nearest != owners[going]).any(axis=1)
        trucks[going], owners[going], steps[going] = means, nearest, step + moved
        clearance[going] = np.minimum(clearance[going], gaps)
        going = going[switched & ~idled[going]]
        if not len(going):
            break

    for row in np.union1d(going, np.flatnonzero(idled | (clearance <= tiny))):
        town = Town(houses[row], orders[row])
        run = list(consult(town, nearest_plan(town, starts[row])))
        stops = np.array([half.plan.trucks for half in run])
        clearance[row] = nearest_and_clearance(houses[row, None], stops)[1].min()
        owners[row], trucks[row], steps[row] = run[-1].plan.assignment, stops[-1], run[-1].step
    return Endings(owners, trucks, steps, clearance, idled)


def nearest_and_clearance(houses: Floats, trucks: Floats) -> tuple[Indices, Floats]:
    """For each row: every house's nearest truck, and the least distance from one to a border."""
    houses, trucks = _rows_last(houses), _rows_last(trucks)
    gaps = squared_in_place(houses[:, None] - trucks[:, :, None])  # by truck, house and row
    least, nearest = gaps.min(axis=0), gaps.argmin(axis=0)
    spans = np.sqrt(squared_in_place(trucks[:, None] - trucks[:, :, None]))
    spans = np.where(spans > 0, 2 * spans, 1)[:, nearest, np.arange(nearest.shape[1])]
    leads = (gaps - least) / spans
    np.put_along_axis(leads, nearest[None], np.inf, axis=0)
    return np.ascontiguousarray(nearest.T), leads.min(axis=(0, 1))


def _rows_last(points: Floats) -> Floats:
    """By axis, point and row. NumPy is quick only along a long last dimension."""
    return np.ascontiguousarray(points.T)
