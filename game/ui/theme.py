"""Every colour, type size and gap that the window uses."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.rules.truck_names import COLORS, PAINT, truck_colors
from game.ui.places import NOWHERE, Place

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


class Theme(Struct, frozen=True, dict=True):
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
    place: Place = NOWHERE

    @property
    def is_dark(self) -> bool:
        return self.ink != CHARCOAL

    @property
    def accent(self) -> Color:
        return mix(rgb(self.place.accent), WHITE, 0.25 * self.is_dark)

    @property
    def outdoors(self) -> "Theme":
        """For the map, where night is dark even beside a light page."""
        return themed(self.place, self.is_dark or self.place.night)

    def tint(self, livery: Color, part: Literal["band", "inside", "whole"]) -> Color:
        """Of a territory. At night it needs more paint, and a ground with less hue of its own."""
        if not self.is_dark:
            return mix(self.ground, livery, {"band": 0.26, "inside": 0.06, "whole": 0.11}[part])
        if part == "band":
            return mix(self.ground, mix(livery, WHITE, 0.12), 0.56)
        return mix(mix(self.ground, CHARCOAL, 0.75), livery, 0.17 if part == "inside" else 0.26)

    @cached_property
    def paints(self) -> dict[str, Color]:
        """Of the scenery's props."""
        light = 0.22 if self.outdoors.is_dark else 1
        return {
            "tree": self.tree,
            "stone": mix(self.ground, rgb(0xFBF7EC), 0.9 * light),
            "litter": mix(self.ground, self.tree, 0.7),
            "relief": mix(self.ground, WHITE, light**1.5),
            "foam": mix(self.water, self.border, 0.25 if light < 1 else 0.6),
            "straw": mix(self.field, self.outdoors.muted, 0.22),
        }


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
    border=rgb(0xB4B2B0),
    tree=rgb(0x434740),
    water=rgb(0x233A4A),
    field=rgb(0x48422F),
    park=rgb(0x333F32),
    plaza=rgb(0x3C3C42),
)


@lru_cache(maxsize=32)
def themed(place: Place, dark: bool) -> Theme:
    """The light or the dark theme, in a place's colours."""
    theme, land = DARK if dark else LIGHT, DARK if dark or place.night else LIGHT
    if place is NOWHERE:
        return theme
    ground, tree, accent = rgb(place.ground), rgb(place.tree), rgb(place.accent)
    if dark and not place.night:
        ground = mix(mix(DARK.page, mix(ground, tree, 0.6), 0.14), accent, 0.04)
        tree = mix(ground, tree, 0.2)
    return replace(
        theme,
        ground=ground,
        tree=tree,
        border=land.border,
        water=land.water if land is DARK else rgb(0xB7D8DE),
        field=mix(ground, rgb(0xD8C282), 0.14 if land is DARK else 0.4),
        park=mix(ground, tree, 0.35),
        plaza=mix(ground, land.muted, 0.09),
        place=place,
    )


class Livery(NamedTuple):
    """How one truck and its houses are painted."""

    color: Color
    emblem: str = ""
    number: int = 0  # carried instead of an emblem once those run out


_EMBLEMS = (
    *("circle", "triangle", "square", "diamond", "heart", "plus"),
    *("star", "moon", "drop", "bolt", "hourglass", "bars"),
)
_PAINT = {
    name: Livery(rgb(PAINT[name]), emblem) for name, emblem in zip(COLORS, _EMBLEMS, strict=True)
}


UNSERVED = Livery(rgb(0x8C877D))  # of a house while there is no truck


def _numbered(number: int) -> Livery:
    """Darker than the first twelve, so that white digits can be read on it."""
    return Livery(mix(_PAINT[COLORS[(number - 1) % len(COLORS)]].color, BLACK, 0.3), number=number)


@lru_cache(maxsize=64)
def liveries(truck_names: Sequence[str]) -> tuple[Livery, ...]:
    colors = enumerate(truck_colors(truck_names), 1)
    return tuple(_PAINT[color] if color else _numbered(number) for number, color in colors)
