"""The consultant's loop for thousands of small towns at once, to try every answer to a puzzle."""

from typing import NamedTuple

import numpy as np

from game.engine.arrays import Flags, Floats, Indices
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
    tiny = _TOO_CLOSE * np.ptp(houses, axis=1).max(axis=1)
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
    gaps = _squared(houses[:, :, None] - trucks[:, None])
    nearest = gaps.argmin(axis=2)
    spans = np.sqrt(_squared(trucks[:, :, None] - trucks[:, None]))
    spans = spans[np.arange(len(gaps))[:, None], nearest]  # from each house's truck to the others
    leads = (gaps - gaps.min(axis=2, keepdims=True)) / np.where(spans > 0, 2 * spans, 1)
    np.put_along_axis(leads, nearest[..., None], np.inf, axis=2)
    return nearest, leads.min(axis=(1, 2))


def _squared(offsets: Floats) -> Floats:
    return np.asarray(offsets[..., 0] ** 2 + offsets[..., 1] ** 2)
