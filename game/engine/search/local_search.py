"""Ways to get from one settled draft to another."""

import numpy as np

from game.engine.arrays import TINY, Spots, squared, squared_table
from game.engine.search.budget import Work
from game.engine.search.problem import Draft, settled

SITES_SAMPLED = 16


def relocated(draft: Draft) -> Spots:
    """A few of the trucks that would be missed least, moved to houses where they save much."""
    job, orders = draft.job, draft.job.town.orders
    waste = orders * draft.fares + TINY
    sites = job.town.spots[job.rng.choice(len(waste), SITES_SAMPLED, p=waste / waste.sum())]
    offers = job.fares_for(squared_table(sites, job.town.spots))
    savings = (np.maximum(draft.fares - offers, 0) * orders).sum(axis=1)
    losses = draft.per_truck(orders * (draft.runners_up[1] - draft.fares))
    count = min(job.rng.integers(1, 4), len(draft.spots))
    leaving = (losses * job.rng.random(len(draft.spots))).argsort(kind="stable")[:count]
    spots = draft.spots.copy()
    spots[leaving] = sites[(-savings * job.rng.random(len(sites))).argsort(kind="stable")[:count]]
    return spots


def jiggled(draft: Draft) -> Spots:
    """Some neighbouring trucks, each pushed part of the way to one of its houses."""
    job = draft.job
    targets = draft.spots.copy()
    houses = job.rng.permutation(len(job.town))
    targets[draft.owners[houses]] = job.town.spots[houses]
    from_middle = squared(draft.spots - job.rng.choice(draft.spots))
    pushed = from_middle <= np.sort(from_middle)[job.rng.integers(len(draft.spots))]
    spots: Spots = draft.spots + (targets - draft.spots) * pushed * job.rng.random() ** 2
    return spots


def polished(draft: Draft) -> Work[Draft]:
    """Single houses passed to a farther truck, for as long as the trucks' moves repay it."""
    while draft.cost > 0 and not draft.job.driveways:
        yield 150 + 1.5 * draft.job.table_work
        spots = _after_transfers(draft)
        if spots is None or not (better := (yield from settled(draft.job, spots))).beats(draft):
            break
        draft = better
    return draft


def _after_transfers(draft: Draft) -> Spots | None:
    """Hartigan's test for inertia, and the same idea to second order for gas."""
    job, orders = draft.job, draft.job.town.orders
    givers, (takers, next_fares) = draft.owners, draft.runners_up
    if job.cost == "gas":
        doorstep = 1e-3 * draft.cost / orders.sum()
        pulls, next_pulls = orders / np.maximum([draft.fares, next_fares], doorstep)
        weights = draft.per_truck(pulls) / 2
    else:
        pulls = next_pulls = orders
        weights = draft.per_truck(orders)
    # How far each truck gives way, as a share of its distance to the house.
    retreat = pulls / np.maximum(weights[givers] - pulls * (job.cost == "inertia"), 1e-3 * pulls)
    advance = next_pulls / (weights[takers] + next_pulls)
    share = 0.5 if job.cost == "gas" else 1.0
    savings = orders * (draft.fares * (1 + share * retreat) - next_fares * (1 - share * advance))

    houses = (savings > 1e-12 * draft.cost).nonzero()[0]
    if not len(houses):
        return None
    spots, touched = draft.spots.copy(), set[int]()
    for house in houses[(-savings[houses]).argsort(kind="stable")]:
        giver, taker = givers[house], takers[house]
        if touched.isdisjoint((giver, taker)):
            touched.update((giver, taker))
            spots[giver] -= retreat[house] * (job.town.spots[house] - spots[giver])
            spots[taker] += advance[house] * (job.town.spots[house] - spots[taker])
    return spots
