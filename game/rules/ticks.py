"""Round numbers for axes and scale bars, on screen and in exports."""

import math


def round_step(rough: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is at most `rough`."""
    power = 10.0 ** math.floor(math.log10(rough))
    return next((size * power for size in (5, 2) if size * power <= rough), power)


def ticks(low: float, high: float, most: float) -> list[float]:
    """Round values between `low` and `high`, no more than about `most` of them."""
    if high - low <= 1e-12 * max(abs(low), abs(high), 1e-200):
        return [low]
    step = round_step(2.5 * (high - low) / max(1, most))
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
