"""What a map stresses while something on it is being explained."""

from collections.abc import Callable
from dataclasses import dataclass

from game.engine.arrays import Flags, Floats


@dataclass(frozen=True, eq=False)
class Focus:
    lit: Flags | None = None  # the other houses are pale, and have no line to their truck
    growth: Floats | None = None  # each house's size, as a share of the usual
    rides: bool = True  # whether houses have their lines
    axes: bool = False  # in place of the scale bar
    underlay: Callable[[], object] | None = None
    extras: bool = False  # scooters, pizzas, squares and trails


WHOLE_MAP = Focus(extras=True)  # while nothing is being explained
