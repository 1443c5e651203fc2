"""What a file says about its houses and trucks, checked and made into a level."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.engine.arrays import Floats, Indices, Points
from game.engine.components import Components
from game.engine.limits import MAX_COORDINATE, MAX_ORDERS, MAX_REACH_KM, MAX_TRUCKS
from game.engine.plan import Plan, nearest_plan
from game.engine.starts import place_trucks
from game.engine.tasks import Task
from game.engine.town import Names, Town
from game.engine.units import Geographic
from game.files.readers.cells import is_missing, labels
from game.files.readers.degrees import within_degrees
from game.files.readers.options import ReadOptions
from game.files.readers.preview import Unclear
from game.rules.goals.cut import CutTheBill
from game.rules.level import Level
from game.rules.truck_names import COLORS, name_trucks

DEFAULT_TRUCKS = 3
NO_TRUCK = -1


class RawTown(Struct):
    """Everything is in the file's own units."""

    name: str
    positions: Points
    orders: Floats
    house_names: Names | None = None
    axes: tuple[str, str] | None = None
    geographic: bool = False
    classes: Names | None = None
    components: Components | None = None
    unit: str = "house"  # a refusal names a house by this word and its number
    numbers: Indices | None = None
    truck_names: tuple[str, ...] = ()
    trucks: Points | None = None  # left out, each stands at the mean of its houses
    seeded: bool = False  # or where k-means++ puts it
    owners: Indices | None = None  # each house's truck, or NO_TRUCK

    def building(self, options: ReadOptions) -> Task[Level]:
        """The file's own start, unless the user asks for another number of trucks."""
        yield 0.0
        town = self._town()
        yield 0.3
        if options.standardize and not self.components:  # whose columns are standardised already
            town = town.standardized
        count = len(self.truck_names) or DEFAULT_TRUCKS
        if self.truck_names and options.trucks in (None, count):
            return Level(town, self._own_start(town, options.seed), self.truck_names, CutTheBill())
        count = count if options.trucks is None else options.trucks
        trucks = place_trucks(town, count, seed=options.seed)
        yield 0.6
        return Level(town, nearest_plan(town, trucks), name_trucks(count), CutTheBill())

    def _own_start(self, town: Town, seed: int) -> Plan:
        count = len(self.truck_names)
        if count > MAX_TRUCKS:
            raise Unclear(
                f"The file names {count:,} trucks; the limit is {MAX_TRUCKS}.",
                "Ask for fewer with --trucks K.",
            )
        owners = np.empty(0, np.intp) if self.owners is None else self.owners
        tied = np.flatnonzero(owners != NO_TRUCK)
        if self.trucks is not None:
            trucks = town.units.to_map(self.trucks)
        elif self.seeded:
            trucks = place_trucks(town, count, seed=seed)
        else:
            trucks = _amid_their_houses(town.houses[tied], town.orders[tied], owners[tied])
        start = nearest_plan(town, trucks)
        return start.with_houses(tied, owners[tied]) if tied.size else start

    def _town(self) -> Town:
        x, y = self.positions.T
        too_far = (np.abs(x) > MAX_COORDINATE) | (np.abs(y) > MAX_COORDINATE)
        self._refuse(too_far, f"a coordinate is past the limit of ±{MAX_COORDINATE:g}. Rescale it")
        self._refuse(self.orders < 0, "the orders are negative. Make them 0 or more")
        self._refuse(self.orders > MAX_ORDERS, f"the orders are past the limit of {MAX_ORDERS:g}")
        if self.geographic:
            self._refuse(~within_degrees(x, y), "x and y are not a longitude and a latitude")
        units = Geographic.about(self.positions) if self.geographic else None
        town = Town(
            self.positions,
            self.orders,
            name=self.name,
            house_names=self.house_names,
            axes=self.axes,
            units=units,
            classes=self.classes,
            components=self.components,
        )
        if units:
            self._refuse_too_wide(units.reach(town.houses))
        return town

    def _refuse_too_wide(self, reach: Floats) -> None:
        """A few houses far from a compact town are to blame; otherwise the whole file is."""
        if (farthest := reach.max()) <= MAX_REACH_KM:
            return
        limit = f"the limit is {MAX_REACH_KM:,} km"
        why = (
            f"The whole file is too wide: it reaches {farthest:,.0f} km from its centre, and "
            f"{limit}. Keep one region of it"
        )
        far = int(reach.argmax())
        if np.delete(reach, far).max() < farthest / 3:
            where = f"{self.unit} {self._number(far):,}"
            why += f". Only {where} lies that far out, so its position may be mistyped"
        flags = "" if self.numbers is None else "To read it as plain x and y, add --x COL --y COL."
        raise Unclear(f"{why}.", flags)

    def _number(self, house: int) -> int:
        return house + 1 if self.numbers is None else int(self.numbers[house])

    def _refuse(self, faulty: NDArray[np.bool_], why: str) -> None:
        if faulty.any():
            number = self._number(int(faulty.argmax()))
            raise Unclear(f"In {self.unit} {number:,}, {why}.")


def joined_names(parts: list[Names]) -> Names | None:
    """None if no house has a name. The parts are used up, to save memory."""
    names = np.concatenate(parts) if any(map(np.count_nonzero, parts)) else None
    parts.clear()
    return names


def _amid_their_houses(houses: Points, orders: Floats, owners: Indices) -> Points:
    trucks = []
    for truck in range(owners.max() + 1):
        own = owners == truck
        weights = orders[own] if orders[own].any() else None
        trucks.append(np.average(houses[own], axis=0, weights=weights))
    return np.array(trucks)


class TruckLabels:
    """The trucks that a table's cells name. Red and RED are one truck."""

    def __init__(self) -> None:
        self._names: list[str] = []
        self._codes: dict[str, int] = {}

    def codes(self, cells: Sequence[str]) -> Indices:
        distinct = list(dict.fromkeys(cells))
        known = dict(zip(distinct, map(self._code, labels(distinct)), strict=True))
        return np.array([known[cell] for cell in cells], dtype=np.intp)

    def fleet(self, codes: Indices) -> tuple[tuple[str, ...], Indices]:
        """The trucks in use, colours in the game's order first, and the codes to match."""
        used = np.flatnonzero(np.bincount(codes[codes != NO_TRUCK])).tolist()
        used.sort(key=lambda code: _rank(self._names[code].casefold()))
        renumbered = np.full(len(self._names) + 1, NO_TRUCK)  # the last entry serves NO_TRUCK
        renumbered[used] = range(len(used))
        return tuple(self._names[code] for code in used), renumbered[codes]

    def _code(self, name: str) -> int:
        if is_missing(name):
            return NO_TRUCK
        if name.casefold() not in self._codes:
            self._codes[name.casefold()] = len(self._names)
            self._names.append(name)
        return self._codes[name.casefold()]


def _rank(name: str) -> tuple[int, int, str]:
    return COLORS.index(name) if name in COLORS else len(COLORS), len(name), name
