"""A market that picks truck sites for the whole town at once.

Every house offers a price for an order. A site earns what the offers exceed its fares by, and the
sites that earn most open. A house that no open site wants raises its price; one that several want
lowers it. As prices level out, the sites that are open most often make a very good plan. This is a
Lagrangian relaxation of the p-median problem, with new sites found as in column generation.
"""

from dataclasses import dataclass, replace

import numpy as np

from game.engine.arrays import TINY, Floats, Indices, Spots, run_starts, squared, squared_table
from game.engine.costs import fares
from game.engine.groups import Groups
from game.engine.search.budget import Work
from game.engine.search.problem import Draft, nearest_vacant, toward_centers

# Prices change by these shares in one day's trading. A fare for inertia is a distance squared, so
# its shares are doubled.
PRICE_STEPS = np.geomspace(0.015, 0.001, 120)
MAX_RISE = 1.27
MOMENTUM = 0.6
MEMORY = 0.95  # of how often a site was open
SITES_KEPT = 5  # for each truck, overnight; as many again are kept after moving
SITES_DRAWN = 4  # for each truck, each day, from the houses
PLANS = 2  # chosen each day


@dataclass(frozen=True, eq=False)
class Catchments:
    """Sites, each with the houses that might pay its fare."""

    sites: Spots
    groups: Groups
    houses: Indices
    bills: Floats  # of each of those houses, at that site


class Market:
    def __init__(self, draft: Draft) -> None:
        job = self._job = draft.job
        self._power = 1 if job.cost == "gas" else 2
        # Prices at which each of the draft's trucks earns about what one more truck would save.
        orders = job.town.orders
        earnings = draft.cost / job.trucks * self._power / 2
        takings = earnings + draft.per_truck(orders * draft.fares)
        prices = takings[draft.owners] / draft.per_truck(orders)[draft.owners]
        self._offers: Floats = orders * prices.clip(draft.fares, draft.runners_up[1]) + TINY
        self._sites = [draft.spots]

    def suggest(self, draft: Draft) -> None:
        """Let this draft's sites compete tomorrow."""
        self._sites.append(draft.spots)

    def trade(self, best: Draft, trucks: int) -> Work[list[Spots]]:
        """One day's trading with this many sites open, and a few choices of those that did well."""
        job, town = self._job, self._job.town
        ceiling = np.maximum(self._offers, town.orders * best.fares) * MAX_RISE**self._power
        odds = self._offers / self._offers.sum()
        drawn = town.spots[job.rng.choice(len(town), SITES_DRAWN * job.trucks, p=odds)]
        sites = np.unique(np.concatenate([best.spots, drawn, *self._sites]))
        near = yield from self._catchments(sites, ceiling)
        if len(near.sites) <= trucks:
            return []
        openings = yield from self._haggle(near, ceiling, trucks)

        profits = np.maximum(self._offers[near.houses] - near.bills, 0)
        earnings = near.groups.total(profits)
        going_rate = max(np.sort(earnings)[-trucks], TINY)
        moved = self._moved(near)
        yield 0.004 * len(moved) * len(job.vacant)
        moved_profits = np.maximum(self._offers[near.houses] - self._bills(near.groups, moved), 0)
        self._sites = [
            near.sites[self._leaders(near, profits, earnings + openings * going_rate)],
            moved[self._leaders(near, moved_profits, near.groups.total(moved_profits))],
        ]
        yield 800 + 0.05 * self._power * len(profits) + 0.12 * len(profits) * (job.cost == "gas")
        chosen = []
        for _ in range(PLANS):
            chosen.append(self._choose(near, profits, openings, trucks))
            yield job.trucks * (25 + 0.002 * len(profits))
        return chosen

    def _catchments(self, sites: Spots, ceiling: Floats) -> Work[Catchments]:
        town = self._job.town
        limits = (ceiling / town.orders) ** (2 / self._power)
        pairs = []
        for first in range(0, len(sites), 32):
            gaps = squared_table(sites[first : first + 32], town.spots)
            pairs.append(np.flatnonzero(gaps < limits) + first * len(town))
            yield 30 + 0.003 * gaps.size
        site, houses = np.divmod(np.concatenate(pairs), len(town))
        starts = run_starts(site)
        groups = Groups.starting_at(starts, town.spots[houses], town.orders[houses])
        sites = sites[site[starts]]
        return Catchments(sites, groups, houses, self._bills(groups, sites))

    def _haggle(self, near: Catchments, ceiling: Floats, trucks: int) -> Work[Floats]:
        """Adjust the offers, and return how often each site was open of late."""
        openings, trend = np.zeros(len(near.sites)), np.zeros(len(ceiling))
        for step in PRICE_STEPS * self._power:
            profits = self._offers.take(near.houses)
            profits -= near.bills
            np.maximum(profits, 0, out=profits)
            opened = near.groups.total(profits).argpartition(-trucks)[-trucks:]
            openings *= MEMORY
            openings[opened] += 1 - MEMORY

            served = near.groups.spans(opened)
            suitors = np.bincount(near.houses[served], profits[served] > 0, len(ceiling))
            trend = MOMENTUM * trend + (1 - MOMENTUM) * (1 - suitors)
            self._offers = np.minimum(self._offers * np.exp(step * trend), ceiling)
            yield 45 + 0.0025 * len(profits) + 0.02 * len(ceiling)
        return openings

    def _moved(self, near: Catchments) -> Spots:
        """Each site shifted to the middle of the houses that it earns from."""
        groups, sites = near.groups, near.sites
        offers = self._offers[near.houses]
        for _ in range(3):
            paying = replace(groups, orders=groups.orders * (self._bills(groups, sites) < offers))
            sites = toward_centers(self._job, paying, sites)
        if self._job.driveways:
            parked = groups.spots[groups.least(squared(groups.spots - groups.spread(sites)))]
            for vacant in nearest_vacant(self._job, sites, 1):
                parked = np.where(squared(vacant - sites) < squared(parked - sites), vacant, parked)
            return parked
        return sites

    def _leaders(self, near: Catchments, profits: Floats, scores: Floats) -> Indices:
        """The sites with the highest scores, but only one for each set of paying houses."""
        tags = self._job.rng.integers(2**40, size=len(self._offers))
        clienteles = near.groups.total(tags[near.houses] * (profits > 0))
        ranking = (-scores).argsort(kind="stable")
        _, firsts = np.unique(clienteles[ranking], return_index=True)
        return ranking[np.sort(firsts)[: SITES_KEPT * self._job.trucks]]

    def _choose(self, near: Catchments, profits: Floats, openings: Floats, trucks: int) -> Spots:
        """Sites taken one by one: those often open, whose houses are still unserved."""
        job, groups = self._job, near.groups
        appeal = np.cbrt((openings + 0.01) * job.rng.lognormal(0, 0.2, len(openings)))
        unserved = np.ones(len(self._offers))
        chosen = []
        for _ in range(trucks):
            site = (appeal * (groups.total(profits * unserved.take(near.houses)) + TINY)).argmax()
            chosen.append(site)
            appeal[site] = -1
            catchment = groups.span(int(site))
            unserved[near.houses[catchment][profits[catchment] > 0]] = 1e-3
        return near.sites[chosen]

    def _bills(self, groups: Groups, sites: Spots) -> Floats:
        return groups.orders * fares(groups.spots - groups.spread(sites), self._job.cost)
