"""Sorting houses along a Hilbert curve, which walks a quadtree without ever jumping."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.engine.arrays import Floats, Indices, Spots, batches, run_lengths, run_starts
from game.engine.limits import MAX_HOUSES

BITS = 9  # for each axis, in one look-up
SIDE = 1 << BITS
HOUSE_BITS = MAX_HOUSES.bit_length()
CROWD = 256  # more houses than this in one square of the grid get a finer grid of their own


def hilbert_order(houses: Spots) -> Indices:
    """An order in which houses that follow each other are neighbours."""
    x, y = houses.real, houses.imag
    left, bottom = x.min(), y.min()
    span = max(x.max() - left, y.max() - bottom)
    if span == 0:
        return np.arange(len(houses))

    # With the house's number in the low bits a plain sort will do, and that is much the quickest.
    keys = np.arange(len(houses))
    for batch in batches(len(houses)):
        keys[batch] |= _along((x[batch] - left) / span, (y[batch] - bottom) / span) << HOUSE_BITS
    keys.sort()
    order = keys & ((1 << HOUSE_BITS) - 1)
    keys >>= HOUSE_BITS

    # One far house can squeeze a whole town into a few squares.
    if (keys[CROWD::CROWD] == keys[:-CROWD:CROWD]).any():
        starts = run_starts(keys)
        lengths = run_lengths(starts, len(keys))
        for start, length in zip(starts[lengths > CROWD], lengths[lengths > CROWD], strict=True):
            crowd = order[start : start + length]
            crowd[:] = crowd[hilbert_order(houses[crowd])]
    return order


def _along(x: Floats, y: Floats) -> Indices:
    """How far along the curve each point of the unit square lies: coarsely, then finely."""
    column, row = ((axis * (SIDE * SIDE - 1)).astype(np.int32) for axis in (x, y))
    coarse = _curve().take((column & -SIDE) | (row >> BITS))
    fine = _curve().take(((column & SIDE - 1) << BITS) | (row & SIDE - 1))
    return (coarse.astype(np.intp) << 2 * BITS) | fine


@cache
def _curve() -> NDArray[np.int32]:
    """Each square's place on the curve. Four turned copies of a curve make the next larger."""
    curve = np.zeros((1, 1), dtype=np.int32)
    for _ in range(BITS):
        quarter = curve.size
        first, last = curve.T, curve[::-1, ::-1].T + 3 * quarter
        curve = np.block([[first, curve + quarter], [last, curve + 2 * quarter]])
    return np.ascontiguousarray(curve)
