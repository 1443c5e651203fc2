"""Silhouettes: how much nearer a house is to its own group than to the next one."""

from dataclasses import dataclass

import numpy as np

from game.engine.arrays import Floats, Indices
from game.engine.plan import Plan
from game.engine.town import Town


@dataclass(frozen=True, eq=False)
class Silhouettes:
    houses: Indices
    values: Floats
    sampled: bool


def silhouettes(town: Town, plan: Plan, seed: int = 0) -> Silhouettes | None:
    houses = np.sort(np.random.default_rng(seed).permutation(len(town))[:2000])
    used, own = np.unique(plan.assignment[houses], return_inverse=True)
    if len(used) < 2:
        return None
    spots = town.houses[houses]
    totals = np.linalg.norm(spots[:, None] - spots, axis=2) @ np.eye(len(used))[own]
    counts, rows = np.bincount(own), np.arange(len(houses))
    inside = totals[rows, own] / np.maximum(counts[own] - 1, 1)
    totals[rows, own] = np.inf
    outside = (totals / counts).min(axis=1)
    values = np.where(counts[own] > 1, (outside - inside) / np.maximum(inside, outside), 0)
    return Silhouettes(houses, values, len(houses) < len(town))
