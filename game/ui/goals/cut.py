"""Cut the bill: the score follows every move, and the consultant is a rival to beat."""

from functools import partial

import numpy as np

from game.engine.arrays import Indices
from game.engine.costs import Cost
from game.rules.goals.cut import CutTheBill
from game.rules.goals.routes import savings
from game.rules.moves import Move
from game.rules.position import Position
from game.rules.wording import counted, headline_margin, quantity
from game.ui.goals.presenter import Change, PlayPresenter
from game.ui.honours import BY_STARS, Honour
from game.ui.map.effects import Floater, draw_confetti
from game.ui.map.playback import Playback
from game.ui.map.view import MapView
from game.ui.panels.caption import Caption
from game.ui.panels.scores import Figure
from game.ui.panels.waiting import draw_waiting_consultant
from game.ui.platform.geometry import FRect
from game.ui.scene import Context
from game.ui.session import Session
from game.ui.theme import GAP, SMALL, SMALL_BOLD, TARGET
from game.ui.widgets.layout import Column
from game.ui.widgets.plot import Plot
from game.ui.widgets.ui import Button, Look, Ui

_RENTS = (0, 1, 2, 5, 10, 15, 20, 30, 50, 100, 200, 500, 1000)
# After a restart of the game, each charted move is billed anew.
_CHARTED_MOVES, _CHARTED_HOUSES = 30, 6_000_000


