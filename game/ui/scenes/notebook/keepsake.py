"""A small picture from the player's own run of a level."""

from collections.abc import Iterable
from dataclasses import dataclass

from game.engine.best import search
from game.engine.costs import bill
from game.engine.plan import Plan
from game.engine.tasks import Stream
from game.engine.town import Town
from game.rules.level import Level
from game.rules.playthrough import Playthrough
from game.rules.position import Position
from game.rules.truck_names import name_trucks
from game.rules.wording import COST_NAMES
from game.ui.goals.registry import presenter_for
from game.ui.map.view import MapView
from game.ui.scene import Context
from game.ui.session import Session
from game.ui.theme import SMALL, SMALL_BOLD, TIGHT
from game.ui.widgets.layout import Column, inset
from game.ui.widgets.plot import Plot
from game.ui.widgets.ui import Ui

Costs = list[tuple[int, float]]  # the least, before rent, for each number of trucks


@dataclass(frozen=True)
class Keepsake:
    level: Level
    position: Position
    town: Town
    plan: Plan
    tried: Costs  # with an elbow, these are drawn instead
    elbow: Costs

    def draw(self, sheet: Ui) -> None:
        if self.elbow:
            self._draw_elbow(sheet)
            return
        view = MapView(self.town, self.plan.trucks, self.level.scenery)
        names = name_trucks(len(self.plan.trucks), self.position.truck_names)
        view.draw_small(sheet, sheet.area, self.plan, names)
        view.ring(sheet, sorted(self.position.marks), sheet.theme.consultant)

    def _draw_elbow(self, sheet: Ui) -> None:
        sheet.clear()
        chart, (fleets, costs) = Column(inset(sheet.area, TIGHT)), zip(*self.elbow, strict=True)
        title = f"{COST_NAMES[self.level.goal.cost]}, yours ringed"
        sheet.text(title, chart.take(SMALL.line, 0), SMALL_BOLD, align="center")
        plot = Plot(
            sheet, chart.rest, (fleets[0], fleets[-1]), (0, max(*costs, *dict(self.tried).values()))
        )
        plot.mark_x(whole=True)
        plot.curve(self.elbow, sheet.theme.muted)
        for trucks, cost in self.tried:
            sheet.ring(plot.at(trucks, cost), 8, sheet.theme.consultant, 3)


def keepsakes(ctx: Context, levels: Iterable[Level]) -> Stream[Keepsake]:
    for level in levels:
        game = Playthrough(ctx.saves.attempt(level), ctx.saves)
        # Stars that were won in a fresh town leave no record in this one.
        position = game.record.position if game.record else level.opening
        town, plan = presenter_for(ctx, Session(game)).keepsake(position)
        tried, elbow = _tried(game) if "hire" in level.tools else [], []
        for trucks in range(1, tried[-1][0] + 1 if tried else 0):
            for best in search(town, trucks, level.goal.cost):
                yield best.progress
            elbow.append((trucks, best.cost))
        yield Keepsake(level, position, town, plan, tried, elbow)


def _tried(game: Playthrough) -> Costs:
    tried = [
        (len(position.truck_names), bill(game.level.town, position.plan, game.goal.cost))
        for position in game.attempt.states
    ]
    return sorted(dict(sorted(tried, reverse=True)).items())
