"""Wishes: set the consultant up, so that its ending grants every one.

There are four things that a level may let the player choose, and an answer has them all: `bays`,
the bay of each truck; `plots`, where houses are built; `extras`, the houses that order more; and
`notch`, how far the map is stretched from west to east.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, groupby, islice, permutations, product
from typing import Annotated

import numpy as np
from msgspec import Meta

from game.engine.arrays import Floats, Points, batches
from game.engine.batch import Endings, nearest_and_clearance, settle_many
from game.engine.consultant import HalfStep
from game.engine.errors import BadInput
from game.engine.limits import MAX_COORDINATE
from game.engine.plan import Plan, nearest_plan
from game.engine.tasks import Task
from game.engine.town import Town
from game.engine.units import Standardized
from game.rules.census import LEAST_CLEARANCE, MOST_STEPS, Census, pixels_per_unit
from game.rules.census import MOST_HOUSES as FORESEEABLE_HOUSES
from game.rules.goals.clues import facts
from game.rules.goals.puzzle import Puzzle
from game.rules.goals.wish_kinds import AnyWish, Outcomes
from game.rules.level import Count, Hint, Level
from game.rules.moves import Choose, Highlight, IllegalMove
from game.rules.position import Choices, Part, Position
from game.rules.truck_names import name_trucks
from game.rules.wording import counted, quantity

Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Sites = Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(max_length=100)]
Orders = Annotated[float, Meta(gt=0, le=1e6)]

MOST_HOUSES = 1000
_MOST_WORK = 5_000_000  # answers × houses, for one census
_WORK_AT_ONCE = 4_000


@dataclass(frozen=True, eq=False)
class Stretched(Standardized):
    """Another map, with its x divided by `deviation`."""

    distance = ""


class Wishes(Puzzle, frozen=True, tag="wishes"):
    """Set the consultant up so that its ending grants every wish."""

    wishes: Annotated[tuple[AnyWish, ...], Meta(max_length=8)] = ()
    bays: Sites = ()  # with none, the trucks start where they are
    fleet: tuple[Count, Count] | None = None  # the fewest and the most trucks, if that is a choice
    plots: Sites = ()
    builds: Count = 1  # on so many of the plots
    new_orders: Orders = 1  # of each new house
    new_name: str = "New"
    extras: Annotated[int, Meta(ge=0)] = 0  # so many houses get extra orders
    extra_orders: Orders = 3
    notches: Annotated[
        tuple[Annotated[float, Meta(ge=0.01, le=100)], ...], Meta(max_length=30)
    ] = ()
    marks = ("bays", "plots", "wishes")

    @property
    def uses_axes(self) -> bool:
        return bool(self.notches)

    @property
    def why_not_turned(self) -> str:
        only_stretches = self.notches and not (self.bays or self.plots or self.extras)
        return "the same stretch would win" if only_stretches else ""

    @property
    def summary(self) -> str:
        tasks = [
            ("Hire trucks for the bays" if self.fleet else "Park the trucks") * bool(self.bays),
            f"build {counted(self.builds, 'house')}" * bool(self.plots),
            "hand out extra orders" * bool(self.extras),
            "stretch the map" * bool(self.notches),
        ]
        todo = ", ".join(filter(None, tasks)) or "watch"
        return f"{todo[0].upper()}{todo[1:]}, and grant every wish."

    def conditions(self, town: Town) -> list[str]:
        return [wish.text for wish in self.wishes]

    def granted(self, town: Town, position: Position, half: HalfStep) -> tuple[bool, ...]:
        now = self.outcome(town, position, half)
        return tuple(bool(wish.granted(now)[0]) for wish in self.wishes)

    def outcome(self, town: Town, position: Position, half: HalfStep) -> Outcomes:
        trucks = half.plan.trucks * self._squeeze(position.choices)
        owners = half.plan.assignment.astype(np.intp)
        return Outcomes(
            town, position.truck_names, owners[None], trucks[None], np.array([half.step])
        )

    # Setting up.

    def opening(self, level: Level) -> Position:
        """Each truck takes the nearest bay that is free."""
        self._check(level)
        position = Position(level.start, level.truck_names, choices={"plots": (), "extras": ()})
        if self.notches:
            plain = int(np.abs(np.log(self.notches)).argmin())
            position = self.choose(level, position, "notch", (plain,))
        if self.bays:
            bays: list[int] = []
            for truck in level.start.trucks:
                gaps = np.linalg.norm(sites(level.town, self.bays) - truck, axis=1)
                bays.append(
                    next(bay for bay in gaps.argsort(kind="stable").tolist() if bay not in bays)
                )
            position = self.choose(level, position, "bays", tuple(bays))
        self.granted(level.town, position, HalfStep(level.town, 0, "initial", position.plan))
        return position

    def choose(
        self, level: Level, position: Position, part: Part, picks: tuple[int, ...]
    ) -> Position:
        choices, sizes = self._offers(level).get(part, (0, range(0)))
        may_be_unfinished = part in ("plots", "extras") and len(picks) < sizes.stop
        if not (len(picks) in sizes or may_be_unfinished):
            raise IllegalMove(self._too_many(part, len(picks)))
        if len(set(picks)) < len(picks) or not all(0 <= pick < choices for pick in picks):
            raise IllegalMove("There is no such choice.")
        if part == "bays":
            plan = nearest_plan(level.town, sites(level.town, self.bays)[list(picks)])
            position = replace(position, plan=plan, truck_names=self._names(position, picks))
        return replace(position, choices={**position.choices, part: picks})

    def still_to_do(self, position: Position) -> str:
        also = " Trucks can change bays too." * bool(self.bays)
        if self.plots and (left := self.builds - len(position.choices["plots"])):
            size = f" for {quantity(self.new_orders)} orders" * (self.new_orders != 1)
            return f"Click a plot to build a house{size}: {left} to go.{also}"
        if left := self.extras - len(position.choices["extras"]):
            orders, more = quantity(self.extra_orders), counted(left, "house")
            return f"Click a house to give it {orders} more orders: {more} to go.{also}"
        return ""

    def handover(self, town: Town, position: Position) -> tuple[Town, Plan]:
        plots, extras = (tuple(sorted(position.choices[part])) for part in ("plots", "extras"))
        squeeze = self._squeeze(position.choices)
        changed = _changed_town(self, town, plots, extras, float(squeeze[0]))
        return changed, nearest_plan(changed, position.plan.trucks / squeeze)

    # Trying every answer.

    def census(self, level: Level) -> Task[Census]:
        """Colours count only where a wish names one, or where they break a tie."""
        census = yield from self._census(level, any(wish.truck for wish in self.wishes))
        return census or (yield from self._census(level, colors=True)) or Census()

    def answers(self, level: Level, colors: bool) -> Iterator[Choices]:
        offers = self._offers(level)
        most = _MOST_WORK // len(level.town) + 1

        def ways(part: Part) -> Iterator[tuple[int, ...]]:
            count, sizes = offers[part]
            arrange = permutations if part == "bays" and colors else combinations
            return islice((way for size in sizes for way in arrange(range(count), size)), most)

        return (dict(zip(offers, answer, strict=True)) for answer in product(*map(ways, offers)))

    def endings(self, level: Level, answers: Sequence[Choices]) -> "Tried":
        """Where the consultant ends from each. They all have the same number of trucks."""
        town, count = level.town, len(answers)

        def picked(part: Part) -> np.ndarray:
            return np.array([answer.get(part, ()) for answer in answers], dtype=np.intp)

        plots, bays = sites(town, self.plots), sites(town, self.bays)
        houses = np.hstack([np.tile(town.houses, (count, 1, 1)), plots[picked("plots")]])
        orders = np.full(houses.shape[:2], float(self.new_orders))
        orders[:, : len(town)] = town.orders
        orders[np.arange(count)[:, None], picked("extras")] += self.extra_orders
        starts = bays[picked("bays")] if self.bays else np.tile(level.start.trucks, (count, 1, 1))
        squeeze = np.array([self._squeeze(answer) for answer in answers])[:, None]
        ends = settle_many(houses / squeeze, orders, starts / squeeze)
        first_owners, _ = nearest_and_clearance(houses / squeeze, starts / squeeze)
        names = level.truck_names
        on_map = np.vstack([town.houses, plots, bays, level.opening.plan.trucks])
        return Tried(
            ends,
            Outcomes(town, names, first_owners, starts, np.ones(count, np.intp)),
            Outcomes(town, names, ends.owners, ends.trucks * squeeze, ends.steps),
            pixels_per_unit(on_map / squeeze),
            1 / squeeze.max(axis=(1, 2)),
        )

    def hints(self, level: Level, answer: Position) -> list[Hint]:
        """Where no author has written a nudge, the winning run speaks for itself."""
        if level.story.nudge or len(level.town) > FORESEEABLE_HOUSES:
            return super().hints(level, answer)
        run = list(self.run(level.town, answer))
        return [*facts(run, len(level.town)), *self.clues(level, answer)]

    def clues(self, level: Level, answer: Position) -> list[Hint]:
        clues = []
        for notch in answer.choices.get("notch", ()):
            clues.append(Hint(f"Stretch the map to {quantity(self.notches[notch])}×."))
        if self.fleet:
            clues.append(Hint(f"It takes {counted(len(answer.truck_names), 'truck')}."))
        for plot in answer.choices["plots"]:
            x, y = self.plots[plot]
            clues.append(Hint("Build on the marked plot.", Highlight(spot=(x, y))))
        for house in answer.choices["extras"]:
            name = level.town.house_name(house)
            clues.append(Hint(f"{name} should order more.", Highlight((house,))))
        for name, bay in zip(answer.truck_names, answer.choices.get("bays", ()), strict=False):
            who = name.capitalize() if any(wish.truck for wish in self.wishes) else "A truck"
            clues.append(Hint(f"{who} starts on bay {bay + 1}.", Highlight(spot=self.bays[bay])))
        return clues[: min(2, len(clues) - 1)]

    def _census(self, level: Level, colors: bool) -> Task[Census | None]:
        """None if colours were ignored, and then turned out to break a tie."""
        total = math.prod(
            sum(
                (math.perm if part == "bays" and colors else math.comb)(count, size)
                for size in sizes
            )
            for part, (count, sizes) in self._offers(level).items()
        )
        most = _MOST_WORK // len(level.town)
        answers = list(islice(self.answers(level, colors), most))
        winning = tempting = both = 0
        best: tuple[tuple[bool, float], Choices, int, float] | None = None
        for done, batch in by_fleet(answers, max(1, _WORK_AT_ONCE // len(level.town))):
            tried = self.endings(level, batch)
            if self.bays and not colors and (tried.ends.clearance * tried.scale < 1e-6).any():
                return None
            wins, looks, clearance = tried.judged(self.wishes)
            winning, tempting = winning + int(wins.sum()), tempting + int(looks.sum())
            both += int((wins & looks).sum())
            for row in np.flatnonzero(wins).tolist():
                steps, clear = int(tried.ends.steps[row]), float(clearance[row])
                merit = steps <= MOST_STEPS and clear >= LEAST_CLEARANCE, min(clear, 12) - steps
                if best is None or merit > best[0]:
                    best = merit, batch[row], steps, clear
            yield done
        census = Census(houses=len(level.town) + self.builds * bool(self.plots))
        if total <= most:
            census = replace(census, answers=total, winning=winning)
        if total <= most and (self.bays or self.notches):  # or all answers look alike
            census = replace(census, tempting=tempting, tempting_and_winning=both)
        if not self.score(level.town, level.opening):
            census = replace(census, remarks=("The level is won as it opens.",))
        if best is None:
            return census
        _, answer, steps, clear = best
        solution = tuple(Choose(part, picks) for part, picks in answer.items())
        return replace(
            census, solution=solution, steps=steps, clearance=clear if clear < math.inf else None
        )

    def _offers(self, level: Level) -> dict[Part, tuple[int, range]]:
        """For each choice that there is: how many things to pick from, and how many to pick."""
        fewest, most = self.fleet or (len(level.truck_names),) * 2
        offers: dict[Part, tuple[int, range]] = {
            "bays": (len(self.bays), range(fewest, most + 1)),
            "plots": (len(self.plots), range(self.builds, self.builds + 1)),
            "extras": (len(level.town) * bool(self.extras), range(self.extras, self.extras + 1)),
            "notch": (len(self.notches), range(1, 2)),
        }
        return {part: offer for part, offer in offers.items() if offer[0]}

    def _squeeze(self, choices: Choices) -> Floats:
        """What the map's x and y are divided by."""
        return np.array([1 / self.notches[choices["notch"][0]] if "notch" in choices else 1, 1.0])

    def _names(self, position: Position, bays: tuple[int, ...]) -> tuple[str, ...]:
        """When one is fired, the others keep their colours."""
        was = position.choices.get("bays", bays)
        kept = [name for name, bay in zip(position.truck_names, was, strict=True) if bay in bays]
        return name_trucks(len(bays), kept if len(bays) < len(was) else position.truck_names)

    def _too_many(self, part: Part, picks: int) -> str:
        if part != "bays" or not self.fleet:
            return "That is more than this level allows. Take one back first."
        fewest, most = self.fleet
        return f"Head office allows {fewest} to {counted(most, 'truck')}, not {picks}."

    def _check(self, level: Level) -> None:
        trucks, houses = len(level.truck_names), len(level.town)
        fewest, most = self.fleet or (trucks, trucks)
        for fault, why in (
            (not self.wishes, 'There are no "wishes". Add one.'),
            (houses > MOST_HOUSES, f"A town with wishes takes up to {MOST_HOUSES:,} houses."),
            (self.fleet and not self.bays, 'A "fleet" needs "bays" for its trucks.'),
            (
                not fewest <= trucks <= most,
                f'"fleet" must allow the {trucks} trucks that the level starts with.',
            ),
            (0 < len(self.bays) < most, f"{most} trucks need as many bays, not {len(self.bays)}."),
            (len(set(self.bays)) < len(self.bays), "Two bays are on one spot."),
            (0 < len(self.plots) < self.builds, 'There are fewer "plots" than "builds".'),
            (self.extras > houses, 'There are more "extras" than houses.'),
            (
                self.fleet and any(wish.truck for wish in self.wishes),
                'With a "fleet", a wish cannot name a truck, which may be fired.',
            ),
        ):
            if fault:
                raise BadInput(why)


