"""Whether positions are latitude and longitude, and which of them are impossible."""

import numpy as np

from game.engine.arrays import Flags, Floats

_NEARBY = 60  # degrees of longitude
_WIDEST = 70  # degrees, about the most that a town may span


def within_degrees(lon: Floats, lat: Floats) -> Flags:
    return (np.abs(lon) <= 180) & (np.abs(lat) <= 90)


def wrapped_longitudes(lon: Floats, lat: Floats, placed: Flags, surely_degrees: bool) -> Floats:
    """Those counted from 0 to 360, brought within ±180. A few, far from the rest, are slips."""
    past = placed & (lon > 180) & (lon <= 360)
    if not past.any():
        return lon
    others = placed & within_degrees(lon, lat)
    if past.sum() > others.sum():
        past &= surely_degrees
    else:
        past[past] = np.abs((lon[past] - np.median(lon[others]) + 180) % 360 - 180) <= _NEARBY
    wrapped = lon.copy()
    wrapped[past] = (lon[past] - 360).round(12)
    return wrapped


def may_be_degrees(x: Floats, y: Floats) -> bool:
    """In range, with fractions, and away from the origin, where made-up numbers gather."""
    low, high = np.array([x.min(), y.min()]), np.array([x.max(), y.max()])
    if (low < (-180, -90)).any() or (high > (360, 90)).any():
        return False
    span, from_origin = (high - low).max(), np.maximum(low, -high).max()
    return bool(
        span <= min(_WIDEST, 2 * from_origin) and (x != x.round()).any() and (y != y.round()).any()
    )
