"""Cards: the program is written in the panel, and the map shows its towns and their wishes."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from game.engine.arrays import Points, corners
from game.engine.centers import Center
from game.engine.consultant import HalfStep
from game.engine.plan import Plan
from game.rules.goals.cards import EMPTY, Cards, Played, outcomes
from game.rules.goals.programs import MOST_LAPS, Card
from game.rules.moves import Choose
from game.rules.position import Position
from game.rules.wording import shortened
from game.ui.goals.presenter import Comparison, Jump
from game.ui.goals.puzzle import Make, PuzzlePresenter
from game.ui.map import wishes
from game.ui.map.labels import draw_sign
from game.ui.map.territories import Enclosure
from game.ui.map.view import MapView
from game.ui.panels.cards import draw_hand, draw_program
from game.ui.platform.geometry import Vector2
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Ui


class CardsPresenter(PuzzlePresenter[Cards]):
    title = "Cards"
    in_editor = False
    step_label = "Next card"
    _cursor = 0  # the next card goes to the first empty slot from here on

    @property
    def landmarks(self) -> Points:
        """The map's own margin has room for the towns' outer edges."""
        edges = corners(np.vstack([one.corners for one in self.goal.towns]))
        inner = edges + 0.04 * (edges[::-1] - edges)
        trucks = self.level.town.units.to_file(self.level.start.trucks)
        signs = [(one.corners[:, 0].mean(), one.corners[1, 1]) for one in self.goal.towns]
        return np.vstack([self.level.town.surveyed, trucks, inner, signs])

    @property
    def enclosures(self) -> list[Enclosure]:
        to_map, shares = self.level.town.units.to_map, self.goal.members(self.level)
        return [
            Enclosure(to_map(one.corners), share.trucks)
            for one, share in zip(self.goal.towns, shares, strict=True)
        ]

    def center_at(self, position: Position, half: HalfStep) -> Center:
        card = self.goal.slots(position)[half.slot] if isinstance(half, Played) else None
        return "median" if card == "median" else "mean"

    def icons(self) -> list[str]:
        return [wishes.ICONS[type(one.wish)] for one in self.goal.towns]

    def instruction(self, position: Position) -> str:
        if not self.goal.program(position).loop:
            return "Set-up plays once, and may stay empty. The loop repeats until nothing changes."
        return "Click a card in the row to take it back, or press Hands off."

    def has_room_for_story(self, ui: Ui) -> bool:
        return not ui.cramped and ui.area.h >= 450 + 48 * len(self.goal.hand + self.goal.towns)

    def step_name(self, step: int) -> str:
        return f"Lap {step - 1}" if step > 1 else ("Start", "Set-up")[step]

    def jumps(self, halves: Sequence[HalfStep]) -> list[Jump]:
        """Here a truck moves only by the player's cards."""
        return []

    def verdict(self, position: Position, end: HalfStep, granted: tuple[bool, ...]) -> str:
        if end.ending == "cap":
            why = f"Still not at rest after {MOST_LAPS} laps, the consultant stops."
        elif end.step > 1:
            why = "That lap ended as it began, so the loop stops."
        else:
            why = "With no card in the loop, that is all."
        happy = f"Happy towns: {sum(granted)} of {len(granted)}."
        return f"{why} {'Every town is happy!' if all(granted) else happy}"

    def draw_ground(self, ui: Ui, view: MapView, position: Position, running: bool) -> None:
        now = outcomes(self.level.town, position, [position.plan])
        for one in self.goal.towns:
            (left, top), (right, bottom) = corners(view.file_spots(one.corners)).tolist()
            fence = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            for start, end in pairwise(fence):
                ui.line(start, end, ui.theme.muted, 2)
            wishes.draw_under(ui, view, one.wish, now)
            draw_sign(ui, shortened(one.name), Vector2((left + right) / 2, top - 4), view.room)

    def draw_conditions(self, ui: Ui, view: MapView, position: Position, half: HalfStep) -> None:
        now = outcomes(self.level.town, position, [half.plan])
        for one in self.goal.towns:
            wishes.draw_over_tersely(ui, view, one.wish, now)

    def draw_controls(self, ui: Ui, rows: Column, position: Position, make: Make) -> None:
        slots, click = self.goal.slots(position), partial(self._clear, make)
        draw_program(ui, rows, slots, self.goal.setup, self._marked, click)
        draw_hand(ui, rows, self.goal.hand, partial(self._lay, make))
        if laid := [slot for slot, card in enumerate(slots) if card]:
            ui.shortcut(partial(click, laid[-1]), "backspace")

    def draw_choices(self, ui: Ui, rows: Column, position: Position, half: HalfStep) -> None:
        lit = half.slot if isinstance(half, Played) else None
        draw_program(ui, rows, self.goal.slots(position), self.goal.setup, lit)

    def comparisons(
        self, scored: Plan, own: str = "The start", rival: str = "After your cards"
    ) -> tuple[str, list[Comparison]]:
        """Without borders, which on a thumbnail would run from town to town."""
        measure, plans = super().comparisons(scored, own, rival)
        return measure, [plan._replace(bordered=False) for plan in plans]

    @property
    def _marked(self) -> int | None:
        slots = self.goal.slots(self.game.position)
        empty = [slot for slot, card in enumerate(slots) if card is None]
        return min(empty, key=lambda slot: (slot < self._cursor, slot), default=None)

    def _lay(self, make: Make, card: Card) -> None:
        if (slot := self._marked) is None:
            self.ctx.refuse("Every slot is full. Click a card in the row to take it back.")
        else:
            self._put(make, slot, self.goal.hand.index(card) + 1)

    def _clear(self, make: Make, slot: int) -> None:
        self._cursor = slot
        self._put(make, slot, EMPTY)

    def _put(self, make: Make, slot: int, pick: int) -> None:
        picks = self.game.position.choices["cards"]
        make(Choose("cards", (*picks[:slot], pick, *picks[slot + 1 :])))
