"""Numbers and lists as every screen and table writes them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # --help has no time to import NumPy
    from game.engine.costs import Cost

_WHOLE, _HUGE = 1e7, 1e12  # from here on: no decimals; a power of ten
# Controls, line breaks, overrides of the writing direction, and what Unicode says is no letter.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
COST_NAMES: dict[Cost, str] = {"gas": "Gas bill", "inertia": "Complaints"}


def amount(value: float, below: float = 0) -> str:
    """Two decimals, or enough digits that a small value is not 0 and a huge one still fits.

    In a column `below` a figure with no decimals it has none either, so that the digits line up.
    """
    size = abs(value)
    if size >= _HUGE:
        return f"{value:.5e}"
    if size >= _WHOLE or (below >= _WHOLE and size >= 1000):
        return f"{value:,.0f}"
    return f"{value:.2g}" if 0 < size < 0.01 else f"{value:,.2f}"


def headline(value: float) -> str:
    """A score that can be compared at a glance: in millions, once it has eight digits."""
    return f"{value / 1e6:,.2f} M" if _WHOLE <= value < _HUGE else amount(value)


def headline_margin(first: float, second: float) -> str:
    """The same as `margin`, between two headlines."""
    if min(first, second) >= _WHOLE and max(first, second) < _HUGE:
        millions = abs(round(first / 1e6, 2) - round(second / 1e6, 2))
        return f"{millions:,.2f} M" if millions else margin(first, second)
    return margin(first, second)


def margin(first: float, second: float) -> str:
    """How far apart two figures are. It agrees with them as written, so the sum can be checked."""
    written = abs(
        Decimal(amount(first).replace(",", "")) - Decimal(amount(second).replace(",", ""))
    )
    if written and _WHOLE <= max(first, second) < _HUGE:
        return f"{written:,.0f}"
    return amount(float(written) or abs(first - second))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('sh') else 's'}"


def listed(names: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def quantity(value: float) -> str:
    """Orders or a round value, with the digits that it needs and no more."""
    return f"{value + 0.0:,.12g}"


def elbow_cells(
    inertia: float, with_one_fewer: float, silhouette: float | None, sizes: Sequence[int]
) -> tuple[str, str, str]:
    """The drop, the silhouette and the sizes in a row of the elbow's table."""
    drop = f"{max(0, 1 - inertia / with_one_fewer):.0%}" if with_one_fewer else ""
    return (
        drop,
        "" if silhouette is None else f"{silhouette:.3f}",
        ", ".join(map(str, sorted(sizes))),
    )


def printable(text: str) -> str:
    """A user's name must not break a line, command a terminal, or choke SDL or an XML parser."""
    return _UNPRINTABLE.sub(" ", text)


def shortened(name: str, longest: int = 20) -> str:
    """A user's name, short enough to stand in a sentence."""
    return name if len(name) <= longest else name[: longest - 1] + "…"
