"""The geometric median: the spot from which a group of houses costs the least gas.

Gas has a kink at every house, where Weiszfeld's method divides by zero and Newton's overshoots. So
each step here minimises a model with two terms: the exact distance to the nearest house (a cone,
whose tip is that house), and a damped quadratic for all the others. That lands exactly on a house
that is the answer, and leaves one that is not.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.engine.arrays import ROUNDING, Flags, Floats, Spots, divided
from game.engine.groups import Groups

MAX_ROUNDS = 200
LEVEL = 1e-10  # a slope this small, for each order, is the bottom
# With full damping the step is Weiszfeld's, which never overshoots; with none it is Newton's.
FIRST_DAMPING = 1e-2
LEAST_DAMPING = 1e-12
STRIDE = 1.8  # any overshoot short of double still lowers the cost, and saves half the steps
NEAR = 1e-200  # keeps orders ÷ distance finite


class Model(NamedTuple):
    """The cone and the quadratic that approximate the gas around one spot, for each group."""

    spot: Spots
    gas: Floats
    tip: Spots  # the nearest house
    tip_orders: Floats  # of all the houses on that spot
    slope: Spots  # this and the next two describe the quadratic for the other houses
    stiffness: Floats  # its curvatures along two axes add up to this
    lean: Spots  # they differ by its length, and the flatter axis lies at half its angle

    def only(self, kept: Flags) -> "Model":
        return Model(*(field[kept] for field in self))  # type: ignore[arg-type]


def medians(groups: Groups, starts: Spots, rounds: int = MAX_ROUNDS) -> Spots:
    """Each group's median. A start that is as good as any other spot is kept."""
    found = starts.copy()
    unfinished = np.arange(len(groups))
    groups = replace(groups, orders=groups.orders / groups.spread(groups.total(groups.orders)))
    damping = np.full(len(groups), FIRST_DAMPING)
    here = _model_at(groups, starts)
    start_gas = here.gas
    worthwhile = np.zeros(len(groups), dtype=bool)
    stuck = worthwhile.copy()
    for _ in range(rounds):
        going = (_steepness(here) > LEVEL) & ~stuck
        if not going.any():
            break
        if not going.all():
            groups, here = groups.only(going), here.only(going)
            unfinished, damping = unfinished[going], damping[going]

        there = _model_at(groups, _bottom(here, damping))
        downhill = there.gas <= here.gas * (1 + ROUNDING)
        arrived = np.abs(there.spot - here.spot) <= ROUNDING * np.abs(here.spot)
        stuck = np.where(downhill, arrived & (damping <= LEAST_DAMPING), damping >= 1)
        damping = (damping * np.where(downhill, 0.1 * ~arrived, 30)).clip(LEAST_DAMPING, 1)
        here = there if downhill.all() else Model(*map(np.where, [downhill] * 7, there, here))
        found[unfinished] = here.spot
        saves = here.gas < start_gas[unfinished] * (1 - 4 * ROUNDING)
        worthwhile[unfinished] = saves | (here.spot == here.tip)
    return np.where(worthwhile, found, starts)


def toward_medians(groups: Groups, spots: Spots) -> Spots:
    """One cheap Weiszfeld step. It is sure to go downhill only if no two houses share a spot."""
    trips = groups.spots - groups.spread(spots)
    distances = np.abs(trips)
    tips = groups.least(distances)
    pulls = groups.orders / np.where(distances > NEAR, distances, np.inf)
    pulls[tips] = 0
    stiffness = groups.total(pulls) / STRIDE
    force = groups.total(trips * pulls) - stiffness * trips[tips]
    excess = np.maximum(np.abs(force) - groups.orders[tips], 0)
    return groups.spots[tips] + divided(np.sign(force) * excess, stiffness)


def _model_at(groups: Groups, spot: Spots) -> Model:
    away = groups.spread(spot) - groups.spots
    distances = np.abs(away)
    tip = groups.spots[groups.least(distances)]
    on_tip = groups.orders * (groups.spots == groups.spread(tip))
    others = groups.orders - on_tip
    gas = groups.total(groups.orders * distances)
    closeness = 1 / np.maximum(distances, NEAR)
    away *= closeness
    slope = groups.total(away * others)
    closeness *= others
    away *= away
    away *= closeness
    tip_orders = groups.total(on_tip)
    return Model(spot, gas, tip, tip_orders, slope, groups.total(closeness), groups.total(away))


def _steepness(here: Model) -> Floats:
    """How fast gas falls in the best direction; 0 or less at the median."""
    off_tip = here.spot - here.tip
    cone = here.tip_orders * np.exp(1j * np.angle(off_tip))
    steepness: Floats = np.where(
        off_tip == 0, np.abs(here.slope) - here.tip_orders, np.abs(here.slope + cone)
    )
    return steepness


@np.errstate(all="ignore")
def _bottom(here: Model, damping: Floats) -> Spots:
    """The lowest point of the model."""
    # Turned so that the quadratic's axes are x and y, and measured in the tip's orders.
    turn = np.exp(0.5j * np.angle(here.lean))
    lean = np.minimum(np.abs(here.lean), here.stiffness)
    flat, steep = (
        (here.stiffness - (1 - damping) * (here.stiffness + sign * lean) / 2) / here.tip_orders
        for sign in (1, -1)
    )
    off_tip = (here.spot - here.tip) / turn
    slope = here.slope / turn / here.tip_orders
    pull_x, pull_y = flat * off_tip.real - slope.real, steep * off_tip.imag - slope.imag
    excess = np.hypot(pull_x, pull_y) - 1

    # The bottom lies at the distance r from the tip for which x² + y² below is 1.
    least = excess / steep
    r = np.maximum(np.abs(off_tip), least)
    for _ in range(2):
        give_x, give_y = 1 / (1 + flat * r), 1 / (1 + steep * r)
        xx, yy = np.square(pull_x * give_x), np.square(pull_y * give_y)
        rate = xx * flat * give_x + yy * steep * give_y
        r = np.maximum(r + (xx + yy) * (np.sqrt(xx + yy) - 1) / rate, least)
    step = turn * r * (pull_x / (1 + flat * r) + 1j * (pull_y / (1 + steep * r)))
    bottom: Spots = np.where((excess > 0) & np.isfinite(step), here.tip + step, here.tip)
    return bottom
