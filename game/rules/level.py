"""A level, and the interface that every kind of goal fills in. Each of the two knows the other."""

import hashlib
import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta, Struct

from game.engine.arrays import Floats
from game.engine.consultant import consult
from game.engine.costs import Cost, bill
from game.engine.display import Displayable
from game.engine.errors import BadInput
from game.engine.limits import MAX_COORDINATE
from game.engine.plan import Plan, nearest_plan
from game.engine.restarts import RunOptions
from game.engine.starts import place_trucks
from game.engine.tasks import Stream, Task
from game.engine.town import Town
from game.rules.census import Census
from game.rules.effort import Effort, Run
from game.rules.matching import carried_over
from game.rules.moves import Highlight, IllegalMove, Move
from game.rules.par import Baselines, Par
from game.rules.position import Part, Position
from game.rules.story import Scenery, Story
from game.rules.tools import TRUCK_TOOLS, Tool
from game.rules.truck_names import name_trucks
from game.rules.wording import COST_NAMES, headline, listed

Count = Annotated[int, Meta(ge=1)]
Site = Literal["bays", "plots"]
Mark = Literal[Site, "wishes"]


class Hint(NamedTuple):
    text: str
    highlight: Highlight = Highlight()
    move: Move | None = None


class Goal(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True, omit_defaults=True):
    """By default the lowest score wins, and a hands-off run of the consultant decides it."""

    cost: Cost = "gas"
    needs: ClassVar[frozenset[Tool]] = TRUCK_TOOLS  # a level must offer one of these
    scores_every_move: ClassVar[bool] = False  # or only the position that is committed
    needs_flat_map: ClassVar[bool] = False
    run_shows_answer: ClassVar[bool] = False
    counts_assignment: ClassVar[bool] = True  # or only where the trucks stand
    marks: ClassVar[tuple[Mark, ...]] = ()  # its fields that lie on the map

    @classmethod
    def kind(cls) -> str:
        """Its name in a level file."""
        return str(cls.__struct_config__.tag)

    # The rules.

    @property
    def summary(self) -> str:
        raise NotImplementedError

    @property
    def tools(self) -> frozenset[Tool]:
        """All that make sense: what a level offers unless it lists its own."""
        return self.needs

    @property
    def budget(self) -> int | None:
        return None

    @property
    def driveways(self) -> bool:
        return False

    @property
    def run_options(self) -> RunOptions:
        return RunOptions()

    def opening(self, level: "Level") -> Position:
        """It raises BadInput if the goal does not fit the level."""
        return Position(level.start, level.truck_names)

    def choose(
        self, level: "Level", position: Position, part: Part, picks: tuple[int, ...]
    ) -> Position:
        raise IllegalMove("There is nothing to choose in this level.")

    def still_to_do(self, position: Position) -> str:
        """What the player has to choose before a run, if anything."""
        return ""

    def handover(self, town: Town, position: Position) -> tuple[Town, Plan]:
        """The town and plan that the consultant is given."""
        return town, position.plan

    def ending(self, town: Town, position: Position) -> Task[Plan]:
        """Where the consultant ends from this position, on the town's own map."""
        given, plan = self.handover(town, position)
        for half in consult(given, plan, self.run_options.center, self.run_options.max_steps):
            plan = half.plan
            yield 0.0
        return plan if given is town else carried_over(plan, given, town)

    def for_other_trucks(self) -> "Goal":
        """The goal for the same houses with other trucks, or on other axes."""
        return self

    # The map, which the editor draws on and homework turns.

    def marked(self, mark: Mark) -> tuple[Any, ...]:
        """Its bays, plots or wishes, if it has any."""
        return getattr(self, mark) if mark in self.marks else ()

    @property
    def uses_axes(self) -> bool:
        """Whether east and north play a part, so that the town may be mirrored but not turned."""
        return False

    @property
    def why_not_turned(self) -> str:
        """Why a turned town would have the same answer, if it would."""
        return ""

    # The score.

    def score(self, town: Town, position: Position) -> float:
        raise NotImplementedError

    def judge(self, town: Town, position: Position) -> Run | None:
        """The run to count against the player, where runs are counted."""
        return None

    def scored_plan(self, town: Town, position: Position) -> Task[Plan]:
        return self.ending(town, position)

    @property
    def highest_wins(self) -> bool:
        return False

    def beats(self, score: float, other: float, by: float = 1e-12) -> bool:
        """Whether `score` is better by more than that share, which by default is rounding."""
        return not math.isclose(score, other, rel_tol=by) and (score > other) == self.highest_wins

    def clearly_beats(self, score: float, other: float) -> bool:
        """Better by more than the last digits of a search for a median."""
        return self.beats(score, other, by=1e-7)

    def show(self, score: float) -> str:
        return headline(score)

    def rent_for(self, plan: Plan) -> float:
        return 0.0

    def price(self, town: Town, plan: Plan) -> float:
        return bill(town, plan, self.cost) + self.rent_for(plan)

    @property
    def price_name(self) -> str:
        return COST_NAMES[self.cost]

    # The stars.

    def thresholds(self, start: float, best: float, consultant: float | None) -> tuple[float, ...]:
        """For one, two and three stars. Each is strictly better than the start."""
        raise NotImplementedError

    def set_par(
        self, start: float, best: float, consultant: float | None = None, proven: bool = False
    ) -> Par:
        stars = self.thresholds(start, best, consultant) if self.clearly_beats(best, start) else ()
        return Par(start, best, stars, consultant, proven)

    def stars(self, par: Par, score: float, effort: Effort | None = None) -> int:
        def reached(star: float) -> bool:
            # A score that is written just like the threshold must not miss it by an unseen digit.
            looks_equal = self.show(score) == self.show(star) and not self.beats(star, score, 2e-4)
            return not self.beats(star, score) or (looks_equal and self.beats(score, par.start))

        return sum(map(reached, par.stars))

    # The solver and the hints.

    def solve(self, level: "Level", tries: int | None = None) -> Stream[Baselines]:
        """The best that can be done under the level's own rules, again as it improves."""
        raise NotImplementedError

    def has_rival(self, level: "Level") -> bool:
        """Whether the consultant's ending from the level's start is worth comparing with."""
        return True

    def nudge(self, level: "Level", position: Position) -> Hint:
        """Where to look, without saying what to do."""
        return Hint(level.story.nudge or self.summary)

    def good_move(self, level: "Level", position: Position, known: Baselines) -> Task[Hint]:
        """A legal move on the way to three stars."""
        raise NotImplementedError

    # For authors, and for another try.

    def census(self, level: "Level") -> Task[Census]:
        yield 1.0
        return Census()

    # Saved progress.

    @property
    def save_key(self) -> object:
        """Hashed into the keys of saved progress, so the tag and fields are a stored format."""
        return self

    @property
    def start_matters(self) -> bool:
        """Whether scores from different starts cannot be compared."""
        return self.budget is not None


