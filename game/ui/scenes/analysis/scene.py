"""The base of scenes that show a solver's plans, one easing into the next."""

from dataclasses import replace

from game.engine.plan import Plan
from game.files.exports.formats import Subject
from game.rules.matching import matched
from game.rules.truck_names import name_trucks
from game.ui.dialogs.export import ExportDialog
from game.ui.map.blend import Tween
from game.ui.map.pointer import MapPointer
from game.ui.scene import Context
from game.ui.scenes.town_scene import Slide, TownScene
from game.ui.session import Session
from game.ui.widgets.ui import Button, Ui

_BLEND_SECONDS = 0.9


class AnalysisScene(TownScene):
    plan_title = "this plan"

    def __init__(self, ctx: Context, session: Session, slide: Slide | None = None) -> None:
        super().__init__(ctx, MapPointer(session.view), slide)
        self.session, self.town, self.goal = session, session.level.town, session.level.goal
        self.own = session.game.position.plan
        self.tween = Tween(self.town, self.own, ctx.clock)

    @property
    def plan(self) -> Plan:
        return self.tween.target

    @property
    def names(self) -> tuple[str, ...]:
        return name_trucks(len(self.tween.shown.trucks), self.session.game.position.truck_names)

    def show(self, plan: Plan) -> None:
        self.tween.go_to(matched(plan, self.plan), _BLEND_SECONDS)

    def update(self) -> None:
        self.tween.update()
        self.view.update(self.ctx.clock, self.tween.shown)

    def header_buttons(self, ui: Ui) -> list[Button]:
        tip, ready = "Save this plan as a table or a map", self.plan is not self.own
        return [Button("export", "Export", self._export, ("ctrl+e",), tip, enabled=ready)]

    def _export(self) -> None:
        names = name_trucks(len(self.plan.trucks), self.names)
        subject = Subject(self.town, self.plan, names, title=self.plan_title)
        self.ctx.go.push(ExportDialog(self.ctx, self.session, subject))

    def draw_map(self, ui: Ui) -> None:
        self.view.draw(ui, self.names, territories=self.plan is not self.own)

    def footer(self, ui: Ui) -> list[Button]:
        carry_on = self.carry_on(self.session, self.plan)
        return [self.to_own_plan(ui), replace(carry_on, enabled=self.plan is not self.own)]
