"""The cross table of classes and trucks, as the commands and notebooks write it."""

from collections.abc import Sequence

from game.engine.classes import CrossTable
from game.rules.wording import counted, shortened

_MOST_CLASSES = 30


def cross_table_cells(crossed: CrossTable, truck_names: Sequence[str]) -> list[list[str]]:
    """The headings, then a row for each class. Past the first few, they share one."""
    names, counts = list(crossed.classes), crossed.counts.tolist()
    if (more := len(names) - _MOST_CLASSES) > 1:
        names[-more:], counts[-more:] = [f"{more:,} more"], [crossed.counts[-more:].sum(axis=0)]
    rows = zip(names, counts, strict=True)
    return [
        ["Class", *map(shortened, truck_names)],
        *([shortened(name, 40), *(f"{count:,}" for count in row)] for name, row in rows),
    ]


def cross_table_verdict(crossed: CrossTable) -> str:
    left_out = f" It leaves out {counted(crossed.unclassed, 'house')} with no class."
    return (
        f"Adjusted Rand index: {crossed.adjusted_rand_index:.3f}. "
        f"1 is a perfect match, and 0 is what chance gives.{left_out * bool(crossed.unclassed)}"
    )
