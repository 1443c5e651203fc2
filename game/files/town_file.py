"""The town file, which is also the level file: JSON, one house a line."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct

from game.engine.limits import BadInput
from game.engine.plan import nearest_plan
from game.engine.starts import place_trucks
from game.engine.town import Town
from game.engine.units import Geographic
from game.files.positions import in_file_units
from game.files.writing import write_atomically
from game.rules.fleet import name_trucks
from game.rules.goals import CutTheBill, Goal
from game.rules.level import Level, Par, Scenery, Story, Tool, every_tool
from game.rules.moves import Move

FORMAT = 1
_HOUSES_AT_ONCE = 5_000


class _Entry(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Truck(_Entry, kw_only=True):
    name: str = ""
    x: float
    y: float


class House(_Entry, kw_only=True, gc=False):
    name: str = ""
    x: float
    y: float
    orders: float = 1
    truck: str = ""


class TownFile(_Entry, kw_only=True):
    format: int = FORMAT
    name: str = ""
    axes: tuple[str, str] | None = None
    geographic: bool = False
    standardize: bool = False
    goal: Goal = CutTheBill()
    tools: tuple[Tool, ...] = ()
    later_tools: tuple[Tool, ...] = ()
    story: Story = Story()
    scenery: tuple[Scenery, ...] = ()
    par: Par | None = None
    solution: tuple[Move, ...] = ()
    trucks: tuple[Truck, ...] = ()
    houses: list[House]


def decode_town(data: bytes, where: str, level_id: str | None = None) -> Level:
    """Par and solution are kept only for the campaign: any other file may have been edited."""
    try:
        file = msgspec.json.decode(data, type=TownFile)
    except msgspec.DecodeError as error:
        raise BadInput(f"{where}: {error}") from error
    spots = np.array([(house.x, house.y) for house in file.houses])
    names = [house.name for house in file.houses]
    town = Town(
        spots,
        [house.orders for house in file.houses],
        name=file.name or Path(where).stem,
        house_names=names if any(names) else None,
        axes=file.axes,
        units=Geographic.about(spots) if file.geographic else None,
    )
    town = town.standardized if file.standardize else town
    if file.trucks:
        trucks = town.units.to_map(np.array([(truck.x, truck.y) for truck in file.trucks]))
    else:
        trucks = place_trucks(town, 3)
    fleet = name_trucks(len(trucks), [truck.name for truck in file.trucks if truck.name])
    tied = [index for index, house in enumerate(file.houses) if house.truck]
    start = nearest_plan(town, trucks).with_houses(
        tied, [fleet.index(file.houses[index].truck) for index in tied]
    )
    return Level(
        town,
        start,
        fleet,
        file.goal,
        frozenset(file.tools),
        frozenset(file.later_tools),
        file.story,
        file.scenery,
        file.par if level_id else None,
        file.solution if level_id else (),
        level_id,
    )


def encode_town(level: Level) -> bytes:
    return b"".join(_text(level))


def save_town(level: Level, path: str | Path) -> None:
    write_atomically(path, _text(level))


def _text(level: Level) -> Iterator[bytes]:
    town = level.town
    spots = in_file_units(town, level.start.trucks)
    head = TownFile(
        name=town.name,
        axes=town.axes,
        geographic=town.units.geographic,
        standardize=town.is_standardized,
        goal=level.goal,
        tools=() if level.tools == every_tool(level.goal) else tuple(sorted(level.tools)),
        later_tools=tuple(sorted(level.later_tools)),
        story=level.story,
        scenery=level.scenery,
        par=level.par,
        solution=level.solution,
        trucks=tuple(
            Truck(name=name, x=_short(x), y=_short(y))
            for name, (x, y) in zip(level.truck_names, spots.tolist(), strict=True)
        ),
        houses=[],
    )
    keys = {"format": FORMAT, **msgspec.to_builtins(head)}
    del keys["houses"]
    yield b"{\n"
    for key, value in keys.items():
        yield b"  %b: %b,\n" % (_line(key), _laid_out(value, b"  "))
    yield b'  "houses": ['
    nearest = nearest_plan(town, town.units.to_map(spots))
    tied = not np.array_equal(nearest.assignment, level.start.assignment)
    for first in range(0, len(town), _HOUSES_AT_ONCE):
        houses = _houses(level, slice(first, first + _HOUSES_AT_ONCE), tied)
        yield (b"," if first else b"") + b",".join(b"\n    " + _line(house) for house in houses)
    yield b"\n  ]\n}\n"


def _houses(level: Level, rows: slice, tied: bool) -> Iterator[House]:
    town = level.town
    orders = town.orders[rows].tolist()
    names = town.house_names[rows] if town.house_names else [""] * len(orders)
    owners = level.start.assignment[rows].tolist()
    xs, ys = town.surveyed[rows].T.tolist()
    for name, x, y, wanted, owner in zip(names, xs, ys, orders, owners, strict=True):
        truck = level.truck_names[owner] if tied else ""
        yield House(name=name, x=_short(x), y=_short(y), orders=_short(wanted), truck=truck)


def _short(number: float) -> float:
    """3 rather than 3.0. The sign of -0.0 is part of a town's fingerprint, so it stays."""
    return int(number) if number.is_integer() and 0 < abs(number) < 1e15 else number


def _line(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0)


def _laid_out(value: object, margin: bytes) -> bytes:
    """One line for each entry of a list of objects, and for each key of a long object."""
    inner = margin + b"  "
    if isinstance(value, list | tuple) and value and isinstance(value[0], dict):
        return b"[\n%b\n%b]" % (b",\n".join(inner + _line(entry) for entry in value), margin)
    if isinstance(value, dict) and len(_line(value)) > 90:
        lines = (b"%b%b: %b" % (inner, _line(k), _laid_out(v, inner)) for k, v in value.items())
        return b"{\n%b\n%b}" % (b",\n".join(lines), margin)
    return _line(value)
