"""Standardising: each axis's mean and deviation, before and after they are taken out."""

import numpy as np

from game.engine.town import Town
from game.engine.units import Standardized
from game.rules.arithmetic import decimals_for, figure
from game.rules.written_working import axis_names
from game.ui.map.focus import Focus
from game.ui.map.view import MapView
from game.ui.platform.geometry import FRect, Vector2
from game.ui.theme import mix
from game.ui.widgets.ui import Ui
from game.ui.working.explanation import Explanation, Row
from game.ui.working.marks import Plates


class Standardizing(Explanation):
    def __init__(self, town: Town, done: bool) -> None:
        """`town` is the standardised one. Until that is `done`, the map keeps its raw shape."""
        units = town.units
        assert isinstance(units, Standardized)
        self.shaped_like = None if done else town.raw
        self._deviations: dict[int, str] = {}  # of the axes that vary
        self.title = "Standardising"
        self.rows = [Row([""], ("Mean", "Deviation"), heading=True)]
        for axis, name in enumerate(axis_names(town)):
            varies, decimals = town.houses[:, axis].std() > 0.5, decimals_for(units.deviation[axis])
            mean = units.mean[axis] if varies else town.houses[0, axis]
            deviation = figure(units.deviation[axis] * varies, decimals)
            self.rows.append(Row([name], (figure(mean, decimals), deviation)))
            if varies:
                self._deviations[axis] = f"{deviation} = 1" if done else deviation
        self.sentence = "Take away the mean, then divide by the deviation."
        if np.ptp(town.orders):
            self.sentence += " Orders play no part."
        self.caption = (
            "Now one deviation is as long on either axis, so both have the same say."
            if done
            else "In the file's own units. The box reaches one deviation from each mean."
        )

    def focus(self, ui: Ui, view: MapView) -> Focus:
        def draw_box() -> None:
            (left, top), (right, bottom) = view.camera.to_screen(np.array([(-1.0, 1), (1, -1)]))
            box = FRect(left, top, right - left, bottom - top).inflate(2, 2).clip(ui.clip)
            color, edge, middle = ui.theme.consultant, view.camera.rect, self._middle(view)
            ui.box(box, mix(ui.theme.ground, color, 0.18), 0)
            ui.dotted((middle.x, edge.top), (middle.x, edge.bottom), color, 2.5)
            ui.dotted((edge.left, middle.y), (edge.right, middle.y), color, 2.5)

        return Focus(rides=False, axes=True, underlay=draw_box)

    def draw(self, ui: Ui, view: MapView, arrived: bool) -> None:
        middle, plates, color = self._middle(view), Plates(ui, view), ui.theme.consultant
        ends = {axis: view.camera.spot(np.eye(2)[axis]) for axis in self._deviations}
        for end in ends.values():
            ui.line(middle, end, color, 3.5)
            ui.disc(end, 4, color)
        for axis, end in ends.items():
            way = (Vector2(1, 0), Vector2(0, -1))[axis]
            spots = (end + way * far for far in range(32 - 14 * axis, 120, 12))
            plates.put(self._deviations[axis], spots, color)

    @staticmethod
    def _middle(view: MapView) -> Vector2:
        return view.camera.spot(np.zeros(2))
