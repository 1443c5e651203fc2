"""Where an attempt stands between two moves."""

from dataclasses import dataclass

from game.engine.plan import Plan


@dataclass(frozen=True, eq=False)
class Position:
    plan: Plan
    truck_names: tuple[str, ...]
    marks: frozenset[int] = frozenset()  # the houses that the player predicts will switch
    spent: int = 0  # moves, as a budget counts them
    assisted: bool = False  # a solver had a hand in it, so it sets no best score
