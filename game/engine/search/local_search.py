"""Local search: mutations of a settled clustering, and Hartigan's refinement."""

import numpy as np

from game.engine.arrays import TINY, Floats, Spots, squared, squared_table
from game.engine.search.budget import Work
from game.engine.search.lloyd import settled
from game.engine.search.problem import Clustering

SITES_SAMPLED = 16
MOST_SHAKEN = 20


def relocated(current: Clustering) -> Spots:
    """A few of the trucks that would be missed least, moved to houses where they save much."""
    rng, (sites, savings) = current.problem.rng, _new_sites(current)
    count = min(rng.integers(1, 4), len(current.spots))
    leaving = (_losses(current) * rng.random(len(current.spots))).argsort(kind="stable")[:count]
    spots = current.spots.copy()
    arriving = (-savings * rng.random(len(sites))).argsort(kind="stable")[:count]
    spots[leaving] = sites[arriving]
    return spots


def with_one_more(current: Clustering) -> Spots:
    sites, savings = _new_sites(current)
    return np.append(current.spots, sites[savings.argmax()])


def with_one_fewer(current: Clustering) -> Spots:
    return np.delete(current.spots, _losses(current).argmin())


def _new_sites(current: Clustering) -> tuple[Spots, Floats]:
    """A sample of costly houses, and what another truck would save at each."""
    problem, orders = current.problem, current.problem.town.orders
    waste = orders * current.fares + TINY
    sites = problem.town.spots[problem.rng.choice(len(waste), SITES_SAMPLED, p=waste / waste.sum())]
    offers = problem.fares_for(squared_table(sites, problem.town.spots))
    return sites, (np.maximum(current.fares - offers, 0) * orders).sum(axis=1)


def _losses(current: Clustering) -> Floats:
    """What it would cost to do without each truck."""
    return current.per_truck(current.problem.town.orders * (current.runners_up[1] - current.fares))


def perturbed(current: Clustering) -> Spots:
    """Some neighbouring trucks, each pushed part of the way to one of its houses."""
    drives = _pushes(current, len(current.spots))
    spots: Spots = current.spots + drives * current.problem.rng.random() ** 2
    return spots


def shaken(current: Clustering) -> Spots:
    """A few, pushed hard. In an evenly filled town, only that lets them settle in a new pattern."""
    drives = _pushes(current, min(MOST_SHAKEN, len(current.spots)))
    spots: Spots = current.spots + drives * (0.5 + current.problem.rng.random())
    return spots


def _pushes(current: Clustering, most: int) -> Spots:
    """For up to `most` neighbouring trucks, the way to one of its houses; 0 for the rest."""
    problem = current.problem
    targets = current.spots.copy()
    houses = problem.rng.permutation(len(problem.town))
    targets[current.owners[houses]] = problem.town.spots[houses]
    from_middle = squared(current.spots - problem.rng.choice(current.spots))
    pushed = from_middle <= np.sort(from_middle)[problem.rng.integers(most)]
    drives: Spots = (targets - current.spots) * pushed
    return drives


def refined(current: Clustering) -> Work[Clustering]:
    """Single houses passed to a farther truck, for as long as the trucks' moves repay it."""
    while current.cost > 0 and not current.problem.driveways:
        yield 150 + 1.5 * current.problem.table_work
        spots = _after_transfers(current)
        if spots is None or not (better := (yield from settled(current.problem, spots))).beats(
            current
        ):
            break
        current = better
    return current


def _after_transfers(current: Clustering) -> Spots | None:
    """Hartigan's test for inertia, and the same idea to second order for gas."""
    problem, orders = current.problem, current.problem.town.orders
    givers, (takers, next_fares) = current.owners, current.runners_up
    if problem.cost == "gas":
        doorstep = 1e-3 * current.cost / orders.sum()
        pulls, next_pulls = orders / np.maximum([current.fares, next_fares], doorstep)
        weights = current.per_truck(pulls) / 2
    else:
        pulls = next_pulls = orders
        weights = current.per_truck(orders)
    # How far each truck gives way, as a share of its distance to the house.
    staying = weights[givers] - pulls * (problem.cost == "inertia")
    retreat = pulls / np.maximum(staying, 1e-3 * pulls)
    advance = next_pulls / (weights[takers] + next_pulls)
    share = 0.5 if problem.cost == "gas" else 1.0
    savings = orders * (current.fares * (1 + share * retreat) - next_fares * (1 - share * advance))

    houses = (savings > 1e-12 * current.cost).nonzero()[0]
    if not len(houses):
        return None
    spots, touched = current.spots.copy(), set[int]()
    for house in houses[(-savings[houses]).argsort(kind="stable")]:
        giver, taker = givers[house], takers[house]
        if touched.isdisjoint((giver, taker)):
            touched.update((giver, taker))
            spots[giver] -= retreat[house] * (problem.town.spots[house] - spots[giver])
            spots[taker] += advance[house] * (problem.town.spots[house] - spots[taker])
    return spots
