"""Every way that a duel can go, and the consultant's reply at each turn.

Trucks are always listed in the order of their bays' numbers. An ending then depends only on which
bays are taken, and not on who took them or when, so a few hundred runs decide the whole game.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from game.engine.arrays import Indices, Points
from game.engine.batch import settle_many
from game.engine.plan import nearest_plan
from game.engine.town import Town

Skill = Literal["greedy", "careful", "perfect"]
Bays = frozenset[int]
Picks = tuple[int, ...]  # bays, in the order that they were taken


class Ending(NamedTuple):
    orders: dict[int, float]  # of the truck from each bay
    steps: int
    clearance: float  # the least distance from a house to a border, at any step
    idled: bool


def lead_of(yours: float, total: float) -> float:
    """The player's, as a share of all orders. It is rounded so that 0.1 and 0.2 tie with 0.3."""
    return round(2 * yours / total - 1, 9)


class DuelTree:
    """It works out what it is asked, and remembers."""

    def __init__(self, town: Town, bays: Points, each: int) -> None:
        self._town, self._bays, self._each = town, bays, each
        self._total, self._all = float(town.orders.sum()), frozenset(range(len(bays)))
        self._endings: dict[Bays, Ending] = {}
        self._first_orders: dict[Bays, dict[int, float]] = {}
        self._perfect_leads: dict[tuple[Bays, Bays], float] = {}

    def reply(self, skill: Skill, yours: Bays, his: Bays) -> int:
        """The bay that leaves the player the least lead as he sees it; of equals, the first."""
        lead = {"greedy": self.first_lead, "careful": self.last_lead, "perfect": self.perfect_lead}
        return min(sorted(self._all - yours - his), key=lambda bay: lead[skill](yours, his | {bay}))

    def games(
        self, skill: Skill, yours: Picks = (), his: Picks = ()
    ) -> Iterator[tuple[Picks, Picks]]:
        """Every sequence of picks that the player can make, with his replies."""
        if len(yours) == self._each:
            yield yours, his
            return
        for bay in sorted(self._all.difference(yours, his)):
            reply = self.reply(skill, frozenset((*yours, bay)), frozenset(his))
            yield from self.games(skill, (*yours, bay), (*his, reply))

    def can_win(self, skill: Skill, yours: Picks, his: Picks) -> bool:
        """Whether any picks from here on beat him."""
        games = self.games(skill, yours, his)
        return any(self.last_lead(*map(frozenset, sides)) > 0 for sides in games)

    def first_lead(self, yours: Bays, his: Bays) -> float:
        """Before any truck has moved."""
        if (taken := yours | his) not in self._first_orders:
            plan = nearest_plan(self._town, self._bays[sorted(taken)])
            self._first_orders[taken] = self._orders(sorted(taken), plan.assignment.astype(np.intp))
        return self._lead(self._first_orders[taken], yours)

    def last_lead(self, yours: Bays, his: Bays) -> float:
        """If the loop ran with no more trucks than these."""
        return self._lead(self.ending(yours | his).orders, yours)

    def perfect_lead(self, yours: Bays = frozenset(), his: Bays = frozenset()) -> float:
        """At the end, if neither makes a mistake from here on: minimax."""
        if (lead := self._perfect_leads.get((yours, his))) is None:
            free = self._all - yours - his
            if len(his) == self._each:
                lead = self.last_lead(yours, his)
            elif len(yours) == len(his):
                lead = max([self.perfect_lead(yours | {bay}, his) for bay in free])
            else:
                lead = min([self.perfect_lead(yours, his | {bay}) for bay in free])
            self._perfect_leads[yours, his] = lead
        return lead

    def ending(self, taken: Bays) -> Ending:
        if taken not in self._endings:
            self._endings |= self._settle_all(len(taken))
        return self._endings[taken]

    def _settle_all(self, trucks: int) -> dict[Bays, Ending]:
        town, starts = self._town, list(combinations(range(len(self._bays)), trucks))
        houses = np.tile(town.houses, (len(starts), 1, 1))
        orders = np.tile(town.orders, (len(starts), 1))
        ends = settle_many(houses, orders, self._bays[np.array(starts)])
        figures = ends.steps.tolist(), ends.clearance.tolist(), ends.idled.tolist()
        return {
            frozenset(start): Ending(self._orders(start, owners), steps, clearance, idled)
            for start, owners, steps, clearance, idled in zip(
                starts, ends.owners, *figures, strict=True
            )
        }

    def _orders(self, bays: Sequence[int], owners: Indices) -> dict[int, float]:
        loads = np.bincount(owners, self._town.orders, len(bays))
        return dict(zip(bays, loads.tolist(), strict=True))

    def _lead(self, orders: dict[int, float], yours: Bays) -> float:
        return lead_of(sum([orders[bay] for bay in yours]), self._total)
