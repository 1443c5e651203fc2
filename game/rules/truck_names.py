"""The trucks' names and colours."""

from collections.abc import Sequence
from itertools import chain, count, islice

PAINT = {
    "red": 0xD9422B,
    "green": 0x12966F,
    "blue": 0x2F6BD8,
    "orange": 0xE67E0D,
    "pink": 0xE0569B,
    "teal": 0x12899C,
    "brown": 0x96623C,
    "lime": 0x74A11A,
    "sky": 0x47A5E6,
    "gold": 0xBF9A06,
    "navy": 0x44568F,
    "wine": 0xA02C50,
}
COLORS = tuple(PAINT)


def name_trucks(total: int, taken: Sequence[str] = ()) -> tuple[str, ...]:
    """`total` names: those taken, then unused colours, then numbers."""
    names = chain(COLORS, (f"truck {number}" for number in count(len(COLORS) + 1)))
    used = {name.casefold() for name in taken}
    return tuple(islice(chain(taken, (name for name in names if name not in used)), total))


def truck_colors(truck_names: Sequence[str]) -> list[str | None]:
    """A truck named after a colour wears it; the others take what is left, while it lasts."""
    unused = {color: color for color in COLORS}
    claimed = [unused.pop(name.casefold(), None) for name in truck_names]
    spare = iter(unused)
    return [color or next(spare, None) for color in claimed]
