"""Local search: two mutations of a settled clustering, and Hartigan's refinement."""

import numpy as np

from game.engine.arrays import TINY, Spots, squared, squared_table
from game.engine.search.budget import Work
from game.engine.search.lloyd import settled
from game.engine.search.problem import Clustering

SITES_SAMPLED = 16


def relocated(clustering: Clustering) -> Spots:
    """A few of the trucks that would be missed least, moved to houses where they save much."""
    problem, orders = clustering.problem, clustering.problem.town.orders
    waste = orders * clustering.fares + TINY
    sites = problem.town.spots[problem.rng.choice(len(waste), SITES_SAMPLED, p=waste / waste.sum())]
    offers = problem.fares_for(squared_table(sites, problem.town.spots))
    savings = (np.maximum(clustering.fares - offers, 0) * orders).sum(axis=1)
    losses = clustering.per_truck(orders * (clustering.runners_up[1] - clustering.fares))
    count = min(problem.rng.integers(1, 4), len(clustering.spots))
    leaving = (losses * problem.rng.random(len(clustering.spots))).argsort(kind="stable")[:count]
    spots = clustering.spots.copy()
    spots[leaving] = sites[
        (-savings * problem.rng.random(len(sites))).argsort(kind="stable")[:count]
    ]
    return spots


def perturbed(clustering: Clustering) -> Spots:
    """Some neighbouring trucks, each pushed part of the way to one of its houses."""
    problem = clustering.problem
    targets = clustering.spots.copy()
    houses = problem.rng.permutation(len(problem.town))
    targets[clustering.owners[houses]] = problem.town.spots[houses]
    from_middle = squared(clustering.spots - problem.rng.choice(clustering.spots))
    pushed = from_middle <= np.sort(from_middle)[problem.rng.integers(len(clustering.spots))]
    spots: Spots = (
        clustering.spots + (targets - clustering.spots) * pushed * problem.rng.random() ** 2
    )
    return spots


def refined(clustering: Clustering) -> Work[Clustering]:
    """Single houses passed to a farther truck, for as long as the trucks' moves repay it."""
    while clustering.cost > 0 and not clustering.problem.driveways:
        yield 150 + 1.5 * clustering.problem.table_work
        spots = _after_transfers(clustering)
        if spots is None or not (better := (yield from settled(clustering.problem, spots))).beats(
            clustering
        ):
            break
        clustering = better
    return clustering


def _after_transfers(clustering: Clustering) -> Spots | None:
    """Hartigan's test for inertia, and the same idea to second order for gas."""
    problem, orders = clustering.problem, clustering.problem.town.orders
    givers, (takers, next_fares) = clustering.owners, clustering.runners_up
    if problem.cost == "gas":
        doorstep = 1e-3 * clustering.cost / orders.sum()
        pulls, next_pulls = orders / np.maximum([clustering.fares, next_fares], doorstep)
        weights = clustering.per_truck(pulls) / 2
    else:
        pulls = next_pulls = orders
        weights = clustering.per_truck(orders)
    # How far each truck gives way, as a share of its distance to the house.
    retreat = pulls / np.maximum(
        weights[givers] - pulls * (problem.cost == "inertia"), 1e-3 * pulls
    )
    advance = next_pulls / (weights[takers] + next_pulls)
    share = 0.5 if problem.cost == "gas" else 1.0
    savings = orders * (
        clustering.fares * (1 + share * retreat) - next_fares * (1 - share * advance)
    )

    houses = (savings > 1e-12 * clustering.cost).nonzero()[0]
    if not len(houses):
        return None
    spots, touched = clustering.spots.copy(), set[int]()
    for house in houses[(-savings[houses]).argsort(kind="stable")]:
        giver, taker = givers[house], takers[house]
        if touched.isdisjoint((giver, taker)):
            touched.update((giver, taker))
            spots[giver] -= retreat[house] * (problem.town.spots[house] - spots[giver])
            spots[taker] += advance[house] * (problem.town.spots[house] - spots[taker])
    return spots
