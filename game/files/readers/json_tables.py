"""Which list in a JSON file holds the houses: GeoJSON's features, or a list of records."""

import re
from typing import Any

import msgspec
from msgspec import Raw

from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.files.readers import json_text
from game.files.readers.formats import foreign
from game.files.readers.geometry import is_projected
from game.files.readers.records import reading_features, reading_records
from game.files.readers.table import Geometry, Table

_GEOJSON = "GeoJSON features"
_OBJECTS = re.compile(rb"\[\s*\{")
_ONLY_IN_TOWN_FILES = {"houses", "trucks", "goal", "scenery"}


def list_table(listed: Raw) -> Task[Table]:
    records, _ = next(json_text.items(listed, Any, "records"))
    if records and not isinstance(records[0], dict):
        raise BadInput('A JSON list must hold records, such as [{"x": 0, "y": 0}].')
    if records and records[0].get("type") == "Feature":
        return reading_features(listed, Geometry(_GEOJSON, None))
    return reading_records(listed)


def object_table(members: dict[str, Raw]) -> Task[Table] | None:
    """None for what is meant as a town file."""
    if _ONLY_IN_TOWN_FILES & members.keys():
        return None
    if {"arcs", "objects"} <= members.keys():
        raise foreign("TopoJSON", "Export it as GeoJSON.")
    if "features" in members and {"geometryType", "spatialReference"} & members.keys():
        raise foreign("Esri JSON", "Export it as GeoJSON.")
    if {"features", "geometries", "geometry", "coordinates"} & members.keys():
        return _geojson_table(members)
    lists = [value for value in members.values() if _OBJECTS.match(memoryview(value))]
    if len(lists) > 1:
        raise BadInput("This JSON has several lists of records. Keep only the one with the houses.")
    if not lists and "type" in members:
        raise BadInput('This is not GeoJSON with a list of "features". Export it as GeoJSON.')
    return list_table(lists[0]) if lists else None


def _geojson_table(members: dict[str, Raw]) -> Task[Table]:
    key = "features" if "features" in members else "geometries"
    head = json_text.head(members, key, dict[str, Any])
    geometry = Geometry(_GEOJSON, False if is_projected(head.get("crs")) else None)
    listed = members[key] if key in members else Raw(msgspec.json.encode([members]))
    return reading_features(listed, geometry, has_trucks=head.get("generator") == "Grayville")
