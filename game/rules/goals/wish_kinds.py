"""The wishes: what can be asked of the consultant's ending."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, NamedTuple

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from game.engine.arrays import Flags, Floats, Indices
from game.engine.errors import BadInput
from game.engine.town import Town
from game.rules.level import Count
from game.rules.wording import counted, listed, shortened

Several = Annotated[tuple[str, ...], Meta(min_length=2)]


class Outcomes(NamedTuple):
    """Where several runs stand, a row for each. Positions are on the town's own map."""

    town: Town
    truck_names: Sequence[str]
    owners: Indices
    trucks: Floats
    steps: Indices

    def truck(self, name: str) -> int:
        if name not in self.truck_names:
            raise BadInput(f"A wish names the truck {name[:40]!r}, but there is none of that name.")
        return self.truck_names.index(name)

    def owners_of(self, names: Sequence[str]) -> Indices:
        return self.owners[:, [house_called(self.town, name) for name in names]]


def house_called(town: Town, name: str) -> int:
    """A house with no name goes by its number, counted from 1."""
    found = [] if town.house_names is None else np.flatnonzero(town.house_names == name).tolist()
    if not found and name.isdecimal() and len(name) < 9 and 0 < int(name) <= len(town):
        found = [int(name) - 1] if town.house_name(int(name) - 1) == name else []
    if len(found) != 1:
        how_many = counted(len(found), "house") if found else "no house"
        raise BadInput(
            f"A wish names the house {name[:40]!r}, but the town has {how_many} of that name."
        )
    return int(found[0])


class Wish(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True, omit_defaults=True):
    shows_at_once: ClassVar[bool] = True  # whether it can seem granted before a truck has moved

    @property
    def text(self) -> str:
        raise NotImplementedError

    @property
    def truck(self) -> str:
        """The one that it names, if its colour matters."""
        return ""

    def granted(self, now: Outcomes) -> Flags:
        raise NotImplementedError

    def clearance(self, now: Outcomes) -> Floats:
        """By what distance it is granted, where a distance decides."""
        return np.full(len(now.steps), np.inf)


class Together(Wish, frozen=True, tag="together"):
    """These houses end with one truck."""

    houses: Several

    @property
    def text(self) -> str:
        return f"{_names(self.houses)} share a truck"

    def granted(self, now: Outcomes) -> Flags:
        return np.asarray(np.ptp(now.owners_of(self.houses), axis=1) == 0)


class Apart(Wish, frozen=True, tag="apart"):
    """These houses all end with different trucks."""

    houses: Several

    @property
    def text(self) -> str:
        return f"{_names(self.houses)} have different trucks"

    def granted(self, now: Outcomes) -> Flags:
        return np.asarray(np.diff(np.sort(now.owners_of(self.houses))).all(axis=1))


class Gets(Wish, frozen=True, tag="gets", kw_only=True):
    """This house ends with this truck."""

    house: str
    truck: str

    @property
    def text(self) -> str:
        return f"{shortened(self.house)} gets {shortened(self.truck)}"

    def granted(self, now: Outcomes) -> Flags:
        return np.asarray(now.owners_of([self.house])[:, 0] == now.truck(self.truck))


class Parks(Wish, frozen=True, tag="parks"):
    """A truck, or this one, ends within a circle."""

    x: float
    y: float
    radius: Annotated[float, Meta(gt=0)]
    place: str = "the ring"
    truck: str = ""

    @property
    def text(self) -> str:
        who = shortened(self.truck).capitalize() or "A truck"
        return f"{who} ends in {shortened(self.place, 30)}"

    def granted(self, now: Outcomes) -> Flags:
        return self.clearance(now) >= 0

    def clearance(self, now: Outcomes) -> Floats:
        trucks = now.trucks[:, [now.truck(self.truck)]] if self.truck else now.trucks
        middle = now.town.units.to_map(np.array([(self.x, self.y)]))
        return np.asarray(self.radius - np.linalg.norm(trucks - middle, axis=2).min(axis=1))


class Serves(Wish, frozen=True, tag="serves"):
    """This truck, or this house's, ends with exactly so many houses."""

    houses: Count
    house: str = ""
    truck: str = ""

    def __post_init__(self) -> None:
        if bool(self.house) == bool(self.truck):
            raise ValueError('A "serves" wish needs either a "house" or a "truck"')

    @property
    def text(self) -> str:
        who = shortened(self.truck).capitalize() or f"{shortened(self.house)}'s truck"
        return f"{who} serves exactly {counted(self.houses, 'house')}"

    def granted(self, now: Outcomes) -> Flags:
        return np.asarray(self.count(now) == self.houses)

    def count(self, now: Outcomes) -> Indices:
        owner = now.truck(self.truck) if self.truck else now.owners_of([self.house])
        return np.asarray((now.owners == owner).sum(axis=1))


class Steps(Wish, frozen=True, tag="steps"):
    """The consultant's table ends at this step or later, or at this step or sooner."""

    least: Count | None = None
    most: Count | None = None
    shows_at_once = False

    def __post_init__(self) -> None:
        if (self.least is None) == (self.most is None):
            raise ValueError('A "steps" wish needs either "least" or "most"')

    @property
    def text(self) -> str:
        bound = "at least" if self.least else "at most"
        return f"The consultant bills {bound} {counted(self.least or self.most or 0, 'step')}"

    def granted(self, now: Outcomes) -> Flags:
        if self.least:
            return now.steps >= self.least
        return (now.steps > 1) & (now.steps <= (self.most or 0))  # at step 1 nothing has run yet


AnyWish = Together | Apart | Gets | Parks | Serves | Steps


def houses_named(wish: AnyWish) -> tuple[str, ...]:
    if isinstance(wish, Together | Apart):
        return wish.houses
    return (wish.house,) if isinstance(wish, Gets | Serves) and wish.house else ()


def with_houses_renamed(wish: AnyWish, names: Mapping[str, str]) -> AnyWish:
    houses = tuple(names.get(name, name) for name in houses_named(wish))
    if isinstance(wish, Together | Apart):
        return replace(wish, houses=houses)
    return replace(wish, house=houses[0]) if houses else wish


def _names(houses: Sequence[str]) -> str:
    return listed([shortened(name) for name in houses])
