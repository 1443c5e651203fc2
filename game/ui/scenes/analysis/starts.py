"""Try 200 starts: where the consultant ends from random houses, and from k-means++."""

from dataclasses import replace
from functools import partial

import numpy as np

from game.engine.arrays import Floats
from game.engine.plan import Plan
from game.engine.restarts import trials
from game.engine.starts import Start
from game.engine.tasks import Stream
from game.rules.wording import amount, counted
from game.ui.goals.registry import presenter_for
from game.ui.panels.caption import Caption
from game.ui.panels.histogram import Marker, draw_histogram
from game.ui.panels.scores import Figure
from game.ui.scene import Context
from game.ui.scenes.analysis.scene import AnalysisScene
from game.ui.scenes.town_scene import Slide
from game.ui.session import Session
from game.ui.theme import BOLD, BUTTON, GAP, TARGET
from game.ui.tools import STARTS
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Ui

_KINDS: dict[Start, str] = {"random": "Random houses", "kmeans++": "k-means++"}
_SAME = 1e-9  # scores that differ by less than this share

Ending = tuple[float, Plan]


class StartsScene(AnalysisScene):
    panel_share = 0.42
    has_board = True

    def __init__(self, ctx: Context, session: Session, slide: Slide | None = None) -> None:
        super().__init__(ctx, session, slide)
        self._kind: Start = "random"
        self._picked: int | None = None
        self._is_typical = False
        self._endings: dict[Start, list[Ending]] = {kind: [] for kind in _KINDS}
        self._presenter = presenter_for(ctx, session)
        for kind, endings in self._endings.items():
            ctx.jobs.stream(self, self._trying(kind), endings.append)

    def heading(self) -> tuple[str, str]:
        trucks = counted(len(self.own.trucks), "truck")
        return self.town.name, f"The same consultant and {trucks}, from {STARTS} different starts."

    def update(self) -> None:
        endings = self._endings[self._kind]
        if self.slide and self._picked is None and len(endings) == STARTS:
            self._pick(int(np.argsort([score for score, _ in endings])[STARTS // 2]), True)
        super().update()

    def figures(self) -> tuple[Figure, Figure] | None:
        if not self.ctx.preferences.presenting:
            return None
        scores = [score for score, _ in self._endings[self._kind]]
        lowest = min((score for ends in self._endings.values() for score, _ in ends), default=0)
        reached = sum(score <= lowest * (1 + _SAME) for score in scores)
        count = f"{reached} of {len(scores)}"
        return Figure("", "–"), Figure("Starts that end lowest", count, "consultant")

    def caption(self) -> Caption:
        if self._picked is None:
            return Caption("Click a bar to see a plan that ends there.")
        score, _ = self._endings[self._kind][self._picked]
        which = "A middling" if self._is_typical else "This"
        return Caption(f"{which} start ended at {amount(score)}.", "calm")

    def draw_panel(self, ui: Ui, column: Column) -> None:
        ui.row(column.take_bottom(BUTTON), self.slide.footer if self.slide else self.footer(ui))
        if not ui.presenting:
            self.draw_board(ui, column)

    def draw_board(self, ui: Ui, column: Column) -> None:
        if self._kind == "random":
            ui.shortcut(partial(self._choose, "kmeans++"), "pagedown", "right")
        else:
            ui.shortcut(partial(self._choose, "random"), "pageup", "left")
        scores = {
            kind: np.array([score for score, _ in ends]) for kind, ends in self._endings.items()
        }
        shown = scores.pop(self._kind)
        with self.scroll.rows(ui, column) as rows:
            ui.choice(rows.take(TARGET), "start", _KINDS, self._kind, self._choose)
            title = f"Starts, by their final {self.goal.price_name.lower()}"
            ui.text(title, rows.take(BOLD.line), BOLD, smallest=12)
            chart = rows.take(max(170, column.rest.h - 190))
            if len(shown) < STARTS:
                ui.meter(rows.take(GAP), len(shown) / STARTS)
            if len(shown):
                (others,) = scores.values()
                draw_histogram(ui, chart, shown, others, self._marks(ui), self._picked, self._pick)
                ui.write(rows, _summary(shown))

    def _trying(self, kind: Start) -> Stream[Ending]:
        options = replace(self.goal.run_options, start=kind, restarts=STARTS)
        for item in trials(self.town, self.own, options):
            if isinstance(item, float):
                yield item
            else:
                yield self.goal.price(self.town, item.end.plan), item.end.plan

    def _marks(self, ui: Ui) -> list[Marker]:
        marks = zip(self._presenter.price_marks(), (ui.theme.good, ui.theme.ink), strict=False)
        return [Marker(name, value, color) for (name, value), color in marks]

    def _choose(self, kind: Start) -> None:
        self._kind, self._picked = kind, None

    def _pick(self, ending: int, typical: bool = False) -> None:
        self._picked, self._is_typical = ending, typical
        self.show(self._endings[self._kind][ending][1])


def _summary(scores: Floats) -> str:
    scores = np.sort(scores)
    steps = np.diff(scores) > _SAME * scores[1:]
    lowest = int(steps.argmax()) + 1 if steps.any() else len(scores)
    different = counted(int(steps.sum()) + 1, "different score")
    return (
        f"{counted(len(scores), 'start')} ended at {different}. "
        f"The lowest, {amount(scores[0])}, was reached by {lowest}. "
        f"The highest is {amount(scores[-1])}."
    )
