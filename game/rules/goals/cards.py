"""Cards: write the consultant, as one program that grants a wish in each of several towns.

The answer's `cards` has a pick for each slot, the set-up's and then the loop's: 0 for an empty
one, or else the card's place in the hand, counted from 1.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated

import numpy as np
from msgspec import Meta

from game.engine.arrays import Flags, farthest_drive
from game.engine.consultant import Action, HalfStep
from game.engine.errors import BadInput
from game.engine.plan import Plan, same_plan, switched
from game.engine.tasks import Task
from game.engine.town import Town
from game.rules.census import LEAST_CLEARANCE, Census, pixels_per_unit
from game.rules.goals.districts import District, Members, joined, members
from game.rules.goals.programs import MOST_LAPS, RULES, Card, Machine, Program, every_program
from game.rules.goals.puzzle import Puzzle
from game.rules.goals.wish_kinds import Outcomes
from game.rules.level import Hint, Level
from game.rules.moves import Choose, IllegalMove
from game.rules.position import Part, Position
from game.rules.wording import counted, listed, shortened

EMPTY = 0
MOST_HOUSES = 100


@dataclass(frozen=True, eq=False)
class Played(HalfStep):
    """The plan after one card. Step 0 is the start, 1 the set-up, and each later one a lap."""

    slot: int = 0


class Cards(Puzzle, frozen=True, tag="cards"):
    """Arrange cards into one program that grants every town's wish."""

    towns: Annotated[tuple[District, ...], Meta(max_length=4)] = ()
    hand: Annotated[tuple[Card, ...], Meta(min_length=1)] = ("dispatcher", "driver")
    setup: Annotated[int, Meta(ge=0, le=3)] = 2  # slots
    loop: Annotated[int, Meta(ge=1, le=3)] = 2
    advice = "Take one town at a time. Which card must come last there, and what before it?"

    @property
    def why_not_turned(self) -> str:
        return "the same cards would win"

    @property
    def summary(self) -> str:
        return "Lay out one row of cards that works in every town."

    def conditions(self, town: Town) -> list[str]:
        return [f"{shortened(one.name)}: {one.wish.text}" for one in self.towns]

    def granted(self, town: Town, position: Position, half: HalfStep) -> tuple[bool, ...]:
        now = outcomes(town, position, [half.plan])
        return tuple(bool(one.wish.granted(now)[0]) for one in self.towns)

    # Setting up.

    def opening(self, level: Level) -> Position:
        if not self.towns:
            raise BadInput('There are no "towns". Add one.')
        if len(set(self.hand)) < len(self.hand):
            raise BadInput('Name each card of the "hand" once. It can be played many times.')
        if len(level.town) > MOST_HOUSES:
            raise BadInput(f"A level with cards takes up to {MOST_HOUSES} houses.")
        shares, machines = self._machines(level.town, level.start)
        plan = joined(shares, [machine.start for machine in machines])
        position = Position(plan, level.truck_names, choices={"cards": self.picks(Program((), ()))})
        self.granted(level.town, position, HalfStep(level.town, 0, "initial", plan))
        return position

    def choose(
        self, level: Level, position: Position, part: Part, picks: tuple[int, ...]
    ) -> Position:
        fits = part == "cards" and len(picks) == self.setup + self.loop
        if not (fits and all(EMPTY <= pick <= len(self.hand) for pick in picks)):
            raise IllegalMove("There is no such choice.")
        return replace(position, choices={"cards": picks})

    def still_to_do(self, position: Position) -> str:
        return "" if any(self.slots(position)) else "Click a card to lay it in the marked slot."

    def slots(self, position: Position) -> list[Card | None]:
        return [self.hand[pick - 1] if pick else None for pick in position.choices["cards"]]

    def program(self, position: Position) -> Program:
        slots = self.slots(position)
        parts = slots[: self.setup], slots[self.setup :]
        return Program(*(tuple(card for card in part if card) for part in parts))

    def picks(self, program: Program) -> tuple[int, ...]:
        def row(cards: tuple[Card, ...], slots: int) -> list[int]:
            return [self.hand.index(card) + 1 for card in cards] + [EMPTY] * (slots - len(cards))

        return (*row(program.setup, self.setup), *row(program.loop, self.loop))

    # The run.

    def run(self, town: Town, position: Position) -> Iterator[HalfStep]:
        shares, machines = self._machines(town, position.plan)
        plans = [machine.start for machine in machines]
        laid = [(slot, card) for slot, card in enumerate(self.slots(position)) if card]
        setup = [(slot, card) for slot, card in laid if slot < self.setup]
        half = HalfStep(town, 0, "initial", position.plan)
        for step, cards in enumerate([setup, *[laid[len(setup) :]] * MOST_LAPS], 1):
            began = half.plan
            for slot, card in cards:
                yield half
                plans = [m.play(card, plan)[0] for m, plan in zip(machines, plans, strict=True)]
                before, plan = half.plan, joined(shares, plans)
                action: Action = "reassign" if card == "dispatcher" else "move"
                moved = farthest_drive(before.trucks, plan.trucks)
                half = Played(town, step, action, plan, switched(before, plan), moved, slot=slot)
            if step > 1 and same_plan(began, half.plan):
                yield replace(half, ending="settled")
                return
        yield replace(half, ending="cap")

    def ending(self, town: Town, position: Position) -> Task[Plan]:
        yield 0.0
        return deque(self.run(town, position), maxlen=1)[0].plan

    def narrate(self, before: HalfStep, now: HalfStep, position: Position) -> str:
        if not (isinstance(now, Played) and (card := self.slots(position)[now.slot])):
            return "The consultant picks up your cards, and will do exactly as they say."
        if not (now.switched or now.moved):
            what = "Nothing changes."
        elif card == "dispatcher":
            what = f"{counted(now.switched, 'house')} went to a nearer truck."
        elif card == "idlest":
            drove = np.flatnonzero((before.plan.trucks != now.plan.trucks).any(axis=1))
            names = listed([shortened(position.truck_names[truck]) for truck in drove])
            what = f"With the fewest houses, {names} drove to where the ride was longest."
        else:
            what = RULES[card]
        return f"{card.capitalize()}: {what[0].lower()}{what[1:]}"

    # Trying every program.

    def census(self, level: Level) -> Task[Census]:
        """Programs that differ only in where their empty slots are count as one."""
        town, programs = level.town, every_program(self.hand, self.setup, self.loop)[1:]
        shares, machines = self._machines(town, level.opening.plan)
        endings = []
        for done, program in enumerate(programs):
            endings.append([machine.ending(program) for machine in machines])
            if done % 50 == 0:
                yield done / len(programs)
        whole = lru_cache(None)(lambda *plans: joined(shares, plans))
        last = outcomes(town, level.opening, [whole(*(e.plan for e in row)) for row in endings])
        wins: Flags = np.all([one.wish.granted(last) for one in self.towns], axis=0)
        rims = np.min([one.wish.clearance(last) for one in self.towns], axis=0)
        scale = float(pixels_per_unit(np.vstack([town.houses, level.start.trucks])))

        def merit(row: int) -> tuple[bool, int, int, float]:
            laps = max(end.laps for end in endings[row])
            clear = scale * min(float(rims[row]), *(end.clearance for end in endings[row]))
            fair = laps <= MOST_LAPS and clear >= LEAST_CLEARANCE
            return fair, -len(programs[row].cards), -laps, round(clear, 6)

        census = Census(len(programs), int(wins.sum()), houses=len(town))
        if any(machine.met_a_tie for machine in machines):
            census = replace(census, remarks=("Some program leaves a house right on a border.",))
        if not wins.any():
            return census
        best = max(np.flatnonzero(wins).tolist(), key=merit)
        _, _, fewest_laps, clear = merit(best)
        return replace(
            census,
            solution=(Choose("cards", self.picks(programs[best])),),
            steps=1 - fewest_laps,
            clearance=clear if clear < math.inf else None,
        )

    def clues(self, level: Level, answer: Position) -> list[Hint]:
        program, clues = self.program(answer), []
        if program.loop:
            clues.append(Hint(f"End the loop with {program.loop[-1].capitalize()}."))
        if program.setup:
            clues.append(Hint(f"Begin the set-up with {program.setup[0].capitalize()}."))
        return clues[: len(program.cards) - 1]

    def members(self, level: Level) -> list[Members]:
        return members(self.towns, level.town, level.start)

    def _machines(self, town: Town, start: Plan) -> tuple[list[Members], list[Machine]]:
        shares = members(self.towns, town, start)
        return shares, [Machine(*share.alone(town, start)) for share in shares]


def outcomes(town: Town, position: Position, plans: Sequence[Plan]) -> Outcomes:
    owners = np.array([plan.assignment for plan in plans], np.intp)
    trucks = np.array([plan.trucks for plan in plans])
    return Outcomes(town, position.truck_names, owners, trucks, np.zeros(len(plans), np.intp))
