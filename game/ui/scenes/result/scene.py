"""The closing card: the player, the consultant and the best plan side by side, and the lesson."""

from dataclasses import replace

from game.engine.plan import Plan
from game.rules.playthrough import Outcome
from game.rules.truck_names import name_trucks
from game.ui.clock import bounce
from game.ui.dialogs.daily import DailyDialog
from game.ui.dialogs.dialog import Dialog
from game.ui.goals.presenter import Comparison
from game.ui.goals.registry import presenter_for
from game.ui.honours import Honour, remark
from game.ui.map.effects import draw_confetti
from game.ui.map.view import MapView
from game.ui.onward import next_button, offers
from game.ui.panels.scores import draw_landing_stars
from game.ui.platform.geometry import FRect
from game.ui.platform.sprites import Sprite
from game.ui.scene import Context
from game.ui.session import Session
from game.ui.theme import (
    BODY,
    BOLD,
    CHARCOAL,
    GAP,
    GOLD,
    HEADING,
    PAD,
    ROUND,
    SMALL,
    SMALL_BOLD,
    TIGHT,
)
from game.ui.widgets.layout import Column, cut_left, cut_right, split
from game.ui.widgets.ui import Button, Ui


class ResultCard(Dialog):
    width = 780

    def __init__(self, ctx: Context, session: Session, outcome: Outcome, scored: Plan) -> None:
        super().__init__(ctx, "")
        self._session, self._game, self._scored = session, session.game, scored
        self._presenter = presenter_for(ctx, session)
        (self._score, self._helped), self._since = outcome, ctx.clock.now
        self._compare()
        self._asked, self._onward = False, self._way_on()
        ctx.speaker.play("win" if self._stars == 3 else "star" if self._stars else "drop")

    @property
    def _stars(self) -> int:
        return 0 if self._helped else self._game.stars_for(self._score)

    @property
    def _honour(self) -> Honour:
        if self._helped:
            return Honour("With a little help")
        if not (self._game.par and self._game.par.stars):
            return Honour("Your result")
        return self._presenter.honour(self._score, self._stars)

    @property
    def _revealed(self) -> bool:
        """The best plan is a spoiler while a star is left."""
        par, game = self._game.par, self._game
        none_left = game.stars == 3 or (par is not None and not par.stars)
        return self._asked or none_left or game.answer_seen or not self._presenter.keeps_answer

    def update(self) -> None:
        self.title = self._honour.title
        if self._game.baselines is not self._baselines:
            self._compare()
        for _, view in self._plans:
            view.answers_shown = self._revealed

    def draw_backdrop(self, ui: Ui) -> None:
        super().draw_backdrop(ui)
        if self._stars == 3:
            draw_confetti(ui, ui.area, self._since + 0.7)

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        story, theme = self._game.level.story, ui.theme
        self._draw_prizes(ui, rows.take(30 if ui.cramped else 56, GAP if ui.cramped else PAD))
        plans = self._plans if self._revealed else self._plans[:-1] or self._plans
        row = rows.take(130 if ui.cramped else min(200, ui.area.h - 422), PAD)
        for cell, (comparison, view) in zip(split(row, [1] * len(plans), PAD), plans, strict=True):
            self._draw_plan(ui, cell, comparison, view)
        if not (self._revealed or self._stars):
            ui.write(
                rows, "Earn a star to see what this level is about, and three for the best plan."
            )
        elif story.lesson:
            term = ui.text(story.term, rows.take(HEADING.line, TIGHT), HEADING, theme.consultant)
            if story.number and self._stars:
                note = FRect(term.right + PAD, term.top + 2, 200, term.h)
                ui.icon("notebook", (note.left + 9, note.centery), 18, theme.muted)
                ui.text("in your notebook", note.move(22, 0), SMALL, theme.muted)
            ui.write(rows, story.lesson, SMALL if ui.cramped else BODY)

    def buttons(self) -> list[Button]:
        stay = Button("stay", "Keep playing", self.close)
        onward, extras = self._onward, offers(self.ctx, self._session)
        if onward is None:
            return [replace(stay, keys=("return",), look="primary")]
        if self._stars:
            order = [*extras, stay, onward]
        elif extras and self._game.answer_seen:  # there is nothing more to earn in this town
            order = [stay, onward, *extras]
        else:
            order = [*extras, onward, stay]
        *others, default = order
        tip = "See the best plan" + ", and earn no more stars here" * self._game.answer_is_at_stake
        reveal = Button("reveal", "Show me", self._reveal, ("s",), tip)
        choices = [*others, replace(default, keys=("return", *default.keys), look="primary")]
        return [reveal, *choices] if self._game.offers_answer and not self._revealed else choices

    def _draw_prizes(self, ui: Ui, row: FRect) -> None:
        stars, words = cut_left(row, row.h * 2.7, PAD)
        draw_landing_stars(ui, stars.inflate(0, -row.h / 5), self._stars, self._since + 0.2)
        if icon := self._honour.medal:
            words, medal = cut_right(words, row.h)
            size = row.h * (1 + 0.3 * bounce(ui.clock.progress(self._since + 1.2, 0.6)))
            ui.sprite(Sprite("medal", GOLD), medal.center, round(size))
            ui.icon(icon, (medal.centerx, medal.centery - size * 0.08), size * 0.4, CHARCOAL)
        if not (ui.cramped or self._helped):
            said = remark(self._session.origin.story.number, self._stars)
            face, words = cut_left(words, row.h)
            ui.sprite(Sprite(f"consultant-{said.face}"), face.center, row.h - TIGHT)
            lines = Column(words.inflate(0, -GAP))
            ui.text(said.text, lines.take(24, 0), BOLD, ui.theme.consultant)
            words = lines.rest
        ui.text(self._next_star(), words, BODY, ui.theme.muted, smallest=11)

    def _way_on(self) -> Button | None:
        ctx, session = self.ctx, self._session
        if (code := session.code) and code.day:
            calendar = Button("onward", "Calendar", lambda: ctx.go.push(DailyDialog(ctx, code.day)))
            return self.closing(calendar)
        levels = self.closing(Button("onward", "Levels", ctx.go.levels))
        return next_button(ctx, session) or (None if session.is_test_play else levels)

    def _reveal(self) -> None:
        self._asked = True
        self._game.see_answer()

    def _next_star(self) -> str:
        par = self._game.par
        if self._game.position.assisted:
            return "An assisted attempt earns no stars. Undo the help, or restart."
        if self._helped:
            return "An answer that has been shown earns no stars."
        if par is None:
            return "The stars are still being worked out."
        if self._stars >= len(par.stars):
            return "Every star is yours." if par.stars else "No better plan is known."
        return self._presenter.next_star(self._stars)

    def _compare(self) -> None:
        self._baselines, scenery = self._game.baselines, self._game.level.scenery
        self._measure, comparisons = self._presenter.comparisons(self._scored)
        self._plans = [(c, MapView(c.town, c.plan.trucks, scenery)) for c in comparisons]

    def _draw_plan(self, ui: Ui, cell: FRect, comparison: Comparison, view: MapView) -> None:
        label, score, _, plan, ringed, bordered = comparison
        column = Column(cell)
        line = column.take_bottom(26 + SMALL.line, TIGHT)
        words, figure = cut_right(
            Column(line).take(26), min(cell.w / 2, ui.width(score, HEADING)), TIGHT
        )
        ui.text(label, words, BOLD, ui.theme.muted, smallest=12)
        ui.text(score, figure, HEADING, align="right", smallest=10)
        measure = Column(line).take_bottom(SMALL.line, 0)
        ui.text(self._measure.lower(), measure, SMALL_BOLD, ui.theme.muted, "right", smallest=11)
        if ui.clip.colliderect(column.rest):
            names = name_trucks(len(plan.trucks), self._game.position.truck_names)
            with ui.clipped(column.rest):
                view.draw_small(ui, column.rest, plan, names, bordered)
                view.ring(ui, sorted(ringed), ui.theme.consultant)
            ui.round_off(column.rest, ui.theme.card, ROUND)
