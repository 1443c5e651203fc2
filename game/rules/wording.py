"""Numbers and lists as every screen and table writes them."""

from collections.abc import Sequence

from game.engine.costs import Cost

COST_NAMES: dict[Cost, str] = {"gas": "Gas bill", "inertia": "Complaints"}


def amount(value: float) -> str:
    """Two decimals, or enough digits that a small value is not 0 and a huge one still fits."""
    size = abs(value)
    if size >= 1e12:
        return f"{value:.5e}"
    if size >= 1e7:
        return f"{value:,.0f}"
    return f"{value:.2g}" if 0 < size < 0.01 else f"{value:,.2f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)
