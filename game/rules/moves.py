"""What a player can do. Moves are plain data, so they can be undone, saved and replayed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple, Protocol

import numpy as np
from msgspec import Struct

from game.engine.arrays import Floats
from game.engine.centers import OfferedCenter, move_trucks
from game.engine.limits import MAX_TRUCKS
from game.engine.plan import nearest_plan, same_plan, switched
from game.engine.town import Town
from game.rules.position import Position
from game.rules.tools import Tool
from game.rules.wording import counted


class IllegalMove(ValueError):
    """The message tells the player why not."""


class Board(Protocol):
    """What a move needs to know of its level."""

    @property
    def town(self) -> Town: ...
    @property
    def tools(self) -> frozenset[Tool]: ...
    @property
    def opening(self) -> Position: ...
    def parking_spot(self, x: float, y: float) -> Floats: ...


class Highlight(NamedTuple):
    """What a move or a hint is about, to be pointed out on the map."""

    houses: tuple[int, ...] = ()
    truck: int | None = None
    spot: tuple[float, float] | None = None


class Move(Struct, frozen=True, tag_field="move", forbid_unknown_fields=True, omit_defaults=True):
    """Positions in moves are on the town's map."""

    needs: ClassVar[Tool | None] = None

    @property
    def tools(self) -> set[Tool]:
        return {self.needs} if self.needs else set()

    @property
    def highlight(self) -> Highlight:
        return Highlight()

    def apply(self, board: Board, position: Position) -> Position:
        """Only the referee calls this, once it has checked the tools."""
        raise NotImplementedError

    def describe(self, board: Board, position: Position) -> str:
        """As an instruction to the player."""
        raise NotImplementedError

    def spends(self, before: Position, after: Position) -> int:
        """How many moves a budget counts."""
        return 1

    def is_idle(self, before: Position, after: Position) -> bool:
        return before.marks == after.marks and same_plan(before.plan, after.plan)


class Drag(Move, frozen=True, tag="drag"):
    """Put one truck somewhere else, with or without the Dispatcher following."""

    truck: int
    x: float
    y: float
    dispatch: bool = False

    @property
    def tools(self) -> set[Tool]:
        return {"drag", "dispatch"} if self.dispatch else {"drag"}

    @property
    def highlight(self) -> Highlight:
        return Highlight(truck=self.truck, spot=(self.x, self.y))

    def apply(self, board: Board, position: Position) -> Position:
        _check_indices((self.truck,), len(position.truck_names))
        trucks = position.plan.trucks.copy()
        trucks[self.truck] = board.parking_spot(self.x, self.y)
        if self.dispatch or "auto" in board.tools:
            return position.with_plan(nearest_plan(board.town, trucks))
        return position.with_plan(position.plan.with_trucks(trucks))

    def describe(self, board: Board, position: Position) -> str:
        return f"Drag {position.truck_names[self.truck]} to the marked spot."


class Reassign(Move, frozen=True, tag="reassign"):
    """Pass one house, or a sweep of them, to a truck."""

    houses: tuple[int, ...]
    truck: int
    needs = "reassign"

    @property
    def highlight(self) -> Highlight:
        return Highlight(self.houses, self.truck)

    def apply(self, board: Board, position: Position) -> Position:
        _check_indices((self.truck,), len(position.truck_names))
        _check_indices(self.houses, len(board.town))
        return position.with_plan(position.plan.with_houses(self.houses, self.truck))

    def describe(self, board: Board, position: Position) -> str:
        return f"Pass {_named(board.town, self.houses)} to {position.truck_names[self.truck]}."

    def spends(self, before: Position, after: Position) -> int:
        return switched(before.plan, after.plan)


class Dispatch(Move, frozen=True, tag="dispatch"):
    """Send every house to its nearest truck."""

    needs = "dispatch"
    label: ClassVar[str] = "Dispatcher"

    def apply(self, board: Board, position: Position) -> Position:
        return position.with_plan(nearest_plan(board.town, position.plan.trucks))

    def describe(self, board: Board, position: Position) -> str:
        return f"Press {self.label}."


