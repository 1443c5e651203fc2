"""Setting a puzzle up. The map shows step 1, in which no truck has moved yet."""

from functools import partial

import numpy as np

from game.engine.consultant import HalfStep
from game.rules.attempt import Attempt
from game.rules.level import Hint
from game.rules.moves import Move, Restart
from game.rules.position import Position
from game.ui.dialogs.message import Message, once_answer_is_given_up
from game.ui.goals.puzzle import AnyPresenter
from game.ui.map.view import MapView
from game.ui.panels.caption import Caption
from game.ui.panels.conditions import draw_conditions, draw_feats
from game.ui.panels.waiting import draw_waiting_consultant
from game.ui.scene import Context
from game.ui.scenes.game_scene import GameScene
from game.ui.scenes.puzzle.input import PuzzleInput
from game.ui.scenes.puzzle.run import PuzzleRun
from game.ui.session import Session
from game.ui.theme import BODY, BUTTON, GAP, PAD, SMALL, SMALL_BOLD, TIGHT
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui


class PuzzleScene(GameScene):
    hint_tip = "A nudge, then clues, then the answer. Each costs stars"

    def __init__(self, ctx: Context, session: Session, presenter: AnyPresenter) -> None:
        town, plan = presenter.on_map(session.game.position)
        view = MapView(
            town, plan.trucks, session.level.scenery, presenter.landmarks, presenter.enclosures
        )
        self.input = PuzzleInput(view, presenter, self.make)
        super().__init__(ctx, session, self.input)
        self.presenter, self.goal = presenter, presenter.goal
        self.shown, self._half = self.game.position, HalfStep(town, 1, "reassign", plan)
        self._hints: list[Hint] = []

    def make(self, move: Move, after: Position | None = None) -> bool:
        if counted := super().make(move, after):
            self.ctx.speaker.play("drop")
        return counted

    def update(self) -> None:
        super().update()
        view, self.shown = self.view, self.input.preview
        town, plan = self.presenter.on_map(self.shown)
        if town is not view.town:
            view.change_to(town, plan, self.ctx.clock.now)
        self._half = HalfStep(town, 1, "reassign", plan)
        view.answers_shown = self.game.answer_seen
        view.update(self.ctx.clock, plan, self.input.lifted)
        if len(self._hints) < self.game.effort.hints and self.game.baselines:
            self._hints = self._all_hints()[: self.game.effort.hints]

    def caption(self) -> Caption:
        if self.input.carrying:
            how = "Arrows, then Enter to park" if self.input.by_keys else "Click a bay to park"
            return Caption(f"{how}; Esc puts it back.")
        next_up = self.goal.still_to_do(self.shown) or self.presenter.instruction(self.shown)
        return self.presenter.caption(self.shown) or Caption(next_up)

    def draw_map(self, ui: Ui) -> None:
        view, shown, point = self.view, self.shown, self.input.point
        ground = partial(self.presenter.draw_ground, ui, view, shown, False)
        view.draw(ui, shown.truck_names, territories=True, underlay=ground)
        for houses, _, spot in (hint.highlight for hint in self._hints):
            view.ring(ui, houses, ui.theme.consultant, "hint")
            for center in view.file_spots(np.reshape(spot or (), (-1, 2))).tolist():
                ui.ring(center, 30, ui.theme.consultant, 3)
        self.presenter.draw_conditions(ui, view, shown, self._half)
        hovering = point is not None and not self.input.stroking and self.is_on_top
        if hovering and point is not None and (target := self.input.target(point)):
            ui.ring(target.spot, 26, ui.theme.ink, 2)
            if target.tip and not self.input.lingering:
                ui.pill(target.tip, target.spot - (0, 28), view.room, 56)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        game, goal, town, story = self.game, self.goal, self.level.town, self.level.story.text
        self._draw_footer(ui, column)
        with self.scroll.rows(ui, column) as rows:
            feats = goal.feats(game.effort)
            draw_feats(
                ui, rows.take(46, GAP if ui.cramped else PAD), goal.runs, feats, game.effort.solved
            )
            if code := self.session.code:
                ui.write(rows, f"{code.description}: {code}", SMALL_BOLD, ui.theme.muted, gap=TIGHT)
            for hint in self._hints:
                ui.write(rows, hint.text, SMALL, ui.theme.consultant)
            story_first = self.presenter.has_room_for_story(ui) and not self._hints
            if story and story_first:
                ui.write(rows, story, BODY, gap=PAD)
            self.presenter.draw_controls(ui, rows, game.position, self.make)
            heading = "To win, all must be lit when the run ends"
            ui.text(heading, rows.take(SMALL.line, TIGHT), SMALL_BOLD, ui.theme.muted, smallest=10)
            granted = goal.granted(town, self.shown, self._half)
            draw_conditions(ui, rows, goal.conditions(town), self.presenter.icons(), granted)
            rows.take(0, TIGHT)
            if story and not story_first:
                ui.write(rows, story, SMALL)
            draw_waiting_consultant(ui, rows)

    def ask_for_hint(self) -> None:
        game, known = self.game, self.game.baselines
        if not (known and known.final and known.moves):
            self.ctx.say("No answer is known." if known and known.final else "Still thinking…")
        elif game.answer_seen or game.effort.hints >= len(self._all_hints()):
            once_answer_is_given_up(self.ctx, game, self._show_answer)
        elif game.effort.hints:
            game.take_hint()
        else:
            text = "One of the three stars is for solving this with no hint."
            yes = Button("accept", "Hint", game.take_hint)
            self.ctx.go.push(Message(self.ctx, "Take a hint?", text, [yes]))

    def _all_hints(self) -> list[Hint]:
        level, moves = self.level, self.game.baselines.moves if self.game.baselines else ()
        return self.goal.hints(level, Attempt(level, moves).position) if moves else []

    def _show_answer(self) -> None:
        assert self.game.baselines
        for move in (Restart(), *self.game.baselines.moves):
            self.make(move)

    def _draw_footer(self, ui: Ui, column: Column) -> None:
        effort, ready = self.game.effort, not self.goal.still_to_do(self.game.position)
        label = "Hands off" if effort.solved else f"Hands off: run {len(effort.runs) + 1}"
        if not effort.solved and any(
            run.choices == self.game.position.choices for run in effort.runs
        ):
            label = "Watch it again"
        tip = "Let the consultant run"
        run = Button("finish", label, self._run, ("f",), tip, "consultant", enabled=ready)
        ui.button(column.take_bottom(BUTTON), run)
        if ready:
            ui.shortcut(partial(self._run, playing=False), "pagedown")

    def _run(self, playing: bool = True) -> None:
        self.ctx.go.push(PuzzleRun(self.ctx, self.presenter, self.view, playing))
