"""Reading and writing the town file: JSON, one house a line."""

import io
import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import msgspec
import numpy as np
from msgspec import Raw
from msgspec.structs import replace as with_fields

from game.engine.errors import BadInput
from game.engine.plan import nearest_plan, switched
from game.engine.tasks import Task, finish, stage
from game.engine.town import as_names
from game.files.atomic import Pieces, writing
from game.files.positions import in_file_units
from game.files.readers import json_text
from game.files.readers.cells import quoted
from game.files.readers.degrees import within_degrees
from game.files.readers.limits import check_houses
from game.files.readers.options import DEFAULTS, ReadOptions, reading
from game.files.readers.raw_town import (
    DEFAULT_TRUCKS,
    NO_TRUCK,
    RawTown,
    joined_names,
)
from game.files.town_format import FORMAT, House, TownFile, Truck
from game.rules.goals.cut import CutTheBill
from game.rules.goals.kinds import AnyGoal
from game.rules.level import Level
from game.rules.moves import AnyMove
from game.rules.story import Story
from game.rules.truck_names import name_trucks

_HOUSES_AT_ONCE = 1_000


def decode_town(data: bytes, where: str, level_id: str | None = None) -> Level:
    """Par and solution are kept only for the campaign: any other file may have been edited."""
    level = finish(decoding_town(data, where))
    if level_id is None:
        return level
    file = json_text.head(json_text.members(data), "houses", TownFile)
    return replace(level, par=file.par, solution=file.solution, id=level_id)


def decoding_town(data: bytes, where: str) -> Task[Level]:
    with reading(where):
        return (yield from reading_town(json_text.members(data), Path(where).stem))


def reading_town(
    members: dict[str, Raw], name: str, options: ReadOptions = DEFAULTS
) -> Task[Level]:
    version = json_text.head(members, "houses", dict[str, Any]).get("format")
    if isinstance(version, int) and version > FORMAT:
        raise BadInput(
            f'"format" is {version}, and this Grayville reads up to {FORMAT}. Update it.'
        )
    file = json_text.head(members, "houses", TownFile)
    raw = yield from stage(_gathering(file, members["houses"], name), 0, 0.9)
    options = with_fields(options, standardize=options.standardize or file.standardize)
    level = yield from stage(raw.building(options), 0.9, 1)
    return replace(
        level,
        goal=file.goal,
        tools=frozenset(file.tools),
        later_tools=frozenset(file.later_tools),
        story=file.story,
        scenery=file.scenery,
    )


def _gathering(file: TownFile, listed: Raw, name: str) -> Task[RawTown]:
    fleet = _fleet(file)
    codes = {"": NO_TRUCK} | {truck: code for code, truck in enumerate(fleet)}
    parts, owners, names, classes = [], [], [], []
    count = 0
    for houses, done in json_text.items(listed, House, "houses"):
        for number, house in enumerate(houses, count + 1):
            if house.truck not in codes:
                raise BadInput(
                    f"House {number:,} names the truck {house.truck[:40]!r}, but the trucks are "
                    f"{', '.join(map(quoted, fleet))}."
                )
        parts.append(np.array([(h.x, h.y, h.orders) for h in houses], np.float64).reshape(-1, 3))
        owners.append(np.array([codes[house.truck] for house in houses], np.intp))
        names.append(as_names([house.name for house in houses]))
        classes.append(as_names([house.label for house in houses]))
        count += len(houses)
        check_houses(count)
        yield done
    if not count:
        raise BadInput('There are no houses. Add some to "houses", such as {"x": 0, "y": 0}.')
    trucks = np.array([(truck.x, truck.y) for truck in file.trucks]) if file.trucks else None
    if file.geographic and trucks is not None and not within_degrees(*trucks.T).all():
        raise BadInput("A truck's x and y are not a longitude and a latitude.")
    numbers = np.concatenate(parts)
    return RawTown(
        name if file.name is None else file.name,
        numbers[:, :2],
        numbers[:, 2],
        house_names=joined_names(names),
        axes=file.axes,
        geographic=file.geographic,
        classes=joined_names(classes),
        truck_names=fleet,
        trucks=trucks,
        seeded=True,
        owners=np.concatenate(owners),
    )


