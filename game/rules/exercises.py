"""Runs that can be worked by hand: small whole numbers, tidy means, no ties and three steps."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, count, islice, product
from string import ascii_uppercase

import numpy as np

from game.engine.arrays import Flags, Floats, Indices, Points
from game.engine.batch import nearest_and_clearance
from game.engine.consultant import HalfStep, consult
from game.engine.costs import idle_trucks
from game.engine.errors import BadInput
from game.engine.plan import nearest_plan
from game.engine.town import Town
from game.rules.dice import Dice
from game.rules.level import Level
from game.rules.wording import counted

SIDE = 10  # of a made-up town's grid
HOUSES = {2: 8, 3: 9}  # in a made-up town, by its number of trucks
STEPS = 3
MOST_HOUSES, MOST_TRUCKS, MOST_STEPS, MOST_VARIANTS = 26, 5, 10, 1000
_AT_ONCE = 1000  # candidates
_STARTS_TRIED = 60
_GROUPS_APART, _REACH = 5, 2  # between two centres; from one to its houses, on each axis
_CLEAR = 0.75  # at the end, no house is nearer to a border


@dataclass(frozen=True, eq=False)
class PaperExercise:
    town: Town
    trucks: Points
    grid: tuple[Points, ...] = ()  # corners that the map shows besides

    @property
    def fingerprint(self) -> str:
        """Equal where the working is the same, but for the trucks' numbers."""
        return str([self.town.houses.tolist(), sorted(self.trucks.tolist())])

    @cached_property
    def halves(self) -> list[HalfStep]:
        """From step 1 until nobody switches, after which no truck would move."""
        halves = []
        for half in islice(consult(self.town, nearest_plan(self.town, self.trucks)), 1, None):
            halves.append(half)
            if half.action == "reassign" and half.step > 1 and not half.switched:
                break
        return halves

    @property
    def steps(self) -> list[HalfStep]:
        return self.halves[::2]

    @property
    def has_tie(self) -> bool:
        stops = np.array([half.plan.trucks for half in self.steps])
        clearances = nearest_and_clearance(self.town.houses[None], stops)[1]
        return bool(clearances.min() <= 1e-9 * np.ptp(self.town.houses, axis=0).max())

    @property
    def has_idle_truck(self) -> bool:
        return any(idle_trucks(self.town, half.plan) for half in self.steps)


def made_up(trucks: int, seed: int) -> Iterator[PaperExercise]:
    """Variant after variant, each in a town of its own. A seed gives the same on any machine."""
    if trucks not in HOUSES:
        raise BadInput(f"A made-up exercise has 2 or 3 trucks, not {trucks}.", "--town takes more.")
    names = _letters(HOUSES[trucks])
    for roll in count():
        houses, starts = _candidates(f"worksheet/{trucks}/{seed}/{roll}", trucks)
        for row in _tidy(houses, starts):
            spots = [tuple(spot) for spot in (*houses[row], *starts[row])]
            if len(set(spots)) == len(spots):
                town = Town(sorted(spots[:-trucks]), house_names=names)
                yield PaperExercise(town, starts[row], (np.zeros((1, 2)), np.full((1, 2), SIDE)))


def from_level(level: Level, seed: int) -> Iterator[PaperExercise]:
    """Its own start; then starts at its houses, as fair and as near to three steps as are found."""
    town, trucks = level.town, len(level.start.trucks)
    _check(town, trucks)
    if town.house_names is None:  # numbers are for the trucks
        town = Town(town.houses, town.orders, house_names=_letters(len(town)), axes=town.axes)
    own = PaperExercise(town, level.start.trucks)
    if len(own.steps) > MOST_STEPS:
        raise BadInput(
            f"This start takes {len(own.steps)} steps, and a worksheet has room for {MOST_STEPS}.",
            "Try another --trucks or --seed.",
        )
    yield own
    places = np.unique(town.houses, axis=0).tolist()
    dice, used = Dice(f"worksheet/{seed}"), {own.fingerprint}

    def flaws(exercise: PaperExercise) -> tuple[int, ...]:
        unfair = exercise.has_tie or exercise.has_idle_truck
        is_used = exercise.fingerprint in used
        return len(exercise.steps) > MOST_STEPS, unfair, is_used, abs(len(exercise.steps) - STEPS)

    while True:
        best = own
        for _ in range(_STARTS_TRIED):
            start = np.resize(dice.shuffled(places), (trucks, 2))
            best = min(PaperExercise(town, start), best, key=flaws)
            if not any(flaws(best)):
                break
        used.add(best.fingerprint)
        yield best


