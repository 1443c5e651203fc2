"""The same town turned, mirrored and renumbered: just as hard, and with another answer.

Any change here changes the towns of hand-ins that have been made.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np
from msgspec.structs import replace as with_fields

from game.engine.arrays import Floats, Points, corners
from game.engine.plan import Plan
from game.engine.town import Town
from game.rules.census import pixels_per_unit
from game.rules.dice import Dice
from game.rules.goals.wish_kinds import AnyWish, Parks, houses_named
from game.rules.level import Goal, Level
from game.rules.moves import Choose, Drag, Hire, Mark, Move, Reassign
from game.rules.story import Story

# Cosines and sines are whole numbers over this. Whole coordinates then turn without rounding, so
# a tie stays a tie, and every machine gets the same town to the last bit.
_UNIT = 2**16
_OFF_THE_CIRCLE = 1024  # of _UNIT², so that lengths change by about one part in ten million
_LEAST_ZOOM = 0.85  # a town that lies across the map is drawn smaller, and is harder to read
_ANGLES_TRIED = 20
# A name that is safe to replace in a sentence. One that begins with "A" is taken for the article.
_WORD = re.compile(r"\b(?:(?<!^)(?<![.?!] )A|(?!A\b)[A-Z][a-z]*)\b")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+")
_DIRECTION = re.compile(
    r"\b(north|south|east|west|bays? \d|(the|far) (left|right|top|bottom)\b(?! [a-z]{4}))",
    re.IGNORECASE,
)

Order = tuple[int, ...]  # for each new number, the old one
Spot = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Turn:
    matrix: Floats
    pivot: Floats
    houses: Order
    bays: Order
    plots: Order

    def spots(self, points: Points) -> Points:
        # Not a matrix product, which some machines fuse, and so round differently.
        x, y = (points - self.pivot).T
        turned = np.column_stack([a * x + b * y for a, b in self.matrix])
        return np.asarray(turned + self.pivot)

    def spots_back(self, points: Points) -> Points:
        return np.asarray((points - self.pivot) @ np.linalg.inv(self.matrix).T + self.pivot)

    def plan(self, plan: Plan) -> Plan:
        return Plan(self.spots(plan.trucks), plan.assignment[list(self.houses)])

    def move(self, move: Move) -> Move:
        match move:
            case Drag() | Hire():
                ((x, y),) = self._sites(((move.x, move.y),))
                return with_fields(move, x=x, y=y)
            case Reassign() | Mark():
                return with_fields(move, houses=tuple(map(self.houses.index, move.houses)))
            case Choose():
                orders = {"bays": self.bays, "plots": self.plots, "extras": self.houses}
                if order := orders.get(move.part):
                    return with_fields(move, picks=tuple(map(order.index, move.picks)))
        return move

    def level(self, level: Level) -> Level:
        """The names keep their numbers, and so go to other houses."""
        old, order = level.town, list(self.houses)
        town = Town(
            self.spots(old.houses[order]),
            old.orders[order],
            name=old.name,
            house_names=old.house_names,
        )
        return Level(
            town,
            self.plan(level.start),
            level.truck_names,
            self._goal(level.goal),
            level.tools,
            level.later_tools,
            self._story(without_directions(level.story), old),
            tuple(with_fields(item, points=self._sites(item.points)) for item in level.scenery),
        )

    def _story(self, story: Story, old: Town) -> Story:
        """The nudge and the lesson speak of the answer, so they follow its houses' new names."""
        if old.house_names is None or not (story.nudge or story.lesson):
            return story
        was = old.house_names.tolist()
        names = {was[house]: name for house, name in zip(self.houses, was, strict=True)}

        def renamed(text: str) -> str:
            return _WORD.sub(lambda word: names.get(word[0], word[0]), text)

        return with_fields(story, nudge=renamed(story.nudge), lesson=renamed(story.lesson))

    def _goal(self, goal: Goal) -> Goal:
        turned = {
            "bays": self._sites(tuple(goal.marked("bays")[old] for old in self.bays)),
            "plots": self._sites(tuple(goal.marked("plots")[old] for old in self.plots)),
            "wishes": tuple(map(self._wish, goal.marked("wishes"))),
        }
        return with_fields(goal, **{mark: turned[mark] for mark in goal.marks})

    def _wish(self, wish: AnyWish) -> AnyWish:
        if not isinstance(wish, Parks):
            return wish
        ((x, y),) = self._sites(((wish.x, wish.y),))
        return with_fields(wish, x=x, y=y)

    def _sites(self, spots: tuple[Spot, ...]) -> tuple[Spot, ...]:
        return tuple((x, y) for x, y in self.spots(np.reshape(spots, (-1, 2))).tolist())


