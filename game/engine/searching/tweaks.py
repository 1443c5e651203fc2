"""Ways to get from one settled draft to another."""

import numpy as np

from game.engine.arrays import Indices, Spots, squared, squared_table
from game.engine.searching.job import Draft, settled
from game.engine.searching.work import Work

SITES_SAMPLED = 16
TINY = 1e-300


def relocated(draft: Draft) -> Spots:
    """A few of the trucks that would be missed least, moved to houses where they save much."""
    job, orders = draft.job, draft.job.town.orders
    waste = orders * draft.fares + TINY
    sites = job.town.spots[job.rng.choice(len(waste), SITES_SAMPLED, p=waste / waste.sum())]
    offers = job.fares_for(squared_table(sites, job.town.spots))
    savings = (np.maximum(draft.fares - offers, 0) * orders).sum(axis=1)
    losses = draft.per_truck(orders * (draft.runners_up[1] - draft.fares))
    count = min(job.rng.integers(1, 4), job.trucks)
    leaving = (losses * job.rng.random(job.trucks)).argsort(kind="stable")[:count]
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
    pushed = from_middle <= np.sort(from_middle)[job.rng.integers(job.trucks)]
    spots: Spots = draft.spots + (targets - draft.spots) * pushed * job.rng.random() ** 2
    return spots


def polished(draft: Draft) -> Work[Draft]:
    """Single houses passed to a farther truck, for as long as the trucks' moves repay it."""
    while not draft.job.driveways:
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
        pulls = orders / np.maximum(draft.fares, 1e-3 * draft.cost / orders.sum())
        next_pulls = orders / np.maximum(next_fares, TINY)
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


def blended(ours: Draft, theirs: Draft) -> Work[Draft]:
    """The best of both: each district that the two share is served as the cheaper one serves it.

    A district is a set of houses whose border both drafts respect. The two may give it different
    numbers of trucks, so choosing is a small knapsack problem.
    """
    job = ours.job
    yield 250 + 0.03 * len(job.town) + 3 * job.trucks
    our_districts, their_districts = _districts(ours, theirs)
    districts = 2 * job.trucks
    dearer_by = job.town.orders * (theirs.fares - ours.fares)
    extra_costs = np.bincount(our_districts[ours.owners], dearer_by, districts)
    extra_trucks = np.bincount(their_districts, minlength=districts)
    extra_trucks -= np.bincount(our_districts, minlength=districts)

    # For each number of extra trucks: the least extra cost, and the districts taken from theirs.
    choices: dict[int, tuple[float, list[int]]] = {0: (0.0, [])}
    for district in ((extra_costs < 0) | (extra_trucks != 0)).nonzero()[0].tolist():
        for trucks, (cost, taken) in list(choices.items()):
            trucks, cost = trucks + int(extra_trucks[district]), cost + extra_costs[district]
            if trucks not in choices or cost < choices[trucks][0]:
                choices[trucks] = cost, [*taken, district]
    extra_cost, taken = choices[0]

    cheaper = theirs if theirs.beats(ours) else ours
    if ours.cost + extra_cost >= cheaper.cost * (1 - 1e-7):
        return cheaper
    kept = ours.spots[~np.isin(our_districts, taken)]
    return (yield from settled(job, np.append(kept, theirs.spots[np.isin(their_districts, taken)])))


def _districts(ours: Draft, theirs: Draft) -> tuple[Indices, Indices]:
    """A district for each truck of both drafts. Trucks that share a house share a district."""
    count = ours.job.trucks
    mine, yours = np.divmod(np.bincount(ours.owners * count + theirs.owners).nonzero()[0], count)
    yours += count
    districts = np.arange(2 * count)
    while (districts[mine] != districts[yours]).any():
        np.minimum.at(districts, mine, districts[yours])
        np.minimum.at(districts, yours, districts[mine])
        districts = districts[districts]
    return districts[:count], districts[count:]
