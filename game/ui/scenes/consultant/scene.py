"""The consultant's run: its map, its table and the controls that play it."""

from game.engine.consultant import HalfStep
from game.engine.plan import Plan, switched
from game.engine.restarts import RunOptions, run
from game.engine.tasks import Stream
from game.engine.town import Town
from game.files.exports.formats import Subject
from game.rules.narration import narrate
from game.ui.dialogs.export import ExportDialog
from game.ui.goals.registry import play_presenter_for
from game.ui.map.playback import Playback
from game.ui.map.view import MapView
from game.ui.panels.caption import Caption
from game.ui.panels.classes import classes_height, draw_classes
from game.ui.panels.scores import Figure
from game.ui.panels.steps import row_height
from game.ui.panels.transport import transport
from game.ui.scene import Context
from game.ui.scenes.consultant.table import RunTable, least_height
from game.ui.scenes.town_scene import Slide, TownScene
from game.ui.session import Session
from game.ui.theme import BUTTON, GAP, TARGET, TIGHT
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui
from game.ui.working.card import card_height
from game.ui.working.explainer import Explainer

_TRAIL = 40  # half-steps
_ROOM_FOR_THE_LOOP = 122  # with its switch


class RunScene(TownScene):
    has_board = True

    def __init__(
        self, ctx: Context, session: Session, town: Town, plan: Plan, slide: Slide | None = None
    ) -> None:
        """The consultant is given this town and plan. Call `begin` next."""
        level, view = session.level, session.view
        if town is not level.town:
            view = MapView(town, plan.trucks, level.scenery)
            view.morph_from(level.town, ctx.clock.now)
        self.explainer = Explainer(ctx, view)
        super().__init__(ctx, self.explainer.pointer, slide)
        self.session, self.town, self.goal = session, town, level.goal
        self.presenter, self.table = play_presenter_for(ctx, session), RunTable(level.goal.cost)
        session.game.used.add("consultant")

    def begin(
        self, start: Plan, names: tuple[str, ...], options: RunOptions, playing: bool
    ) -> None:
        self.start, self.names, self.options = start, names, options
        self.playback = Playback(HalfStep(self.town, 0, "initial", start), self.ctx.clock, playing)
        self._heard, self._ended = start, False
        town, explainer = self.town, self.explainer
        known = town is self.session.level.town and not explainer.guiding
        explainer.follow(
            self.playback, names, options.center, options.start, town.is_standardized, known
        )
        self.ctx.jobs.cancel(self)
        self.ctx.jobs.stream(self, _billed(run(self.town, start, options)), self.playback.take)

    def footer(self, ui: Ui) -> list[Button]:
        raise NotImplementedError

    def best_to_chart(self) -> tuple[float, str] | None:
        """The player's score, if it is in the table's cost."""
        return None

    def header_buttons(self, ui: Ui) -> list[Button]:
        tip = "Save this run as a table or a picture"
        return [Button("export", "Export", self._export, ("ctrl+e",), tip)]

    def update(self) -> None:
        playback = self.playback
        playback.update()
        if 0 < playback.current.switched <= 30 and switched(self._heard, playback.plan):
            self.ctx.speaker.play("flip", min(7, switched(playback.previous.plan, playback.plan)))
        self._heard = playback.plan
        if playback.finished and not self._ended:
            self._ended = True
            self.presenter.run_ended(playback)
        self.explainer.update()

    def figures(self) -> tuple[Figure, Figure]:
        """A presenter's are in the table's cost, so that the hall sees one measure."""
        cost = self.table.cost if self.ctx.preferences.presenting else self.goal.cost
        own, run = self.presenter.run_figures(self.playback, cost)
        if (placed := self.explainer.placed) < len(self.names):
            run = Figure("Trucks placed", f"{placed} of {len(self.names)}", "consultant")
        if self.explainer.shown and self.explainer.shown.shaped_like:
            run = Figure("The axes", "As given", "consultant")
        return own, run

    def caption(self) -> Caption:
        playback = self.playback
        if self.explainer.caption:
            return Caption(self.explainer.caption, "calm")
        words = narrate(playback.previous, playback.current, self.names, self.options.center)
        return self.presenter.run_caption(playback, words)

    def draw_map(self, ui: Ui) -> None:
        playback = self.playback
        earlier = playback.half_steps[max(0, playback.at - _TRAIL) : playback.at]
        trails = [half.plan.trucks for half in earlier if half.action == "reassign"]
        self.explainer.draw_map(ui, playback.at > 0, trails)
        if not self.explainer.shown:
            self.presenter.draw_run(ui, self.view, playback)
            self.presenter.draw_jumps(ui, self.view, playback)
        self.explainer.draw_marks(ui)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        height = TARGET if ui.cramped else BUTTON
        footer, controls = column.take_bottom(height, GAP - 2), column.take_bottom(height, TIGHT)
        ui.row(controls, transport(ui, self.playback), TIGHT + 2)
        ui.row(footer, self.footer(ui))
        if not self.ctx.preferences.presenting:
            self.draw_board(ui, column)
        ui.shortcut(self.table.swap_cost, "i")

    def draw_board(self, ui: Ui, column: Column) -> None:
        """The loop, the table, and under them the working, the classes or the chart."""
        playback, explainer, shown = self.playback, self.explainer, self.explainer.shown
        needed = _ROOM_FOR_THE_LOOP + least_height(ui) + classes_height(self.town)
        explainer.draw_controls(ui, column, brief=column.rest.h < needed)
        spare = column.rest.h - least_height(ui) - GAP
        if shown:
            height = card_height(ui, column.width, shown)
            if height > spare or playback.aside < 0:
                if playback.aside >= 0 and height + row_height(ui) + TIGHT <= column.rest.h:
                    self.table.draw_current(ui, column, playback)
                with self.scroll.rows(ui, column) as rows:
                    explainer.draw_card(ui, rows.take(card_height(ui, rows.width, shown)))
                return
            explainer.draw_card(ui, column.take_bottom(height))
        elif 0 < (height := classes_height(self.town)) <= spare:
            area = Column(column.take_bottom(height))
            draw_classes(ui, area, self.town, playback.current.plan, self.names)
        elif not (ui.presenting or explainer.guiding):
            self.table.draw_chart(ui, column, playback, self.best_to_chart())
        self.table.draw(ui, column, playback)

    def _export(self) -> None:
        half = self.playback.current
        title = "the consultant's plan" + ("" if half.ending else f" at step {half.step}")
        subject = Subject(self.town, half.plan, self.names, self.start, self.options, title=title)
        self.ctx.go.push(ExportDialog(self.ctx, self.session, subject))


def _billed(half_steps: Stream[HalfStep]) -> Stream[HalfStep]:
    for item in half_steps:
        if isinstance(item, HalfStep):
            _ = item.gas, item.inertia  # cached here, off the frame loop
        yield item
