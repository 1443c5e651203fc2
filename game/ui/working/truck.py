"""Where one truck belongs: the mean as a sum, or another centre as the spot that costs least."""

import numpy as np

from game.engine.arrays import Floats, Points
from game.engine.centers import Center, cost_lowered_by
from game.engine.plan import Plan
from game.engine.town import Town
from game.engine.working import MeanSums, customers_of, distances
from game.files.positions import locations
from game.rules.arithmetic import figure, sum_of, weight
from game.rules.wording import amount, counted
from game.rules.written_working import axis_names, sums_decimals, written_total
from game.ui.map.focus import Focus
from game.ui.map.view import MapView
from game.ui.platform.geometry import FRect, Vector2
from game.ui.theme import PAD, liveries
from game.ui.widgets.ui import Ui
from game.ui.working.explanation import Explanation, Row, house_called, only
from game.ui.working.marks import Plates, draw_target

_MOST_LABELLED = 8  # houses that show their position
_MOST_TICKED = 60
_MOST_TRIED = 300  # driveways; the work is houses²
_BELOW_THE_STREET = 92


class TruckWorking(Explanation):
    """As it stands, for a truck with no orders."""

    def __init__(self, town: Town, plan: Plan, truck: int, names: tuple[str, ...]) -> None:
        self._town, self._truck = town, truck
        self._houses = customers_of(town, plan, truck)
        self._lit = only(town, self._houses)
        self.livery = self._livery = liveries(names)[truck]
        self.title, self.rows = "No orders", []
        self.sentence = "With no orders there is nothing to divide by, and so no middle."

    def focus(self, ui: Ui, view: MapView) -> Focus:
        return Focus(self._lit)

    def _draw_way_to(self, ui: Ui, view: MapView, target: Vector2, at_a_door: bool = False) -> None:
        if (spot := view.trucks.spot(self._truck)).distance_to(target) > PAD:
            ui.dotted(spot, target, ui.theme.ink, 3.5)
        if at_a_door:
            ui.ring(target, max(9, view.houses.size * 0.7), ui.theme.ink, 2.5)
        else:
            draw_target(ui, target, self._livery.color)


class TruckMean(TruckWorking):
    def __init__(
        self, town: Town, plan: Plan, truck: int, names: tuple[str, ...], sums: MeanSums
    ) -> None:
        super().__init__(town, plan, truck, names)
        self._sums, self._axes = sums, axis_names(town)
        self._target = np.average(town.houses[sums.houses], axis=0, weights=sums.orders)
        self._decimals = sums_decimals(town)
        self._means = [figure(*pair) for pair in zip(sums.mean, self._decimals, strict=True)]
        self.title = f"The mean of {counted(len(sums.houses), 'house')}"
        for axis, name in enumerate(self._axes):
            decimals = self._decimals[axis]
            total = written_total(sums, axis, decimals)
            division = f"{total} ÷ {weight(sums.load)}"
            self.rows += [
                Row(sum_of(sums.positions[:, axis], sums.orders, decimals), (total,)),
                Row([f"{name} = {division}", division, name], (self._means[axis],), lit=True),
            ]
        self.sentence = "Add up each axis, and divide by the houses."
        if (sums.orders != 1).any():
            self.sentence = "A house counts once for each order, so divide by the orders."
        if town.units.geographic:
            where = locations(town, self._target[None])[0]
            self.sentence += f" From the town's centre, that leads to {where}."

    def focus(self, ui: Ui, view: MapView) -> Focus:
        def draw_guides() -> None:
            for foot in self._feet(view, view.camera.spot(self._target)):
                ui.dotted(view.camera.spot(self._target), foot, self._livery.color, 3)

        return Focus(self._lit, axes=True, underlay=draw_guides)

    def draw(self, ui: Ui, view: MapView, arrived: bool) -> None:
        target, color = view.camera.spot(self._target), self._livery.color
        plates, feet = Plates(ui, view), self._feet(view, target)
        if len(feet) == 2 and len(self._houses) <= _MOST_TICKED:
            edge = view.camera.rect
            for spot in map(view.house_spot, self._houses.tolist()):
                ui.box(FRect(spot.x - 1.5, edge.top, 3, 8), color, 0)
                ui.box(FRect(edge.left, spot.y - 1.5, 8, 3), color, 0)
        self._draw_way_to(ui, view, target)
        for text, foot in zip(self._means, feet, strict=False):
            if view.room.inflate(2, 2).collidepoint(foot):
                inward = (
                    (target - foot).normalize() if len(feet) == 2 and target != foot else Vector2()
                )
                plates.put(text, (foot + inward * far for far in range(14, 90, 8)), color, lit=True)
        if len(feet) == 2 and len(self._houses) <= _MOST_LABELLED:
            for house, position in zip(self._houses.tolist(), self._sums.positions, strict=True):
                x, y = (figure(*pair) for pair in zip(position, self._decimals, strict=True))
                text = f"{x.replace(',', '')}, {y.replace(',', '')}"
                plates.by_house(text, view.house_spot(house), view.houses.size, color)

    def _feet(self, view: MapView, spot: Vector2) -> list[Vector2]:
        """Where a spot is read off each axis. A map in degrees has none."""
        edge = view.camera.rect
        if view.houses.line_a_street:
            return [spot + Vector2(0, _BELOW_THE_STREET)]
        if self._town.units.geographic:
            return []
        return [Vector2(spot.x, edge.top), Vector2(edge.left, spot.y)]