@dataclass(frozen=True, eq=False)
class Level(Displayable):
    town: Town
    start: Plan
    truck_names: tuple[str, ...]
    goal: Goal
    tools: frozenset[Tool] = frozenset()  # left empty, all of the goal's
    later_tools: frozenset[Tool] = frozenset()  # offered once the player has committed
    story: Story = field(default_factory=Story)
    scenery: tuple[Scenery, ...] = ()
    par: Par | None = None  # stored for the campaign, worked out for other towns
    solution: tuple[Move, ...] = ()
    id: str | None = None  # campaign levels only
    opening: Position = field(init=False)

    def __post_init__(self) -> None:
        if not self.tools:
            object.__setattr__(self, "tools", self.goal.tools)
        if not self.tools & self.goal.needs:
            raise BadInput(
                f"The goal {self.goal.kind()!r} cannot be reached with the tools "
                f'{listed(sorted(self.tools))}. Add to "tools": '
                f"{listed(sorted(self.goal.needs), 'or')}."
            )
        if self.goal.needs_flat_map and self.town.units.curved:
            raise BadInput("A puzzle needs a flat map, and this town is too wide for one.")
        object.__setattr__(self, "opening", self.goal.opening(self))

    @cached_property
    def fingerprint(self) -> str:
        """Equal for levels whose scores can be compared: same houses, truck count and goal."""
        town = self.town
        terms = len(self.start.trucks), town.units.geographic, town.is_standardized
        digest = hashlib.sha256(msgspec.json.encode((*terms, self.goal.save_key)))
        for numbers in (town.surveyed, town.orders):
            digest.update(numbers.astype("<f8").tobytes())
        return digest.hexdigest()[:32]

    @property
    def houses_follow(self) -> bool:
        """Whether a drag can take the houses to their nearest trucks at no extra price."""
        return bool(self.tools & {"auto", "dispatch"})

    @property
    def houses_can_switch(self) -> bool:
        return self.houses_follow or "reassign" in self.tools

    @property
    def trucks_can_move(self) -> bool:
        return bool(self.tools & TRUCK_TOOLS)

    @property
    def is_free_play(self) -> bool:
        """Whether the player can set up any plan at all."""
        regroups = self.houses_can_switch or not self.goal.counts_assignment
        return "drag" in self.tools and regroups and self.goal.budget is None

    def score(self, position: Position) -> float:
        return self.goal.score(self.town, position)

    def moves_left(self, position: Position) -> int | None:
        return None if self.goal.budget is None else self.goal.budget - position.spent

    def parking_spot(self, x: float, y: float) -> Floats:
        spot, houses = np.array([x, y]), self.town.houses
        if not (np.abs(spot) <= 10 * MAX_COORDINATE).all():
            raise IllegalMove("That is off the map.")
        return houses[((houses - spot) ** 2).sum(axis=1).argmin()] if self.goal.driveways else spot

    def choose(self, position: Position, part: Part, picks: tuple[int, ...]) -> Position:
        return self.goal.choose(self, position, part, picks)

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

    def _custom(self, town: Town, start: Plan) -> "Level":
        names = name_trucks(len(start.trucks), self.truck_names)
        return Level(town, start, names, self.goal.for_other_trucks(), scenery=self.scenery)
