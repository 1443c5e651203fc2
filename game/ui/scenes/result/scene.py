"""The closing card: the player, the consultant and the best plan side by side, and the lesson."""

from dataclasses import replace

from game.engine.plan import Plan
from game.rules.generator.codes import read_code
from game.rules.playthrough import Outcome
from game.rules.truck_names import name_trucks
from game.ui.dialogs.daily import DailyDialog
from game.ui.dialogs.dialog import Dialog
from game.ui.goals.presenter import Comparison
from game.ui.goals.registry import presenter_for
from game.ui.map.effects import draw_confetti
from game.ui.map.view import MapView
from game.ui.onward import next_button, offers
from game.ui.panels.scores import draw_landing_stars
from game.ui.platform.geometry import FRect
from game.ui.scene import Context
from game.ui.session import Session
from game.ui.theme import BODY, BOLD, GAP, HEADING, PAD, ROUND, SMALL, SMALL_BOLD, TIGHT
from game.ui.widgets.layout import Column, cut_left, cut_right, split
from game.ui.widgets.ui import Button, Ui

_TITLES = ("Not there yet", "A good start", "Well delivered", "Perfetto!")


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
    def _revealed(self) -> bool:
        """The best plan is a spoiler while a star is left."""
        par, game = self._game.par, self._game
        none_left = game.stars == 3 or (par is not None and not par.stars)
        return self._asked or none_left or game.answer_seen or not self._presenter.keeps_answer

    def update(self) -> None:
        par = self._game.par
        self.title = _TITLES[self._stars] if par and par.stars else "Your result"
        if self._helped:
            self.title = "With a little help"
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
        height = 30 if ui.cramped else 44
        stars, words = cut_left(rows.take(height, GAP if ui.cramped else PAD), height * 3.2, PAD)
        draw_landing_stars(ui, stars, self._stars, self._since + 0.2)
        ui.text(self._next_star(), words, BODY, theme.muted, smallest=11)
        plans = self._plans if self._revealed else self._plans[:-1] or self._plans
        row = rows.take(130 if ui.cramped else min(200, ui.area.h - 410), PAD)
        for cell, (comparison, view) in zip(split(row, [1] * len(plans), PAD), plans, strict=True):
            self._draw_plan(ui, cell, comparison, view)
        if not (self._revealed or self._stars):
            ui.write(
                rows, "Earn a star to see what this level is about, and three for the best plan."
            )
        elif story.lesson:
            ui.write(rows, story.term, HEADING, theme.consultant, TIGHT)
            ui.write(rows, story.lesson, SMALL if ui.cramped else BODY)

    def buttons(self) -> list[Button]:
        stay = Button("stay", "Keep playing", self.close)
        onward, extras = self._onward, offers(self.ctx, self._session)
        if onward is None:
            return [replace(stay, keys=("return",), look="primary")]
        first, default = (stay, onward) if self._stars else (onward, stay)
        tip = "See the best plan" + (
            "" if self._game.goal.scores_every_move else ", and earn no more stars here"
        )
        reveal = Button("reveal", "Show me", self._reveal, ("s",), tip)
        choices = [*extras, first, replace(default, keys=("return", *default.keys), look="primary")]
        return choices if self._revealed else [reveal, *choices]

    def _way_on(self) -> Button | None:
        ctx, session = self.ctx, self._session
        if (code := read_code(session.level.id or "")) and code.day:
            calendar = Button("onward", "Calendar", lambda: ctx.go.push(DailyDialog(ctx, code.day)))
            return self.closing(calendar)
        levels = self.closing(Button("onward", "Levels", ctx.go.levels))
        return next_button(ctx, session) or (levels if session.bookmark else None)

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
