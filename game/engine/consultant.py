"""The consultant: send every house to its nearest truck, move every truck, repeat.

The textbook calls this Lloyd's algorithm, or simply k-means.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Literal

from game.engine import costs
from game.engine.arrays import farthest_drive
from game.engine.centers import Center, move_trucks
from game.engine.display import Displayable
from game.engine.plan import Plan, nearest_plan, switched
from game.engine.town import Town

MAX_STEPS = 300

Action = Literal["initial", "reassign", "move"]
Ending = Literal["settled", "cap", "tolerance"]


def consult(
    town: Town,
    plan: Plan,
    center: Center = "mean",
    max_steps: int = MAX_STEPS,
    tolerance: float = 0.0,
) -> Iterator["HalfStep"]:
    """Every half-step of the loop, from the plan as given to the plan where it ends."""
    yield HalfStep(town, 0, "initial", plan)
    moved = 0.0
    for step in count(1):
        # Send every house to its nearest truck.
        before, plan = plan, nearest_plan(town, plan.trucks)
        switches = switched(before, plan)
        ending = ending_at(step, switches, moved, max_steps, tolerance)
        yield HalfStep(town, step, "reassign", plan, switches, moved, ending)
        if ending:
            return

        # The next step begins: move every truck to the middle of its houses.
        before, plan = plan, move_trucks(town, plan, center)
        moved = farthest_drive(before.trucks, plan.trucks)
        yield HalfStep(town, step + 1, "move", plan, 0, moved)


def settle(
    town: Town,
    plan: Plan,
    center: Center = "mean",
    max_steps: int = MAX_STEPS,
    tolerance: float = 0.0,
) -> "HalfStep":
    """The consultant's last half-step."""
    return deque(consult(town, plan, center, max_steps, tolerance), maxlen=1)[0]


def ending_at(
    step: int, switches: int, moved: float, max_steps: int, tolerance: float
) -> Ending | None:
    if step > 1 and moved == 0 and switches == 0:
        return "settled"
    if step > 1 and tolerance > 0 and moved <= tolerance:
        return "tolerance"
    return "cap" if step >= max_steps else None


@dataclass(frozen=True, eq=False)
class HalfStep(Displayable):
    """The plan after one reassignment or one move. All but the moves are rows of the table."""

    town: Town
    step: int
    action: Action
    plan: Plan
    switched: int = 0  # houses that changed truck
    moved: float = 0.0  # the farthest that a truck drove in this step
    ending: Ending | None = None  # why the loop stops here, if it does

    @cached_property
    def gas(self) -> float:
        return costs.gas(self.town, self.plan)

    @cached_property
    def inertia(self) -> float:
        return costs.inertia(self.town, self.plan)

    @property
    def description(self) -> str:
        if self.action == "initial":
            return "Initial"
        if self.action == "move":
            return "Move trucks"
        if self.step == 1:
            return "Reassign houses"
        return "Move trucks, reassign houses" + (": no change" if self.ending == "settled" else "")
