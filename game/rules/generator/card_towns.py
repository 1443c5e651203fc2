"""Random towns for the cards. The program comes first, and each wish is read off its ending."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from string import ascii_uppercase

import numpy as np
from msgspec.structs import replace as with_fields

from game.engine.plan import Plan, nearest_plan
from game.engine.tasks import finish
from game.engine.town import Town
from game.rules.census import EASY
from game.rules.dice import Dice, Spot, spaced
from game.rules.goals.cards import Cards
from game.rules.goals.districts import District, Members, TownWish, joined
from game.rules.goals.programs import MOST_LAPS, Card, Machine, Program, every_program
from game.rules.goals.wish_kinds import Apart, Outcomes, Parks, Together
from game.rules.level import Level
from game.rules.truck_names import name_trucks

Limits = tuple[int, int, int, int]

LAYOUTS: dict[int, tuple[Limits, ...]] = {
    1: ((0, 0, 120, 90),),
    2: ((0, 0, 62, 96), (68, 0, 130, 96)),
    3: ((0, 50, 62, 100), (68, 50, 130, 100), (0, -2, 130, 42)),
}
_NAMES = ("Upper Crust", "Deep Pan", "Little Olive", "Anchovy", "Old Basil", "Calzone", "Caper")
_MARGIN, _HOUSE_GAP, _TRUCK_GAP = 6, 11, 8
_CLEARANCE, _RADIUS = 2.0, 6.0
_TRIES = 60  # for each town


def candidate(dice: Dice, like: Level, rules: Cards) -> Level | None:
    """It takes as many cards as `like` does, whose own answer loses in it."""
    known, share = _answer_and_share(rules, like)
    if not (known and (program := roll_program(dice, known))):
        return None
    rivals = every_program(rules.hand, rules.setup, rules.loop)
    sizes = [(len(own.houses), len(own.trucks)) for own in rules.members(like)]
    if not (rolled := roll_towns(dice, sizes, program, known, rivals)):
        return None
    town, start, towns = rolled
    level = Level(town, start, name_trucks(len(start.trucks)), with_fields(rules, towns=towns))
    census = finish(level.goal.census(level))
    fair = not census.unfair and not census.remarks
    return level if fair and (census.share or 0) <= max(EASY, 1.5 * share) else None


def roll_program(dice: Dice, like: Program) -> Program | None:
    """Another of the same length, with a Dispatcher in its loop and no card that is wasted."""
    cards = sorted(set(like.cards))
    others = [
        program
        for program in every_program(tuple(cards), len(like.setup), len(like.loop))
        if program != like
        and len(program.cards) == len(like.cards)
        and sorted(set(program.cards)) == cards
        and "dispatcher" in program.loop
        and "idlest" not in program.loop
        and not _wastes_a_card(program)
    ]
    return dice.pick(others) if others else None


def roll_towns(
    dice: Dice,
    sizes: Sequence[tuple[int, int]],
    program: Program,
    stale: Program,
    programs: Sequence[Program],
) -> tuple[Town, Plan, tuple[District, ...]] | None:
    """With so many houses and trucks. Neither `stale` nor a shorter program wins in them all."""
    if len(sizes) not in LAYOUTS or sum(houses for houses, _ in sizes) > len(ascii_uppercase):
        return None
    rivals = [stale, *(other for other in programs if len(other.cards) < len(program.cards))]
    fleet, first_name = name_trucks(sum(trucks for _, trucks in sizes)), dice.between(0, 6)
    shares: list[Members] = []
    machines, districts = [], []
    for number, (size, limits) in enumerate(zip(sizes, LAYOUTS[len(sizes)], strict=True)):
        before = np.sum([(0, 0), *sizes[:number]], axis=0)
        share = Members(before[0] + np.arange(size[0]), before[1] + np.arange(size[1]))
        trucks = [fleet[truck] for truck in share.trucks]
        may_remain = len(rivals) * (number < len(sizes) - 1) // 2
        for _ in range(_TRIES):
            machine = roll_town(dice, limits, [ascii_uppercase[h] for h in share.houses], size[1])
            if machine and (found := best_wish(machine, trucks, program, rivals, may_remain)):
                break
        else:
            return None
        wish, rivals = found
        west, south, east, north = map(float, limits)  # as a file gives them, for the fingerprint
        districts.append(
            District(_NAMES[(first_name + number) % len(_NAMES)], (west, south, east, north), wish)
        )
        shares.append(share)
        machines.append(machine)
    houses = np.vstack([machine.town.houses for machine in machines])
    town = Town(
        houses, name="Write the Consultant", house_names=list(ascii_uppercase[: len(houses)])
    )
    return town, joined(shares, [machine.start for machine in machines]), tuple(districts)


def roll_town(dice: Dice, limits: Limits, names: Sequence[str], fleet: int) -> Machine | None:
    """A house or two may start with the wrong truck, so that a first Dispatcher matters."""

    def spot() -> Spot:
        west, south, east, north = limits
        x = dice.between(west + _MARGIN, east - _MARGIN)
        return x, dice.between(south + _MARGIN, north - _MARGIN)

    houses = spaced([spot() for _ in range(3 * len(names))], _HOUSE_GAP)[: len(names)]
    trucks = spaced([*houses, *(spot() for _ in range(4 * fleet))], _TRUCK_GAP)[len(houses) :]
    trucks = spaced(trucks, 2 * _TRUCK_GAP)[:fleet]
    if len(houses) < len(names) or len(trucks) < fleet:
        return None
    town = Town(houses, house_names=names)
    plan = nearest_plan(town, trucks)
    for _ in range(dice.between(0, 3)):
        plan = plan.with_houses([dice.between(0, len(town) - 1)], dice.between(0, fleet - 1))
    return Machine(town, plan)


def best_wish(
    machine: Machine, trucks: Sequence[str], program: Program, rivals: list[Program], most: int
) -> tuple[TownWish, list[Program]] | None:
    """One that the program clearly grants, and the rivals that do too, if there are few enough."""
    end = machine.ending(program)
    if end.laps >= MOST_LAPS or end.clearance < _CLEARANCE:
        return None

    def after(plans: list[Plan]) -> Outcomes:
        owners, spots = np.array([p.assignment for p in plans]), np.array([p.trucks for p in plans])
        return Outcomes(machine.town, trucks, owners.astype(np.intp), spots, np.zeros(0, np.intp))

    # Most rolls end just as some rival does, and need no more work.
    plans, alike = [], 0
    for rival in rivals:
        plans.append(machine.ending(rival).plan)
        if (alike := alike + (plans[-1] is end.plan)) > most:
            return None
    tried = after([machine.start, *plans])
    granted = {wish: wish.granted(tried) for wish in _wishes(machine.town, trucks, end.plan)}
    unmet = [wish for wish in granted if not granted[wish][0]]
    wish = min(unmet, key=lambda wish: granted[wish].sum(), default=None)
    if wish is None or granted[wish].sum() > most or machine.met_a_tie:
        return None
    return wish, [rival for rival, wins in zip(rivals, granted[wish][1:], strict=True) if wins]


def _wishes(town: Town, trucks: Sequence[str], end: Plan) -> Iterator[TownWish]:
    """All that are true of this ending, and easy to see on the map."""
    for pair in combinations(range(len(town)), 2):
        a, b = pair
        ribbon = np.linspace(town.spots[a], town.spots[b], 9)
        others = np.abs(np.delete(town.spots, pair)[:, None] - ribbon)
        if 18 <= abs(ribbon[-1] - ribbon[0]) <= 32 and (others > _MARGIN).all():
            kind = Together if end.assignment[a] == end.assignment[b] else Apart
            yield kind(tuple(map(town.house_name, pair)))
    for name, (x, y) in zip(trucks, end.trucks.round().tolist(), strict=True):
        yield Parks(x, y, _RADIUS, truck=name)


def _wastes_a_card(program: Program) -> bool:
    """The second of a kind does nothing, and a drive mostly undoes a move just before it."""
    played: tuple[Card, ...] = program.cards + program.loop[:1]
    return any(
        card == following or (card != "dispatcher" and following in ("driver", "median"))
        for card, following in pairwise(played)
    )


@lru_cache(maxsize=8)
def _answer_and_share(goal: Cards, level: Level) -> tuple[Program | None, float]:
    census = finish(goal.census(level))
    if not census.solution:
        return None, 0.0
    return goal.program(census.solution[0].apply(level, level.opening)), census.share or 0.0