class TruckCenter(TruckWorking):
    """A median, a medoid, or a mean on the globe: no sum gives it, so spots are compared."""

    def __init__(
        self,
        town: Town,
        plan: Plan,
        truck: int,
        names: tuple[str, ...],
        center: Center,
        target: Floats,
    ) -> None:
        """`plan` has the truck where it sets out from."""
        super().__init__(town, plan, truck, names)
        self._cost, houses = cost_lowered_by(center), self._houses
        self._name = "medoid" if "medoid" in center else center
        self._target, self._mean = target, None
        self.title = f"The {self._name} of {counted(len(houses), 'house')}"
        spots, where = {f"The {self._name}": target}, locations(town, target[None])[0]
        if self._name == "medoid":
            spots = self._cheapest_driveways()
            self.sentence = f"Of its own houses, it parks at the one with the least {self._cost}."
        else:
            why = "On the globe no sum gives it" if center == "mean" else "No sum gives it"
            self.sentence = f"{why}: it is the spot with the least {self._cost}, {where}."
        if center == "median" and not town.units.curved:
            self._mean = np.average(town.houses[houses], axis=0, weights=town.orders[houses])
            spots["The mean"] = self._mean
        if len(spots) < 3 and (plan.trucks[truck] != target).any():
            spots["Where it sets out"] = plan.trucks[truck]
        prices = self._prices(np.array(list(spots.values())))
        self.rows = [Row(["From"], (self._cost.capitalize(),), heading=True)]
        for rank, (name, price) in enumerate(zip(spots, prices, strict=True)):
            self.rows.append(Row([name], (amount(price),), lit=rank == 0))

    def draw(self, ui: Ui, view: MapView, arrived: bool) -> None:
        plates, target, color = Plates(ui, view), view.camera.spot(self._target), self._livery.color
        self._draw_way_to(ui, view, target, at_a_door=self._name == "medoid")
        plates.beside(self._name, target, view.trucks.size * 0.8, color, lit=True)
        if (
            self._mean is not None
            and (mean := view.camera.spot(self._mean)).distance_to(target) > 9
        ):
            draw_target(ui, mean, ui.theme.muted)
            plates.beside("mean", mean, 24, ui.theme.muted)

    def _prices(self, spots: Points) -> Floats:
        rides = distances(self._town, spots, self._houses)
        return self._town.orders[self._houses] @ rides ** (1 if self._cost == "gas" else 2)

    def _cheapest_driveways(self) -> dict[str, Floats]:
        """The chosen one, then its nearest rivals."""
        town, houses = self._town, self._houses
        ranked = houses[(town.houses[houses] == self._target).all(axis=1)][:1].tolist()
        if len(houses) <= _MOST_TRIED:
            ranked += houses[self._prices(town.houses[houses]).argsort(kind="stable")].tolist()
        spots: dict[str, Floats] = {}
        for house in ranked:
            if len(spots) < 3:
                spots.setdefault(house_called(town, house), town.houses[house])
        return spots
