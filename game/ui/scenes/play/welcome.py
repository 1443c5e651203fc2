"""The first minute: the map, the bill and one prompt. The rest arrives as it becomes useful."""

from dataclasses import replace
from functools import partial

from game.rules.level import Goal
from game.rules.moves import Highlight
from game.ui.clock import eased
from game.ui.goals.presenter import PlayPresenter
from game.ui.panels.caption import Caption
from game.ui.platform.geometry import FRect
from game.ui.platform.sprites import Sprite
from game.ui.scene import Context
from game.ui.scenes.play import overlay
from game.ui.scenes.play.scene import PlayScene
from game.ui.session import Session
from game.ui.theme import BOLD, BUTTON, FIGURE, GAP, PAD, ROUNDER, TIGHT, TITLE
from game.ui.widgets.layout import Column, cut_left, cut_right, inset
from game.ui.widgets.ui import Button, Ui

_GREETING = "“Lloyd, consultant. Head office pays me to do this better.”"
_PATIENCE = 4  # moves after which he comes, whatever the player has tried
_WALK_SECONDS, _STRIDES = 1.6, 8


class WelcomeScene(PlayScene):
    def __init__(self, ctx: Context, session: Session, presenter: PlayPresenter[Goal]) -> None:
        super().__init__(ctx, session, presenter)
        self._entrance: tuple[float, int] | None = None  # when he came, and after which move
        self._over = False

    def update(self) -> None:
        super().update()
        game = self.game
        moves, has_both = len(game.attempt.moves), {"drag", "reassign"} <= game.used
        if not self._entrance and (has_both or moves >= _PATIENCE or game.stars):
            self._entrance = self.ctx.clock.now, moves
        self._over |= game.committed or "consultant" in game.used or self.ctx.preferences.presenting

    def caption(self) -> Caption | None:
        has_just_come = self._entrance and self._entrance[1] == len(self.game.attempt.moves)
        if has_just_come and not (self._over or self.hint or self.input.carrying):
            return Caption(_GREETING, "smug")
        return super().caption()

    def draw_map(self, ui: Ui) -> None:
        super().draw_map(ui)
        if not (self._over or self.game.used or self.input.stroking):
            overlay.draw_highlight(ui, self.view, Highlight(truck=1), self.shown)

    def draw(self, ui: Ui) -> None:
        if self._over:
            super().draw(ui)
            return
        self.keep_shortcuts(ui)
        rect = inset(ui.area, GAP if ui.cramped else PAD)
        side = cut_right(inset(rect, GAP if ui.cramped else PAD), 224 if ui.cramped else 290)[1]
        self._draw_map(ui, rect, aside=side.w + 2 * PAD)
        column = Column(side)
        self._draw_title(ui, column)
        self._draw_bill(ui, column)
        self._draw_arrivals(ui, column)

    def _finish(self) -> None:
        self.ctx.go.result(self.session, self.session.commit(), self.game.position.plan)

    def _draw_title(self, ui: Ui, column: Column) -> None:
        style = TITLE if ui.cramped else FIGURE
        picture, words = cut_left(column.take(style.line + BOLD.line), style.line + PAD, TIGHT)
        ui.sprite(Sprite("slice"), picture.center, picture.w)
        lines = Column(words)
        ui.text(self.level.town.name, lines.take(style.line - TIGHT, 0), style)
        ui.text("Hot pizza, short rides", lines.take(BOLD.line), BOLD)

    def _draw_bill(self, ui: Ui, column: Column) -> None:
        style, figure = TITLE if ui.cramped else FIGURE, self.figures()[0]
        card = column.take(style.line + BOLD.line + BUTTON + 2 * PAD)
        ui.box(card, ui.theme.card, ROUNDER)
        ui.awning(card, 14, ui.theme.ground, ROUNDER)
        rows = Column(card.inflate(-2 * PAD, -GAP).move(0, PAD + 2))
        ui.text(figure.label, rows.take(BOLD.line, 0), BOLD, ui.theme.muted)
        ui.text(figure.text, rows.take(style.line, 0), style)
        self.star_bar.draw(ui, rows.take(BUTTON), self.shown)

    def _draw_arrivals(self, ui: Ui, column: Column) -> None:
        go, game = self.ctx.go, self.game
        wanted = {"undo": game.used, "hint": self._entrance}
        buttons = [replace(b, look="outline") for b in self.header_buttons(ui) if wanted.get(b.id)]
        if game.stars:
            buttons.append(Button("finish", "Finish", self._finish, ("f",), look="primary"))
        if buttons:
            ui.row(cut_left(column.take(BUTTON), ui.row_width(buttons))[0], buttons)
        settings = Button("settings", "Settings", go.settings, ("f2",), icon="settings")
        corner, doors = cut_right(column.take_bottom(BUTTON), 2 * BUTTON + GAP)
        ui.row(doors, [replace(b, look="outline") for b in (self.back_button(), settings)])
        if self._entrance:
            share = ui.clock.progress(self._entrance[0], _WALK_SECONDS)
            _draw_consultant(ui, FRect(corner.left, column.top, corner.w, column.rest.h), share)
            watch, tip = partial(go.watch, self.session), "Watch him work. Your plan stays as it is"
            if share == 1:
                ui.button(
                    corner, Button("consultant", "Let him try", watch, ("c",), tip, "outline")
                )


def _draw_consultant(ui: Ui, room: FRect, share: float) -> None:
    size, stride = min(room.h, 190), int(share * _STRIDES) % 2
    x = ui.area.w + size / 2 + (room.centerx - ui.area.w - size / 2) * eased(share)
    if size > BUTTON:
        pose = Sprite("consultant-walking" if stride else "consultant-standing")
        ui.sprite(pose, (x, room.bottom - size / 2 - 2 * stride), size)
