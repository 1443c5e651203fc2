"""Animation only ever blends two plans, so the bill of what is on screen is always exact."""

from functools import cached_property

import numpy as np

from game.engine.arrays import Indices
from game.engine.plan import Plan, switched
from game.engine.town import Town
from game.ui.clock import Clock, eased

_LONGEST_RIPPLE = 20_000  # houses; more than that switch all at once


class Blend:
    """Trucks drive in a straight line, and houses switch one after another."""

    def __init__(self, town: Town, before: Plan, after: Plan) -> None:
        self._town, self.before, self.after = town, before, after

    @cached_property
    def switching(self) -> Indices:
        """A ripple: the houses nearest to their new truck come first."""
        before, after = self.before, self.after
        if not 0 < switched(before, after) <= _LONGEST_RIPPLE:
            return np.empty(0, np.intp)
        was, now = before.assignment, after.assignment
        houses = np.flatnonzero(was != now)
        ways = self._town.houses[houses] - after.trucks[now[houses]]
        return houses[np.argsort((ways**2).sum(axis=1), kind="stable")]

    def at(self, share: float) -> Plan:
        before, after = self.before, self.after
        if share >= 1 or len(before.trucks) != len(after.trucks):
            return after
        waiting = self.switching[int(share * (len(self.switching) + 1)) :]
        plan = after.with_houses(waiting, before.assignment[waiting]) if len(waiting) else after
        return plan.with_trucks(before.trucks + (after.trucks - before.trucks) * eased(share))


class Tween:
    """The plan on screen, on its way to the latest that it was given."""

    def __init__(self, town: Town, plan: Plan, clock: Clock) -> None:
        self._town, self._clock = town, clock
        self.jump_to(plan)

    def jump_to(self, plan: Plan) -> None:
        self.target = self.shown = plan
        self.since, self.seconds = self._clock.now, 0.0
        self._blend: Blend | None = None

    def go_to(self, plan: Plan, seconds: float) -> None:
        self.target, self.since, self.seconds = plan, self._clock.now, seconds
        self._blend = Blend(self._town, self.shown, plan)

    @property
    def moving(self) -> bool:
        return self._blend is not None

    def update(self, pace: float = 1) -> None:
        if self._blend:
            share = self._clock.progress(self.since, self.seconds / pace)
            self.shown = self._blend.at(share)
            self._blend = self._blend if share < 1 else None
