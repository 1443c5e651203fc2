"""Where a truck drives to: the middle of its houses."""

from typing import Literal

import numpy as np

from game.engine import sphere
from game.engine.arrays import (
    ROUNDING,
    Flags,
    Floats,
    Indices,
    Spots,
    as_points,
    run_starts,
    squared,
)
from game.engine.costs import Cost
from game.engine.groups import Groups
from game.engine.median import medians, toward_medians
from game.engine.medoid import TIE, medoid
from game.engine.plan import Plan
from game.engine.town import Town

OfferedCenter = Literal["mean", "median", "medoid"]  # what a player can choose, and a move store
Center = Literal[OfferedCenter, "squared_medoid"]  # the truck's own house with the least inertia


def center_for(cost: Cost, driveways: bool) -> Center:
    """The centre from which a truck's houses cost least."""
    if cost == "gas":
        return "medoid" if driveways else "median"
    return "squared_medoid" if driveways else "mean"


def cost_lowered_by(center: Center) -> Cost:
    return "gas" if center in ("median", "medoid") else "inertia"


def move_trucks(town: Town, plan: Plan, center: Center = "mean", rough: bool = False) -> Plan:
    """Every truck at the middle of its houses. Those with no orders are then relocated.

    If `rough`, a truck that is bound for a median or a medoid goes only most of the way.
    """
    is_plain_mean = center == "mean" and not town.units.curved
    spots, idle = means(town, plan) if is_plain_mean else _other_centers(town, plan, center, rough)
    moved = plan.with_trucks(as_points(spots))
    return relocate_idle(town, moved, idle) if idle.any() else moved


def means(town: Town, plan: Plan) -> tuple[Spots, Flags]:
    """The mean of each truck's houses, and which trucks have none and so stay."""
    if runs := plan.runs_in(town):
        (houses, orders), owners = runs.run_means(), runs.owners.astype(np.intp)
    else:
        houses, orders, owners = town.houses, town.orders, plan.assignment.astype(np.intp)
    trucks = len(plan.trucks)
    loads = np.bincount(owners, orders, trucks)
    idle = loads == 0
    loads += idle  # so as not to divide by 0

    def mean_of(values: Floats) -> Floats:
        return np.bincount(owners, values * orders, trucks) / loads

    spots = np.empty(trucks, dtype=np.complex128)
    for values, exact in zip(houses.T, (spots.real, spots.imag), strict=True):
        # The second pass wins back what rounding lost: the mean of three 0.1s is then 0.1.
        rough = mean_of(values)
        exact[:] = rough + mean_of(values - rough[owners])
    return np.where(idle | _coincide(spots, plan.spots), plan.spots, spots), idle


def relocate_idle(town: Town, plan: Plan, idle: Flags) -> Plan:
    """The idle trucks sent in turn to the places that cost most and have no truck."""
    served_from = plan.spots.take(plan.assignment)
    waste = (
        town.orders
        * squared(town.units.trips(served_from, town.spots))
        * ~_coincide(town.spots, served_from)
    )
    if not waste.any():
        return plan
    places, place_of = town.places
    waste_at = np.bincount(place_of, waste)
    waste_at[np.isin(places, plan.spots[~idle])] = 0
    spots = plan.spots.copy()
    for truck in idle.nonzero()[0]:
        place = waste_at.argmax()
        if waste_at[place] > 0:
            spots[truck], waste_at[place] = places[place], 0
    return plan.with_trucks(as_points(spots))


def customers(town: Town, plan: Plan) -> tuple[Indices, Groups]:
    """The trucks that have orders, and the houses that order from each, in file order."""
    owners = plan.assignment
    houses = owners.argsort(kind="stable")
    houses = houses[town.orders[houses] > 0]
    starts = run_starts(owners[houses])
    groups = Groups.starting_at(starts, town.spots[houses], town.orders[houses])
    return owners[houses[starts]].astype(np.intp), groups


def _other_centers(town: Town, plan: Plan, center: Center, rough: bool) -> tuple[Spots, Flags]:
    busy, groups = customers(town, plan)
    spots, idle = plan.spots.copy(), np.ones(len(plan.trucks), dtype=bool)
    idle[busy] = False
    if town.units.curved:
        driveways = center in ("medoid", "squared_medoid")
        find = sphere.medoids if driveways else sphere.centers
        spots[busy] = find(town.units, groups, spots[busy], cost_lowered_by(center))
    elif center == "median":
        spots[busy] = (toward_medians if rough else medians)(groups, spots[busy])
    elif center == "squared_medoid":
        # Inertia grows with the distance from the mean alone.
        spots[busy] = _nearest_houses(groups, groups.means(), spots[busy])
    elif rough:
        spots[busy] = _nearest_houses(groups, toward_medians(groups, spots[busy]), spots[busy])
    else:
        for group, near in enumerate(medians(groups, groups.means(), rounds=1)):
            truck, own = busy[group], groups.span(group)
            spots[truck] = medoid(groups.spots[own], groups.orders[own], near, spots[truck])
    return spots, idle


def _nearest_houses(groups: Groups, middles: Spots, trucks: Spots) -> Spots:
    """Each group's house nearest its middle. On a tie the truck stays."""
    gaps = squared(groups.spots - groups.spread(middles))
    gaps[groups.spots == groups.spread(trucks)] /= TIE
    return groups.spots[groups.least(gaps)]


def _coincide(these: Spots, those: Spots) -> Flags:
    """Whether two spots differ by no more than rounding."""
    close = np.abs(as_points(these - those)) <= ROUNDING / 4 * np.abs(as_points(these))
    return close[:, 0] & close[:, 1]
