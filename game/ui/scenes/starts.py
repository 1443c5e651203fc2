"""Try 200 starts: where the consultant ends from random houses, and from k-means++."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from game.engine.arrays import Floats
from game.engine.plan import Plan
from game.engine.restarts import trials
from game.engine.starts import Start
from game.engine.tasks import results
from game.rules.wording import amount, counted
from game.ui.jobs import Job
from game.ui.kit.layout import Column
from game.ui.kit.scroll import Scroll
from game.ui.kit.ui import Ui
from game.ui.scenes.frame import Caption
from game.ui.scenes.histogram import Marker, draw_histogram
from game.ui.scenes.showing import ShowingScene
from game.ui.theme import BOLD, BUTTON, GAP, TARGET
from game.ui.visit import Visit

STARTS = 200
_KINDS: dict[Start, str] = {"random": "Random houses", "kmeans++": "k-means++"}

Ending = tuple[float, Plan]


class StartsScene(ShowingScene):
    panel_share = 0.42

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._goal, self._own = visit.level.goal, visit.position.plan
        self._kind: Start = "random"
        self._picked: int | None = None
        self._endings: dict[Start, list[Ending]] = {kind: [] for kind in _KINDS}
        self._scroll = Scroll()
        self.app.jobs.start(
            self, self._try_starts, lambda found: self._endings[found[0]].append(found[1])
        )

    def heading(self) -> tuple[str, str]:
        trucks = counted(len(self._own.trucks), "truck")
        return self.town.name, f"The same consultant and {trucks}, from {STARTS} different starts."

    def caption(self) -> Caption:
        if self._picked is None:
            return Caption("Click a bar to see a plan that ends there.")
        score, _ = self._endings[self._kind][self._picked]
        return Caption(f"This start ended at {amount(score)}.", "calm")

    def draw_panel(self, ui: Ui, column: Column) -> None:
        ui.row(column.take_bottom(BUTTON), self.leaving(ui))
        scores = {
            kind: np.array([score for score, _ in ends]) for kind, ends in self._endings.items()
        }
        shown = scores.pop(self._kind)
        with self._scroll.rows(ui, column) as rows:
            ui.choice(rows.take(TARGET), "Start", _KINDS, self._kind, self._choose)
            ui.text(
                f"Starts, by their final {self._goal.price_name.lower()}",
                rows.take(BOLD.line),
                BOLD,
                smallest=12,
            )
            chart = rows.take(max(170, column.rest.h - 190))
            if len(shown) < STARTS:
                ui.meter(rows.take(GAP), len(shown) / STARTS)
            if len(shown):
                (others,) = scores.values()
                draw_histogram(ui, chart, shown, others, self._marks(ui), self._picked, self._pick)
                ui.write(rows, _summary(shown))

    def _try_starts(self, job: Job) -> Iterator[tuple[Start, Ending]]:
        """Both kinds side by side, so that neither keeps the player waiting in a large town."""
        town, goal = self.town, self._goal
        briefings = (replace(goal.run_options, start=kind, restarts=STARTS) for kind in _KINDS)
        runs = (results(trials(town, self._own, briefing), job.report) for briefing in briefings)
        for pair in zip(*runs, strict=True):
            for kind, trial in zip(_KINDS, pair, strict=True):
                yield kind, (goal.price(town, trial.end.plan), trial.end.plan)

    def _marks(self, ui: Ui) -> list[Marker]:
        record, baselines, marks = self.visit.record, self.visit.baselines, []
        if baselines:
            name = "worst found" if self._goal.highest_wins else "best found"
            marks.append(
                Marker(
                    "best plan" if baselines.par.proven else name, baselines.par.best, ui.theme.good
                )
            )
        if record:
            marks.append(Marker("your best", record.score, ui.theme.ink))
        return marks

    def _choose(self, kind: Start) -> None:
        self._kind, self._picked = kind, None

    def _pick(self, ending: int) -> None:
        self._picked = ending
        self.show(self._endings[self._kind][ending][1])


def _summary(scores: Floats) -> str:
    scores = np.sort(scores)
    steps = np.diff(scores) > 1e-9 * scores[1:]
    lowest = int(steps.argmax()) + 1 if steps.any() else len(scores)
    different = counted(int(steps.sum()) + 1, "different score")
    return (
        f"{counted(len(scores), 'start')} ended at {different}. "
        f"The lowest, {amount(scores[0])}, was reached by {lowest}. "
        f"The highest is {amount(scores[-1])}."
    )
