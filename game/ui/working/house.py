"""One house's distance to each truck, and why it stays or switches."""

import numpy as np

from game.engine.arrays import Indices, squared
from game.engine.consultant import HalfStep
from game.rules.arithmetic import decimals_to_tell, figure, gap_between, pythagoras
from game.rules.wording import counted, shortened
from game.rules.written_working import decimals_in
from game.ui.map.focus import Focus
from game.ui.map.view import MapView
from game.ui.platform.geometry import Vector2
from game.ui.theme import liveries
from game.ui.widgets.ui import Ui
from game.ui.working.explanation import Explanation, Row, house_called, only
from game.ui.working.marks import Plates

_MOST_TRUCKS = 4
_MOST_LIT = 12  # houses that switch along with it
_BELOW_THE_STREET, _LANE = 92, 30


class HouseDistances(Explanation):
    def __init__(
        self,
        before: HalfStep,
        now: HalfStep,
        house: int,
        names: tuple[str, ...],
        among: Indices,
        goes_on: bool,
    ) -> None:
        """The house chooses `among` these trucks, and will do so next if the loop `goes_on`."""
        town, plan = now.town, now.plan
        self._house, self._fleet, self._lit = house, liveries(names), only(town, [house])
        if now.action == "reassign" and now.switched <= _MOST_LIT:
            self._lit |= before.plan.assignment != plan.assignment
        trips = town.units.trips(plan.spots, town.spots[[house]])
        rides, squares = np.abs(trips), squared(trips)
        ranked = among[squares[among].argsort(kind="stable")].tolist()
        own = int((before if now.action == "reassign" else now).plan.assignment[house])
        self._nearest = nearest = ranked[0]
        self._trucks = sorted(list(dict.fromkeys([nearest, own, *ranked]))[:_MOST_TRUCKS])
        second = ranked[min(1, len(ranked) - 1)]
        decimals = decimals_to_tell(rides[nearest], rides[second], decimals_in(town.houses))
        self._figures = {truck: figure(rides[truck], decimals) for truck in self._trucks}

        self.title, self.rows = house_called(town, house), []
        for truck in self._trucks:
            name, sums = shortened(names[truck]), []
            if town.is_street:
                sums = [gap_between(town.houses[house, 0], plan.trucks[truck, 0], decimals)]
            elif not town.raw.units.geographic:
                sums = [pythagoras(trips[truck].real, trips[truck].imag, decimals)]
            far = f"{self._figures[truck]} {town.units.distance}".strip()
            wordings = [*(f"{name}:  {text}" for text in sums), *sums, name]
            self.rows.append(Row(wordings, (far,), self._fleet[truck], truck == nearest))

        to, was, next_best = (shortened(names[truck]) for truck in (nearest, own, second))
        if second != nearest and squares[second] == squares[nearest]:
            self.sentence = f"It is as near to {to} as to {next_best}. A tie goes to the first."
        elif nearest == own:
            self.sentence = f"Its own truck, {to}, is the nearest, so it stays."
        else:
            soon = ", so it switches next" if goes_on else ""
            then = ", so it switches" if now.action == "reassign" else soon
            self.sentence = f"It is nearer to {to} than to {was}{then}."
        if rest := len(among) - len(self._trucks):
            self.sentence += f" Not shown: {counted(rest, 'more truck')}."

    def focus(self, ui: Ui, view: MapView) -> Focus:
        def draw_lines() -> None:
            for truck, (start, end) in self._lines(view).items():
                color = self._fleet[truck].color
                if view.houses.line_a_street:
                    for foot in (start, end):
                        top = Vector2(foot.x, view.house_spot(self._house).y)
                        ui.dotted(top, foot, color, 2)
                if truck == self._nearest:
                    ui.line(start, end, color, 4.5)
                else:
                    ui.dotted(start, end, color, 4)

        return Focus(self._lit, rides=False, underlay=draw_lines)

    def draw(self, ui: Ui, view: MapView, arrived: bool) -> None:
        view.ring(ui, [self._house], ui.theme.ink)
        if arrived:
            plates, lines = Plates(ui, view), self._lines(view)
            for truck in sorted(lines, key=lambda truck: Vector2.distance_to(*lines[truck])):
                color = self._fleet[truck].color
                plates.along(self._figures[truck], *lines[truck], color, truck == self._nearest)

    def _lines(self, view: MapView) -> dict[int, tuple[Vector2, Vector2]]:
        """On a street they would lie on each other, so each has a lane below it."""
        door, lines = view.house_spot(self._house), {}
        for lane, truck in enumerate(self._trucks):
            drop = Vector2(0, _BELOW_THE_STREET + lane * _LANE) * view.houses.line_a_street
            lines[truck] = door + drop, view.trucks.spot(truck) + drop
        return lines
