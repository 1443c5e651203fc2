"""Playing a level: the player's moves go in, and the plan and its score come out."""

from dataclasses import replace
from functools import partial

from game.engine.tasks import Task
from game.rules.level import Goal, Hint
from game.rules.moves import IllegalMove, Move, Reassign
from game.rules.position import Position
from game.rules.referee import play
from game.rules.wording import shortened
from game.ui.dialogs.message import Working, once_answer_is_given_up
from game.ui.goals.presenter import PlayPresenter
from game.ui.map.blend import Tween
from game.ui.panels.caption import Caption
from game.ui.panels.scores import Figure
from game.ui.scene import Context
from game.ui.scenes.game_scene import GameScene
from game.ui.scenes.play import overlay, panel
from game.ui.scenes.play.input import PlayInput
from game.ui.scenes.play.star_bar import StarBar
from game.ui.scheduler import single_step
from game.ui.session import Session
from game.ui.theme import BUTTON, GAP
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Ui

_BLEND_SECONDS = 0.5
_CITY = 20_000  # houses; from here on, finding medians takes longer than a frame
_BRUSH_CAPTIONS = {
    "hire": "Click where the new truck should park.",
    "fire": "Click the truck to let go.",
}


class PlayScene(GameScene):
    hint_tip = "A nudge, then where to look, then the moves"

    def __init__(self, ctx: Context, session: Session, presenter: PlayPresenter[Goal]) -> None:
        self.input = PlayInput(ctx, session, self._make_stroke)
        super().__init__(ctx, session, self.input)
        self.presenter, self.star_bar = presenter, StarBar(presenter)
        self.shown = self.game.position  # on screen: the attempt's, a stroke's, or a blend
        self.hint: Hint | None = None
        self._hints_taken = 0
        self._tween = Tween(self.level.town, self.shown.plan, ctx.clock)
        self._followed, self._record = self.game.position, self.game.record
        self._stars_since = -1e9

    def press(self, move: Move) -> None:
        position = self.game.position

        def played() -> Position | None:
            try:
                return play(self.level, position, move)
            except IllegalMove:
                return None  # and is refused again, aloud

        def make(after: Position | None) -> None:
            if not self.make(move, after) and after:
                self.ctx.say("That would change nothing now.")

        if len(self.level.town) >= _CITY and move.tools & {"median", "medoid"}:
            Working.on(self.ctx, "Driving", single_step(played), make)
        else:
            make(played())

    def update(self) -> None:
        game, position, tween = self.game, self.game.position, self._tween
        super().update()
        if position is not self._followed:  # however it changed, also from another scene
            self._followed = position
            self._forget_hint()
            if position.truck_names != self.shown.truck_names:
                tween.jump_to(position.plan)
            elif position.plan is not tween.shown:
                tween.go_to(position.plan, _BLEND_SECONDS)
        if game.record is not self._record and game.outdid_search:
            self.ctx.say("You beat the best plan that the search found. Yours replaces it.")
        self._record = game.record
        if isinstance(self.input.brush, int) and self.input.brush >= len(position.truck_names):
            self.input.brush = None
        if preview := self.input.preview:
            tween.jump_to(position.plan)
        tween.update()
        self.shown = preview or (replace(position, plan=tween.shown) if tween.moving else position)
        self.view.update(self.ctx.clock, self.shown.plan, self.input.lifted)

    def figures(self) -> tuple[Figure, Figure]:
        figure = self.presenter.figure(self.shown)
        if self.shown.assisted or self.game.effort.answer_shown:
            note = f"Assisted: {self.presenter.moves_left(self.shown) or 'no score'}"
            figure = figure._replace(note=note, note_color="bad")
        return figure, self.presenter.record_figure()._replace(stars_since=self._stars_since)

    def caption(self) -> Caption | None:
        game, brush = self.game, self.input.brush
        if self.input.carrying:
            by_keys = "Arrows nudge, finely with Shift. Enter parks"
            return Caption(
                f"{by_keys if self.input.by_keys else 'Click to park'}; Esc puts it back."
            )
        if isinstance(brush, str):
            return Caption(_BRUSH_CAPTIONS[brush])
        if self.hint:
            return Caption(self.hint.text)
        if caption := self.presenter.caption(self.shown):
            return caption
        if brush is not None:
            name = shortened(self.shown.truck_names[brush])
            return Caption(f"Click or sweep over houses to give them to {name}. Esc stops.")
        if "auto" in game.tools and self.input.stroking and not game.used:
            return Caption("Here the houses go to their nearest truck by themselves.")
        untried = (p for p in self.level.story.prompts if p.until in game.tools - game.used)
        return next((Caption(prompt.text) for prompt in untried), None)

    def draw_map(self, ui: Ui) -> None:
        shown, point = self.shown, self.input.point
        following = self.input.dispatching or "auto" in self.game.tools
        self.view.draw(ui, shown.truck_names, territories=following)
        self.presenter.draw_map(ui, shown)
        if self.hint:
            overlay.draw_highlight(ui, self.view, self.hint.highlight, shown)
        if point is not None and not self.input.stroking and self.is_on_top:
            overlay.draw_hover(ui, self.presenter, self.input, point)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        self.presenter.draw_footer(ui, column.take_bottom(BUTTON), self.shown)
        with self.scroll.rows(ui, column) as rows:
            self.star_bar.draw(ui, rows.take(46, GAP), self.shown)
            panel.draw(ui, rows, self.presenter, self.input, self.shown, self.press)
        if self.input.brush is not None:
            ui.shortcut(partial(self.input.pick, None), "escape")

    def _make_stroke(self, move: Move, after: Position | None) -> None:
        """The player has already seen it happen, so there is nothing to blend."""
        if self._passes_the_same_houses_on(move):
            self.game.undo()
            after = None
        self.make(move, after)
        self._tween.jump_to(self.game.position.plan)

    def _passes_the_same_houses_on(self, move: Move) -> bool:
        """A house may take several clicks to reach its truck, and a budget pays for only one."""
        last = self.game.attempt.last_move
        if not (isinstance(move, Reassign) and isinstance(last, Reassign)):
            return False
        return self.level.goal.budget is not None and move.houses == last.houses

    def make(self, move: Move, after: Position | None = None) -> bool:
        game = self.game
        before, stars = game.position, game.stars
        if not super().make(move, after):
            return False
        if isinstance(self.input.brush, str):  # the player has thought better of it
            self.input.brush = None
        self.presenter.moved(move, before)
        if game.stars > stars:
            self._stars_since = self.ctx.clock.now
            self.ctx.speaker.play("star", game.stars - 1)
        return True

    def _forget_hint(self) -> None:
        self.hint = None
        self.ctx.jobs.cancel(self)

    def ask_for_hint(self) -> None:
        game = self.game
        if not self._hints_taken:
            self._think(single_step(partial(self.level.goal.nudge, self.level, game.position)))
        elif self._hints_taken == 1 and game.answer_is_at_stake and game.offers_answer:
            self._think(game.clue())
        else:
            once_answer_is_given_up(self.ctx, game, lambda: self._think(game.good_move()))

    def _think(self, task: Task[Hint]) -> None:
        self._forget_hint()
        self.game.take_hint()
        self.hint, self._hints_taken = Hint("Thinking…"), self._hints_taken + 1
        self.ctx.jobs.run(self, task, partial(setattr, self, "hint"))
