"""Predict: marks on houses, which the run then proves right or wrong."""

from functools import partial

from game.engine.costs import Cost
from game.engine.plan import Plan, switched
from game.rules.goals.predict import Predict
from game.rules.matching import switched_houses
from game.rules.position import Position
from game.rules.wording import counted
from game.ui.goals.presenter import Change, Comparison, PlayPresenter, draw_limit
from game.ui.honours import BY_STARS, Honour
from game.ui.map.playback import Playback
from game.ui.map.view import MapView
from game.ui.panels.caption import Caption
from game.ui.panels.scores import Figure
from game.ui.theme import TARGET
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Ui


class PredictPresenter(PlayPresenter[Predict]):
    title = "Predict"
    finish_label = "Check"
    record_label = "Fewest mistakes"
    keeps_answer = False  # the run has shown it

    def figure(self, shown: Position) -> Figure:
        return Figure("Houses marked", f"{len(shown.marks):,}")

    def threshold(self, score: float) -> str:
        return ("≤ " if score else "") + counted(int(score), "mistake")

    def draw_map(self, ui: Ui, shown: Position) -> None:
        self.session.view.ring(ui, sorted(shown.marks), ui.theme.consultant, "help")

    def run_figures(self, run: Playback, cost: Cost) -> tuple[Figure, Figure]:
        switches = f"{switched(run.half_steps[0].plan, run.plan):,}"
        note = counted(sum(map(len, self._marking(run)[1:])), "mistake") if run.finished else ""
        marked = self.figure(self.game.position)
        return marked, Figure("Houses switched", switches, "consultant", note)

    def run_caption(self, run: Playback, narration: str) -> Caption:
        if not run.finished:
            return Caption(narration, "calm")
        right, wrong, missed = map(len, self._marking(run))
        wrongs = f"{counted(wrong, 'house')} that you marked stayed (×)." if wrong else ""
        misses = f"{counted(missed, 'house')} switched unmarked (+)." if missed else ""
        return Caption(f"{wrongs} {misses}".strip() or f"You saw all {right:,} coming.", "calm")

    def draw_run(self, ui: Ui, view: MapView, run: Playback) -> None:
        if run.finished:
            right, wrong, missed = self._marking(run)
            view.ring(ui, right, ui.theme.good, "check")
            view.ring(ui, wrong, ui.theme.bad, "close")
            view.ring(ui, missed, ui.theme.bad, "plus")
        elif marks := self.game.position.marks:
            view.ring(ui, sorted(marks), ui.theme.consultant, "help")
        else:
            super().draw_run(ui, view, run)

    def honour(self, score: float, stars: int) -> Honour:
        return Honour("Mind reader!", "eye") if stars == 3 else BY_STARS[stars]

    def next_star(self, earned: int) -> str:
        assert self.game.par
        return f"The next star allowed {counted(int(self.game.par.stars[earned]), 'mistake')}."

    def comparisons(
        self, scored: Plan, own: str = "You marked", rival: str = "The consultant switched"
    ) -> tuple[str, list[Comparison]]:
        town, position = self.level.town, self.game.position
        answer, (measured, _) = (
            switched_houses(position.plan, scored),
            self.goal.handover(town, position),
        )
        return "Houses", [
            Comparison(own, f"{len(position.marks):,}", town, position.plan, position.marks),
            Comparison(rival, f"{len(answer):,}", measured, scored, answer),
        ]

    def price_marks(self) -> list[tuple[str, float]]:
        return []

    @staticmethod
    def draw_options(ui: Ui, rows: Column, goal: Predict, change: Change) -> None:
        draw_limit(ui, ui.labelled(rows, "Up to step"), "steps", goal.steps, "The end", change)
        label, flip = "Standardise the axes first", partial(change, "standardize")
        ui.switch(rows.take(TARGET), "standardize", label, goal.standardize, flip)

    def _marking(self, run: Playback) -> tuple[list[int], list[int], list[int]]:
        """The houses that were marked rightly, marked wrongly, and missed."""
        marks, answer = self.game.position.marks, switched_houses(run.half_steps[0].plan, run.plan)
        return sorted(marks & answer), sorted(marks - answer), sorted(answer - marks)
