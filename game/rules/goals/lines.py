"""The solver's tactics for cutting the bill: some drags, and then the buttons that save most."""

from collections.abc import Generator, Iterator

import numpy as np

from game.engine.arrays import TINY, Points, Spots, as_spots, squared_table
from game.engine.centers import center_for, move_trucks
from game.engine.consultant import MAX_STEPS
from game.engine.costs import fares
from game.engine.limits import MAX_TRUCKS
from game.engine.plan import Plan, nearest_plan, switched
from game.engine.starts import draw
from game.engine.tasks import Stream, Task
from game.rules.goals.routes import best_sweep
from game.rules.goals.solver import Placement, Solution, dragged, most_drags, sparing
from game.rules.level import Level
from game.rules.moves import Dispatch, Drive, Fire, Hire, Move
from game.rules.position import Position
from game.rules.referee import play

_ROUNDS = 12
_ROUGHNESS = 1.01  # exact centres seldom save more than this on rough ones
_SITES, _SAMPLE = 32, 128  # houses at which a hire is weighed, and those that it is weighed on
_DRIVES = (Drive("mean"), Drive("median"), Drive("medoid"))


class Lines:
    """The tries at one level. A try is dropped once it repeats another or cannot catch up."""

    def __init__(self, level: Level, ideal: Plan) -> None:
        self._level, self._ideal = level, ideal
        self.effort = 3 / 5 if "hire" in level.tools else 4 / 3  # hiring makes a try dearer
        self._least = np.inf
        self._seen: set[object] = set()  # which trucks were dragged, and who served whom

    def vary(self, placement: Placement | None, random: np.random.Generator) -> Placement:
        """A move that is not spent on a drag is left for a button, so their number varies too."""
        level, most = self._level, most_drags(self._level)
        order = random.permutation(len(level.truck_names)).tolist()
        if placement is None:
            kept, moving = {}, order[: max(most + 1 - random.geometric(1 / 2), 1)]
        else:
            drags = min(max(len(placement) + random.choice([-1, 0, 0, 0, 1]), 1), most)
            kept, moving = sparing(placement, order[0], drags - 1, random), order[:1]
        stands = dict(enumerate(level.start.trucks)) | kept
        for truck in moving:
            del stands[truck]
        for truck in moving:
            spots = level.town.spots if random.random() < 1 / 2 else self._ideal.spots
            stands[truck] = kept[truck] = _far_from(list(stands.values()), spots, random)
        return kept

    def play_out(self, placement: Placement, random: np.random.Generator) -> Stream[Solution]:
        """Roughly at first, since few tries come near enough for exact centres to matter."""
        level, movers = self._level, sorted(placement)
        if not movers:
            yield from self._played(movers, level.start, random)
            return
        plan = _placed(level, movers, np.array([placement[truck] for truck in movers]))
        if rough := (yield from self._roughly_settled(movers, plan)):
            score = yield from self._played(movers, rough, random)
            if score <= self._least * _ROUGHNESS:
                yield from self._played(movers, (yield from _settled(level, movers, rough)), random)

    def _roughly_settled(self, movers: list[int], plan: Plan) -> Task[Plan | None]:
        """The consultant's loop in quick steps, in which only the dragged trucks may move."""
        level, earlier, price = self._level, self._seen.copy(), np.inf
        for left in range(_ROUNDS, 0, -1):
            plan = _stepped(level, movers, plan, rough=True)
            yield 0.0
            key = (*movers, plan.assignment.tobytes())
            if key in self._seen:
                return None if key in earlier else plan
            self._seen.add(key)
            if len(movers) == level.goal.budget:  # so no button will lower the price
                last, price = price, level.goal.price(level.town, plan)
                if price - left * (last - price) > self._least * _ROUGHNESS:
                    return None
        return plan

    def _played(
        self, movers: list[int], plan: Plan, random: np.random.Generator
    ) -> Generator[Solution | float, None, float]:
        """The line that begins by dragging these trucks as in the plan. Returns its best score."""
        score = np.inf
        for found in _line(self._level, {truck: plan.trucks[truck] for truck in movers}, random):
            if isinstance(found, Solution):
                score = min(score, found.score)
            yield found
        self._least = min(self._least, score)
        return score


