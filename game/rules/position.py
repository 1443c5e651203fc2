"""Where an attempt stands between two moves."""

from dataclasses import dataclass, replace

from game.engine.plan import Plan
from game.rules.truck_names import name_trucks


@dataclass(frozen=True, eq=False)
class Position:
    plan: Plan
    truck_names: tuple[str, ...]
    marks: frozenset[int] = frozenset()  # the houses that the player predicts will switch
    spent: int = 0  # moves, as a budget counts them
    assisted: bool = False  # a solver had a hand in it, so it sets no best score

    def with_plan(self, plan: Plan) -> "Position":
        return replace(self, plan=plan, truck_names=name_trucks(len(plan.trucks), self.truck_names))
