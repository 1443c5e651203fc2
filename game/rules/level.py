"""A level: a town, a goal, the moves allowed, star thresholds and a short story."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import msgspec
from msgspec import Struct

from game.engine.plan import Plan, nearest_plan
from game.engine.starts import place_trucks
from game.engine.town import Town
from game.rules.goals import ChooseTheStart, CutTheBill, Goal, Predict, carried_over
from game.rules.moves import Move
from game.rules.position import Position
from game.rules.truck_names import name_trucks

Tool = Literal[
    "drag",  # move a truck
    "reassign",  # pass houses to another truck
    "dispatch",  # send every house to its nearest truck, on a press or during a drag
    "mean",  # drive every truck to that centre of its houses
    "median",
    "medoid",
    "hire",  # hire and fire trucks
    "mark",  # predict
    "auto",  # houses always follow a drag to their nearest truck
    "snap",  # a dragged truck snaps to a house that it comes close to
    "consultant",  # watch the consultant
    "best",  # show the best plan
    "starts",  # try 200 starts
    "elbow",  # how many trucks?
    "newcomer",  # drop a new house on the map
    "sandbox",  # standardise the axes, or play with another number of trucks
]
_AIDS: frozenset[Tool] = frozenset({"best", "starts", "elbow", "newcomer", "sandbox"})


def every_tool(goal: Goal) -> frozenset[Tool]:
    """All that makes sense under a goal: what a custom town offers."""
    if isinstance(goal, Predict):
        return frozenset({"mark"})
    if isinstance(goal, ChooseTheStart):
        return _AIDS | {"drag", "auto"}
    tools: list[Tool] = [*_AIDS, "drag", "reassign", "dispatch", "medoid", "consultant"]
    if not goal.driveways:
        tools += ["mean", "median"]
    if goal.rent:
        tools += ["hire"]
    return frozenset(tools)


class _Data(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Prompt(_Data, frozen=True):
    """One line that says what to try, shown until the player has used that tool."""

    text: str
    until: Tool


class Story(_Data, frozen=True):
    chapter: str = ""
    number: int = 0  # the level's place in the campaign
    text: str = ""
    prompts: tuple[Prompt, ...] = ()
    nudge: str = ""  # the first hint
    term: str = ""  # the textbook word that the closing card gives
    lesson: str = ""


class Scenery(_Data, frozen=True):
    """Something to look at, placed in the file's own units. It never affects a cost."""

    kind: Literal["water", "island", "field", "park", "plaza", "sign", "answer"]
    points: tuple[tuple[float, float], ...]  # an outline that is drawn smoothed, or a sign's spot
    text: str = ""  # an "answer" is a sign that shows once the player has committed


class Par(_Data, frozen=True):
    """The scores that a player's is measured against, under the level's own rules."""

    start: float
    best: float
    stars: tuple[float, ...]  # for one, two and three; none if the start cannot be bettered
    consultant: float | None = None
    proven: bool = False


@dataclass(frozen=True, eq=False)
class Level:
    town: Town
    start: Plan
    truck_names: tuple[str, ...]
    goal: Goal = field(default_factory=CutTheBill)
    tools: frozenset[Tool] = frozenset()  # left empty, every tool
    later_tools: frozenset[Tool] = frozenset()  # offered once the player has committed
    story: Story = field(default_factory=Story)
    scenery: tuple[Scenery, ...] = ()
    par: Par | None = None  # stored for the campaign, worked out for other towns
    solution: tuple[Move, ...] = ()
    id: str | None = None  # campaign levels only

    def __post_init__(self) -> None:
        if not self.tools:
            object.__setattr__(self, "tools", every_tool(self.goal))

    @cached_property
    def opening(self) -> Position:
        return Position(self.start, self.truck_names)

    @cached_property
    def fingerprint(self) -> str:
        """Equal for levels whose scores can be compared: same houses, truck count and goal."""
        town = self.town
        terms = (len(self.start.trucks), town.units.geographic, town.is_standardized, self.goal)
        digest = hashlib.sha256(msgspec.json.encode(terms))
        for numbers in (town.surveyed, town.orders):
            digest.update(numbers.astype("<f8").tobytes())
        return digest.hexdigest()[:32]

    def score(self, position: Position) -> float:
        return self.goal.score(self.town, position)

    def with_trucks(self, count: int, seed: int = 0) -> "Level":
        """The same town as a custom one, with `count` trucks placed by k-means++."""
        start = nearest_plan(self.town, place_trucks(self.town, count, seed=seed))
        return self._custom(self.town, start)

    def standardized(self, on: bool = True) -> "Level":
        """The same town and start as a custom one, with or without standardised axes."""
        town = self.town.standardized if on else self.town.raw
        return self._custom(town, carried_over(self.start, self.town, town))

    def varied(self, trucks: int, standardize: bool) -> "Level":
        """The same houses with that many trucks, on those axes: itself, if nothing differs."""
        level = self if standardize == self.town.is_standardized else self.standardized(standardize)
        return level if trucks == len(level.truck_names) else level.with_trucks(trucks)

    def moves_left(self, position: Position) -> int | None:
        return None if self.goal.budget is None else self.goal.budget - position.spent

    def _custom(self, town: Town, start: Plan) -> "Level":
        names = name_trucks(len(start.trucks), self.truck_names)
        goal = CutTheBill() if isinstance(self.goal, Predict) else self.goal
        return Level(town, start, names, goal, scenery=self.scenery)
