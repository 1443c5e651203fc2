"""The base of scenes that show a solver's plans, one easing into the next."""

from dataclasses import replace

from game.engine.plan import Plan
from game.rules.matching import matched
from game.rules.referee import adoption
from game.rules.truck_names import name_trucks
from game.ui.kit.controls import Action
from game.ui.kit.ui import Button, Ui
from game.ui.map.blend import Blend
from game.ui.map.pointer import MapPointer
from game.ui.scenes.frame import TownScene
from game.ui.visit import Visit

_BLEND_SECONDS = 0.9


def leaving_buttons(ui: Ui, back: Action, carry_on: Action) -> tuple[Button, Button]:
    mine = "My plan" if ui.cramped else "Back to my plan"
    tip = "Play on from this plan. That counts as assisted, and sets no best score"
    return (
        Button(mine, back, ("escape",), look="outline", name="Back to my plan"),
        Button("Carry on (no stars)", carry_on, ("a",), tip, "outline", name="Carry on"),
    )


class ShowingScene(TownScene):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app, MapPointer(visit.view))
        self.visit, self.town = visit, visit.level.town
        self.plan = self.shown = visit.position.plan  # the plan to show, and the blend on screen
        self._blend: tuple[Blend, float] | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return name_trucks(len(self.shown.trucks), self.visit.position.truck_names)

    def show(self, plan: Plan) -> None:
        self.plan = matched(plan, self.plan)
        self._blend = (Blend(self.town, self.shown, self.plan), self.app.clock.now)

    def advance(self, ui: Ui) -> None:
        if self._blend:
            blend, since = self._blend
            self.shown = blend.at(ui.clock.progress(since, _BLEND_SECONDS))

    def draw_map(self, ui: Ui) -> None:
        self.view.draw(ui, self.shown, self.names, territories=self._blend is not None)

    def leaving(self, ui: Ui) -> list[Button]:
        back, carry_on = leaving_buttons(ui, self.close, self.carry_on)
        return [back, replace(carry_on, enabled=self._blend is not None)]

    def carry_on(self) -> None:
        self.visit.make(adoption(self.town, self.plan))
        self.close()
