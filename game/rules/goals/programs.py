"""The cards that a consultant is written in, and what a program of them does to one town."""

import math
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from game.engine.arrays import Points
from game.engine.batch import nearest_and_clearance
from game.engine.centers import move_trucks
from game.engine.plan import Plan, nearest_plan
from game.engine.town import Town

Card = Literal["dispatcher", "driver", "median", "idlest"]

RULES: dict[Card, str] = {
    "dispatcher": "Every house goes to its nearest truck.",
    "driver": "Every truck drives to the middle of its houses.",
    "median": "Every truck drives to the spot with the least gas for its houses.",
    "idlest": "The truck with the fewest houses drives to the house farthest from its own "
    "truck. Ties do nothing.",
}
MOST_LAPS = 5
_TIE = 1e-9  # of a town's width; nearer than this, rounding decides


class Program(NamedTuple):
    setup: tuple[Card, ...]  # played once
    loop: tuple[Card, ...]  # played until a lap ends as it began

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.setup + self.loop


def every_program(cards: tuple[Card, ...], setup: int, loop: int) -> list[Program]:
    """With up to so many cards in each part."""

    def rows(slots: int) -> list[tuple[Card, ...]]:
        return [row for size in range(slots + 1) for row in product(cards, repeat=size)]

    return [Program(*parts) for parts in product(rows(setup), rows(loop))]


class Ending(NamedTuple):
    plan: Plan
    laps: int  # with the last, which changes nothing; one over the cap if there is no such lap
    clearance: float  # the least distance by which any card could have done something else


class Machine:
    """Plays cards in one town. Equal plans are one object, and no card is worked out twice."""

    def __init__(self, town: Town, start: Plan) -> None:
        self.town = town
        self.met_a_tie = False  # whether a Dispatcher has found a house right on a border
        self._tiny = _TIE * float(np.ptp(town.houses, axis=0).max())
        self._plans: dict[bytes, Plan] = {}
        self._plays: dict[tuple[Card, Plan], tuple[Plan, float]] = {}
        self._centers: dict[tuple[Card, bytes], Points] = {}
        self.start = self._known(start)

    def play(self, card: Card, plan: Plan) -> tuple[Plan, float]:
        """The plan after this card, and the card's clearance."""
        if (card, plan) not in self._plays:
            if card == "dispatcher":
                after, clearance = self._dispatch(plan)
            elif card == "idlest":
                after, clearance = self._move_idlest(plan)
            else:
                after, clearance = self._drive(card, plan), math.inf
            self._plays[card, plan] = self._known(after), clearance
        return self._plays[card, plan]

    def ending(self, program: Program) -> Ending:
        plan, clearance = self._play_all(program.setup, self.start, math.inf)
        for lap in range(1, MOST_LAPS + 1):
            before, (plan, clearance) = plan, self._play_all(program.loop, plan, clearance)
            if plan is before:
                return Ending(plan, lap, clearance)
        return Ending(plan, MOST_LAPS + 1, clearance)

    def _play_all(self, cards: tuple[Card, ...], plan: Plan, least: float) -> tuple[Plan, float]:
        for card in cards:
            plan, clearance = self.play(card, plan)
            least = min(least, clearance)
        return plan, least

    def _known(self, plan: Plan) -> Plan:
        return self._plans.setdefault(plan.trucks.tobytes() + plan.assignment.tobytes(), plan)

    def _dispatch(self, plan: Plan) -> tuple[Plan, float]:
        clearance = float(nearest_and_clearance(self.town.houses[None], plan.trucks[None])[1][0])
        self.met_a_tie |= clearance <= self._tiny
        return nearest_plan(self.town, plan.trucks), clearance

    def _drive(self, card: Card, plan: Plan) -> Plan:
        """A truck with no orders stays: rescuing it is another card's job."""
        key = card, plan.assignment.tobytes()
        if key not in self._centers:
            moved = move_trucks(self.town, plan)
            if card == "median":
                # All the way between two houses costs the same. From the mean, it stays halfway.
                moved = move_trucks(self.town, moved, "median")
            self._centers[key] = moved.trucks
        busy = np.bincount(plan.assignment, self.town.orders, len(plan.trucks)) > 0
        return plan.with_trucks(np.where(busy[:, None], self._centers[key], plan.trucks))

    def _move_idlest(self, plan: Plan) -> tuple[Plan, float]:
        served = np.bincount(plan.assignment, minlength=len(plan.trucks))
        if np.count_nonzero(served == served.min()) > 1:
            return plan, math.inf
        rides = np.abs(self.town.spots - plan.spots[plan.assignment])
        *_, second, longest = 0.0, *sorted(rides.tolist())
        if longest - second <= self._tiny:
            return plan, 0.0
        trucks = plan.trucks.copy()
        trucks[served.argmin()] = self.town.houses[rides.argmax()]
        return plan.with_trucks(trucks), (longest - second) / 2
