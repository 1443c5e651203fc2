"""A solver numbers its trucks as it likes. Matching them to the player's keeps the colours."""

import numpy as np

from game.engine.plan import Plan


def matched(plan: Plan, to: Plan) -> Plan:
    """The same plan, with its trucks renumbered after the nearest trucks of `to`."""
    count, known = len(plan.trucks), min(len(plan.trucks), len(to.trucks))
    gaps = np.linalg.norm(plan.trucks[:, None] - to.trucks[:known], axis=2)
    number = np.full(count, -1)
    for _ in range(known):
        truck, twin = np.unravel_index(gaps.argmin(), gaps.shape)
        number[truck] = twin
        gaps[truck, :] = gaps[:, twin] = np.inf
    number[number < 0] = np.arange(known, count)
    return Plan(plan.trucks[number.argsort()], number.astype(np.uint8)[plan.assignment])
