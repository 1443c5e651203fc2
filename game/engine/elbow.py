"""How many trucks? The least inertia for each number, and a suggestion."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.engine.best import best_plan
from game.engine.costs import gas, sizes
from game.engine.plan import Plan
from game.engine.silhouettes import Silhouettes, silhouettes
from game.engine.town import Town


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
        return float(self.silhouettes.values.mean()) if self.silhouettes else None


@dataclass(frozen=True)
class Suggestion:
    trucks: int
    reason: str


def elbow(town: Town, max_trucks: int = 8, seed: int = 0) -> Iterator[ElbowRow]:
    for trucks in range(1, max_trucks + 1):
        best = best_plan(town, trucks, "inertia", seed=seed)
        plan = best.plan
        marks = silhouettes(town, plan, seed)
        yield ElbowRow(
            trucks, plan, best.cost, gas(town, plan), sizes(plan).tolist(), best.proven, marks
        )


def suggest(rows: Sequence[ElbowRow]) -> Suggestion:
    row = max(rows, key=lambda row: row.silhouette or 0)
    return Suggestion(row.trucks, "It has the highest silhouette.")
