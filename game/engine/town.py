"""A town: houses, each with a position and orders."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.engine.arrays import (
    Floats,
    Indices,
    Points,
    Spots,
    as_spots,
    corners,
    float_array,
    frozen,
)
from game.engine.classes import NO_CLASS, Classes
from game.engine.components import Components
from game.engine.display import Displayable
from game.engine.errors import BadInput
from game.engine.limits import LEAST_ORDERS, LEAST_WIDTH, MAX_COORDINATE, MAX_HOUSES, MAX_ORDERS
from game.engine.spatial.index import BlockIndex
from game.engine.units import Standardized, Units

Names = NDArray[Any]  # of StringDType


def as_names(names: ArrayLike) -> Names:
    """Packed: a million Python strings would take as much memory as the rest of a town."""
    packed = isinstance(names, np.ndarray) and names.dtype.kind == "T"
    return np.asarray(names, dtype=None if packed else np.dtypes.StringDType())


def on_a_street(positions: Floats) -> Floats:
    """A single column is x, with y at 0. Any other shape is left as it is."""
    return np.pad(positions, ((0, 0), (0, 1))) if positions.shape[1:] == (1,) else positions


class Town(Displayable):
    """Houses in file order. Nothing about a town changes once it is made."""

    def __init__(
        self,
        houses: ArrayLike,
        orders: ArrayLike | None = None,
        *,
        name: str = "Town",
        house_names: ArrayLike | None = None,
        axes: tuple[str, str] | None = None,
        units: Units | None = None,
        classes: ArrayLike | Classes | None = None,
        components: Components | None = None,
    ) -> None:
        self.name = name
        self.house_names = None if house_names is None else as_names(house_names)
        self.axes = axes or _headings(houses)
        self.units = units or Units()
        self.surveyed: Points = _checked_positions(houses)  # as the file gave them
        self.houses: Points = self.units.to_map(self.surveyed)  # where costs are measured
        self.houses.flags.writeable = False
        self.orders: Floats = _checked_orders(orders, len(self.houses))
        self.classes = _checked_classes(classes, len(self.houses))
        self.components = components  # how the map was made, if from more columns than it shows

    def __len__(self) -> int:
        return len(self.houses)

    def __repr__(self) -> str:
        return f"<Town {self.name!r} of {len(self):,} house{'s' * (len(self) > 1)}>"

    def house_name(self, house: int) -> str:
        """The house's own name, or its number counted from 1."""
        return ("" if self.house_names is None else self.house_names[house]) or str(house + 1)

    def houses_at(self, point: Floats) -> Indices:
        """All that stand exactly there, as in a block of flats."""
        level_with = np.flatnonzero(self.houses[:, 0] == point[0])
        return level_with.compress(self.houses[level_with, 1] == point[1])

    @cached_property
    def spots(self) -> Spots:
        """The houses as x + iy."""
        return frozen(as_spots(self.houses))

    @cached_property
    def places(self) -> tuple[Spots, Indices]:
        """The distinct positions, in the order that the file first has them, and each house's."""
        _, firsts, place_of = np.unique(self.spots, return_index=True, return_inverse=True)
        in_file_order = firsts.argsort()
        return self.spots[firsts[in_file_order]], in_file_order.argsort()[place_of]

    @cached_property
    def blocks(self) -> BlockIndex:
        return BlockIndex(self.houses, self.orders)

    @cached_property
    def is_street(self) -> bool:
        """Whether x says everything, as in a table with one column of numbers."""
        return not self.units.geographic and not self.surveyed[:, 1].any()

    @property
    def is_standardized(self) -> bool:
        return isinstance(self.units, Standardized)

    @cached_property
    def standardized(self) -> "Town":
        """The same houses with both axes at mean 0 and deviation 1."""
        if self.is_standardized:
            return self
        return self._measured_in(Standardized.of(self.houses, self.units))

    @cached_property
    def raw(self) -> "Town":
        """The same houses without standardising."""
        return self._measured_in(self.units.raw) if isinstance(self.units, Standardized) else self

    def _measured_in(self, units: Units) -> "Town":
        return Town(
            self.surveyed,
            self.orders,
            name=self.name,
            house_names=self.house_names,
            axes=self.axes,
            units=units,
            classes=self.classes,
            components=self.components,
        )


def _headings(houses: ArrayLike) -> tuple[str, str] | None:
    """A DataFrame's, if they say more than x and y."""
    match list(getattr(houses, "columns", ())):
        case [str(across), str(up)] if (across, up) != ("x", "y"):
            return across, up
    return None


def _checked_positions(houses: ArrayLike) -> Points:
    positions = float_array("houses", houses, order="F")
    if positions.size == 0:
        raise BadInput("The town has no houses.")
    positions = np.asfortranarray(on_a_street(positions))
    if positions.ndim != 2 or positions.shape[1] != 2:
        raise BadInput(
            f"Houses need one row of x, y each, not shape {positions.shape}.",
            "load(table) takes any number of columns, and all_columns=True maps them all.",
        )
    if len(positions) > MAX_HOUSES:
        raise BadInput(f"The town has {len(positions):,} houses; the limit is {MAX_HOUSES:,}.")
    low, high = corners(positions)
    if not (np.abs([low, high]) <= MAX_COORDINATE).all():
        house = (np.abs(positions) <= MAX_COORDINATE).all(axis=1).argmin()
        raise BadInput(f"House {house + 1} needs an x and a y within ±{MAX_COORDINATE:g}.")
    if 0 < (high - low).max() < LEAST_WIDTH:
        raise BadInput(f"The town is under {LEAST_WIDTH:g} across. Give it in a smaller unit.")
    positions.flags.writeable = False
    return positions


def _checked_classes(given: ArrayLike | Classes | None, count: int) -> Classes | None:
    if given is None:
        return None
    classes = given if isinstance(given, Classes) else Classes.of(as_names(given).ravel())
    if len(classes.codes) != count:
        raise BadInput(f"There are {count:,} houses but {len(classes.codes):,} classes.")
    return classes if (classes.codes != NO_CLASS).any() else None


def _checked_orders(given: ArrayLike | None, count: int) -> Floats:
    orders = np.ones(count) if given is None else float_array("orders", given)
    if orders.shape == (count, 1):  # a table of one column
        orders = orders.ravel()
    if orders.shape != (count,):
        raise BadInput(f"There are {count:,} houses but {orders.size:,} orders.")
    usable = (orders >= 0) & (orders <= MAX_ORDERS)
    if not usable.all():
        raise BadInput(f"House {usable.argmin() + 1} needs orders from 0 to {MAX_ORDERS:g}.")
    if not orders.any():
        raise BadInput("Nobody orders anything: give at least one house orders above 0.")
    if orders.max() < LEAST_ORDERS:
        raise BadInput(f"All orders are under {LEAST_ORDERS:g}. Give them in a smaller unit.")
    orders.flags.writeable = False
    return orders