def _letters(houses: int) -> list[str]:
    return list(ascii_uppercase[:houses])


def _check(town: Town, trucks: int) -> None:
    if len(town) > MOST_HOUSES or trucks > MOST_TRUCKS:
        raise BadInput(
            f"A worksheet has room for {MOST_HOUSES} houses and {MOST_TRUCKS} trucks, and this "
            f"town has {counted(len(town), 'house')} and {counted(trucks, 'truck')}."
        )
    if town.units.distance:
        raise BadInput(
            "A worksheet needs plain x and y: degrees and standardised axes cannot be done by hand."
        )


def _candidates(code: str, trucks: int) -> tuple[Floats, Floats]:
    """Houses in groups, and trucks anywhere. `Dice` would be too slow for so many."""
    rolled = hashlib.shake_256(code.encode()).digest(_AT_ONCE * (1 + 3 * trucks) * 4)
    rolls = np.frombuffer(rolled, "<u4").reshape(_AT_ONCE, -1)
    layout, shape, start = np.split(rolls, [1, 1 + trucks], axis=1)
    layouts, shapes = _layouts(trucks), _shapes(HOUSES[trucks] // trucks)
    houses = layouts[layout[:, 0] % len(layouts), :, None] + shapes[shape % len(shapes)]
    starts = (start % (SIDE + 1)).astype(np.float64)
    return houses.reshape(_AT_ONCE, -1, 2), starts.reshape(_AT_ONCE, -1, 2)


@cache
def _layouts(groups: int) -> Floats:
    """Every way to place the groups' centres well apart."""
    spots = product(range(_REACH, SIDE - _REACH + 1), repeat=2)
    layouts = np.array(list(combinations(spots, groups)), np.float64)
    gaps = np.linalg.norm(layouts - np.roll(layouts, 1, axis=1), axis=2)
    return np.asarray(layouts[gaps.min(axis=1) >= _GROUPS_APART])


@cache
def _shapes(houses: int) -> Floats:
    """Every way to place a group's houses round its centre so that their mean is tidy."""
    spots = product(range(-_REACH, _REACH + 1), repeat=2)
    shapes = np.array(list(combinations(spots, houses)), np.float64)
    return np.asarray(shapes[np.isin(shapes.mean(axis=1), (-0.5, 0, 0.5)).all(axis=1)])


def _tidy(houses: Floats, trucks: Floats) -> Indices:
    """The candidates in which every mean is whole or a half, and only step 2 has switches."""
    rows, before = np.arange(len(houses)), None
    for step in range(1, STEPS + 1):
        owners, clearance = nearest_and_clearance(houses[rows], trucks)
        shares: Flags = owners[:, None] == np.arange(trucks.shape[1])[:, None]
        sizes, totals = shares.sum(axis=2, keepdims=True), shares @ houses[rows]
        fair = (clearance > _CLEAR * (step == STEPS)) & (sizes >= 2).all(axis=(1, 2))
        fair &= (2 * totals % sizes.clip(1) == 0).all(axis=(1, 2))
        if before is not None:
            fair &= (owners != before).any(axis=1) == (step < STEPS)
        rows, before, trucks = rows[fair], owners[fair], totals[fair] / sizes[fair]
    return rows
