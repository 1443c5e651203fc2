"""How many trucks? The least inertia for each number, and a suggestion."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf, log

from game.engine.best import search
from game.engine.costs import gas, sizes
from game.engine.limits import check_trucks
from game.engine.plan import Plan
from game.engine.silhouettes import Silhouettes, silhouettes
from game.engine.tasks import Stream, results, stage
from game.engine.town import Town

# Real groups show as a clear silhouette with a bend, or as a weak one with a sharp bend. Neither
# sign will do alone: one long street has a silhouette of 0.6, and a square bends at four trucks.
CLEAR, BEND = 0.5, 1.6
WEAK, SHARP_BEND = 0.25, 2.5


@dataclass(frozen=True, eq=False)
class ElbowRow:
    trucks: int
    plan: Plan
    inertia: float
    gas: float
    sizes: list[int]
    proven: bool
    silhouettes: Silhouettes | None

    @property
    def silhouette(self) -> float | None:
        return self.silhouettes.mean if self.silhouettes else None


@dataclass(frozen=True)
class Suggestion:
    trucks: int
    reason: str


def elbow(town: Town, max_trucks: int = 8, seed: int = 0) -> Iterator[ElbowRow]:
    """A row for each number of trucks from 1 up."""
    return results(elbow_stream(town, max_trucks, seed))


def elbow_stream(town: Town, max_trucks: int = 8, seed: int = 0) -> Stream[ElbowRow]:
    check_trucks(max_trucks)
    for trucks in range(1, max_trucks + 1):
        for best in search(town, trucks, "inertia", seed=seed):
            yield (trucks - 1 + 0.9 * best.progress) / max_trucks
        plan, searched = best.plan, (trucks - 1 + 0.9) / max_trucks
        marks = yield from stage(silhouettes(town, plan, seed), searched, trucks / max_trucks)
        yield ElbowRow(
            trucks, plan, best.cost, gas(town, plan), sizes(plan).tolist(), best.proven, marks
        )


def suggest(rows: Sequence[ElbowRow]) -> Suggestion:
    """Of the numbers that look like real groups, the one with the highest silhouette; else one."""
    scores = {row.trucks: row.silhouette for row in rows if row.silhouette is not None}
    if not scores:
        why = "every order comes from one place" if rows[0].inertia == 0 else "no more were tried"
        return Suggestion(1, f"There is nothing to compare one truck with: {why}.")

    top, last = max(scores, key=lambda trucks: scores[trucks]), rows[-1]
    if top == last.trucks and scores[top] > CLEAR and last.inertia > 0:
        return Suggestion(
            top,
            f"The silhouette is highest, {scores[top]:.2f}, at the most trucks tried, "
            "so more may be better still, or the town may have no real groups.",
        )
    real = [trucks for trucks in scores if _are_groups(rows, trucks, scores[trucks])]
    if not real:
        flaw = "is weak" if scores[top] <= CLEAR else "comes with no elbow in the inertia"
        return Suggestion(
            1,
            f"No clear groups show with up to {last.trucks} trucks: the best silhouette, "
            f"{scores[top]:.2f} with {top}, {flaw}.",
        )
    trucks = max(real, key=lambda trucks: scores[trucks])
    rank = "is highest" if trucks == top else "is highest among the elbows"
    caveat = "" if scores[trucks] > CLEAR else ", though the groups overlap"
    return Suggestion(
        trucks,
        f"The inertia has an elbow at {trucks} trucks, and the silhouette {rank} there, "
        f"at {scores[trucks]:.2f}{caveat}.",
    )


def _are_groups(rows: Sequence[ElbowRow], trucks: int, silhouette: float) -> bool:
    if trucks == len(rows) and rows[-1].inertia > 0:
        return False
    before = _steepness(rows, trucks)
    after = _steepness(rows, trucks + 1) if trucks < len(rows) else 0
    clear = silhouette > CLEAR and before > BEND * after
    return clear or (silhouette > WEAK and before > SHARP_BEND * after)


def _steepness(rows: Sequence[ElbowRow], trucks: int) -> float:
    """How fast inertia falls on reaching this number, on log scales: steady without groups."""
    fewer, these = rows[trucks - 2].inertia, rows[trucks - 1].inertia
    if these == 0:
        return inf if fewer > 0 else 0
    return log(fewer / these) / log(trucks / (trucks - 1))
