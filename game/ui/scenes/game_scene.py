"""What the screens share on which a player makes moves."""

from dataclasses import replace
from functools import partial

from game.rules.moves import IllegalMove, Move, Restart
from game.rules.position import Position
from game.ui.map.pointer import MapPointer
from game.ui.onward import header_offers, open_pack
from game.ui.panels.header import undo_buttons
from game.ui.places import place_of
from game.ui.scene import Context
from game.ui.scenes.town_scene import TownScene
from game.ui.session import Session
from game.ui.widgets.controls import Action
from game.ui.widgets.ui import Button, Ui


class GameScene(TownScene):
    hint_tip: str

    def __init__(self, ctx: Context, session: Session, pointer: MapPointer) -> None:
        super().__init__(ctx, pointer)
        self.session, self.game, self.level = session, session.game, session.level
        self.place = place_of(session.origin)
        if session.bookmark:
            ctx.saves.set_setting("last town", session.bookmark)

    def make(self, move: Move, after: Position | None = None) -> bool:
        """Says whether it counted. A refusal is told to the player."""
        try:
            return self.game.make(move, after)
        except IllegalMove as refusal:
            self.ctx.refuse(refusal)
            return False

    def ask_for_hint(self) -> None:
        raise NotImplementedError

    def update(self) -> None:
        if self.session.search is None:
            self.session.start_search(self.ctx.jobs)

    def heading(self) -> tuple[str, str]:
        return self.level.town.name, self.level.goal.summary

    def back_button(self) -> Button:
        if self.session.is_test_play:
            return Button("back", "Back to the editor", self.close, ("escape",), icon="back")
        if dealt := self.session.assignment:
            back = partial(open_pack, self.ctx, dealt.kept.key)
            return Button("levels", "The pack's levels", back, ("l",), icon="levels")
        return Button("levels", "Levels", self.ctx.go.levels, ("l",), icon="levels")

    def header_buttons(self, ui: Ui) -> list[Button]:
        game, started = self.game, self.game.position is not self.level.opening
        undo, redo = partial(self._rewind, game.undo), partial(self._rewind, game.redo)
        restart = partial(self.make, Restart())
        hint = Button("hint", "Hint", self.ask_for_hint, ("h",), self.hint_tip)
        more = Button("more", "More", self._show_more, ("o",), "More tools, the editor and exports")
        aids = [hint, more] if game.offers_hints else [more]
        ui.shortcut(self._next_truck, "t")
        ui.shortcut(partial(self.ctx.go.export, self.session), "ctrl+e")
        return [
            *header_offers(self.ctx, self.session, ui.cramped),
            *undo_buttons(game.attempt, undo, redo),
            Button("restart", "Restart", restart, ("r",), icon="restart", enabled=started),
            *(replace(button, icon=button.id if ui.cramped else "") for button in aids),
        ]

    def _rewind(self, step: Action) -> None:
        step()
        self.ctx.speaker.play("tap")

    def _show_more(self) -> None:
        self.ctx.go.more(self.session)

    def _next_truck(self) -> None:
        trucks, point = self.view.trucks, self.pointer.point
        at = None if point is None else trucks.at(point)
        if count := len(trucks.boxes()):
            self.ctx.controls.focus = "map"
            self.pointer.jump_to(trucks.handle(0 if at is None else (at + 1) % count))
