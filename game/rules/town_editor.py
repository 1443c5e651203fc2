"""A level being drawn: a town with a goal, a story and tools."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count, product
from string import ascii_uppercase
from typing import Literal

import msgspec
import numpy as np
from msgspec.structs import replace as with_fields

from game.engine.arrays import Floats, Indices
from game.engine.errors import BadInput
from game.engine.plan import nearest_plan
from game.engine.town import Names, as_names
from game.rules.goals.cut import CutTheBill
from game.rules.goals.wish_kinds import (
    AnyWish,
    Outcomes,
    house_called,
    houses_named,
    with_houses_renamed,
)
from game.rules.goals.wishes import MOST_HOUSES
from game.rules.level import Goal, Level, Mark, Site
from game.rules.story import Scenery, Story
from game.rules.tools import Tool
from game.rules.town_draft import TownDraft
from game.rules.wording import shortened

Offer = Literal["now", "later", "never"]
Spot = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Draft(TownDraft):
    """Its goal may be half made: only `level` asks that it make sense."""

    goal: Goal = field(default_factory=CutTheBill)
    tools: frozenset[Tool] = frozenset()
    later_tools: frozenset[Tool] = frozenset()
    story: Story = field(default_factory=Story)
    scenery: tuple[Scenery, ...] = ()

    @classmethod
    def of(cls, level: Level) -> "Draft":
        """A campaign level gives only its town; a user's own keeps its story and tools."""
        town, start = level.town, level.start
        loyal = start.assignment != nearest_plan(town, start.trucks).assignment
        draft = cls(
            name=town.name,
            surveyed=town.surveyed,
            houses=town.houses,
            orders=town.orders,
            house_names=town.house_names,
            classes=town.classes,
            plan=start,
            loyal=loyal,
            truck_names=level.truck_names,
            goal=level.goal,
            units=town.units,
            axes=town.axes,
            scenery=level.scenery,
            _streets=town,
        )._lettered()
        if level.id:
            return draft
        return replace(draft, tools=level.tools, later_tools=level.later_tools, story=level.story)

    @property
    def is_blank(self) -> bool:
        """Whether there is nothing in it to lose."""
        marked = any(map(self.goal.marked, self.goal.marks))
        return not len(self.houses) and not marked and self.story == Story()

    @property
    def fault(self) -> str:
        """Why it is not a level yet, if it is not."""
        try:
            self.level()
        except BadInput as fault:
            return str(fault)
        return ""

    def level(self) -> Level:
        return Level(
            self.town,
            self.plan,
            self.truck_names,
            self.goal,
            self.tools,
            self.later_tools,
            self.story,
            self.scenery,
        )

    # The goal, the story and the tools.

    def with_goal(self, goal: Goal) -> "Draft":
        draft = replace(self, goal=goal)._lettered()
        if goal.tools == self.goal.tools:
            return draft
        return replace(draft, tools=frozenset(), later_tools=frozenset())

    def with_story(self, part: str, text: str) -> "Draft":
        return replace(self, story=with_fields(self.story, **{part: text}))

    def offer(self, tool: Tool) -> Offer:
        if tool in (self.tools or self.goal.tools):
            return "now"
        return "later" if tool in self.later_tools else "never"

    def with_offer(self, tool: Tool, offer: Offer) -> "Draft":
        now, later = (self.tools or self.goal.tools) - {tool}, self.later_tools - {tool}
        if offer == "now":
            now |= {tool}
        elif offer == "later":
            later |= {tool}
        if not now & self.goal.needs:
            raise BadInput("Without that tool, the goal could not be reached.")
        return replace(self, tools=now, later_tools=later)

    # Bays, plots and wishes.

    def sites(self, kind: Site) -> tuple[Spot, ...]:
        """In the file's own units."""
        return self.goal.marked(kind)

    def in_file(self, point: Floats) -> Spot:
        x, y = self.units.to_file(point[None])[0].tolist()
        return x, y

    def put_site(self, kind: Site, point: Floats, site: int | None = None) -> "Draft":
        """Move that one, or add one."""
        return self._marked(kind, site, self.in_file(point))

    @property
    def wishes(self) -> tuple[AnyWish, ...]:
        return self.goal.marked("wishes")

    @property
    def outcome(self) -> Outcomes:
        """How things stand before a truck has moved."""
        owners, trucks = self.plan.assignment.astype(np.intp), self.plan.trucks
        return Outcomes(self.town, self.truck_names, owners[None], trucks[None], np.array([1]))

    def put_wish(self, wish: AnyWish, number: int | None = None) -> "Draft":
        """Change that one, or add one."""
        if not 0 < len(self.houses) <= MOST_HOUSES:
            raise BadInput(f"A town with wishes takes 1 to {MOST_HOUSES:,} houses.")
        for name in houses_named(wish):
            house_called(self.town, name)
        if wish in (other for at, other in enumerate(self.wishes) if at != number):
            raise BadInput("That is wished for already.")
        return self._marked("wishes", number, wish)

    def with_only(self, wish: AnyWish) -> "Draft":
        return self._with_wishes([wish])

    def erase_mark(self, kind: Mark, number: int) -> "Draft":
        return self._marked(kind, number)

    def _marked(self, kind: Mark, number: int | None, *new: Spot | AnyWish) -> "Draft":
        old = self.goal.marked(kind)
        marks = (*old, *new) if number is None else (*old[:number], *new, *old[number + 1 :])
        goal = with_fields(self.goal, **{kind: marks})
        try:  # the file's format sets the limits
            msgspec.convert(msgspec.to_builtins(goal), type(goal))
        except msgspec.ValidationError as error:
            why = f"The limit is {len(old)} {kind}." if "length" in str(error) else None
            raise BadInput(why or "That is off the map.") from error
        return replace(self, goal=goal)

    def _with_wishes(self, wishes: Iterable[AnyWish]) -> "Draft":
        return (
            replace(self, goal=with_fields(self.goal, wishes=tuple(wishes)))
            if self.wishes
            else self
        )

    # The houses and trucks that wishes name.

    def erase_houses(self, houses: Indices) -> "Draft":
        gone = set(map(self.town.house_name, houses.tolist())) if self.wishes else set()
        left = self._with_wishes(w for w in self.wishes if gone.isdisjoint(houses_named(w)))
        return TownDraft.erase_houses(left, houses)

    def remove_truck(self, truck: int) -> "Draft":
        gone = self.truck_names[truck]
        return super().remove_truck(truck)._with_wishes(w for w in self.wishes if w.truck != gone)

    def rename_house(self, house: int, name: str) -> "Draft":
        old, name = self.town.house_name(house), name.strip()
        names = as_names([""] * len(self.houses) if self.house_names is None else self.house_names)
        if not name:
            raise BadInput("Type a name.")
        if name != old and (names == name).any():
            raise BadInput(f"Another house is called {shortened(name)}.")
        names = names.copy()
        names[house] = name
        return self._renamed(names, {old: name})

    def _renamed(self, names: Names, changes: Mapping[str, str]) -> "Draft":
        wishes = (with_houses_renamed(wish, changes) for wish in self.wishes)
        return replace(self, house_names=names)._with_wishes(wishes)

    def _checked(self) -> "Draft":
        return super()._checked()._lettered()

    def _lettered(self) -> "Draft":
        """A puzzle's houses all have names, since their numbers change when one is erased."""
        if len(self.houses) > MOST_HOUSES or not self.goal.marks:
            return self
        names = [""] * len(self.houses) if self.house_names is None else self.house_names.tolist()
        if all(names):
            return self
        taken = set(names)
        spare = (letters for letters in _letters() if letters not in taken)
        given = [name or next(spare) for name in names]
        numbers = {
            str(at): new
            for at, (old, new) in enumerate(zip(names, given, strict=True), 1)
            if not old
        }
        return self._renamed(
            as_names(given), {n: new for n, new in numbers.items() if n not in taken}
        )


def _letters() -> Iterator[str]:
    """A to Z, then AA, AB and so on."""
    return ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
