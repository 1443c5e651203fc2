"""The way to the next star as a bar. A click shows the figures."""

from functools import partial

from game.rules.level import Goal
from game.rules.par import Par
from game.rules.position import Position
from game.rules.wording import counted
from game.ui.goals.presenter import PlayPresenter
from game.ui.platform.geometry import FRect
from game.ui.theme import GAP, GOLD, PAD, SMALL, SMALL_BOLD, mix
from game.ui.widgets.controls import Control
from game.ui.widgets.layout import Column, cut_right, split
from game.ui.widgets.ui import Button, Ui


class StarBar:
    def __init__(self, presenter: PlayPresenter[Goal]) -> None:
        self._presenter, self._game = presenter, presenter.game
        self._figures = False

    def draw(self, ui: Ui, row: FRect, shown: Position) -> None:
        session, par = self._presenter.session, self._game.par
        if par is None and session.searching:
            inner = Column(row.inflate(-PAD, -GAP))
            ui.text("Working out the stars…", inner.take(22, 0), SMALL, ui.theme.muted, "center")
            ui.meter(inner.rest, session.search.progress if session.search else 0)
        elif par is None:
            search = partial(session.start_search, self._presenter.ctx.jobs)
            tip = "The search was stopped"
            ui.button(row, Button("search", "Work out the stars", search, tip=tip))
        elif not par.stars:
            ui.text("No better plan is known.", row, SMALL, ui.theme.muted, "center")
        else:
            self._draw_stretches(ui, row, par, self._score(shown, par))

    def _score(self, shown: Position, par: Par) -> float:
        """A score that only a run decides is not given away."""
        game = self._game
        if game.goal.scores_every_move:
            return game.score(shown)
        return game.record.score if game.record else par.start

    def _draw_stretches(self, ui: Ui, row: FRect, par: Par, score: float) -> None:
        """One for each star, since the last is usually a hundredth as long as the first."""
        reached, theme = self._game.stars_for(score), ui.theme
        words = [self._presenter.threshold(threshold) for threshold in par.stars]
        tip = ", ".join(f"{counted(at, 'star')}: {text}" for at, text in enumerate(words, 1))
        flip = partial(setattr, self, "_figures", not self._figures)
        ui.plate(Control("stars", row, flip, tip=tip), "quiet")
        earns = not (self._game.goal.scores_every_move and self._game.helped)
        marks = (par.start, *par.stars)
        for at, cell in enumerate(split(row, (1, 1, 1), 2)):
            column = Column(cell)
            if self._figures:
                label = column.take_bottom(SMALL.line, 0)
                ui.text(words[at], label, SMALL_BOLD, align="right", smallest=10)
            track, star = cut_right(column.rest, 26, 2)
            track = track.inflate(0, 12 - track.h)
            ui.box(track, theme.control, 6)
            share = float(at < reached)
            if at == reached and marks[at] != marks[at + 1]:
                share = (marks[at] - score) / (marks[at] - marks[at + 1])
            if share > 0:
                track.w = max(track.h, track.w * min(1, share))
                ui.box(track, GOLD if at < reached else mix(GOLD, theme.accent, 0.4), 6)
            ui.star(star.center, 26, earns and at < reached)
