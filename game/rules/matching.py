"""One plan seen beside another."""

import numpy as np

from game.engine.plan import Plan
from game.engine.town import Town


def matched(plan: Plan, to: Plan) -> Plan:
    """The same plan, with its trucks renumbered after the nearest trucks of `to`.

    A solver numbers its trucks as it likes, and this keeps the player's colours.
    """
    count, known = len(plan.trucks), min(len(plan.trucks), len(to.trucks))
    gaps = np.linalg.norm(plan.trucks[:, None] - to.trucks[:known], axis=2)
    number = np.full(count, -1)
    for _ in range(known):
        truck, twin = np.unravel_index(gaps.argmin(), gaps.shape)
        number[truck] = twin
        gaps[truck, :] = gaps[:, twin] = np.inf
    number[number < 0] = np.arange(known, count)
    return Plan(plan.trucks[number.argsort()], number.astype(np.uint8)[plan.assignment])


def switched_houses(before: Plan, after: Plan) -> frozenset[int]:
    return frozenset(np.flatnonzero(before.assignment != after.assignment).tolist())


def carried_over(plan: Plan, town: Town, other: Town) -> Plan:
    """The same plan on the map of the same houses measured in other units."""
    return Plan(other.units.to_map(town.units.to_file(plan.trucks)), plan.assignment)
