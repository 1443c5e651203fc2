"""One house's silhouette: its mean distance to its own group, and to the next."""

import numpy as np

from game.engine.costs import distances
from game.engine.plan import Plan
from game.engine.town import Town
from game.engine.working import silhouette_of
from game.rules.arithmetic import figure
from game.rules.wording import shortened
from game.rules.written_working import decimals_in
from game.ui.map.focus import Focus
from game.ui.map.view import MapView
from game.ui.platform.geometry import Vector2
from game.ui.theme import liveries, mix
from game.ui.widgets.ui import Ui
from game.ui.working.explanation import Explanation, Row, house_called
from game.ui.working.marks import Plates, draw_circle

_MOST_LINES = 150


def farthest_house(town: Town, plan: Plan) -> int:
    """From its truck, of those that order: its silhouette is the easiest to see."""
    return int((distances(town, plan) * (town.orders > 0)).argmax())


class HouseSilhouette(Explanation):
    def __init__(self, town: Town, plan: Plan, house: int, names: tuple[str, ...]) -> None:
        self._house, self._fleet, self._owners = house, liveries(names), plan.assignment
        self._means: dict[int, tuple[float, str]] = {}  # for each of the two trucks
        self.title, self.rows = house_called(town, house), []
        self.sentence = "A silhouette compares a house's group with the next, so it takes two."
        home, found = int(plan.assignment[house]), silhouette_of(town, plan, house)
        self._lit = np.isin(plan.assignment, [home, found.neighbor if found else home])
        if found is None:
            return
        decimals, value = decimals_in(town.houses), figure(found.value)
        other = figure(found.other, decimals)
        if found.own is None:
            self.sentence = "It is alone with its truck, so its silhouette counts as 0."
            return
        own = figure(found.own, decimals)
        self._means = {home: (found.own, own), found.neighbor: (found.other, other)}
        division = f"({other} − {own}) ÷ {other if found.other >= found.own else own}"
        neighbor = shortened(names[found.neighbor])
        self.rows = [
            Row(["Mean distance to"], (town.units.distance,), heading=True),
            Row(["its own truck's houses", "its own group"], (own,), self._fleet[home]),
            Row([f"{neighbor}'s houses", "the next"], (other,), self._fleet[found.neighbor]),
            Row([f"Silhouette: {division}", division, "Silhouette"], (value,), lit=True),
        ]
        self.sentence = "Near 1 it is well inside its group, near 0 on a border."
        if found.value < 0:
            self.sentence = "Below 0: the next truck's houses are nearer than its own."

    def focus(self, ui: Ui, view: MapView) -> Focus:
        def draw_lines() -> None:
            door, others = view.house_spot(self._house), self._lit & (view.town.orders > 0)
            shown = view.houses.shown[others[view.houses.shown]]
            for house in shown[:: 1 + len(shown) // _MOST_LINES].tolist():
                color = mix(self._fleet[self._owners[house]].color, ui.theme.ground, 0.45)
                ui.line(door, view.house_spot(house), color, 1.5)

        return Focus(self._lit, rides=False, underlay=draw_lines if self._means else None)

    def draw(self, ui: Ui, view: MapView, arrived: bool) -> None:
        view.ring(ui, [self._house], ui.theme.ink)
        if view.town.units.curved:  # the map has no one scale
            return
        door, plates = view.house_spot(self._house), Plates(ui, view)
        circles = [
            (mean * float(view.camera.scale[0]), text, self._fleet[truck].color)
            for truck, (mean, text) in self._means.items()
        ]
        for radius, _, color in circles:
            draw_circle(ui, view, door, radius, color)
        for radius, text, color in circles:
            rim = [door + Vector2(0, -radius).rotate(angle) for angle in range(0, 360, 15)]
            if seen := list(filter(view.room.inflate(-60, -40).collidepoint, rim)):
                plates.put(text, seen, color)
