"""How many trucks? The least inertia for each number, and a suggestion."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf, log
from typing import NamedTuple

import numpy as np

from game.engine.best import search
from game.engine.costs import gas, sizes
from game.engine.display import Displayable
from game.engine.limits import check_trucks
from game.engine.plan import Plan
from game.engine.reference import Reference, references
from game.engine.silhouettes import Silhouettes, silhouettes
from game.engine.tasks import Stream, results, stage
from game.engine.town import Town
from game.engine.valleys import has_valleys

# A silhouette shows real groups when it beats the reference towns' by this many of their
# deviations, and by a margin for towns that have no groups but are not rectangles either.
DEVIATIONS, MARGIN = 2.5, 0.03
HEADROOM = 0.45  # a few houses deviate so much that this share of the way up to 1 has to do
BEND = 1.2  # inertia falls this many times as steeply into an elbow as out of it
STRONG, WEAK = 0.7, 0.5  # a strong silhouette needs no elbow, and a weak one means overlap
OFF_THE_BORDER = 0.28  # if nineteen houses in twenty have this silhouette, the groups have gaps
CLOSE = 0.03  # another number is named too unless its silhouette is this much lower


@dataclass(frozen=True, eq=False)
class ElbowRow(Displayable):
    trucks: int
    plan: Plan
    inertia: float
    gas: float
    sizes: list[int]
    proven: bool
    silhouettes: Silhouettes | None
    reference: Reference | None  # given whenever the silhouettes are
    valleys: bool  # whether houses thin out between every two trucks

    @property
    def silhouette(self) -> float | None:
        return self.silhouettes.mean if self.silhouettes else None

    def figures(self) -> dict[str, object]:
        keys = ("trucks", "inertia", "gas", "silhouette", "sizes", "proven")
        return {key: getattr(self, key) for key in keys}


@dataclass(frozen=True)
class Suggestion:
    trucks: int
    reason: str
    runner_up: int | None = None  # another number that is nearly as good


def elbow(town: Town, max_trucks: int = 8, seed: int = 0) -> Iterator[ElbowRow]:
    """A row for each number of trucks from 1 up."""
    return results(elbow_stream(town, max_trucks, seed))


def elbow_stream(
    town: Town, max_trucks: int = 8, seed: int = 0, known: Sequence[ElbowRow] = ()
) -> Stream[ElbowRow]:
    """The rows that follow those already `known`."""
    check_trucks(max_trucks)
    by_chance = references(town, seed)
    for row in known:
        if row.reference:
            next(by_chance)  # each builds on the one before
            yield len(known) / max_trucks
    for trucks in range(len(known) + 1, max_trucks + 1):
        for best in search(town, trucks, "inertia", seed=seed):
            yield (trucks - 1 + 0.9 * best.progress) / max_trucks
        plan, searched = best.plan, (trucks - 1 + 0.9) / max_trucks
        marks = yield from stage(silhouettes(town, plan, seed), searched, trucks / max_trucks)
        reference = next(by_chance) if marks else None
        yield ElbowRow(
            trucks,
            plan,
            best.cost,
            gas(town, plan),
            sizes(plan).tolist(),
            best.proven,
            marks,
            reference,
            marks is not None and has_valleys(town, plan, marks.houses),
        )


class _Score(NamedTuple):
    trucks: int
    silhouette: float
    reference: Reference

    @property
    def lead(self) -> float:
        return self.silhouette - self.reference.mean

    def __str__(self) -> str:
        return f"{self.silhouette:.2f} against {self.reference.mean:.2f} in towns with no groups"


def suggest(rows: Sequence[ElbowRow]) -> Suggestion:
    """Of the numbers that show real groups, the one farthest above its reference; else one."""
    scores = [
        _Score(row.trucks, row.silhouettes.mean, row.reference)
        for row in rows
        if row.silhouettes and row.reference
    ]
    if not scores:
        why = "every order comes from one place" if rows[0].inertia == 0 else "no more were tried"
        return Suggestion(1, f"There is nothing to compare one truck with: {why}.")
    top = max(scores, key=lambda score: score.silhouette)
    likely = [score for score in scores if _beats_chance(score)]
    real = [score for score in likely if _stands_out(rows, score, top)]
    real = real or [score for score in likely if _has_empty_borders(rows[score.trucks - 1])]
    touching = [score for score in scores if _thins_out(rows, score)]
    if not (real or touching):
        return _without_groups(rows, top)

    best = max(real or touching, key=lambda score: score.lead)
    if best.trucks == len(rows) and rows[-1].inertia > 0:
        reason = f"The silhouette is {best}, but at the most trucks tried, so more may be better."
    elif _has_elbow(rows, best.trucks):
        reason = f"The inertia has an elbow at {best.trucks} trucks, and the silhouette is {best}."
    else:
        reason = f"The silhouette at {best.trucks} trucks is {best}."
    if not real:
        reason += " The groups touch, but houses thin out between them."
    elif best.silhouette <= WEAK:
        reason += " The groups overlap."
    close = [score for score in scores if score.silhouette > best.silhouette - CLOSE]
    close.remove(best)
    if not close:
        return Suggestion(best.trucks, reason)
    second = max(close, key=lambda score: score.lead)
    against = f"{second.silhouette:.2f} against {second.reference.mean:.2f}"
    reason += f" The runner-up is {second.trucks} trucks, with {against}."
    return Suggestion(best.trucks, reason, second.trucks)


def _without_groups(rows: Sequence[ElbowRow], top: _Score) -> Suggestion:
    if rows[top.trucks - 1].inertia == 0 and top.silhouette > WEAK:
        return Suggestion(top.trucks, f"Every order comes from one of {top.trucks} places.")
    flaw = "comes with no elbow" if _beats_chance(top) else "could be chance"
    return Suggestion(
        1,
        f"No clear groups show with up to {len(rows)} trucks: the best silhouette, "
        f"with {top.trucks}, is {top}, and {flaw}.",
    )


def _beats_chance(score: _Score) -> bool:
    mean, deviation = score.reference
    return score.lead > min(DEVIATIONS * deviation, HEADROOM * (1 - mean)) + MARGIN


def _stands_out(rows: Sequence[ElbowRow], score: _Score, top: _Score) -> bool:
    """No elbow can be seen at the last number tried, so there the highest silhouette will do."""
    still_rising = score is top and score.trucks == len(rows)
    return score.silhouette > (WEAK if still_rising else STRONG) or _has_elbow(rows, score.trucks)


def _has_empty_borders(row: ElbowRow) -> bool:
    return bool(row.silhouettes and np.percentile(row.silhouettes.values, 5) > OFF_THE_BORDER)


def _thins_out(rows: Sequence[ElbowRow], score: _Score) -> bool:
    """Groups that touch lead by little, and their valleys show that it is no chance."""
    return score.lead > MARGIN and rows[score.trucks - 1].valleys and _has_elbow(rows, score.trucks)


def _has_elbow(rows: Sequence[ElbowRow], trucks: int) -> bool:
    if trucks == len(rows):
        return rows[-1].inertia == 0
    return _steepness(rows, trucks) > BEND * _steepness(rows, trucks + 1)


def _steepness(rows: Sequence[ElbowRow], trucks: int) -> float:
    """How fast inertia falls on reaching this number, on log scales: steady without groups."""
    fewer, these = rows[trucks - 2].inertia, rows[trucks - 1].inertia
    if these == 0:
        return inf if fewer > 0 else 0
    return log(fewer / these) / log(trucks / (trucks - 1))