@dataclass(frozen=True)
class Tried:
    """Some answers, each run to its end."""

    ends: Endings
    first: Outcomes  # before any truck has moved
    last: Outcomes
    scale: Floats  # pixels for each unit of the stretched map
    shrinkage: Floats  # the most by which stretching shortens a distance

    def judged(self, wishes: Sequence[AnyWish]) -> tuple[np.ndarray, np.ndarray, Floats]:
        """Which win; which look right at first; and by how many pixels each is clear."""
        wins = np.all([wish.granted(self.last) for wish in wishes], axis=0)
        at_first = [wish.granted(self.first) for wish in wishes if wish.shows_at_once]
        looks = np.all(at_first, axis=0) if at_first else np.zeros_like(wins)
        rims = [wish.clearance(self.last) * self.shrinkage for wish in wishes]
        return wins, looks, np.min([self.ends.clearance, *rims], axis=0) * self.scale


def sites(town: Town, spots: Sequence[tuple[float, float]]) -> Points:
    """Bays or plots, from the file's units to this town's map."""
    return town.units.to_map(np.array(spots, dtype=np.float64).reshape(-1, 2))


def by_fleet(answers: list[Choices], at_once: int) -> Iterator[tuple[float, list[Choices]]]:
    """In batches that have one number of trucks each, with the share that is then done."""
    for rows in batches(len(answers), at_once):
        for _, batch in groupby(answers[rows], lambda answer: len(answer.get("bays", ()))):
            yield rows.stop / len(answers), list(batch)


@lru_cache(maxsize=16)
def _changed_town(
    goal: Wishes, town: Town, plots: tuple[int, ...], extras: tuple[int, ...], squeeze: float
) -> Town:
    if not plots and not extras and squeeze == 1:
        return town
    orders = np.append(town.orders, [goal.new_orders] * len(plots))
    orders[list(extras)] += goal.extra_orders
    units = Stretched(town.units, np.zeros(2), np.array([squeeze, 1]))
    return Town(
        np.vstack([town.surveyed, *(goal.plots[plot] for plot in plots)]),
        orders,
        name=town.name,
        house_names=[*map(town.house_name, range(len(town))), *[goal.new_name] * len(plots)],
        axes=town.axes,
        units=town.units if squeeze == 1 else units,
    )
