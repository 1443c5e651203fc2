"""The centres of groups of houses on the globe, for a town too wide for a flat map."""

from dataclasses import replace

import numpy as np

from game.engine.arrays import Floats, Spots
from game.engine.costs import Cost, fares
from game.engine.groups import Groups
from game.engine.median import medians
from game.engine.medoid import MAX_PROBES, TIE
from game.engine.units import Units

MAX_ROUNDS = 100
AT_REST = 1e-6  # km


def centers(units: Units, groups: Groups, starts: Spots, cost: Cost) -> Spots:
    """Where each group costs least.

    Seen from its truck, with true distances and bearings, a group is flat. Driving to the centre
    of that view always saves, since the globe is smaller than the view; so look again, and repeat.
    """
    spots, unfinished = starts.copy(), np.arange(len(groups))
    for _ in range(MAX_ROUNDS):
        here = spots[unfinished]
        view = replace(groups, spots=units.trips(groups.spread(here), groups.spots))
        drives = medians(view, np.zeros_like(here)) if cost == "gas" else view.means()
        going = np.abs(drives) > AT_REST
        gaps = np.abs(view.spots - view.spread(drives))
        nearest = view.least(gaps)
        there = np.where(going, units.ends(here, drives), here)
        spots[unfinished] = np.where(gaps[nearest] == 0, groups.spots[nearest], there)
        if not going.any():
            break
        groups, unfinished = groups.only(going), unfinished[going]
    return spots


def medoids(
    units: Units, groups: Groups, starts: Spots, cost: Cost, driveways: Spots | None = None
) -> Spots:
    """The house from which each group costs least: one of its own, or any of the `driveways`."""
    spots = starts.copy()
    for group, truck in enumerate(starts):
        houses, orders = groups.spots[groups.span(group)], groups.orders[groups.span(group)]
        among = houses if driveways is None else driveways
        spots[group] = _cheapest_driveway(units, houses, orders, among, truck, cost)
    return spots


def _cheapest_driveway(
    units: Units, houses: Spots, orders: Floats, driveways: Spots, truck: complex, cost: Cost
) -> complex:
    """On a tie, the one that the truck is on.

    Within a town both costs are convex, so each probe puts a floor under every other driveway.
    """
    floors, least = np.zeros(len(driveways)), np.inf
    best = probe = driveways[np.abs(driveways - truck).argmin()]
    for _ in range(MAX_PROBES):
        trips = units.trips(np.array([probe]), houses)
        bill = (orders * fares(trips, cost)).sum()
        if bill * TIE < least:
            best, least = probe, bill
        pull = (orders * (np.sign(trips) if cost == "gas" else 2 * trips)).sum()
        drives = units.trips(np.array([probe]), driveways)
        floors = np.maximum(floors, bill - (drives * pull.conjugate()).real)
        possible = (floors < least) & (driveways != probe)
        if not possible.any():
            break
        driveways, floors = driveways[possible], floors[possible]
        probe = driveways[floors.argmin()]
    return complex(best)
