"""Sorting houses along a Hilbert curve, which walks a quadtree without ever jumping."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.engine.arrays import TINY, Floats, Indices, batches, run_starts
from game.engine.spatial.parallel import in_parallel

Keys = NDArray[np.uint16]  # places on the curve

BITS = 8  # for each axis, in one look-up
SIDE = 1 << BITS
CROWD = 8192  # more houses than this in one coarse square get a grid of their own,
HEAP = 32  # if more than this share a fine square
# Where in the file to sample. Steps of the golden ratio fall in with no pattern that it may have.
SAMPLE = np.arange(1000) * (1 + 5**0.5) / 2 % 1
STRAYS = 20  # of the sample, on each side


def hilbert_order(axes: Floats) -> Indices:
    """An order in which houses that follow each other are neighbours. `axes` holds x, then y."""
    corner, span = _square_round(axes)
    if span < TINY:
        return np.arange(axes.shape[1], dtype=np.intp)
    # NumPy sorts keys of 16 bits by counting, several times as fast as it sorts longer ones.
    coarse, fine = np.empty((2, axes.shape[1]), dtype=np.uint16)

    def place(part: slice) -> None:
        for batch in batches(part.stop, start=part.start):
            coarse[batch], fine[batch] = _along(axes[:, batch] - corner, span)

    in_parallel(place, len(coarse))
    order: Indices = np.lexsort((fine, coarse))
    for crowd in _crowds(coarse, fine, order):
        order[crowd] = order[crowd][hilbert_order(axes.take(order[crowd], axis=1))]
    return order


def _square_round(axes: Floats) -> tuple[Floats, float]:
    """The grid's corner and side. It leaves out strays, which would squeeze the rest together."""
    sample = np.sort(axes[:, (SAMPLE * axes.shape[1]).astype(np.intp)])
    first, last = sample[:, STRAYS], sample[:, -1 - STRAYS]
    if (bulk := (last - first).max()) >= TINY:
        low, high = np.maximum(sample[:, 0], first - bulk), np.minimum(sample[:, -1], last + bulk)
    else:
        low, high = axes.min(axis=1), axes.max(axis=1)
    return low[:, None], float((high - low).max())


def _along(offsets: Floats, span: float) -> tuple[Keys, Keys]:
    """How far along the curve each house lies: coarsely, then finely."""
    offsets.clip(0, span, out=offsets)
    offsets *= (SIDE * SIDE - 1) / span
    column, row = offsets.astype(np.int32).astype(np.uint16)
    coarse = _curve().take((column >> BITS << BITS) | (row >> BITS))
    return coarse, _curve().take((column << BITS) | (row & (SIDE - 1)))


def _crowds(coarse: Keys, fine: Keys, order: Indices) -> list[slice]:
    """The stretches of the order that share a crowded coarse square, and heap up within it."""
    probes, later = order[:-HEAP:CROWD], order[HEAP::CROWD]
    squares = coarse[probes[fine[probes] == fine[later]]]
    squares = squares[run_starts(squares)]
    starts = coarse.searchsorted(squares, "left", order).tolist()
    ends = coarse.searchsorted(squares, "right", order).tolist()
    return [
        slice(start, end) for start, end in zip(starts, ends, strict=True) if end - start > CROWD
    ]


@cache
def _curve() -> Keys:
    """Each square's place on the curve. Four turned copies of a curve make the next larger."""
    curve = np.zeros((1, 1), dtype=np.uint16)
    for _ in range(BITS):
        quarter = curve.size
        first, last = curve.T, curve[::-1, ::-1].T + 3 * quarter
        curve = np.block([[first, curve + quarter], [last, curve + 2 * quarter]])
    return np.ascontiguousarray(curve)
