"""The cheapest plan that can be found."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from game.engine.centers import Center
from game.engine.consultant import settle
from game.engine.costs import Cost, bill
from game.engine.plan import Plan, nearest_plan
from game.engine.starts import place_trucks
from game.engine.town import Town


@dataclass(frozen=True, eq=False)
class Best:
    plan: Plan
    cost: float
    proven: bool
    progress: float


def search(
    town: Town,
    trucks: int,
    cost: Cost = "gas",
    *,
    driveways: bool = False,
    seed: int = 0,
    seconds: float | None = None,
) -> Iterator[Best]:
    center: Center = "medoid" if driveways else "median" if cost == "gas" else "mean"
    plans = []
    for turn in range(40):
        start = nearest_plan(town, place_trucks(town, trucks, seed=seed + turn))
        plans.append(settle(town, start, center).plan)
        plans = [min(plans, key=lambda plan: bill(town, plan, cost))]
        yield Best(plans[0], bill(town, plans[0], cost), False, (turn + 1) / 40)


def best_plan(
    town: Town,
    trucks: int,
    cost: Cost = "gas",
    *,
    driveways: bool = False,
    seed: int = 0,
    seconds: float | None = None,
) -> Best:
    """The search's last word."""
    found = search(town, trucks, cost, driveways=driveways, seed=seed, seconds=seconds)
    return deque(found, maxlen=1)[0]
