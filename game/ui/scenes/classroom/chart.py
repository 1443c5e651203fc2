"""A class's scores in one town, as a histogram."""

from collections.abc import Callable

import numpy as np

from game.rules.homework.class_map import ClassMap, Entry
from game.rules.wording import counted
from game.ui.panels.histogram import Marker, draw_histogram
from game.ui.theme import BOLD, SMALL, TIGHT
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Ui


def draw_scores_chart(
    ui: Ui,
    rows: Column,
    height: float,
    found: ClassMap,
    allowed: int | None,
    picked: Entry | None,
    pick: Callable[[Entry], object],
) -> None:
    """A puzzle's chart has the runs that a win took, beside those `allowed`."""
    goal, par, theme = found.level.goal, found.known.par, ui.theme
    values: dict[Entry, float]
    if allowed:
        values = {entry: entry.result.runs for entry in found.entries if entry.result.score == 0}
        measure, fate = "the runs that it took", "did not solve it"
        marks = [Marker("three stars allow", allowed, theme.good)]
    else:
        values = {e: e.result.score for e in found.entries if e.result.score is not None}
        measure = "their mistakes" if "mark" in found.level.tools else f"their {goal.price_name}"
        best = "worst found" if goal.highest_wins else "best plan" if par.proven else "best found"
        fate, marks = "reached no score", [Marker(best, par.best, theme.good)]
        if par.consultant is not None:
            marks.append(Marker("consultant", par.consultant, theme.consultant))
    charted, scores = list(values), np.array(list(values.values()), float)
    at = charted.index(picked) if picked in values else None
    ui.text(f"Students, by {measure.lower()}", rows.take(BOLD.line, TIGHT), BOLD, smallest=12)
    chart = rows.take(height, TIGHT)
    draw_histogram(ui, chart, scores, scores, marks, at, lambda at: pick(charted[at]), "student")
    if missing := len(found.entries) - len(charted):
        ui.write(rows, f"{counted(missing, 'other')} {fate} unaided.", SMALL, theme.muted)
