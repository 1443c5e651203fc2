"""The best drafts so far, and how they take in whatever is good in a new one.

Two drafts split the town into districts: sets of houses whose border both respect. Each district
can be served as either draft serves it, with that draft's number of trucks there, so the best blend
is a small knapsack problem.
"""

from collections.abc import Iterator

import numpy as np

from game.engine.arrays import Indices, Spots
from game.engine.search.budget import Work
from game.engine.search.local_search import polished
from game.engine.search.problem import Draft, settled

WORTH_SETTLING = 1 - 1e-7


class Shelf:
    """Beside the best draft stand the best with one truck fewer and with one more.

    Blending those two moves a truck from where it is missed least to where it is needed most, with
    both neighbourhoods already rearranged. No single tweak is likely to do all that at once.
    """

    def __init__(self, first: Draft) -> None:
        self._job = first.job
        self._drafts = {len(first.spots): first}

    @property
    def best(self) -> Draft:
        return self._drafts[self._job.trucks]

    @property
    def drafts(self) -> list[Draft]:
        return list(self._drafts.values())

    def rival(self, trucks: int) -> float:
        """The cost to beat with this many trucks."""
        return self._drafts[trucks].cost if trucks in self._drafts else np.inf

    def take_in(self, draft: Draft) -> Work[None]:
        newcomers = [draft]
        while newcomers:
            newcomer = newcomers.pop()
            offers = {len(newcomer.spots): (newcomer.cost, newcomer.spots)}
            for kept in self.drafts:
                if kept is not newcomer:
                    yield 150 + 0.025 * len(self._job.town) + 2 * self._job.trucks
                    for cost, spots in _blends(kept, newcomer):
                        if len(spots) not in offers or cost < offers[len(spots)][0]:
                            offers[len(spots)] = cost, spots
            for trucks, (cost, spots) in offers.items():
                if cost < self.rival(trucks) * WORTH_SETTLING:
                    blend = yield from polished((yield from settled(self._job, spots)))
                    if blend.cost < self.rival(trucks) * WORTH_SETTLING:
                        self._drafts[trucks] = blend
                        newcomers.append(blend)


def _blends(ours: Draft, theirs: Draft) -> Iterator[tuple[float, Spots]]:
    """The cheapest blend for each number of trucks on the shelf. Settling can only lower a cost."""
    job = ours.job
    our_districts, their_districts = _districts(ours, theirs)
    districts = len(ours.spots) + len(theirs.spots)
    dearer_by = job.town.orders * (theirs.fares - ours.fares)
    extra_costs = np.bincount(our_districts[ours.owners], dearer_by, districts)
    extra_trucks = np.bincount(their_districts, minlength=districts)
    extra_trucks -= np.bincount(our_districts, minlength=districts)

    # For each number of trucks: the least cost, and the districts served their way.
    choices: dict[int, tuple[float, list[int]]] = {len(ours.spots): (ours.cost, [])}
    tempting = (extra_costs < -1e-9 * ours.cost) | (extra_trucks != 0)
    for district in tempting.nonzero()[0].tolist():
        for trucks, (cost, taken) in list(choices.items()):
            trucks, cost = trucks + int(extra_trucks[district]), cost + extra_costs[district]
            if trucks not in choices or cost < choices[trucks][0]:
                choices[trucks] = cost, [*taken, district]

    for trucks, (cost, taken) in choices.items():
        if taken and abs(trucks - job.trucks) <= 1:
            is_taken = np.zeros(districts, dtype=bool)
            is_taken[taken] = True
            kept = ours.spots[~is_taken[our_districts]]
            yield cost, np.concatenate([kept, theirs.spots[is_taken[their_districts]]])


def _districts(ours: Draft, theirs: Draft) -> tuple[Indices, Indices]:
    """A district for each truck of both drafts. Trucks that share a house share a district."""
    our_count, their_count = len(ours.spots), len(theirs.spots)
    sharing = np.bincount(ours.owners * their_count + theirs.owners).nonzero()[0]
    mine, yours = sharing // their_count, sharing % their_count + our_count
    districts = np.arange(our_count + their_count)
    while (districts[mine] != districts[yours]).any():
        np.minimum.at(districts, mine, districts[yours])
        np.minimum.at(districts, yours, districts[mine])
        districts = districts[districts]
    return districts[:our_count], districts[our_count:]