def _far_from(trucks: list[Points], spots: Spots, random: np.random.Generator) -> Points:
    """One of the spots, mostly drawn as in k-means++: the farther from a truck, the likelier."""
    odds = np.ones(len(spots))
    if trucks and random.random() < 3 / 4:
        odds = squared_table(as_spots(np.array(trucks)), spots).min(axis=0) + TINY
    spot = spots[draw(random, odds)]
    return np.array([spot.real, spot.imag])


def _settled(level: Level, movers: list[int], plan: Plan) -> Task[Plan]:
    for _ in range(_ROUNDS):
        before, plan = plan, _stepped(level, movers, plan, rough=False)
        yield 0.0
        if not switched(before, plan):
            break
    return plan


def _stepped(level: Level, movers: list[int], plan: Plan, rough: bool) -> Plan:
    center = center_for(level.goal.cost, level.goal.driveways)
    return _placed(level, movers, move_trucks(level.town, plan, center, rough).trucks[movers])


def _placed(level: Level, movers: list[int], spots: Points) -> Plan:
    trucks = level.start.trucks.copy()
    if not level.houses_follow:
        trucks[movers] = spots
        return level.start.with_trucks(trucks)
    # From west to east, so that tries which only swap trucks come out the same.
    trucks[movers] = spots[spots[:, 0].argsort(kind="stable")]
    return nearest_plan(level.town, trucks)


def _line(level: Level, placement: Placement, random: np.random.Generator) -> Stream[Solution]:
    """Make the drags, and spend what is left of the budget on whichever move saves most."""
    goal = level.goal
    moves, position = yield from dragged(level, placement)
    here = Solution(position.plan, level.score(position), moves)
    yield here
    while position.spent != goal.budget and len(here.moves) < 2 * MAX_STEPS:
        choices = []
        for move in _presses(level, position, here.moves):
            after = play(level, position, move)
            found = Solution(after.plan, level.score(after), (*here.moves, move))
            yield found
            if not move.is_idle(position, after):
                choices.append((found, after))
        if choices and not here.moves:
            # The opening move decides where the rest can lead, so every one gets its chance.
            here, position = choices[random.integers(len(choices))]
        elif any(goal.clearly_beats(found.score, here.score) for found, _ in choices):
            here, position = min(choices, key=lambda choice: choice[0].score)
        else:
            return


def _presses(level: Level, position: Position, made: tuple[Move, ...]) -> Iterator[Move]:
    """The moves worth trying, other than drags."""
    town, plan = level.town, position.plan
    if "dispatch" in level.tools:
        yield Dispatch()
    elif "reassign" in level.tools:
        sweep = best_sweep(level, plan, level.moves_left(position))
        yield from [sweep] if sweep else []
    drives = [drive for drive in _DRIVES if drive.tools <= level.tools]
    cheapest = Drive("median" if level.goal.cost == "gas" else "mean")
    if made and cheapest in drives:
        drives = [] if made[-1] == cheapest else [cheapest]  # no other centre can save more
    yield from drives
    if "hire" in level.tools:
        if len(plan.trucks) < MAX_TRUCKS:
            yield _best_hire(level, plan)
        if len(plan.trucks) > 1:
            orders = np.bincount(plan.assignment, town.orders, len(plan.trucks))
            yield from (Fire(int(truck)) for truck in orders.argsort(kind="stable")[:4])


def _best_hire(level: Level, plan: Plan) -> Hire:
    """At the costliest house, or at whichever of a sample saves more."""
    town, cost = level.town, level.goal.cost
    now = fares(town.units.trips(plan.spots.take(plan.assignment), town.spots), cost)
    bills = town.orders * now
    # Drawn by their bills, the sampled houses each stand for the same part of the whole.
    ladder = bills.cumsum()
    sample = ladder.searchsorted(ladder[-1] * (np.arange(_SAMPLE) + 1 / 2) / _SAMPLE)
    sites = town.spots[np.append(bills.argmax(), sample[:: _SAMPLE // _SITES])]
    then = fares(town.units.trips(sites[:, None], town.spots[sample]), cost)
    shares = np.minimum(then, now[sample]) / (now[sample] + TINY)
    site = sites[shares.sum(axis=1).argmin()]
    return Hire(float(site.real), float(site.imag))
