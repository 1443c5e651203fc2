"""The trucks are drawn one at a time, and each house is as large as its chance of being next."""

import numpy as np

from game.engine.arrays import Points
from game.engine.plan import Plan
from game.engine.starts import Start
from game.engine.town import Town
from game.engine.working import next_draw
from game.rules.arithmetic import figure, percent, weight
from game.rules.wording import counted, shortened
from game.rules.written_working import decimals_in
from game.ui.map.focus import Focus
from game.ui.map.view import MapView
from game.ui.platform.sprites import Sprite
from game.ui.theme import UNSERVED, liveries
from game.ui.widgets.ui import Ui
from game.ui.working.explanation import Explanation, Row, house_called
from game.ui.working.marks import Plates

_LISTED = 4
_LARGEST = {True: 1.45, False: 2.2}  # times the usual size, for buildings and for dots
_SAMPLE, _LARGEST_DOT = 700, 20  # of a town that is drawn as dust


class Seeding(Explanation):
    def __init__(self, town: Town, plan: Plan, names: tuple[str, ...], start: Start) -> None:
        """`plan` has the trucks so far, and `names` all that are to come too."""
        trucks, placed = plan.trucks, len(plan.trucks)
        self._town, self._plan, self._fleet = town, plan, liveries(names)[:placed] or (UNSERVED,)
        draw = next_draw(town, trucks, start)
        self._chances, most = draw.chances, draw.chances.max()
        self._shares = np.sqrt(draw.chances / (most or 1))  # so that area is chance
        count = min(_LISTED, int(np.count_nonzero(draw.chances)))
        likely = np.sort(np.argpartition(-draw.chances, max(0, count - 1))[:count])
        self._likely = likely[np.argsort(-draw.chances[likely], kind="stable")].tolist()
        self._even = bool(np.ptp(draw.chances[draw.chances > 0]) == 0) if most else True

        self.livery, weighted = liveries(names)[placed], bool(np.ptp(town.orders))
        self.title = f"{'k-means++' if start == 'kmeans++' else 'At random'}: truck {placed + 1}"
        listed = self._likely[: 1 if self._even and not weighted else None]
        columns = {"Orders": [weight(town.orders[house]) for house in listed]} if weighted else {}
        by = "its orders" if weighted else ""
        if (gaps := draw.gaps) is not None and start == "kmeans++":
            by = f"{'orders × ' * weighted}distance² to its nearest truck"
            if not town.units.curved:  # where the draw goes by the map, and not by the ride
                decimals = 2 * decimals_in(town.houses) - 2
                columns["Distance²"] = [figure(gaps[house], decimals) for house in listed]
        columns["Chance"] = [percent(draw.chances[house]) for house in listed]
        self.rows = [Row([""], tuple(columns), heading=True)] * bool(count)
        for house, *figures in zip(listed, *columns.values(), strict=True):
            name = "Each house" if len(listed) < count else house_called(town, house)
            self.rows.append(Row([name, name.removeprefix("House ")], tuple(figures)))
        self.sentence = f"A house's chance goes by {by}." if by else "No house is favoured."
        if placed and not by:
            self.sentence = "Any house without a truck is as likely as the next, however near."
        if not most:
            self.sentence = "Every place has a truck, so the rest wait beside the first."
        first = "Each truck starts on a house, drawn by lot. The larger a house, the likelier."
        self.caption = landing(town, trucks, names, start) if placed else first

    def focus(self, ui: Ui, view: MapView) -> Focus:
        largest = _LARGEST[view.houses.are_buildings] if not self._even else 1
        dust = np.zeros(len(self._town), bool) if not (view.houses.size or self._even) else None
        return Focus(dust, growth=self._shares * largest)

    def draw(self, ui: Ui, view: MapView, arrived: bool) -> None:
        if self._even:
            return
        if not view.houses.size:
            self._draw_sample(ui, view)
        plates = Plates(ui, view)
        for house in self._likely if view.houses.size else ():
            size = view.houses.size * _LARGEST[view.houses.are_buildings] * self._shares[house]
            plates.by_house(
                percent(self._chances[house]), view.house_spot(house), size, ui.theme.ink
            )

    def _draw_sample(self, ui: Ui, view: MapView) -> None:
        """Specks have no size, so some of them are drawn as dots."""
        houses = view.houses.shown[:: 1 + len(view.houses.shown) // _SAMPLE]
        sizes = 2 * np.rint(self._shares[houses] * _LARGEST_DOT / 2).astype(np.intp)
        for house, size in zip(houses.tolist(), sizes.tolist(), strict=True):
            if size > 2:
                livery = self._fleet[self._plan.assignment[house]]
                dot = Sprite("dot", livery.color, livery.emblem or "circle")
                ui.sprite(dot, view.house_spot(house), size)


def landing(town: Town, trucks: Points, names: tuple[str, ...], start: Start) -> str:
    """Where the last of these trucks was drawn, and how likely that was."""
    truck = len(trucks) - 1
    houses = town.houses_at(trucks[truck])
    chance = float(next_draw(town, trucks[:truck], start).chances[houses].sum())
    name = shortened(names[truck])
    if not chance:
        return f"No place is left for {name}."
    place = house_called(town, int(houses[0])).replace("House ", "house ", 1)
    place = place if len(houses) == 1 else f"a spot with {counted(len(houses), 'house')}"
    return f"The draw puts {name} on {place}, whose chance was {percent(chance)}."
