"""GeoJSON: each point, and each building's outline, is a house."""

import math
import re
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import Any

import numpy as np
from msgspec import Raw

from game.engine.errors import BadInput
from game.files.readers import json_text
from game.files.readers.cells import as_cell, is_missing, is_number, number, quoted
from game.files.readers.headings import Role, fit, words
from game.files.readers.options import ReadOptions
from game.files.readers.rows import Batch, Rows
from game.rules.wording import listed

Spot = tuple[float, float]
_NOWHERE = [(math.nan, math.nan)]
_DEGREE_SYSTEMS = re.compile(r"CRS:?(84|83|27)|WGS ?84$|\b(4[0-8]\d\d|4979|6318|6668|6706|7844)$")


class _NoHouse(Exception):
    """Why a feature is skipped."""


def is_geojson(members: dict[str, Raw]) -> bool:
    return "houses" not in members and bool({"type", "features"} & {*members})


def read_geojson(members: dict[str, Raw], options: ReadOptions) -> Rows:
    head = json_text.head(members, "features", dict[str, Any])
    if "features" in members:
        lists: Iterable[tuple[list[Any], float]] = json_text.items(
            members["features"], Any, "features"
        )
    elif "geometry" in head or "coordinates" in head or "geometries" in head:
        lists = [([head], 1.0)]
    else:
        raise BadInput('This is not GeoJSON with a list of "features". Export it as GeoJSON.')
    properties = _Properties(options.orders)
    geographic = _asked_for_degrees(options)
    if geographic is None and _is_projected(head.get("crs")):
        geographic = False
    rows = Rows(iter(()), "feature", geographic, origin="GeoJSON features")
    rows.batches = _batches(lists, properties, rows)
    return rows


def _asked_for_degrees(options: ReadOptions) -> bool | None:
    across, up = options.x or options.lon, options.y or options.lat
    if across is None or up is None:
        return None
    if not (fit(across, "x") or fit(across, "lon")) or not (fit(up, "y") or fit(up, "lat")):
        raise BadInput("GeoJSON positions come from the geometry; --x x --y y reads them as plain.")
    return options.x is None


def _is_projected(crs: Any) -> bool:
    about = crs.get("properties") if isinstance(crs, dict) else None
    name = (about.get("name") or about.get("code")) if isinstance(about, dict) else None
    return name is not None and not _DEGREE_SYSTEMS.search(str(name).strip().upper())


class _Properties:
    """Features need not share their keys, so each key is judged once, as it turns up."""

    def __init__(self, orders: str | None) -> None:
        self._asked = orders
        self._roles: dict[str, Role | None] = {}
        self.used: dict[Role, dict[str, None]] = {"orders": {}, "name": {}, "truck": {}}

    def of(self, feature: Any) -> dict[Role, str]:
        given = feature.get("properties") if isinstance(feature, dict) else None
        found: dict[Role, str] = {}
        for key, value in given.items() if isinstance(given, dict) else ():
            role = self._roles[key] if key in self._roles else self._judge(key)
            if role is None or value is None:
                continue
            cell = as_cell(value)
            if role != "orders" or self._holds_orders(key, cell):
                self.used[role][key] = None
                if role not in found or key == role:
                    found[role] = cell
        return found

    def check(self) -> None:
        if self._asked and not self.used["orders"]:
            known = ", ".join(map(quoted, list(self._roles)[:40])) or "none"
            raise BadInput(f"No feature has {quoted(self._asked)}. The properties are {known}.")
        if len({key.casefold() for key in self.used["orders"]}) > 1:
            raise BadInput(
                f"{listed([*map(quoted, self.used['orders'])])} could each be the orders. "
                "Choose with --orders NAME, or --orders none."
            )

    def _judge(self, key: str) -> Role | None:
        if self._asked is None:
            is_orders = fit(key, "orders") == 2
        else:
            is_orders = bool(key) and key.strip().casefold() == self._asked.strip().casefold()
        role: Role | None = None
        if is_orders:
            role = "orders"
        elif fit(key, "name") == 2:
            role = "name"
        elif fit(key, "truck") == 2:
            role = "truck"
        self._roles[key] = role
        return role

    def _holds_orders(self, key: str, cell: str) -> bool:
        """Words under "weight" or "count" mean that the key is about something else."""
        meant = self._asked or words(key) == ("orders",)
        return is_number(cell) or (bool(meant) and not is_missing(cell))


def _batches(
    lists: Iterable[tuple[list[Any], float]], properties: _Properties, rows: Rows
) -> Iterator[Batch]:
    count = 0
    for features, done in lists:
        houses: list[tuple[Any, ...]] = []
        faults = {}
        for feature in features:
            count += 1
            try:
                spots = _spots(feature.get("geometry", feature))
            except _NoHouse as why:
                faults[len(houses)], spots = str(why), _NOWHERE
            except (AttributeError, LookupError, TypeError, ValueError, OverflowError):
                faults[len(houses)], spots = "its geometry is malformed", _NOWHERE
            found = properties.of(feature)
            about = found.get("orders", ""), found.get("name", ""), found.get("truck", "")
            houses += [(count, x, y, *about) for x, y in spots]
        if houses:
            numbers, xs, ys, orders, names, trucks = zip(*houses, strict=True)
            yield Batch(numbers, np.array(xs), np.array(ys), orders, names, trucks, faults, done)
    properties.check()
    plurals: dict[Role, str] = {"orders": "orders", "name": "names", "truck": "trucks"}
    also = [f"{plurals[r]} from {next(iter(keys))}" for r, keys in properties.used.items() if keys]
    rows.origin += f", with {listed(also)}" if also else ""


def _spots(geometry: Any) -> list[Spot]:
    if not geometry or not (geometry.get("coordinates") or geometry.get("geometries")):
        raise _NoHouse("it has no geometry")
    parts = geometry.get("coordinates")
    match geometry["type"].lower():
        case "point":
            return [_spot(parts)]
        case "multipoint":
            return [_spot(part) for part in parts]
        case "polygon":
            return [_center(parts[:1])]
        case "multipolygon":
            return [_center([polygon[0] for polygon in parts])]
        case "linestring" if len(parts) > 3 and parts[0] == parts[-1]:
            return [_center([parts])]
        case "geometrycollection":
            return _spots(geometry["geometries"][0])
    raise _NoHouse("it is neither a point nor an outline")


def _spot(position: Any) -> Spot:
    if not isinstance(position, list):
        raise TypeError
    return _coordinate(position[0]), _coordinate(position[1])


def _center(outlines: list[Any]) -> Spot:
    """The mean of the corners; an outline's closing corner repeats its first."""
    opened = (line[:-1] if len(line) > 1 and line[0] == line[-1] else line for line in outlines)
    xs, ys = zip(*(_spot(corner) for line in opened for corner in line), strict=True)
    if min(xs) < 0 < max(xs) and all(179 <= abs(x) <= 180 for x in xs):  # astride longitude 180
        return math.remainder(fmean(x % 360 for x in xs), 360), fmean(ys)
    return fmean(xs), fmean(ys)


def _coordinate(value: Any) -> float:
    return value if isinstance(value, float) else number(as_cell(value))
