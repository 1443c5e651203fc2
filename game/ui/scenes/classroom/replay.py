"""One student's attempt, move by move or run by run, in their own town."""

from functools import partial

from game.rules.homework.film import Frame, film_of_moves, film_of_run, starts_of_runs
from game.rules.homework.grading import Result
from game.rules.level import Level
from game.rules.truck_names import name_trucks
from game.rules.wording import amount
from game.ui.goals.presenter import PlayPresenter
from game.ui.map.playback import Playback
from game.ui.map.pointer import MapPointer
from game.ui.panels.caption import Caption
from game.ui.panels.conditions import draw_conditions
from game.ui.panels.scores import Figure
from game.ui.panels.transport import transport
from game.ui.scene import Context
from game.ui.scenes.classroom.stage import Stage
from game.ui.scenes.town_scene import TownScene
from game.ui.theme import BUTTON, GAP, PAD, SMALL, TARGET, TIGHT
from game.ui.widgets.controls import Control
from game.ui.widgets.layout import Column, cut_right
from game.ui.widgets.ui import Ui


class ReplayScene(TownScene):
    def __init__(self, ctx: Context, level: Level, result: Result, name: str) -> None:
        self._stage = Stage(ctx, level)
        super().__init__(ctx, MapPointer(self._stage.view))
        self._level, self._result, self._name = level, result, name
        self._starts = starts_of_runs(level, result) if self._stage.puzzle else []
        self._show_run(0)

    @property
    def _frame(self) -> Frame:
        return self._film[self._playback.at]

    def heading(self) -> tuple[str, str]:
        return self._name, f"{self._level.town.name}: {self._level.goal.summary}"

    def figures(self) -> tuple[Figure, Figure]:
        goal, result, playback = self._level.goal, self._result, self._playback
        text = "–" if result.score is None else goal.show(result.score)
        final = Figure("Handed in", text, stars=result.stars)
        if not isinstance(self._stage.presenter, PlayPresenter):
            return Figure("Run", f"{self._run + bool(self._starts)} of {len(self._starts)}"), final
        if "mark" in self._level.tools:
            return self._stage.presenter.figure(self._frame.position), final
        return Figure(goal.price_name, amount(goal.price(self._level.town, playback.plan))), final

    def caption(self) -> Caption:
        if len(self._film) == 1:
            return Caption("There are no moves to show.")
        return Caption(self._frame.caption, "calm" if self._frame.is_consultant else "")

    def update(self) -> None:
        self._playback.update()
        self.view.update(self.ctx.clock, self._playback.plan)

    def draw_map(self, ui: Ui) -> None:
        position, arrived = self._frame.position, self._film[self._playback.arrived]
        names = name_trucks(len(self._playback.plan.trucks), position.truck_names)
        self._stage.draw(ui, position, names, arrived.half)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        row = column.take_bottom(TARGET if ui.cramped else BUTTON, TIGHT)
        ui.row(row, transport(ui, self._playback, "Next"), TIGHT + 2)
        with self.scroll.rows(ui, column) as rows:
            if len(self._starts) > 1:
                runs, keys = range(len(self._starts)), ("up", "down")
                row = rows.take(BUTTON, PAD)
                ui.stepper(
                    row, "run", self._run, runs, self._show_run, lambda n: f"Run {n + 1}", keys
                )
            if (puzzle := self._stage.puzzle) and self._starts:
                town, (half, position, *_) = self._level.town, self._film[self._playback.arrived]
                puzzle.draw_choices(ui, rows, position, half)
                granted = puzzle.goal.granted(town, position, half)
                draw_conditions(ui, rows, puzzle.goal.conditions(town), puzzle.icons(), granted)
                rows.take(0, GAP)
            if self._result.spent:
                ui.write(rows, f"{self._result.spent.capitalize()}.", SMALL, ui.theme.muted)
            if not puzzle:
                self._draw_frames(ui, rows)

    def _draw_frames(self, ui: Ui, rows: Column) -> None:
        town, goal = self._level.town, self._level.goal
        for at, frame in enumerate(self._film):
            if self.scroll.near_view(row := rows.take(TARGET, 0)):
                wash = ui.theme.consultant_wash if at == self._playback.at else None
                jump = partial(self._playback.jump, at)
                ui.plate(Control(f"frame.{at}", row, jump), "quiet", wash)
                words, price = cut_right(row.inflate(-PAD, 0), 80)
                ui.text(frame.title, words, SMALL, elide=True)
                figure = amount(goal.price(town, frame.half.plan))
                ui.text(figure, price, SMALL, ui.theme.muted, "right", smallest=10)

    def _show_run(self, run: int) -> None:
        level, puzzle, self._run = self._level, self._stage.puzzle, run
        if puzzle and self._starts:
            self._film = film_of_run(level, puzzle.goal, self._starts[run])
        else:
            self._film = film_of_moves(level, self._result.work)
        first = self._film[0].half
        self._playback = Playback(first, self.ctx.clock)
        self._playback.half_steps = [frame.half for frame in self._film]
        self.view.change_to(first.town, first.plan, self.ctx.clock.now)
