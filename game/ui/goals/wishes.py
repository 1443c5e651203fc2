"""Wishes: bays, plots and extra orders are chosen on the map, and the stretch in the panel."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from game.engine.arrays import Points
from game.engine.consultant import HalfStep
from game.rules.goals.wish_kinds import Parks, houses_named
from game.rules.goals.wishes import Wishes
from game.rules.moves import Choose
from game.rules.position import Part, Position
from game.rules.wording import counted, quantity, shortened
from game.ui.goals.presenter import Change, draw_number
from game.ui.goals.puzzle import Make, PuzzlePresenter, Target
from game.ui.map import wishes
from game.ui.map.sites import draw_bay, draw_plot, draw_taken_bay
from game.ui.map.view import MapView
from game.ui.panels.conditions import draw_idle_rule
from game.ui.platform.geometry import Vector2
from game.ui.theme import SMALL, SMALL_BOLD, TARGET, TIGHT, WIDE
from game.ui.widgets.layout import Column, split
from game.ui.widgets.ui import Button, Look, Ui

_ORDERS = (1, 2, 3, 4, 5, 8, 10, 15, 20, 50)
_NOTCHES = (0.25, 0.5, 0.7, 1, 1.5, 2, 3, 4)
_MOST_HIRED, _MOST_NOTCHES = 12, 30


class WishesPresenter(PuzzlePresenter[Wishes]):
    title = "Wishes"

    @property
    def landmarks(self) -> Points:
        goal = self.goal
        rings = [(wish.x, wish.y) for wish in goal.wishes if isinstance(wish, Parks)]
        return np.vstack([self.level.town.surveyed, *goal.bays, *goal.plots, *rings])

    @property
    def watched(self) -> set[str]:
        return {name for wish in self.goal.wishes for name in houses_named(wish)}

    def icons(self) -> list[str]:
        return [wishes.ICONS[type(wish)] for wish in self.goal.wishes]

    def instruction(self, position: Position) -> str:
        goal = self.goal
        if goal.fleet:
            fewest, most = goal.fleet
            return f"Have {fewest} to {most} trucks: click a bay to hire, a truck to fire."
        if goal.bays:
            return "Drag each truck to any numbered bay to start from."
        if goal.plots or goal.extras:
            return "Click again to change your mind, or press Hands off."
        return "Stretch the map in the panel, then press Hands off."

    def verdict(self, position: Position, end: HalfStep, granted: tuple[bool, ...]) -> str:
        if all(granted):
            return "Every wish is granted!"
        return f"{counted(granted.count(False), 'wish')} not granted."

    def clicks(self, view: MapView, position: Position) -> list[Target]:
        goal, town, targets = self.goal, self.level.town, []
        for plot, spot in enumerate(_on_screen(view, goal.plots)):
            tip = "Take it down" if plot in position.choices["plots"] else "Build here"
            if goal.new_orders != 1 and plot not in position.choices["plots"]:
                tip += f": {quantity(goal.new_orders)} orders"
            targets.append(Target(spot, _toggled(position, "plots", plot, goal.builds), tip))
        for house in range(len(town) if goal.extras else 0):
            sign = "−" if house in position.choices["extras"] else "+"
            tip = f"{shortened(town.house_name(house))}: {sign}{quantity(goal.extra_orders)} orders"
            move = _toggled(position, "extras", house, goal.extras)
            targets.append(Target(view.house_spot(house), move, tip))
        parked, spots = position.choices.get("bays", ()), _on_screen(view, goal.bays)
        for bay, spot in enumerate(spots):
            if goal.fleet and bay in parked:
                others = tuple(other for other in parked if other != bay)
                targets.append(Target(spot, Choose("bays", others), "Fire it, or drag it"))
            elif goal.fleet:
                tip = "Hire a truck" if len(parked) < goal.fleet[1] else "Fire one first"
                targets.append(Target(spot, Choose("bays", (*parked, bay)), tip))
            elif bay not in parked:
                truck = min(range(len(parked)), key=lambda t: spots[parked[t]].distance_to(spot))
                tip = f"Park {shortened(position.truck_names[truck])} here"
                targets.append(Target(spot, _parking(parked, truck, bay), tip))
        return targets

    def drops(self, view: MapView, position: Position, truck: int) -> list[Target]:
        return [
            Target(spot, _parking(position.choices["bays"], truck, bay))
            for bay, spot in enumerate(_on_screen(view, self.goal.bays))
        ]

    def draw_ground(self, ui: Ui, view: MapView, position: Position, running: bool) -> None:
        now = self.goal.outcome(
            self.level.town, position, HalfStep(self.level.town, 0, "initial", position.plan)
        )
        for wish in self.goal.wishes:
            wishes.draw_under(ui, view, wish, now)
        for bay, spot in enumerate(_on_screen(view, self.goal.bays)):
            draw_bay(ui, view, spot, bay + 1, faint=running)
        for plot, spot in enumerate(_on_screen(view, () if running else self.goal.plots)):
            if plot not in position.choices["plots"]:
                draw_plot(ui, view, spot)

    def draw_conditions(self, ui: Ui, view: MapView, position: Position, half: HalfStep) -> None:
        for truck, bay in enumerate(position.choices.get("bays", ()) if half.step <= 1 else ()):
            draw_taken_bay(ui, view, truck, bay + 1)
        now = self.goal.outcome(self.level.town, position, half)
        for wish in self.goal.wishes:
            wishes.draw_over(ui, view, wish, now)

    def draw_controls(self, ui: Ui, rows: Column, position: Position, make: Make) -> None:
        if notches := self.goal.notches:
            (notch,), order = position.choices["notch"], np.argsort(notches).tolist()
            rect = ui.labelled(rows, "Stretch west to east", 0.5)
            ui.stepper(
                rect,
                "notch",
                notch,
                order,
                lambda to: make(Choose("notch", (to,))),
                lambda at: f"{quantity(notches[at])}×",
                (",", "."),
            )
        draw_idle_rule(ui, rows, *self.on_map(position))

    @staticmethod
    def draw_options(ui: Ui, rows: Column, goal: Wishes, change: Change) -> None:
        numbers: list[tuple[str, str, Sequence[int]]] = [
            ("builds", "Plots to build on", range(1, 7)),
            ("new_orders", "Orders of each", _ORDERS),
            ("extras", "Houses to order more", range(7)),
            ("extra_orders", "More orders each", _ORDERS),
        ]
        cells = [cell for _ in range(2) for cell in split(rows.take(TARGET + TIGHT), (1, 1), WIDE)]
        for (field, label, usual), cell in zip(numbers, cells, strict=True):
            rect = ui.labelled(Column(cell), label, 0.43)
            draw_number(ui, rect, field, getattr(goal, field), usual, change)
        _draw_notches(ui, rows, goal.notches, change)
        _draw_fleet(ui, rows, goal.fleet, change)
        PuzzlePresenter.draw_options(ui, rows, goal, change)


def _draw_notches(ui: Ui, rows: Column, notches: tuple[float, ...], change: Change) -> None:
    words = "The player may stretch the map by" if notches else "Pick factors to allow stretching"
    ui.text(words, rows.take(SMALL.line, TIGHT), SMALL_BOLD, ui.theme.muted)
    factors = sorted({*_NOTCHES, *notches})
    for factor, cell in zip(factors, rows.grid(TARGET, 8, len(factors), TIGHT), strict=True):
        flip = partial(change, "notches", tuple(sorted({*notches} ^ {factor})))
        look: Look = "primary" if factor in notches else "plain"
        room = factor in notches or len(notches) < _MOST_NOTCHES
        ui.button(
            cell, Button(f"notch.{factor:g}", f"{factor:.3g}×", flip, look=look, enabled=room)
        )
    rows.take(0, TIGHT)


def _draw_fleet(ui: Ui, rows: Column, fleet: tuple[int, int] | None, change: Change) -> None:
    switch, *cells = split(rows.take(TARGET), (1, 1, 1))
    ui.switch(
        switch,
        "fleet",
        "Hire and fire",
        bool(fleet),
        lambda on: change("fleet", (2, 4) if on else None),
    )
    if fleet:
        fewest, most = fleet
        ui.stepper(
            cells[0],
            "fewest",
            fewest,
            range(1, most + 1),
            lambda n: change("fleet", (n, most)),
            "From {}".format,
        )
        counts = range(fewest, max(most, _MOST_HIRED) + 1)
        ui.stepper(
            cells[1], "most", most, counts, lambda n: change("fleet", (fewest, n)), "to {}".format
        )


def _on_screen(view: MapView, spots: tuple[tuple[float, float], ...]) -> list[Vector2]:
    return [Vector2(spot) for spot in view.file_spots(np.reshape(spots, (-1, 2))).tolist()]


def _toggled(position: Position, part: Part, pick: int, most: int) -> Choose:
    """Where only one may be chosen, choosing another moves it."""
    chosen = set(position.choices[part])
    return Choose(part, tuple(sorted(chosen ^ {pick} if most > 1 else {pick} - chosen)))


def _parking(parked: tuple[int, ...], truck: int, bay: int) -> Choose:
    """A truck that is already there changes places."""
    swap = {parked[truck]: bay, bay: parked[truck]}
    return Choose("bays", tuple(swap.get(old, old) for old in parked))
