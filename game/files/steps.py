"""The rows of the consultant's table, as numbers that outlive the plans behind them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.engine.consultant import HalfStep


class StepRow(NamedTuple):
    step: int
    action: str
    switched: int
    gas: float
    inertia: float

    @classmethod
    def of(cls, half: HalfStep) -> "StepRow":
        return cls(half.step, half.description, half.switched, half.gas, half.inertia)


def step_rows(half_steps: Iterable[HalfStep]) -> Iterator[StepRow]:
    return (StepRow.of(half) for half in half_steps if half.action != "move")
