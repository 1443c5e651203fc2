"""Playing a level: the player's moves go in, and the plan and its score come out."""

from dataclasses import replace
from functools import partial

from game.rules.level import Hint
from game.rules.moves import IllegalMove, Move, Restart
from game.rules.position import Position
from game.rules.referee import play
from game.rules.wording import shortened
from game.ui.dialogs.export import export_position
from game.ui.dialogs.message import Working
from game.ui.goals.registry import presenter_for
from game.ui.map.blend import Tween
from game.ui.panels.caption import Caption
from game.ui.panels.header import undo_buttons
from game.ui.panels.scores import Figure
from game.ui.scene import Context
from game.ui.scenes.play import overlay, panel
from game.ui.scenes.play.input import PlayInput
from game.ui.scenes.play.more_dialog import MoreDialog
from game.ui.scenes.town_scene import TownScene
from game.ui.scheduler import single_step
from game.ui.session import Session
from game.ui.theme import BUTTON
from game.ui.widgets.controls import Action
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui

_BLEND_SECONDS = 0.5
_CITY = 20_000  # houses; from here on, finding medians takes longer than a frame
_BRUSH_CAPTIONS = {
    "hire": "Click where the new truck should park.",
    "fire": "Click the truck to let go.",
}


class PlayScene(TownScene):
    def __init__(self, ctx: Context, session: Session) -> None:
        self.input = PlayInput(ctx, session, self._make_stroke)
        super().__init__(ctx, self.input)
        self.session, self.game, self.level = session, session.game, session.level
        self.presenter = presenter_for(ctx, session)
        self.shown = self.game.position  # on screen: the attempt's, a stroke's, or a blend
        self.hint: Hint | None = None
        self._nudged = False
        self._tween = Tween(self.level.town, self.shown.plan, ctx.clock)
        self._followed, self._record = self.game.position, self.game.record
        self._stars_since = -1e9
        if session.bookmark:
            ctx.saves.set_setting("last town", session.bookmark)

    def make(self, move: Move) -> None:
        if len(self.level.town) < _CITY or not move.tools & {"median", "medoid"}:
            self._make(move)
            return
        position = self.game.position

        def played() -> Position | None:
            try:
                return play(self.level, position, move)
            except IllegalMove:
                return None  # and is refused again, aloud

        Working.on(self.ctx, "Driving", single_step(played), partial(self._make, move))

    def heading(self) -> tuple[str, str]:
        return self.level.town.name, self.level.goal.summary

    def back_button(self) -> Button:
        if self.session.bookmark is None:
            return Button("back", "Back to the editor", self.close, ("escape",), icon="back")
        return Button("levels", "Levels", self.ctx.go.levels, ("l",), icon="levels")

    def header_buttons(self, ui: Ui) -> list[Button]:
        game, started = self.game, self.game.position is not self.level.opening
        undo, redo = partial(self._rewind, game.undo), partial(self._rewind, game.redo)
        restart = partial(self.make, Restart())
        hint = Button("hint", "Hint", self._ask_for_hint, ("h",), "A nudge, then a good move")
        more = Button("more", "More", self._show_more, ("o",), "More tools, the editor and exports")
        return [
            *undo_buttons(game.attempt, undo, redo),
            Button("restart", "Restart", restart, ("r",), icon="restart", enabled=started),
            *(replace(button, icon=button.id if ui.cramped else "") for button in (hint, more)),
        ]

    def update(self) -> None:
        game, position, tween = self.game, self.game.position, self._tween
        if self.session.search is None:
            self.session.start_search(self.ctx.jobs)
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
        if self.shown.assisted:
            figure = figure._replace(note="Assisted: no score", note_color="bad")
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
        untried = (p for p in self.level.story.prompts if p.until in game.tools - game.used)
        return next((Caption(prompt.text) for prompt in untried), None)

    def draw_map(self, ui: Ui) -> None:
        shown, point = self.shown, self.input.point
        following = self.input.dispatching or "auto" in self.game.tools
        self.view.draw(ui, shown.truck_names, territories=following)
        self.presenter.draw_map(ui, shown)
        if self.hint:
            overlay.draw_highlight(ui, self.view, self.hint.highlight, shown)
        if point is not None and not self.input.stroking and self.ctx.go.scenes[-1] is self:
            overlay.draw_hover(ui, self.presenter, self.input, point)
        ui.shortcut(self._next_truck, "t")
        ui.shortcut(partial(export_position, self.ctx, self.session), "ctrl+e")

    def draw_panel(self, ui: Ui, column: Column) -> None:
        self.presenter.draw_footer(ui, column.take_bottom(BUTTON), self.shown)
        with self.scroll.rows(ui, column) as rows:
            panel.draw(ui, rows, self.presenter, self.input, self.shown, self.make)
        if self.input.brush is not None:
            ui.shortcut(partial(self.input.pick, None), "escape")

    def _make_stroke(self, move: Move, after: Position | None) -> None:
        """The player has already seen it happen, so there is nothing to blend."""
        self._make(move, after)
        self._tween.jump_to(self.game.position.plan)

    def _make(self, move: Move, after: Position | None = None) -> None:
        game = self.game
        before, stars = game.position, game.stars
        try:
            if not game.make(move, after):
                return
        except IllegalMove as refusal:
            self.ctx.refuse(refusal)
            return
        if isinstance(self.input.brush, str):  # the player has thought better of it
            self.input.brush = None
        self.presenter.moved(move, before)
        if game.stars > stars:
            self._stars_since = self.ctx.clock.now
            self.ctx.speaker.play("star", game.stars - 1)

    def _rewind(self, step: Action) -> None:
        step()
        self.ctx.speaker.play("tap")

    def _show_more(self) -> None:
        self.ctx.go.push(MoreDialog(self.ctx, self.session))

    def _forget_hint(self) -> None:
        self.hint = None
        self.ctx.jobs.cancel(self)

    def _ask_for_hint(self) -> None:
        nudge = single_step(partial(self.level.goal.nudge, self.level, self.game.position))
        task = self.game.good_move() if self._nudged else nudge
        self._forget_hint()
        self.hint, self._nudged = Hint("Thinking…"), True
        self.ctx.jobs.run(self, task, partial(setattr, self, "hint"))

    def _next_truck(self) -> None:
        trucks, point = self.view.trucks, self.input.point
        at = None if point is None else trucks.at(point)
        self.ctx.controls.focus = "map"
        self.input.jump_to(trucks.center(0 if at is None else (at + 1) % len(trucks.boxes())))
