"""Where the trucks stand before the consultant begins."""

from typing import Literal

import numpy as np

from game.engine.arrays import Points
from game.engine.limits import MAX_TRUCKS, BadInput
from game.engine.town import Town

Start = Literal["kmeans++", "random"]


def place_trucks(town: Town, count: int, start: Start = "kmeans++", seed: int = 0) -> Points:
    if not 1 <= count <= MAX_TRUCKS:
        raise BadInput(f"A town takes 1 to {MAX_TRUCKS} trucks, not {count}.")
    rng = np.random.default_rng(seed)
    trucks = np.empty((count, 2))
    nearest = np.full(len(town), np.inf)
    chances = town.orders
    for truck in range(count):
        trucks[truck] = town.houses[rng.choice(len(town), p=chances / chances.sum())]
        nearest = np.minimum(nearest, ((town.houses - trucks[truck]) ** 2).sum(axis=1))
        chances = town.orders * (nearest if start == "kmeans++" else nearest > 0)
        if not chances.any():
            chances = town.orders
    return trucks
