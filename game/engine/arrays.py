"""Names for the arrays that the engine passes around."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.engine.errors import BadInput

Floats = NDArray[np.float64]
Points = NDArray[np.float64]  # one row of x, y for each thing
Spots = NDArray[np.complex128]  # the same as x + iy: one NumPy call then does both axes
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Assignment = NDArray[np.uint8]  # a truck's index for each house

Item = TypeVar("Item", bound=np.generic)
Real = TypeVar("Real", np.float32, np.float64)

ROUNDING = 16 * float(np.finfo(np.float64).eps)  # the relative error of a few sums
TINY = 1e-300  # keeps a number above 0 where underflow would not
BATCH = 1 << 15  # houses whose working arrays fit the processor's cache


@cache
def raise_mmap_threshold() -> None:
    """Call before heavy work. It lasts for the process, and does nothing without glibc.

    Until glibc has seen one large block freed, it returns every array over 128 kB to the system and
    faults it in again. That is a tenth of the time of a search.
    """
    np.empty(1 << 23, dtype=np.uint8)


def float_array(what: str, given: Any, order: Literal["C", "F"] = "C") -> Floats:
    """A copy as float64, or a refusal."""
    given = list(given) if isinstance(given, Iterator) else given
    try:
        array = np.asanyarray(given)
    except ValueError as error:
        raise BadInput(f"Every row of the {what} must have the same length.") from error
    if array.dtype.kind not in "cmM" and not np.any(getattr(array, "mask", False)):
        with suppress(TypeError, ValueError, OverflowError):
            return np.array(array, dtype=np.float64, order=order)
    raise BadInput(
        f"The {what} must be plain numbers. Leave out columns of text and rows with missing values."
    )


def batches(stop: int, size: int = BATCH, start: int = 0) -> Iterator[slice]:
    return (slice(first, min(first + size, stop)) for first in range(start, stop, size))


def as_spots(points: Points) -> Spots:
    if points.flags.c_contiguous:
        return points.view(np.complex128).reshape(-1)
    spots = np.empty(len(points), dtype=np.complex128)
    spots.real, spots.imag = points.T
    return spots


def as_points(spots: Spots) -> Points:
    return np.ascontiguousarray(spots).view(np.float64).reshape(-1, 2)


def corners(points: Points) -> Points:
    """The least x and y, then the greatest. An axis at a time is quick in any memory layout."""
    return np.array([(axis.min(), axis.max()) for axis in points.T]).T


def farthest_drive(before: Points, after: Points) -> float:
    drives = after - before
    return float(np.hypot(drives[:, 0], drives[:, 1]).max())


def squared(offsets: Spots) -> Floats:
    """Length², without the rounding of a square root."""
    lengths = np.square(offsets.real)
    lengths += np.square(offsets.imag)
    return lengths


def squared_in_place(offsets: NDArray[Real]) -> NDArray[Real]:
    """Length² of a layer of x and a layer of y, which it overwrites."""
    offsets *= offsets
    lengths: NDArray[Real] = offsets[0]
    lengths += offsets[1]
    return lengths


def squared_table(rows: Spots, columns: Spots) -> Floats:
    """Distance² from each of the rows to each of the columns."""
    across = columns.real.copy() - rows.real[:, None]
    up = columns.imag.copy() - rows.imag[:, None]
    across *= across
    up *= up
    across += up
    return across


def run_starts(values: NDArray[Any]) -> Indices:
    """Where each run of equal values begins."""
    begins = np.empty(len(values), dtype=bool)
    begins[:1] = True
    np.not_equal(values[1:], values[:-1], out=begins[1:])
    return begins.nonzero()[0]


def run_lengths(starts: Indices, total: int) -> Indices:
    return np.concatenate((starts[1:], [total])) - starts


def totals_by(groups: NDArray[np.integer[Any]], values: Floats, count: int = 0) -> Floats:
    """The sum of each group's values, for at least `count` groups."""
    return np.asarray(np.bincount(groups, values, count), dtype=np.float64)


def frozen(array: NDArray[Item]) -> NDArray[Item]:
    array.flags.writeable = False
    return array


def divided(spots: Spots, by: Floats) -> Spots:
    """Each axis divided exactly, which complex division does not do; 0 where `by` is 0."""
    shares, by = spots.copy(), np.where(by > 0, by, np.inf)
    shares.real /= by
    shares.imag /= by
    return shares
