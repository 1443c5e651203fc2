"""The trucks' names."""

from collections.abc import Sequence
from itertools import chain, count, islice

COLORS = (
    *("red", "green", "blue", "orange", "pink", "teal"),
    *("brown", "lime", "sky", "gold", "navy", "wine"),
)


def name_trucks(total: int, taken: Sequence[str] = ()) -> tuple[str, ...]:
    """`total` names: those taken, then unused colours, then numbers."""
    names = chain(COLORS, (f"truck {number}" for number in count(len(COLORS) + 1)))
    used = {name.casefold() for name in taken}
    return tuple(islice(chain(taken, (name for name in names if name not in used)), total))