class Drive(Move, frozen=True, tag="drive"):
    """Move every truck to the middle of its houses."""

    center: OfferedCenter = "mean"

    @property
    def tools(self) -> set[Tool]:
        return {self.center}

    @property
    def label(self) -> str:
        return {"mean": "Driver", "median": "Median", "medoid": "Driveway"}[self.center]

    def apply(self, board: Board, position: Position) -> Position:
        return position.with_plan(move_trucks(board.town, position.plan, self.center))

    def describe(self, board: Board, position: Position) -> str:
        return f"Press {self.label}."


class Hire(Move, frozen=True, tag="hire"):
    """Add a truck; every house then goes to its nearest."""

    x: float
    y: float
    needs = "hire"

    @property
    def highlight(self) -> Highlight:
        return Highlight(spot=(self.x, self.y))

    def apply(self, board: Board, position: Position) -> Position:
        if len(position.truck_names) == MAX_TRUCKS:
            raise IllegalMove(f"The limit is {MAX_TRUCKS} trucks.")
        trucks = [*position.plan.trucks, board.parking_spot(self.x, self.y)]
        return position.with_plan(nearest_plan(board.town, trucks))

    def describe(self, board: Board, position: Position) -> str:
        return "Hire a truck for the marked spot."


class Fire(Move, frozen=True, tag="fire"):
    """Remove a truck; every house then goes to its nearest."""

    truck: int
    needs = "hire"

    @property
    def highlight(self) -> Highlight:
        return Highlight(truck=self.truck)

    def apply(self, board: Board, position: Position) -> Position:
        names = position.truck_names
        _check_indices((self.truck,), len(names))
        if len(names) == 1:
            raise IllegalMove("Somebody has to make the pizza.")
        plan = nearest_plan(board.town, np.delete(position.plan.trucks, self.truck, axis=0))
        names = names[: self.truck] + names[self.truck + 1 :]
        return replace(position, plan=plan, truck_names=names)

    def describe(self, board: Board, position: Position) -> str:
        return f"Fire {position.truck_names[self.truck]}."


class Mark(Move, frozen=True, tag="mark"):
    """Predict that these houses will switch, or take that back."""

    houses: tuple[int, ...]
    marked: bool = True
    needs = "mark"

    @property
    def highlight(self) -> Highlight:
        return Highlight(self.houses)

    def apply(self, board: Board, position: Position) -> Position:
        _check_indices(self.houses, len(board.town))
        marks, houses = position.marks, set(self.houses)
        return replace(position, marks=marks | houses if self.marked else marks - houses)

    def describe(self, board: Board, position: Position) -> str:
        fate = "will switch. Mark it." if self.marked else "keeps its truck. Take the mark off."
        return f"House {board.town.house_name(self.houses[0])} {fate}"


class Restart(Move, frozen=True, tag="restart"):
    """Go back to the level's start."""

    def apply(self, board: Board, position: Position) -> Position:
        return board.opening

    def describe(self, board: Board, position: Position) -> str:
        return "No way to three stars in sight from here. Undo, or restart."

    def spends(self, before: Position, after: Position) -> int:
        return 0

    def is_idle(self, before: Position, after: Position) -> bool:
        """It gives the budget back, so it counts even where the plan looks the same."""
        return after is before


class Adopt(Move, frozen=True, tag="adopt"):
    """Carry on from a solver's plan: nearest trucks, but for `houses`, which go to `owners`."""

    trucks: tuple[tuple[float, float], ...]
    houses: tuple[int, ...] = ()
    owners: tuple[int, ...] = ()

    def apply(self, board: Board, position: Position) -> Position:
        if len(self.trucks) != len(position.truck_names) and "hire" not in board.tools:
            raise IllegalMove("That plan has another number of trucks.")
        plan = nearest_plan(board.town, self.trucks).with_houses(self.houses, self.owners)
        return replace(position.with_plan(plan), assisted=True)

    def spends(self, before: Position, after: Position) -> int:
        return 0


# Their tags and fields are part of the stored formats.
AnyMove = Drag | Reassign | Dispatch | Drive | Hire | Fire | Mark | Restart | Adopt


def _named(town: Town, houses: Sequence[int]) -> str:
    many = f"these {counted(len(houses), 'house')}"
    return many if len(houses) > 1 else f"house {town.house_name(houses[0])}"


def _check_indices(indices: tuple[int, ...], count: int) -> None:
    if indices and not 0 <= min(indices) <= max(indices) < count:
        raise IllegalMove("There is no such house or truck.")
