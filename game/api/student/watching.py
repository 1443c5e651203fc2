"""The consultant's loop, with a student's function at the wheel."""

from collections.abc import Iterator

import numpy as np

from game.api.runs import Run
from game.api.student.calling import Step, answer, same, spot
from game.engine.arrays import as_points, farthest_drive
from game.engine.centers import means
from game.engine.consultant import HalfStep, ending_at
from game.engine.errors import BadInput
from game.engine.limits import MAX_COORDINATE
from game.engine.plan import Plan, nearest_plan, switched
from game.engine.town import Town
from game.files.drawing.player import Frame
from game.rules.narration import narrate
from game.rules.wording import shortened


def watched_run(step: Step, town: Town, start: Plan, names: tuple[str, ...], cap: int) -> Run:
    """The function is called at once, so that its errors show in the cell that asked."""
    if town.units.curved:
        raise BadInput("A step of your own needs a flat map, and this town is too wide for one.")
    halves = list(_driven(step, town, start, cap))
    unweighted = Town(town.houses)  # as the function sees it

    def framing(before: HalfStep, half: HalfStep) -> Frame:
        if half.action == "initial":
            return Frame(half, before, "The trucks wait for your step.")
        if half.action == "reassign":
            said = narrate(before, half, names, "mean")
            return Frame(half, before, said.replace("he consultant", "he run"))
        spots, idle = means(unweighted, before.plan)
        right = as_points(spots)
        wrong = ~same(half.plan.trucks, right, town.houses) & ~idle
        if not wrong.any():
            return Frame(half, before, "Your step puts each truck at the mean of its houses.")
        truck = int(wrong.argmax())
        said = (
            f"Your step puts {shortened(names[truck])} at {spot(half.plan.trucks[truck])}, but the "
            f"mean of its houses is {spot(right[truck])}. A cross marks each mean that is missed."
        )
        return Frame(half, before, said, np.where(wrong[:, None], right, np.nan))

    return Run(lambda: iter(halves), names, framing)


def _driven(step: Step, town: Town, plan: Plan, cap: int) -> Iterator[HalfStep]:
    yield HalfStep(town, 0, "initial", plan)
    moved = 0.0
    for number in range(1, cap + 1):
        if number > 1:
            trucks = answer(step, town.houses, plan.trucks)
            if not (on_map := (np.abs(trucks) <= MAX_COORDINATE).all(axis=1)).all():
                lost = int(on_map.argmin())
                why = "" if (plan.assignment == lost).any() else " That truck has no houses."
                raise BadInput(f"In step {number}, trucks[{lost}] is at {spot(trucks[lost])}.{why}")
            moved, plan = farthest_drive(plan.trucks, trucks), plan.with_trucks(trucks)
            yield HalfStep(town, number, "move", plan, 0, moved)
        before, plan = plan, nearest_plan(town, plan.trucks)
        switches = switched(before, plan)
        ending = ending_at(number, switches, moved, cap, 0)
        yield HalfStep(town, number, "reassign", plan, switches, moved, ending)
        if ending:
            return
