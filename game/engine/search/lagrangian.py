"""A Lagrangian relaxation of the p-median problem, which picks all the trucks' sites at once.

The rule that each house is served once is replaced by a multiplier: a price that the house will pay
to any site. A site earns what the prices exceed its costs by, and the sites that earn most open.
Subgradient steps raise the price of a house that no open site covers, and lower it if several do.
The sites that open most often make a very good plan. New sites are found as in column generation.
"""

from dataclasses import dataclass, replace

import numpy as np

from game.engine.arrays import TINY, Floats, Indices, Spots, run_starts, squared, squared_table
from game.engine.costs import fares
from game.engine.groups import Groups
from game.engine.search.budget import Work
from game.engine.search.lloyd import nearest_vacant, toward_centers
from game.engine.search.problem import Clustering

# Multipliers change by these shares in one round; by twice as much for inertia, which is a square.
STEP_SIZES = np.geomspace(0.015, 0.001, 120)
MAX_RISE = 1.27
MOMENTUM = 0.6
MEMORY = 0.95  # of how often a site was open
SITES_KEPT = 5  # for each truck, between rounds; as many again are kept after moving
SITES_DRAWN = 4  # for each truck, each round, from the houses
PLANS = 2  # chosen each round


@dataclass(frozen=True, eq=False)
class Catchments:
    """Sites, each with the houses that might pay its fare."""

    sites: Spots
    groups: Groups
    houses: Indices
    bills: Floats  # of each of those houses, at that site


class Lagrangian:
    def __init__(self, clustering: Clustering) -> None:
        problem = self._problem = clustering.problem
        self._power = 1 if problem.cost == "gas" else 2
        # Prices at which each truck earns about what one more truck would save.
        orders = problem.town.orders
        earnings = clustering.cost / problem.trucks * self._power / 2
        takings = earnings + clustering.per_truck(orders * clustering.fares)
        prices = takings[clustering.owners] / clustering.per_truck(orders)[clustering.owners]
        self._prices: Floats = (
            orders * prices.clip(clustering.fares, clustering.runners_up[1]) + TINY
        )
        self._sites = [clustering.spots]

    def add_sites(self, clustering: Clustering) -> None:
        """Let this clustering's sites compete in the next round."""
        self._sites.append(clustering.spots)

    def iterate(self, best: Clustering, trucks: int) -> Work[list[Spots]]:
        """One round with this many sites open, and a few choices of those that did well."""
        problem, town = self._problem, self._problem.town
        ceiling = np.maximum(self._prices, town.orders * best.fares) * MAX_RISE**self._power
        odds = self._prices / self._prices.sum()
        drawn = town.spots[problem.rng.choice(len(town), SITES_DRAWN * problem.trucks, p=odds)]
        sites = np.unique(np.concatenate([best.spots, drawn, *self._sites]))
        near = yield from self._catchments(sites, ceiling)
        if len(near.sites) <= trucks:
            return []
        openings = yield from self._ascend(near, ceiling, trucks)

        profits = np.maximum(self._prices[near.houses] - near.bills, 0)
        earnings = near.groups.total(profits)
        going_rate = max(np.sort(earnings)[-trucks], TINY)
        moved = self._moved(near)
        yield 0.004 * len(moved) * len(problem.vacant)
        moved_profits = np.maximum(self._prices[near.houses] - self._bills(near.groups, moved), 0)
        self._sites = [
            near.sites[self._leaders(near, profits, earnings + openings * going_rate)],
            moved[self._leaders(near, moved_profits, near.groups.total(moved_profits))],
        ]
        yield 800 + 0.05 * self._power * len(profits) + 0.12 * len(profits) * (self._power == 1)
        chosen = []
        for _ in range(PLANS):
            chosen.append(self._choose(near, profits, openings, trucks))
            yield problem.trucks * (25 + 0.002 * len(profits))
        return chosen

    def _catchments(self, sites: Spots, ceiling: Floats) -> Work[Catchments]:
        town = self._problem.town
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

    def _ascend(self, near: Catchments, ceiling: Floats, trucks: int) -> Work[Floats]:
        """Subgradient steps on the multipliers. Returns how often each site was open of late."""
        openings, trend = np.zeros(len(near.sites)), np.zeros(len(ceiling))
        for step in STEP_SIZES * self._power:
            # A maximum with an array is twice as quick as one with 0.
            profits = self._prices.take(near.houses)
            np.maximum(profits, near.bills, out=profits)
            profits -= near.bills
            opened = near.groups.total(profits).argpartition(-trucks)[-trucks:]
            openings *= MEMORY
            openings[opened] += 1 - MEMORY

            served = near.groups.spans(opened)
            coverage = np.bincount(near.houses[served], profits[served] > 0, len(ceiling))
            trend = MOMENTUM * trend + (1 - MOMENTUM) * (1 - coverage)
            self._prices = np.minimum(self._prices * np.exp(step * trend), ceiling)
            yield 45 + 0.0025 * len(profits) + 0.02 * len(ceiling)
        return openings

    def _moved(self, near: Catchments) -> Spots:
        """Each site shifted to the middle of the houses that it earns from."""
        groups, sites = near.groups, near.sites
        prices = self._prices[near.houses]
        for _ in range(3):
            paying = replace(groups, orders=groups.orders * (self._bills(groups, sites) < prices))
            sites = toward_centers(self._problem, paying, sites)
        if self._problem.driveways:
            parked = groups.spots[groups.least(squared(groups.spots - groups.spread(sites)))]
            for vacant in nearest_vacant(self._problem, sites, 1):
                parked = np.where(squared(vacant - sites) < squared(parked - sites), vacant, parked)
            return parked
        return sites

    def _leaders(self, near: Catchments, profits: Floats, scores: Floats) -> Indices:
        """The sites with the highest scores, but only one for each set of paying houses."""
        tags = self._problem.rng.integers(2**40, size=len(self._prices))
        signatures = near.groups.total(tags[near.houses] * (profits > 0))
        ranking = (-scores).argsort(kind="stable")
        _, firsts = np.unique(signatures[ranking], return_index=True)
        return ranking[np.sort(firsts)[: SITES_KEPT * self._problem.trucks]]

    def _choose(self, near: Catchments, profits: Floats, openings: Floats, trucks: int) -> Spots:
        """Sites taken one by one: those often open, whose houses are still unserved."""
        problem, groups = self._problem, near.groups
        appeal = np.cbrt((openings + 0.01) * problem.rng.lognormal(0, 0.2, len(openings)))
        unserved = np.ones(len(self._prices))
        chosen = []
        for _ in range(trucks):
            site = (appeal * (groups.total(profits * unserved.take(near.houses)) + TINY)).argmax()
            chosen.append(site)
            appeal[site] = -1
            catchment = groups.span(int(site))
            unserved[near.houses[catchment][profits[catchment] > 0]] = 1e-3
        return near.sites[chosen]

    def _bills(self, groups: Groups, sites: Spots) -> Floats:
        return groups.orders * fares(groups.spots - groups.spread(sites), self._problem.cost)