def why_not_turned(level: Level) -> str:
    town = level.town
    if town.axes or town.units.distance or town.classes:
        return "its map shows real places or measurements"
    return level.goal.why_not_turned


def roll_turn(dice: Dice, level: Level) -> Turn:
    """It renumbers nothing."""
    goal, town = level.goal, level.town
    bays, plots = goal.marked("bays"), goal.marked("plots")
    on_map = np.vstack([town.houses, level.start.trucks, np.reshape([*bays, *plots], (-1, 2))])
    mirror = np.diag([dice.pick((1.0, -1.0)), dice.pick((1.0, -1.0))])
    orders = (tuple(range(len(things))) for things in (town.houses, bays, plots))
    mirrored = Turn(mirror, np.round(np.add(*corners(on_map)) / 2), *orders)
    if town.is_street or goal.uses_axes:
        return mirrored
    for _ in range(_ANGLES_TRIED):
        cos, sin = dice.pick(_angles())
        turn = replace(mirrored, matrix=mirror @ [[cos, -sin], [sin, cos]] / _UNIT)
        if pixels_per_unit(turn.spots(on_map)) >= _LEAST_ZOOM * pixels_per_unit(on_map):
            return turn
    return mirrored


def renumbered(dice: Dice, turn: Turn, level: Level) -> Turn:
    """A name goes only to a house with the same orders, so that "Tower" stays a tower."""
    alike, named = defaultdict(list), named_houses(level)
    for house, orders in enumerate(level.town.orders.tolist()):
        if house not in named:
            alike[orders].append(house)
    swaps: dict[int, int] = {}
    for houses in alike.values():
        swaps |= zip(houses, dice.shuffled(houses), strict=True)
    return replace(
        turn,
        houses=tuple(swaps.get(house, house) for house in turn.houses),
        bays=tuple(dice.shuffled(turn.bays)),
        plots=tuple(dice.shuffled(turn.plots)),
    )


@lru_cache(maxsize=1024)
def named_houses(level: Level) -> frozenset[int]:
    """Those that keep their names, since a wish or the story speaks of them."""
    town, story = level.town, level.story
    wished = {name for wish in level.goal.marked("wishes") for name in houses_named(wish)}
    told = " ".join([story.text, *(prompt.text for prompt in story.prompts)])

    def is_named(name: str) -> bool:
        words = told if _WORD.fullmatch(f" {name}", 1) else f"{told} {story.nudge} {story.lesson}"
        is_told = name in words and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words)
        return name in wished or bool(is_told)

    return frozenset(house for house in range(len(town)) if is_named(town.house_name(house)))


@lru_cache(maxsize=1024)
def without_directions(story: Story) -> Story:
    """Less the sentences that turning would make false."""

    def kept(text: str) -> str:
        if not _DIRECTION.search(text):
            return text
        return " ".join(one for one in _SENTENCE_END.split(text) if not _DIRECTION.search(one))

    prompts = tuple(prompt for prompt in story.prompts if not _DIRECTION.search(prompt.text))
    text, nudge, lesson = map(kept, (story.text, story.nudge, story.lesson))
    return with_fields(story, text=text, nudge=nudge, lesson=lesson, prompts=prompts)


@cache
def _angles() -> list[tuple[int, int]]:
    """Round half a circle; mirroring gives the rest."""
    cosines = np.arange(-_UNIT, _UNIT, dtype=np.int64)
    sines = np.sqrt(_UNIT**2 - cosines**2).round().astype(np.int64)
    near = np.abs(cosines**2 + sines**2 - _UNIT**2) < _OFF_THE_CIRCLE
    return list(zip(cosines[near].tolist(), sines[near].tolist(), strict=True))
