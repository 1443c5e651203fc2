"""Houses and trucks being drawn. Every edit gives a new draft, so undo is a list here too."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from game.engine.arrays import Assignment, Flags, Floats, Indices, Points
from game.engine.classes import Classes
from game.engine.errors import BadInput
from game.engine.limits import MAX_HOUSES, MAX_REACH_KM, MAX_TRUCKS
from game.engine.plan import Plan, nearest_plan
from game.engine.town import Names, Town
from game.engine.units import Geographic, Units, may_reach
from game.rules.truck_names import name_trucks

_BLANK_TRUCKS = ((10.0, 8.0), (20.0, 22.0), (30.0, 8.0))


@dataclass(frozen=True, eq=False)
class TownDraft:
    """Edits take positions on the map, and raise BadInput for what no town may be."""

    name: str = "My town"
    surveyed: Points = field(default_factory=lambda: np.empty((0, 2)))
    houses: Points = field(default_factory=lambda: np.empty((0, 2)))
    orders: Floats = field(default_factory=lambda: np.empty(0))
    house_names: Names | None = None
    classes: Classes | None = None
    plan: Plan = field(default_factory=lambda: Plan(_BLANK_TRUCKS, []))
    # A loyal house keeps its truck when another comes nearer.
    loyal: Flags = field(default_factory=lambda: np.empty(0, bool))
    truck_names: tuple[str, ...] = name_trucks(len(_BLANK_TRUCKS))
    units: Units = field(default_factory=Units)
    axes: tuple[str, str] | None = None
    # For finding nearest trucks, not for its orders. Kept since a large town is slow to sort.
    _streets: Town | None = None

    @cached_property
    def town(self) -> Town:
        return Town(
            self.surveyed,
            self.orders,
            name=self.name.strip() or "My town",
            house_names=self.house_names,
            classes=self.classes,
            axes=self.axes,
            units=self.units,
        )

    def add_houses(self, points: Points, orders: float) -> Self:
        if len(self.houses) + len(points) > MAX_HOUSES:
            raise BadInput(f"The limit is {MAX_HOUSES:,} houses.")
        names = self.house_names
        assignment = np.concatenate([self.plan.assignment, _nearest(points, self.plan.trucks)])
        return replace(
            self,
            surveyed=np.hstack([self.surveyed.T, self.units.to_file(points).T]).T,
            houses=np.hstack([self.houses.T, points.T]).T,
            orders=np.concatenate([self.orders, np.full(len(points), float(orders))]),
            house_names=None if names is None else np.append(names, [""] * len(points)),
            classes=self.classes and self.classes.with_more(len(points)),
            plan=Plan(self.plan.trucks, assignment),
            loyal=np.concatenate([self.loyal, np.zeros(len(points), bool)]),
            _streets=None,
        )._checked()

    def erase_houses(self, houses: Indices) -> Self:
        kept = np.ones(len(self.houses), bool)
        kept[houses] = False
        return replace(
            self,
            surveyed=_kept(self.surveyed, kept),
            houses=_kept(self.houses, kept),
            orders=self.orders[kept],
            house_names=None if self.house_names is None else self.house_names[kept],
            classes=self.classes and self.classes.only(kept),
            plan=Plan(self.plan.trucks, self.plan.assignment[kept]),
            loyal=self.loyal[kept],
            _streets=None,
        )._checked()

    def move_house(self, house: int, point: Floats) -> Self:
        surveyed, houses = self.surveyed.copy("F"), self.houses.copy("F")
        surveyed[house], houses[house] = self.units.to_file(point[None])[0], point
        nearest = _nearest(point[None], self.plan.trucks)
        plan = self.plan if self.loyal[house] else self.plan.with_houses([house], nearest)
        return replace(self, surveyed=surveyed, houses=houses, plan=plan, _streets=None)._checked()

    def set_orders(self, houses: Indices, orders: float) -> Self:
        changed = self.orders.copy()
        changed[houses] = orders
        return replace(self, orders=changed)._checked()

    def pass_on(self, house: int) -> Self:
        """Start this house with the next truck."""
        truck = (int(self.plan.assignment[house]) + 1) % len(self.truck_names)
        loyal = self.loyal.copy()
        loyal[house] = truck != _nearest(self.houses[house, None], self.plan.trucks)[0]
        return replace(self, plan=self.plan.with_houses([house], truck), loyal=loyal)

    def move_truck(self, truck: int, point: Floats) -> Self:
        trucks = self.plan.trucks.copy()
        trucks[truck] = point
        return self._with_trucks(trucks, self.plan.assignment)

    def add_truck(self, point: Floats) -> Self:
        if len(self.truck_names) == MAX_TRUCKS:
            raise BadInput(f"The limit is {MAX_TRUCKS} trucks.")
        named = replace(self, truck_names=name_trucks(len(self.truck_names) + 1, self.truck_names))
        return named._with_trucks(np.vstack([self.plan.trucks, point]), self.plan.assignment)

    def remove_truck(self, truck: int) -> Self:
        if len(self.truck_names) == 1:
            raise BadInput("A town needs at least one truck.")
        owners, names = self.plan.assignment, self.truck_names
        left = replace(
            self,
            truck_names=names[:truck] + names[truck + 1 :],
            loyal=self.loyal & (owners != truck),
        )
        return left._with_trucks(
            np.delete(self.plan.trucks, truck, axis=0), owners - (owners > truck)
        )

    def _with_trucks(self, trucks: Points, owners: Assignment) -> Self:
        if not len(self.houses):
            return replace(self, plan=Plan(trucks, owners))
        town = self._streets or Town(self.surveyed, units=self.units)
        owners = np.where(self.loyal, owners, nearest_plan(town, trucks).assignment)
        return replace(self, plan=Plan(trucks, owners), _streets=town)

    def _checked(self) -> Self:
        if len(self.orders) and not self.orders.any():
            raise BadInput("At least one house has to order something.")
        if self.units.geographic and len(self.orders) and may_reach(self.surveyed, MAX_REACH_KM):
            units = Geographic.about(self.surveyed)
            if units.reach(units.to_map(self.surveyed)).max() > MAX_REACH_KM:
                raise BadInput(
                    f"A town in degrees must lie within {MAX_REACH_KM:,} km of its centre."
                )
        return self


def _kept(points: Points, kept: Flags) -> Points:
    """An axis at a time, which is several times as quick as a house at a time."""
    return np.array([axis[kept] for axis in points.T]).T


def _nearest(points: Points, trucks: Points) -> Assignment:
    return nearest_plan(Town(points), trucks).assignment