def _fleet(file: TownFile) -> tuple[str, ...]:
    given = [truck.name for truck in file.trucks] or [""] * DEFAULT_TRUCKS
    taken = [name for name in given if name]
    if twice := [name for name in taken if taken.count(name) > 1]:
        raise BadInput(f"Two trucks are called {quoted(twice[0])}. Rename one.")
    spare = iter(name_trucks(len(given), taken)[len(taken) :])
    return tuple(name or next(spare) for name in given)


def encode_town(level: Level) -> bytes:
    return finish(encoding_town(level))


def encoding_town(level: Level) -> Task[bytes]:
    file = io.BytesIO()
    for piece, done in _pieces(level):
        file.write(piece)
        yield done
    return file.getvalue()


def saving_town(level: Level, path: str | Path) -> Task[None]:
    return writing(path, _pieces(level))


def save_town(level: Level, path: str | Path) -> None:
    finish(saving_town(level, path))


def _pieces(level: Level) -> Pieces:
    town = level.town
    spots = in_file_units(town, level.start.trucks)
    head = TownFile(
        name=town.name,
        axes=town.axes,
        geographic=town.units.geographic,
        standardize=town.is_standardized,
        goal=cast(AnyGoal, level.goal),
        tools=() if level.tools == level.goal.tools else tuple(sorted(level.tools)),
        later_tools=tuple(sorted(level.later_tools)),
        story=level.story,
        scenery=level.scenery,
        par=level.par,
        solution=cast(tuple[AnyMove, ...], level.solution),
        trucks=tuple(
            Truck(name=name, x=_short(x), y=_short(y))
            for name, (x, y) in zip(level.truck_names, spots.tolist(), strict=True)
        ),
        houses=[],
    )
    keys = {"format": FORMAT, **msgspec.to_builtins(head)}
    for key, unsaid in (("goal", CutTheBill()), ("story", Story()), ("houses", [])):
        if getattr(head, key) == unsaid:
            del keys[key]
    lines = (b"  %b: %b,\n" % (_line(key), _laid_out(value, b"  ")) for key, value in keys.items())
    yield b'{\n%b  "houses": [' % b"".join(lines), 0.0
    nearest = nearest_plan(town, town.units.to_map(spots))
    tied = switched(nearest, level.start) > 0
    for first in range(0, len(town), _HOUSES_AT_ONCE):
        houses = _houses(level, slice(first, first + _HOUSES_AT_ONCE), tied)
        text = b",".join(b"\n    " + _line(house) for house in houses)
        yield (b"," if first else b"") + text, first / len(town)
    yield b"\n  ]\n}\n", 1.0


def _houses(level: Level, rows: slice, tied: bool) -> Iterator[House]:
    town = level.town
    orders = town.orders[rows].tolist()
    names = [""] * len(orders) if town.house_names is None else town.house_names[rows].tolist()
    owners = level.start.assignment[rows].tolist()
    xs, ys = town.surveyed[rows].T.tolist()
    labels = town.classes.labels(rows) if town.classes else [""] * len(orders)
    for name, x, y, wanted, owner, label in zip(names, xs, ys, orders, owners, labels, strict=True):
        truck = level.truck_names[owner] if tied else ""
        yield House(
            name=name, x=_short(x), y=_short(y), orders=_short(wanted), truck=truck, label=label
        )


def _short(number: float) -> float:
    """3 rather than 3.0. The sign of -0.0 is part of a town's fingerprint, so it stays."""
    is_minus_zero = number == 0 and math.copysign(1, number) < 0
    is_whole = number.is_integer() and abs(number) < 1e15 and not is_minus_zero
    return int(number) if is_whole else number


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
