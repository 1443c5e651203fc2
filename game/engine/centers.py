"""Where a truck drives to: the middle of its houses."""

from typing import Literal

import numpy as np

from game.engine.arrays import Floats, Points
from game.engine.costs import distances, idle_trucks
from game.engine.plan import Plan
from game.engine.town import Town

Center = Literal["mean", "median", "medoid"]


def move_trucks(town: Town, plan: Plan, center: Center = "mean") -> Plan:
    trucks = plan.trucks.copy()
    idle = idle_trucks(town, plan)
    for truck in range(len(trucks)):
        if truck not in idle:
            own = (plan.assignment == truck) & (town.orders > 0)
            trucks[truck] = _middle(town.houses[own], town.orders[own], trucks[truck], center)
    if idle:
        waste = town.orders * distances(town, plan.with_trucks(trucks)) ** 2
        for truck in idle:
            if waste.max() > 0:
                trucks[truck] = town.houses[waste.argmax()]
                waste[(town.houses == trucks[truck]).all(axis=1)] = 0
    return plan.with_trucks(trucks)


def _middle(houses: Points, orders: Floats, truck: Floats, center: Center) -> Floats:
    spot: Floats = houses[0] + orders @ (houses - houses[0]) / orders.sum()
    if center == "mean":
        return spot
    gas = np.array([orders @ np.hypot(*(houses - house).T) for house in houses])
    medoid: Floats = houses[gas.argmin()]
    if center == "medoid":
        return truck if (houses[gas <= gas.min()] == truck).all(axis=1).any() else medoid
    for _ in range(100):
        pull = orders / np.maximum(np.hypot(*(houses - spot).T), 1e-30)
        spot = pull @ houses / pull.sum()
    return spot if orders @ np.hypot(*(houses - spot).T) < gas.min() else medoid
