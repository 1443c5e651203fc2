"""Sums as a student writes them, with no more digits than they need."""

import math
from collections.abc import Sequence

from game.engine.arrays import Floats
from game.rules.wording import amount

_MOST_TERMS = 12
_MOST_DECIMALS = 12
_HUGE = 1e12


def decimals_for(size: float) -> int:
    """Two, or enough for three digits of something this small."""
    return 2 - min(0, math.floor(math.log10(size or 1)))


def decimals_to_tell(first: float, second: float, fewest: int) -> int:
    """Enough that two values which differ are seen to."""
    enough = (d for d in range(fewest, fewest + 5) if figure(first, d) != figure(second, d))
    return next(enough, fewest)


def figure(value: float, decimals: int = 2) -> str:
    size = abs(value)
    if size >= _HUGE or (decimals > _MOST_DECIMALS and size):
        text = amount(size) if size >= _HUGE else f"{size:.3g}"
    else:
        text = f"{size:,.{decimals}f}".rstrip("0").rstrip(".")
    return f"−{text}" if value < 0 and text != "0" else text


def weight(orders: float) -> str:
    return figure(orders, decimals_for(orders))


def percent(share: float) -> str:
    if share == 0 or share >= 0.095:
        return f"{share:.0%}"
    return f"{figure(100 * share, decimals_for(100 * share) - 1)}%"


def sum_of(values: Floats, orders: Floats, decimals: int, most: int = _MOST_TERMS) -> list[str]:
    """Orders × value, added up: in full if it is short, then with ever more terms left out."""

    def term(at: int) -> str:
        value = figure(values[at], decimals)
        times = "" if orders[at] == 1 else f"{weight(orders[at])}×"
        return f"− {times}{value[1:]}" if value.startswith("−") else f"+ {times}{value}"

    firsts = [term(at) for at in range(min(len(values), most))]
    forms = [firsts] * (len(values) <= most)
    for kept in range(min(len(values) - 2, most), 0, -1):
        forms.append([*firsts[:kept], "+ …", term(len(values) - 1)])
    return [*map(_joined, forms), "Sum"]


def pythagoras(across: float, up: float, decimals: int) -> str:
    return f"√({figure(abs(across), decimals)}² + {figure(abs(up), decimals)}²)"


def gap_between(first: float, second: float, decimals: int) -> str:
    low, high = sorted((first, second))
    less = figure(low, decimals)
    return f"{figure(high, decimals)} − {f'({less})' if less.startswith('−') else less}"


def _joined(terms: Sequence[str]) -> str:
    text = " ".join(terms)
    return text[2:] if text.startswith("+") else f"−{text[2:]}"
