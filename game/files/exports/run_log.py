"""The consultant's table, as numbers that outlive the plans behind them."""

from typing import NamedTuple

from game.engine.centers import Center
from game.engine.consultant import HalfStep
from game.engine.costs import bills
from game.rules.narration import narrate


class StepRow(NamedTuple):
    step: int
    action: str
    switched: int
    gas: float
    inertia: float

    @classmethod
    def of(cls, half: HalfStep) -> "StepRow":
        gas, inertia = bills(half.town, half.plan, "gas", "inertia")
        return cls(half.step, half.description, half.switched, gas, inertia)


class RunLog:
    """What is worth keeping of a run. A city's plans are too large to keep them all."""

    def __init__(self, first: HalfStep, truck_names: tuple[str, ...], center: Center) -> None:
        self._truck_names, self._center = truck_names, center
        self._move = first
        self.last = first
        self.rows = [StepRow.of(first)]
        self.rises: list[int] = []  # the steps that raised the gas bill
        self.why_gas_rose = ""  # at the first of them

    def take(self, half: HalfStep) -> None:
        if half.action == "move":
            self._move = half
            return
        row = StepRow.of(half)
        if row.gas > self.rows[-1].gas * (1 + 1e-9):
            if not self.rises:
                self.why_gas_rose = narrate(self.last, self._move, self._truck_names, self._center)
            self.rises.append(row.step)
        self.last = half
        self.rows.append(row)
