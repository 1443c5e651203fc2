"""The search for towns that are too large to solve exactly.

It makes fresh attempts until several end on the same plan. In each, the market proposes whole
plans, tweaks propose small changes, and whatever is good in a proposal is blended into the best.
A town too large for the market is searched through sketches of it.
"""

from collections.abc import Callable
from dataclasses import replace

from game.engine.arrays import Spots, as_spots
from game.engine.searching.job import Draft, Job, settled
from game.engine.searching.market import Market
from game.engine.searching.sketch import sketched
from game.engine.searching.tweaks import blended, jiggled, polished, relocated
from game.engine.searching.work import SECOND, Work
from game.engine.starts import place_trucks

MARKET_TOWN = 3200  # the most places that the market takes
SKETCH = 2000
TWEAKED_TOWN = 40_000  # beyond this a tweak costs more than it is likely to save
LARGE_SKETCH = 25_000
PROMISING = 1.001  # a draft this near the best is worth polishing
AGREED = 1 + 1e-7
PATIENCE = 4
PLANS = 2
SHARE = 0.15
TWEAKS = 4


def allowance(job: Job) -> float:
    """The work that a search gets unless it is given a time."""
    most = 3.0 if len(job.town) <= MARKET_TOWN else 7.0
    return most * SECOND * min(1, 0.1 + job.trucks / 25)


class Explorer:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._best: Draft | None = None
        self._scout: Explorer | None = None

    @property
    def leader(self) -> Spots | None:
        """The best trucks so far; until there are any for this town, the best for its sketch."""
        if self._best:
            return self._best.spots
        return self._scout.leader if self._scout else None

    def explore(self, agreeing: float) -> Work[None]:
        """Attempt after attempt, until this many have ended on the best plan."""
        attempt = self._by_market if len(self._job.town) <= MARKET_TOWN else self._by_sketch
        ends: list[float] = []
        while True:
            end = yield from attempt()
            ends.append(end.cost)
            best = yield from self._improved(self._best or end, end)
            if sum(cost <= best.cost * AGREED for cost in ends) >= agreeing:
                return

    def _by_market(self) -> Work[Draft]:
        job = self._job
        start = place_trucks(job.town, job.trucks, seed=int(job.rng.integers(2**63)))
        yield job.trucks * (40 + 0.01 * len(job.town))
        best = self._noted((yield from settled(job, as_spots(start))))
        for _ in range(job.trucks // 4):
            best = yield from self._improved(best, (yield from _tweaked(best, relocated)))
        market, fruitless_days = Market(best), 0
        while fruitless_days < 2 + job.trucks // PATIENCE:
            yesterday = best
            for spots in (yield from market.trade(best, plans=PLANS)):
                draft = yield from settled(job, spots)
                market.suggest(draft)
                best = yield from self._improved(best, draft)
            for tweak in (relocated, relocated, jiggled):
                draft = yield from _tweaked(best, tweak)
                market.suggest(draft)
                best = yield from self._improved(best, draft)
            fruitless_days = 0 if best.cost * AGREED < yesterday.cost else fruitless_days + 1
        return best

    def _by_sketch(self) -> Work[Draft]:
        job = self._job
        if len(job.town) > TWEAKED_TOWN:
            spots = yield from self._scouted(LARGE_SKETCH, share=0.6, agreeing=2)
            return self._noted((yield from settled(job, spots, max_steps=20)))
        spots = yield from self._scouted(SKETCH, share=SHARE, agreeing=1)
        best = self._noted((yield from settled(job, spots)))
        best = self._noted((yield from polished(best)))
        for tweak in (jiggled, jiggled, relocated) * TWEAKS:
            best = yield from self._improved(best, (yield from _tweaked(best, tweak)))
        return best

    def _scouted(self, size: int, share: float, agreeing: int) -> Work[Spots]:
        """The best trucks for a fresh sketch, found with a share of the allowance."""
        sketch = yield from sketched(self._job, size)
        scout = self._scout = Explorer(replace(self._job, town=sketch))
        left = share * allowance(self._job)
        for done in scout.explore(agreeing):
            yield done
            left -= done
            if left <= 0 and scout.leader is not None:
                break
        assert scout.leader is not None
        return scout.leader

    def _improved(self, best: Draft, draft: Draft) -> Work[Draft]:
        """The best so far, with whatever is better in this draft."""
        nearly = best.cost * AGREED < draft.cost < best.cost * PROMISING
        if nearly and len(self._job.town) <= MARKET_TOWN:
            draft = yield from polished(draft)
        blend = yield from blended(best, draft)
        return self._noted((yield from polished(blend))) if blend.beats(best) else best

    def _noted(self, draft: Draft) -> Draft:
        if self._best is None or draft.beats(self._best):
            self._best = draft
        return draft


def _tweaked(draft: Draft, tweak: Callable[[Draft], Spots]) -> Work[Draft]:
    spots = tweak(draft)
    yield 200 + 0.08 * len(draft.job.town)
    return (yield from settled(draft.job, spots))
