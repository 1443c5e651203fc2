"""The keys of a town file. A level file is a town file that uses more of them."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from game.engine.limits import MAX_COORDINATE, MAX_ORDERS, MAX_TRUCKS
from game.rules.goals.cut import CutTheBill
from game.rules.goals.kinds import AnyGoal
from game.rules.moves import AnyMove
from game.rules.par import Par
from game.rules.story import Scenery, Story
from game.rules.tools import Tool

FORMAT = 2  # 1 has only the goals cut, start and predict, and reads as it is

Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class _Entry(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    pass


class Truck(_Entry, kw_only=True):
    """Where a truck starts. One without a name takes the next colour's."""

    name: str = ""
    x: Coordinate
    y: Coordinate


class House(_Entry, kw_only=True):
    """A house. One that names no truck starts with the nearest."""

    name: str = ""
    x: Coordinate
    y: Coordinate
    orders: Annotated[float, Meta(ge=0, le=MAX_ORDERS)] = 1
    truck: str = ""
    label: str = field(default="", name="class")


class TownFile(_Entry, kw_only=True):
    """A Grayville town or level."""

    format: Annotated[int, Meta(ge=1, le=FORMAT)] = FORMAT
    name: str | None = None
    axes: tuple[str, str] | None = None
    geographic: Annotated[bool, Meta(description="x is longitude and y is latitude")] = False
    standardize: bool = False
    goal: AnyGoal = field(default_factory=CutTheBill)
    tools: tuple[Tool, ...] = ()
    later_tools: tuple[Tool, ...] = ()
    story: Story = field(default_factory=Story)
    scenery: tuple[Scenery, ...] = ()
    par: Par | None = None
    solution: tuple[AnyMove, ...] = ()
    trucks: Annotated[tuple[Truck, ...], Meta(max_length=MAX_TRUCKS)] = ()
    houses: list[House]


def schema() -> dict[str, Any]:
    draft = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": draft, **msgspec.json.schema(TownFile)}


if __name__ == "__main__":
    print(msgspec.json.format(msgspec.json.encode(schema()).decode()))
