"""Every colour, type size and gap that the window uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Literal, NamedTuple

from game.rules.truck_names import COLORS

Color = tuple[int, int, int]


def rgb(code: int) -> Color:
    return (code >> 16, code >> 8 & 255, code & 255)


@lru_cache(maxsize=1024)
def mix(color: Color, other: Color, share: float) -> Color:
    r, g, b = (round(a + (b - a) * share) for a, b in zip(color, other, strict=True))
    return (r, g, b)


WHITE, BLACK, CHARCOAL = rgb(0xFFFFFF), rgb(0x000000), rgb(0x2B2926)
GOLD = rgb(0xF2B32C)


class Type(NamedTuple):
    size: float
    weight: Literal["", "Semibold", "Bold"] = ""

    @property
    def line(self) -> float:
        return round(self.size * 1.32)


SMALL, SMALL_BOLD = Type(14), Type(14, "Semibold")
BODY, BOLD = Type(16), Type(16, "Semibold")
HEADING = Type(20, "Bold")
TITLE = Type(26, "Bold")
FIGURE = Type(42, "Bold")

# The spacing scale, and the sizes that follow from it.
TIGHT, GAP, PAD, WIDE = 4, 8, 16, 24
TARGET, BUTTON, HEADER = 32, 40, 60
ROUND, ROUNDER = 9, 14


@dataclass(frozen=True)
class Theme:
    page: Color
    card: Color
    control: Color
    rule: Color
    ink: Color
    muted: Color
    good: Color
    bad: Color
    consultant: Color  # no truck has it
    consultant_wash: Color
    ground: Color
    border: Color  # between territories
    tree: Color
    water: Color
    field: Color
    park: Color
    plaza: Color


LIGHT = Theme(
    page=rgb(0xF4F1E9),
    card=rgb(0xFFFDF8),
    control=rgb(0xE9E5DB),
    rule=rgb(0xD5D0C4),
    ink=CHARCOAL,
    muted=rgb(0x5F5B53),
    good=rgb(0x0B6B4B),
    bad=rgb(0xAE2D19),
    consultant=rgb(0x6446B8),
    consultant_wash=rgb(0xECE7FA),
    ground=rgb(0xE7E3D9),
    border=rgb(0xFFFDF8),
    tree=rgb(0xC5C7B3),
    water=rgb(0xC3D6DD),
    field=rgb(0xE4DBBF),
    park=rgb(0xD9DCC7),
    plaza=rgb(0xD9D4C8),
)
DARK = Theme(
    page=rgb(0x1A1A1D),
    card=rgb(0x26262B),
    control=rgb(0x38383F),
    rule=rgb(0x4D4D55),
    ink=rgb(0xF1EEE6),
    muted=rgb(0xB9B5AC),
    good=rgb(0x6ADBAB),
    bad=rgb(0xFF9C8A),
    consultant=rgb(0xBBA6FF),
    consultant_wash=rgb(0x39324F),
    ground=rgb(0x313135),
    border=rgb(0x6A6A72),
    tree=rgb(0x434740),
    water=rgb(0x233A4A),
    field=rgb(0x48422F),
    park=rgb(0x333F32),
    plaza=rgb(0x3C3C42),
)


class Livery(NamedTuple):
    """How one truck and its houses are painted."""

    color: Color
    emblem: str = ""
    number: int = 0  # carried instead of an emblem once those run out


_PAINT = {
    "red": Livery(rgb(0xD9422B), "circle"),
    "green": Livery(rgb(0x12966F), "triangle"),
    "blue": Livery(rgb(0x2F6BD8), "square"),
    "orange": Livery(rgb(0xE67E0D), "diamond"),
    "pink": Livery(rgb(0xE0569B), "heart"),
    "teal": Livery(rgb(0x12899C), "plus"),
    "brown": Livery(rgb(0x96623C), "star"),
    "lime": Livery(rgb(0x74A11A), "moon"),
    "sky": Livery(rgb(0x47A5E6), "drop"),
    "gold": Livery(rgb(0xBF9A06), "bolt"),
    "navy": Livery(rgb(0x44568F), "hourglass"),
    "wine": Livery(rgb(0xA02C50), "bars"),
}


UNSERVED = Livery(rgb(0x8C877D))  # of a house while there is no truck


def _numbered(number: int) -> Livery:
    """Darker than the first twelve, so that white digits can be read on it."""
    return Livery(mix(_PAINT[COLORS[(number - 1) % len(COLORS)]].color, BLACK, 0.3), number=number)


@lru_cache(maxsize=64)
def liveries(truck_names: Sequence[str]) -> tuple[Livery, ...]:
    """A truck named after a colour wears it; the others take what is left."""
    unused = {name: _PAINT[name] for name in COLORS}
    claimed = [unused.pop(name.casefold(), None) for name in truck_names]
    spare = iter(unused.values())
    return tuple(
        livery or next(spare, None) or _numbered(number)
        for number, livery in zip(count(1), claimed)
    )
