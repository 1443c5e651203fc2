"""Several towns on one map. Each is a district, which no house or truck ever leaves."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from game.engine.arrays import Floats, Indices, Points
from game.engine.errors import BadInput
from game.engine.plan import Plan, nearest_plan
from game.engine.town import Town
from game.rules.goals.wish_kinds import Apart, Gets, Parks, Serves, Together
from game.rules.goals.wishes import Coordinate

TownWish = Together | Apart | Gets | Parks | Serves


class District(Struct, frozen=True, forbid_unknown_fields=True):
    """It has the houses and trucks that start within its limits."""

    name: str
    limits: tuple[Coordinate, Coordinate, Coordinate, Coordinate]  # two opposite corners
    wish: TownWish

    @property
    def corners(self) -> Points:
        """The lowest x and y, and the highest, in the file's own units."""
        return np.sort(np.reshape(self.limits, (2, 2)).astype(np.float64), axis=0)


class Members(NamedTuple):
    """A district's share of the whole map."""

    houses: Indices
    trucks: Indices

    def alone(self, town: Town, plan: Plan) -> tuple[Town, Plan]:
        """As a town of its own. A house with another district's truck takes its nearest."""
        own = Town(town.houses[self.houses], town.orders[self.houses])
        nearest = nearest_plan(own, plan.trucks[self.trucks])
        has = plan.assignment[self.houses, None] == self.trucks
        owners = np.where(has.any(axis=1), has.argmax(axis=1), nearest.assignment)
        return own, Plan(nearest.trucks, owners)


def members(districts: Sequence[District], town: Town, start: Plan) -> list[Members]:
    def within(spots: Floats, what: str) -> list[Indices]:
        boxes = (district.corners for district in districts)
        inside = np.array([((low <= spots) & (spots <= high)).all(axis=1) for low, high in boxes])
        if (inside.sum(axis=0) != 1).any():
            raise BadInput(f'Every {what} must be within the "limits" of exactly one of the towns.')
        if not inside.any(axis=1).all():
            name = districts[int(inside.any(axis=1).argmin())].name
            raise BadInput(f"The town {name[:40]!r} has no {what}. Put one within its limits.")
        return [np.flatnonzero(row) for row in inside]

    trucks = town.units.to_file(start.trucks)
    return list(map(Members, within(town.surveyed, "house"), within(trucks, "truck")))


def joined(shares: Sequence[Members], plans: Sequence[Plan]) -> Plan:
    """Each district's own plan, as one plan for the whole map."""
    trucks = np.empty((sum(len(share.trucks) for share in shares), 2))
    owners = np.empty(sum(len(share.houses) for share in shares), np.intp)
    for share, plan in zip(shares, plans, strict=True):
        trucks[share.trucks], owners[share.houses] = plan.trucks, share.trucks[plan.assignment]
    return Plan(trucks, owners)
