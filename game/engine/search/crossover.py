"""The best clusterings so far, and the partition crossover that improves them with a new one.

Two clusterings split the town into components: sets of houses whose border both respect. Each can
be served as either parent serves it, with that parent's number of trucks there, so the best child
is a small knapsack problem.
"""

from collections.abc import Iterator

import numpy as np

from game.engine.arrays import Indices, Spots
from game.engine.search.budget import Work
from game.engine.search.lloyd import settled
from game.engine.search.local_search import refined
from game.engine.search.problem import Clustering

WORTH_SETTLING = 1 - 1e-7


class Population:
    """The best clustering, and the best with one truck fewer and with one more.

    Crossing those two moves a truck from where it is missed least to where it is needed most, with
    both neighbourhoods already rearranged. No single mutation is likely to do all that at once.
    """

    def __init__(self, first: Clustering) -> None:
        self._problem = first.problem
        self._clusterings = {len(first.spots): first}

    @property
    def best(self) -> Clustering:
        return self._clusterings[self._problem.trucks]

    @property
    def clusterings(self) -> list[Clustering]:
        return list(self._clusterings.values())

    def cost_to_beat(self, trucks: int) -> float:
        """The cost to beat with this many trucks."""
        return self._clusterings[trucks].cost if trucks in self._clusterings else np.inf

    def recombine(self, clustering: Clustering) -> Work[None]:
        newcomers = [clustering]
        while newcomers:
            newcomer = newcomers.pop()
            offers = {len(newcomer.spots): (newcomer.cost, newcomer.spots)}
            for kept in self.clusterings:
                if kept is not newcomer:
                    yield 150 + 0.025 * len(self._problem.town) + 2 * self._problem.trucks
                    for cost, spots in _offspring(kept, newcomer):
                        if len(spots) not in offers or cost < offers[len(spots)][0]:
                            offers[len(spots)] = cost, spots
            for trucks, (cost, spots) in offers.items():
                if cost < self.cost_to_beat(trucks) * WORTH_SETTLING:
                    child = yield from refined((yield from settled(self._problem, spots)))
                    if child.cost < self.cost_to_beat(trucks) * WORTH_SETTLING:
                        self._clusterings[trucks] = child
                        newcomers.append(child)


def _offspring(ours: Clustering, theirs: Clustering) -> Iterator[tuple[float, Spots]]:
    """The cheapest child for each number of trucks that is kept. Settling can only lower a cost."""
    problem = ours.problem
    our_components, their_components = _components(ours, theirs)
    components = len(ours.spots) + len(theirs.spots)
    dearer_by = problem.town.orders * (theirs.fares - ours.fares)
    extra_costs = np.bincount(our_components[ours.owners], dearer_by, components)
    extra_trucks = np.bincount(their_components, minlength=components)
    extra_trucks -= np.bincount(our_components, minlength=components)

    # For each number of trucks: the least cost, and the components served their way.
    choices: dict[int, tuple[float, list[int]]] = {len(ours.spots): (ours.cost, [])}
    tempting = (extra_costs < -1e-9 * ours.cost) | (extra_trucks != 0)
    for component in tempting.nonzero()[0].tolist():
        for trucks, (cost, taken) in list(choices.items()):
            trucks, cost = trucks + int(extra_trucks[component]), cost + extra_costs[component]
            if trucks not in choices or cost < choices[trucks][0]:
                choices[trucks] = cost, [*taken, component]

    for trucks, (cost, taken) in choices.items():
        if taken and abs(trucks - problem.trucks) <= 1:
            is_taken = np.zeros(components, dtype=bool)
            is_taken[taken] = True
            kept = ours.spots[~is_taken[our_components]]
            yield cost, np.concatenate([kept, theirs.spots[is_taken[their_components]]])


def _components(ours: Clustering, theirs: Clustering) -> tuple[Indices, Indices]:
    """A component for each truck of both parents. Trucks that share a house share one."""
    our_count, their_count = len(ours.spots), len(theirs.spots)
    sharing = np.bincount(ours.owners * their_count + theirs.owners).nonzero()[0]
    mine, yours = sharing // their_count, sharing % their_count + our_count
    components = np.arange(our_count + their_count)
    while (components[mine] != components[yours]).any():
        np.minimum.at(components, mine, components[yours])
        np.minimum.at(components, yours, components[mine])
        components = components[components]
    return components[:our_count], components[our_count:]