class CutPresenter(PlayPresenter[CutTheBill]):
    title = "Cut the bill"

    def __init__(self, ctx: Context, session: Session) -> None:
        super().__init__(ctx, session)
        self._record = self.game.record
        self._winning: Position | None = None  # the one that first beat the consultant
        self._won_since = -1e9

    def figure(self, shown: Position) -> Figure:
        price, start = self.game.score(shown), self.game.score(self.level.opening)
        saved = f"{headline_margin(start, price)} saved" if self.goal.beats(price, start) else ""
        return Figure(
            self.goal.price_name, self.goal.show(price), note=self.moves_left(shown) or saved
        )

    def caption(self, shown: Position) -> Caption | None:
        if self._winning is self.game.position and (par := self.game.par) and par.consultant:
            his = self.goal.show(par.consultant)
            return Caption(f"You beat the consultant! He only gets it down to {his}.", "shocked")
        return Caption("Three stars! Press Finish.") if self._has_three_stars(shown) else None

    def forecast(self, houses: Indices, truck: int) -> str:
        position = self.game.position
        price = self.game.score(position)
        saving = savings(self.level, position.plan, truck, houses).sum()
        return f"{'saves' if saving >= 0 else 'costs'} {headline_margin(price, price - saving)}"

    def moved(self, move: Move, before: Position) -> None:
        game, known = self.game, self.game.baselines
        if game.position is self.level.opening:
            super().moved(move, before)
        else:
            self._show_saving(move, before)
        if known and (rival := known.par.consultant) is not None:
            was, now = (r and self.goal.beats(r.score, rival) for r in (self._record, game.record))
            if now and not was:
                self._winning, self._won_since = game.position, self.ctx.clock.now
                self.ctx.speaker.play("win")
        self._record = game.record

    def draw_map(self, ui: Ui, shown: Position) -> None:
        draw_confetti(ui, self.session.view.camera.rect, self._won_since)

    def draw_panel(self, ui: Ui, rows: Column, shown: Position) -> None:
        """The bill move by move, on its way down to the next star."""
        game, par, positions = self.game, self.game.par, self.game.attempt.history
        restarted = max(
            at for at, position in enumerate(positions) if position is self.level.opening
        )
        positions = positions[restarted:]
        if shown.spent != game.position.spent:  # a stroke is under way
            positions = [*positions, shown]
        if len(positions) < 2 and "consultant" in game.tools:
            draw_waiting_consultant(ui, rows)
        if len(positions) < 2 or rows.rest.h <= 105:
            return
        charted = min(_CHARTED_MOVES, _CHARTED_HOUSES // len(self.level.town))
        values = [(move, game.score(p)) for move, p in list(enumerate(positions))[-charted:]]
        stars = min(game.stars_for(values[-1][1]), 2)
        targets = par.stars[stars:] if par else ()
        heights = [*(score for _, score in values), *targets]
        low, high = min(heights), max(heights)
        chart = Column(rows.take_bottom(min(rows.rest.h - GAP, 210)))
        title = f"{self.goal.price_name}, move by move"
        ui.text(title, chart.take(SMALL.line, 0), SMALL_BOLD, ui.theme.muted)
        moves = (values[0][0], max(min(self.goal.budget or 8, 8), values[-1][0] + 1))
        plot = Plot(ui, chart.rest, moves, (low - 0.08 * (high - low), high))
        plot.mark_x(whole=True)
        if targets:
            plot.level(targets[0], counted(stars + 1, "star"), values)
        plot.curve(values, ui.theme.ink)

    def draw_footer(self, ui: Ui, row: FRect, shown: Position) -> None:
        go, can_watch = self.ctx.go, "consultant" in self.game.tools
        look: Look = "primary" if self.game.stars_for(self.game.score(shown)) else "outline"
        buttons = [Button("finish", "Finish", self._finish, ("f",), "See how you did", look)]
        if can_watch:
            watch, tip = (
                partial(go.watch, self.session),
                "Watch k-means work. Your plan stays as it is",
            )
            buttons.append(
                Button("consultant", "Call the consultant", watch, ("c",), tip, "outline")
            )
            ui.shortcut(partial(watch, playing=False), "pagedown")
        ui.row(row, buttons)

    def run_figures(self, run: Playback, cost: Cost) -> tuple[Figure, Figure]:
        own, rival = super().run_figures(run, cost)
        if self._record and cost == self.goal.cost:
            lead = self._standing(run, "You lead by {}", "You trail by {}", "Level")
            rival = rival._replace(note=lead, note_color="good" if self._ahead(run) else "muted")
        return own, rival

    def run_caption(self, run: Playback, narration: str) -> Caption:
        if not run.finished:
            return Caption(narration, "calm")
        if not self._record:
            return Caption(f"{narration} Can you do better?", "calm")
        verdict = self._standing(run, "You win by {}", "Consultant wins by {}", "A tie")
        return Caption(f"{narration} {verdict}.", "sulky" if self._ahead(run) else "smug")

    def run_ended(self, run: Playback) -> None:
        self._won_since = self.ctx.clock.now if self._ahead(run) else self._won_since
        self.ctx.speaker.play("win" if self._ahead(run) else "drop")

    def draw_run(self, ui: Ui, view: MapView, run: Playback) -> None:
        super().draw_run(ui, view, run)
        draw_confetti(ui, view.camera.rect, self._won_since)

    def honour(self, score: float, stars: int) -> Honour:
        par = self.game.par
        rival = par.consultant if par and stars and "consultant" in self.game.tools else None
        if rival is not None and self.goal.beats(score, rival):
            return Honour("Consultant beaten!", "briefcase")
        return BY_STARS[stars]

    def best_is_cheapest(self, cost: Cost) -> bool:
        return cost == self.goal.cost

    @staticmethod
    def draw_options(ui: Ui, rows: Column, goal: CutTheBill, change: Change) -> None:
        PlayPresenter.draw_options(ui, rows, goal, change)
        rents = sorted({*map(float, _RENTS), goal.rent})
        rect = ui.labelled(rows, "Rent a truck")
        ui.stepper(rect, "rent", goal.rent, rents, partial(change, "rent"), quantity)
        label, flip = "Trucks park only at houses", partial(change, "driveways")
        ui.switch(rows.take(TARGET), "driveways", label, goal.driveways, flip)

    def _finish(self) -> None:
        self.ctx.go.result(self.session, self.session.commit(), self.game.position.plan)

    def _has_three_stars(self, shown: Position) -> bool:
        settled = shown is self.game.position and not self.game.helped
        return settled and self.game.stars_for(self.game.score(shown)) == 3

    def _ahead(self, run: Playback) -> bool:
        price = self.run_price(run, self.goal.cost)
        return bool(self._record and self.goal.beats(self._record.score, price))

    def _standing(self, run: Playback, ahead: str, behind: str, level: str) -> str:
        assert self._record
        own, rival = self._record.score, self.run_price(run, self.goal.cost)
        wording = ahead if self._ahead(run) else behind if self.goal.beats(rival, own) else level
        return wording.format(headline_margin(own, rival))

    def _show_saving(self, move: Move, before: Position) -> None:
        after, (houses, _, spot) = self.game.position, move.highlight
        was, now = self.game.score(before), self.game.score(after)
        place = np.asarray(after.plan.trucks.mean(axis=0))
        if houses or spot:
            place = self.level.parking_spot(*spot) if spot else self.level.town.houses[houses[-1]]
        text = f"{'−' if now <= was else '+'}{headline_margin(was, now)}"
        view = self.session.view
        view.floaters = [*view.floaters[-4:], Floater(text, place, now <= was, self.ctx.clock.now)]
        self.ctx.speaker.play("save" if now <= was else "waste")
