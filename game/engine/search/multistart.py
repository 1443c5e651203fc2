"""The search for towns that are too large to solve exactly.

It makes fresh attempts until several end on the same plan. In each, the market proposes whole
plans, tweaks propose small changes, and whatever is good in a proposal is blended into the best.
A town too large for the market is searched through sketches of it.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import cycle

from game.engine.arrays import Spots, as_points, as_spots
from game.engine.search.budget import SECOND, Work
from game.engine.search.coreset import sketched
from game.engine.search.crossover import Shelf
from game.engine.search.lagrangian import Market
from game.engine.search.local_search import jiggled, polished, relocated
from game.engine.search.problem import Draft, Job, settled
from game.engine.starts import place_trucks
from game.engine.town import Town

MARKET_TOWN = 3200  # the most places that the market takes
TWEAKED_TOWN = 40_000  # beyond this a tweak costs more than it is likely to save
SKETCH, LARGE_SKETCH = 2000, 25_000
MAX_VACANT = 1000  # of more vacant driveways, only this many are tried until the search is over
EXTRA_TRUCKS = (0, 0, 1, -1)  # in the market from day to day, to stock the whole shelf
PROMISING = 1.004  # a draft this near the best is worth polishing
AGREED = 1 + 1e-7


def allowance(job: Job) -> float:
    """The work that a search gets unless it is given a time."""
    most = 3.3 if len(job.town) <= MARKET_TOWN else 6.5
    return most * SECOND * min(1, 0.1 + job.trucks / 25)


class Explorer:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._finished: Shelf | None = None  # the best of all the finished attempts
        self._attempt: Shelf | None = None
        self._scout: Explorer | None = None

    @property
    def leader(self) -> Spots | None:
        """The best trucks so far; until there are any for this town, the best for its sketch."""
        if drafts := [shelf.best for shelf in (self._finished, self._attempt) if shelf]:
            return min(drafts, key=lambda draft: draft.cost).spots
        return self._scout.leader if self._scout else None

    def explore(self, agreeing: float) -> Work[None]:
        """Attempt after attempt, until this many have ended on the best plan."""
        if len(self._job.vacant) > MAX_VACANT:
            vacant = Town(as_points(self._job.vacant))
            sample = yield from sketched(self._job, vacant, MAX_VACANT)
            self._job = replace(self._job, vacant=sample.spots)
        attempt = self._by_market if len(self._job.town) <= MARKET_TOWN else self._by_sketch
        ends: list[float] = []
        while True:
            shelf = yield from attempt()
            ends.append(shelf.best.cost)
            if self._finished:
                for draft in shelf.drafts:
                    yield from self._finished.take_in(draft)
            else:
                self._finished = shelf
            if sum(cost <= self._finished.best.cost * AGREED for cost in ends) >= agreeing:
                return

    def _by_market(self) -> Work[Shelf]:
        job = self._job
        start = place_trucks(job.town, job.trucks, seed=int(job.rng.integers(2**63)))
        yield job.trucks * (40 + 0.01 * len(job.town))
        shelf = self._attempt = Shelf((yield from settled(job, as_spots(start))))
        for _ in range(job.trucks // 4):
            yield from _try(shelf, (yield from _tweaked(shelf.best, relocated)))
        market, extras, fruitless_days = Market(shelf.best), cycle(EXTRA_TRUCKS), 0
        while fruitless_days < 2 + job.trucks // 4:
            yesterday = shelf.best.cost
            for spots in (yield from market.trade(shelf.best, job.trucks + next(extras))):
                market.suggest((yield from _try(shelf, spots)))
            for tweak in (relocated, relocated, jiggled):
                spots = yield from _tweaked(shelf.best, tweak)
                market.suggest((yield from _try(shelf, spots)))
            fruitless_days = 0 if shelf.best.cost * AGREED < yesterday else fruitless_days + 1
        return shelf

    def _by_sketch(self) -> Work[Shelf]:
        job = self._job
        if len(job.town) > TWEAKED_TOWN:
            spots = yield from self._scouted(LARGE_SKETCH, share=0.6, agreeing=2)
            self._attempt = Shelf((yield from settled(job, spots, max_steps=20)))
            return self._attempt
        spots = yield from self._scouted(SKETCH, share=0.15, agreeing=1)
        shelf = self._attempt = Shelf((yield from polished((yield from settled(job, spots)))))
        for tweak in (jiggled, jiggled, relocated) * 4:
            spots = yield from _tweaked(shelf.best, tweak)
            yield from shelf.take_in((yield from settled(job, spots)))
        return shelf

    def _scouted(self, size: int, share: float, agreeing: int) -> Work[Spots]:
        """The best trucks for a fresh sketch, found with a share of the allowance."""
        sketch = yield from sketched(self._job, self._job.town, size)
        scout = self._scout = Explorer(replace(self._job, town=sketch))
        left = share * allowance(self._job)
        for done in scout.explore(agreeing):
            yield done
            left -= done
            if left <= 0 and scout.leader is not None:
                break
        assert scout.leader is not None
        return scout.leader


def _try(shelf: Shelf, spots: Spots) -> Work[Draft]:
    """Settle these trucks, and offer the draft to the shelf."""
    draft = yield from settled(shelf.best.job, spots)
    rival = shelf.rival(len(spots))
    if rival * AGREED < draft.cost < rival * PROMISING:
        draft = yield from polished(draft)
    yield from shelf.take_in(draft)
    return draft


def _tweaked(draft: Draft, tweak: Callable[[Draft], Spots]) -> Work[Spots]:
    yield 200 + 0.08 * len(draft.job.town)
    return tweak(draft)
