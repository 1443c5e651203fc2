"""Try 200 starts: a histogram of where the consultant ends."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from pygame import FRect, Vector2

from game.engine.briefing import trials
from game.engine.costs import bill
from game.engine.plan import Plan
from game.engine.starts import Start
from game.rules.wording import COST_NAMES, amount, counted
from game.ui.jobs import Job
from game.ui.kit.controls import Control
from game.ui.kit.layout import Column, split
from game.ui.kit.plot import Plot
from game.ui.kit.scroll import Scroll
from game.ui.kit.ui import Ui
from game.ui.scenes.frame import Caption
from game.ui.scenes.showing import ShowingScene
from game.ui.theme import BOLD, BUTTON, GAP, SMALL, SMALL_BOLD, TARGET, Color, mix
from game.ui.visit import Visit

STARTS = 200
_KINDS: dict[Start, str] = {"random": "Random houses", "kmeans++": "k-means++"}


class StartsScene(ShowingScene):
    panel_share = 0.42

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._goal = visit.level.goal
        self._scroll = Scroll()
        self._begin("random")

    def heading(self) -> tuple[str, str]:
        return self.town.name, f"The same consultant, from {STARTS} different starts."

    def caption(self) -> Caption:
        if self._picked is None:
            return Caption("Click a bar to see a plan that ends there.")
        return Caption(f"This start ended at {amount(self._picked)}.", "calm")

    def draw_panel(self, ui: Ui, column: Column) -> None:
        ui.row(column.take_bottom(BUTTON), self.leaving())
        with self._scroll.rows(ui, column) as rows:
            ui.choice(rows.take(TARGET), "Start", _KINDS, self._kind, self._begin)
            ui.text(
                f"Starts, by their final {COST_NAMES[self._goal.cost].lower()}",
                rows.take(BOLD.line),
                BOLD,
            )
            chart = rows.take(max(170, column.rest.h - 190))
            if not self.endings:
                ui.meter(rows.take(GAP), self._job.progress)
                return
            self._draw_histogram(ui, chart)
            if self._job.running:
                ui.meter(rows.take(GAP), len(self.endings) / STARTS)
            ui.write(rows, self._summary())

    def _begin(self, kind: Start) -> None:
        self._kind = kind
        self.endings: list[tuple[float, Plan]] = []
        self._picked: float | None = None
        town, plan, goal = self.town, self.visit.position.plan, self._goal
        briefing = replace(goal.briefing, start=kind, restarts=STARTS)
        rent = goal.rent_for(plan)

        def work(job: Job) -> Iterator[tuple[float, Plan]]:
            for trial in trials(town, plan, briefing, report=job.report):
                yield bill(town, trial.end.plan, goal.cost) + rent, trial.end.plan

        self.app.jobs.cancel(self)
        self._job = self.app.jobs.start(self, work, self.endings.append)

    def _summary(self) -> str:
        scores = np.sort([score for score, _ in self.endings])
        steps = np.diff(scores) > 1e-9 * scores[1:]
        lowest = int(steps.argmax()) + 1 if steps.any() else len(scores)
        different = counted(int(steps.sum()) + 1, "different score")
        return (
            f"{counted(len(scores), 'start')} ended at {different}. "
            f"The lowest, {amount(scores[0])}, was reached by {lowest}. "
            f"The highest is {amount(scores[-1])}."
        )

    def _marks(self, ui: Ui) -> list[tuple[str, float, Color]]:
        record, rivals, marks = self.visit.record, self.visit.rivals, []
        if rivals:
            name = (
                "worst found"
                if self._goal.highest_wins
                else "best plan"
                if rivals.par.proven
                else "best found"
            )
            marks.append((name, rivals.par.best, ui.theme.good))
        if record:
            marks.append(("your best", record.score, ui.theme.ink))
        return marks

    def _draw_histogram(self, ui: Ui, rect: FRect) -> None:
        marks, theme = self._marks(ui), ui.theme
        scores = np.array([score for score, _ in self.endings])
        low, high = (pick([*scores, *(value for _, value, _ in marks)]) for pick in (min, max))
        spread = max(high - low, 0.01 * high, 1e-200)
        low, high = low - 0.03 * spread, low + 1.03 * spread
        bins = int((rect.w - 44) // TARGET)
        bin_of = ((scores - low) / (high - low) * bins).astype(int)
        counts = np.bincount(bin_of, minlength=bins).tolist()
        legend = Column(rect)
        rows = [legend.take(SMALL.line, 0) for _ in marks]
        plot = Plot(ui, legend.rest, (low, high), (0, max(4, max(counts) * 1.12)))
        plot.mark_x()
        for number, cell in enumerate(split(plot.area, [1] * bins, 0)):
            if not counts[number]:
                continue
            inside = np.flatnonzero(bin_of == number)
            first = int(inside[scores[inside].argmin()])
            tip = f"{counted(counts[number], 'start')}, from {amount(scores[first])}"
            hot = ui.add(Control(f"Bar {number + 1}", cell, partial(self._pick, first), tip=tip))
            top = min(plot.at(0, counts[number]).y, cell.bottom - 4)
            bar = FRect(cell.left + 2, top, cell.w - 4, cell.bottom - top)
            picked = self._picked in scores[inside]
            ui.box(
                bar, mix(theme.consultant, theme.card, 0 if picked else 0.25 if hot else 0.45), 3
            )
            if picked:
                ui.sprite("icons/down", Vector2(bar.midtop) - (0, GAP), 18, theme.consultant)
        for row, (name, value, color) in zip(rows, marks, strict=True):
            x, text = plot.at(value, 0).x, f"{name} {amount(value)}"
            ui.dotted((x, row.centery), (x, plot.area.bottom), color, 2.5)
            words = FRect(x + GAP, row.top, ui.width(text, SMALL_BOLD), row.h)
            if words.right > row.right:
                words.right = x - GAP
            ui.box(words.clamp(row), theme.card, 0)
            ui.text(text, words.clamp(row), SMALL_BOLD, color)

    def _pick(self, ending: int) -> None:
        self._picked, plan = self.endings[ending]
        self.show(plan)
