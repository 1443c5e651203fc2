"""A town being drawn. Every edit gives a new draft, so undo is a list here too."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count, product
from string import ascii_uppercase
from typing import Literal

import msgspec
import numpy as np
from msgspec.structs import replace as with_fields

from game.engine.arrays import Assignment, Flags, Floats, Indices, Points
from game.engine.classes import Classes
from game.engine.errors import BadInput
from game.engine.limits import MAX_HOUSES, MAX_REACH_KM, MAX_TRUCKS
from game.engine.plan import Plan, nearest_plan
from game.engine.town import Names, Town, as_names
from game.engine.units import Geographic, Units, may_reach
from game.rules.goals.cut import CutTheBill
from game.rules.goals.wish_kinds import (
    AnyWish,
    Outcomes,
    house_called,
    houses_named,
    with_houses_renamed,
)
from game.rules.goals.wishes import MOST_HOUSES
from game.rules.level import Goal, Level
from game.rules.story import Scenery, Story
from game.rules.tools import Tool
from game.rules.truck_names import name_trucks
from game.rules.wording import shortened

Site = Literal["bays", "plots"]
Mark = Literal[Site, "wishes"]  # the fields of a goal that are drawn on the map
Offer = Literal["now", "later", "never"]
Spot = tuple[float, float]

MARKS: tuple[Mark, ...] = ("bays", "plots", "wishes")
_BLANK_TRUCKS = ((10.0, 8.0), (20.0, 22.0), (30.0, 8.0))


@dataclass(frozen=True, eq=False)
class Draft:
    """Edits take positions on the map, and raise BadInput for what no town may be.

    Its goal may be half made: only `level` asks that it make sense.
    """

    name: str = "My town"
    surveyed: Points = field(default_factory=lambda: np.empty((0, 2)))
    houses: Points = field(default_factory=lambda: np.empty((0, 2)))
    orders: Floats = field(default_factory=lambda: np.empty(0))
    house_names: Names | None = None
    classes: Classes | None = None
    plan: Plan = field(default_factory=lambda: Plan(_BLANK_TRUCKS, []))
    # A loyal house keeps its truck when another comes nearer.
    loyal: Flags = field(default_factory=lambda: np.empty(0, bool))
    truck_names: tuple[str, ...] = name_trucks(len(_BLANK_TRUCKS))
    goal: Goal = field(default_factory=CutTheBill)
    units: Units = field(default_factory=Units)
    axes: tuple[str, str] | None = None
    tools: frozenset[Tool] = frozenset()
    later_tools: frozenset[Tool] = frozenset()
    story: Story = field(default_factory=Story)
    scenery: tuple[Scenery, ...] = ()
    # For finding nearest trucks, not for its orders. Kept since a large town is slow to sort.
    _streets: Town | None = None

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

    @cached_property
    def town(self) -> Town:
        return Town(
            self.surveyed,
            self.orders,
            name=self.name.strip() or "My town",
            house_names=self.house_names,
            classes=self.classes,
            axes=self.axes,
            units=self.units,
        )

    @property
    def is_blank(self) -> bool:
        """Whether there is nothing in it to lose."""
        marked = any(getattr(self.goal, mark, ()) for mark in MARKS)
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
        return getattr(self.goal, kind, ())

    def in_file(self, point: Floats) -> Spot:
        x, y = self.units.to_file(point[None])[0].tolist()
        return x, y

    def put_site(self, kind: Site, point: Floats, site: int | None = None) -> "Draft":
        """Move that one, or add one."""
        return self._marked(kind, site, self.in_file(point))

    @property
    def wishes(self) -> tuple[AnyWish, ...]:
        return getattr(self.goal, "wishes", ())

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
        old = getattr(self.goal, kind)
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

    # Houses and trucks.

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

    def _lettered(self) -> "Draft":
        """A puzzle's houses all have names, since their numbers change when one is erased."""
        if len(self.houses) > MOST_HOUSES or not any(hasattr(self.goal, mark) for mark in MARKS):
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

    def add_houses(self, points: Points, orders: float) -> "Draft":
        if len(self.houses) + len(points) > MAX_HOUSES:
            raise BadInput(f"The limit is {MAX_HOUSES:,} houses.")
        names = self.house_names
        assignment = np.concatenate([self.plan.assignment, _nearest(points, self.plan.trucks)])
        return replace(
            self,
            surveyed=np.hstack([self.surveyed.T, self.units.to_file(points).T]).T,
            houses=np.hstack([self.houses.T, points.T]).T,
            orders=np.concatenate([self.orders, np.full(len(points), float(orders))]),
            house_names=None if names is None else np.append(names, [""] * len(points)),
            classes=self.classes and self.classes.with_more(len(points)),
            plan=Plan(self.plan.trucks, assignment),
            loyal=np.concatenate([self.loyal, np.zeros(len(points), bool)]),
            _streets=None,
        )._checked()

    def erase_houses(self, houses: Indices) -> "Draft":
        kept = np.ones(len(self.houses), bool)
        kept[houses] = False
        gone = set(map(self.town.house_name, houses.tolist())) if self.wishes else set()
        return replace(
            self._with_wishes(w for w in self.wishes if gone.isdisjoint(houses_named(w))),
            surveyed=_kept(self.surveyed, kept),
            houses=_kept(self.houses, kept),
            orders=self.orders[kept],
            house_names=None if self.house_names is None else self.house_names[kept],
            classes=self.classes and self.classes.only(kept),
            plan=Plan(self.plan.trucks, self.plan.assignment[kept]),
            loyal=self.loyal[kept],
            _streets=None,
        )._checked()

    def move_house(self, house: int, point: Floats) -> "Draft":
        surveyed, houses = self.surveyed.copy("F"), self.houses.copy("F")
        surveyed[house], houses[house] = self.units.to_file(point[None])[0], point
        nearest = _nearest(point[None], self.plan.trucks)
        plan = self.plan if self.loyal[house] else self.plan.with_houses([house], nearest)
        return replace(self, surveyed=surveyed, houses=houses, plan=plan, _streets=None)._checked()

    def set_orders(self, houses: Indices, orders: float) -> "Draft":
        changed = self.orders.copy()
        changed[houses] = orders
        return replace(self, orders=changed)._checked()

    def pass_on(self, house: int) -> "Draft":
        """Start this house with the next truck."""
        truck = (int(self.plan.assignment[house]) + 1) % len(self.truck_names)
        loyal = self.loyal.copy()
        loyal[house] = truck != _nearest(self.houses[house, None], self.plan.trucks)[0]
        return replace(self, plan=self.plan.with_houses([house], truck), loyal=loyal)

    def move_truck(self, truck: int, point: Floats) -> "Draft":
        trucks = self.plan.trucks.copy()
        trucks[truck] = point
        return self._with_trucks(trucks, self.plan.assignment)

    def add_truck(self, point: Floats) -> "Draft":
        if len(self.truck_names) == MAX_TRUCKS:
            raise BadInput(f"The limit is {MAX_TRUCKS} trucks.")
        named = replace(self, truck_names=name_trucks(len(self.truck_names) + 1, self.truck_names))
        return named._with_trucks(np.vstack([self.plan.trucks, point]), self.plan.assignment)

    def remove_truck(self, truck: int) -> "Draft":
        if len(self.truck_names) == 1:
            raise BadInput("A town needs at least one truck.")
        owners, names = self.plan.assignment, self.truck_names
        left = replace(
            self._with_wishes(wish for wish in self.wishes if wish.truck != names[truck]),
            truck_names=names[:truck] + names[truck + 1 :],
            loyal=self.loyal & (owners != truck),
        )
        return left._with_trucks(
            np.delete(self.plan.trucks, truck, axis=0), owners - (owners > truck)
        )

    def _with_trucks(self, trucks: Points, owners: Assignment) -> "Draft":
        if not len(self.houses):
            return replace(self, plan=Plan(trucks, owners))
        town = self._streets or Town(self.surveyed, units=self.units)
        owners = np.where(self.loyal, owners, nearest_plan(town, trucks).assignment)
        return replace(self, plan=Plan(trucks, owners), _streets=town)

    def _checked(self) -> "Draft":
        if len(self.orders) and not self.orders.any():
            raise BadInput("At least one house has to order something.")
        if self.units.geographic and len(self.orders) and may_reach(self.surveyed, MAX_REACH_KM):
            units = Geographic.about(self.surveyed)
            if units.reach(units.to_map(self.surveyed)).max() > MAX_REACH_KM:
                raise BadInput(
                    f"A town in degrees must lie within {MAX_REACH_KM:,} km of its centre."
                )
        return self._lettered()


def _letters() -> Iterator[str]:
    """A to Z, then AA, AB and so on."""
    return ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))


def _kept(points: Points, kept: Flags) -> Points:
    """An axis at a time, which is several times as quick as a house at a time."""
    return np.array([axis[kept] for axis in points.T]).T


def _nearest(points: Points, trucks: Points) -> Assignment:
    return nearest_plan(Town(points), trucks).assignment
