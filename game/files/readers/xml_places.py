"""KML's placemarks and GPX's points, turned into GeoJSON features."""

import re
from collections import defaultdict
from typing import Any, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import msgspec

from game.engine.errors import BadInput
from game.engine.tasks import Task, stage
from game.files.readers.formats import foreign
from game.files.readers.records import reading_features
from game.files.readers.table import Geometry, Table

# Of these, the first that a file has are its houses.
_PLACES = {
    "Placemark": "KML placemarks",
    "wpt": "GPX waypoints",
    "rtept": "GPX route points",
    "trkpt": "GPX track points",
}
_ROOTS = ("kml", "Document", "Folder", "Placemark", "gpx")
_FOREIGN_ROOTS = {
    "html": ("a web page", "Download the file itself, or copy the table's rows and paste them."),
    "osm": ("OpenStreetMap XML", "Export it as GeoJSON."),
    "svg": ("an SVG picture", "Open the table that it was drawn from."),
    "Workbook": ("an Excel 2003 XML workbook", "Save it as xlsx."),
}
_DEEPEST = 200
_BYTES_AT_ONCE = 2**14
_SPACED_COMMA = re.compile(r"(?<!\s)\s+,\s*|,\s+")


def reading_places(data: bytes, encoding: str | None) -> Task[Table]:
    places = yield from stage(_parsing(data, encoding), 0, 0.9)
    tag = next((tag for tag in _PLACES if tag in places), None)
    if tag is None:
        raise BadInput("There are no houses: it has no placemarks or points of its own.")
    listed = msgspec.Raw(b"[" + places.pop(tag)[:-1] + b"]")
    return (yield from stage(reading_features(listed, Geometry(_PLACES[tag], True)), 0.9, 1))


def _parsing(data: bytes, encoding: str | None) -> Task[dict[str, bytearray]]:
    handler, parser = _Handler(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = handler.start, handler.end
    parser.CharacterDataHandler = handler.text
    parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse_declarations
    try:
        text = data.decode(encoding).lstrip() if encoding else data.lstrip()
        for start in range(0, len(text), _BYTES_AT_ONCE):
            parser.Parse(text[start : start + _BYTES_AT_ONCE], False)
            yield start / len(text)
        parser.Parse(text[:0], True)
    except expat.ExpatError as error:
        why = expat.ErrorString(error.code)
        raise BadInput(f"Line {error.lineno:,} is not valid XML: {why}.") from error
    except BadInput:
        raise
    except (ValueError, LookupError) as error:
        raise BadInput(
            "Its encoding cannot be read. Save it as UTF-8.", "Or name it with --encoding NAME."
        ) from error
    return handler.places


def _refuse_declarations(*_: object) -> NoReturn:
    raise BadInput(
        "It declares XML entities or defaults, which can swell without end. Remove them."
    )


class _Handler:
    """Builds one place's elements at a time, so that a large file takes little memory."""

    def __init__(self) -> None:
        self.places: dict[str, bytearray] = defaultdict(bytearray)  # features as JSON, by tag
        self._depth = self._place_depth = 0
        self._place: TreeBuilder | None = None

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if not self._depth and tag not in _ROOTS:
            other = ("XML, but neither KML nor GPX", "Save it as CSV or GeoJSON.")
            raise foreign(*_FOREIGN_ROOTS.get(tag, other))
        self._depth += 1
        if self._depth > _DEEPEST:
            raise BadInput(f"Elements are nested deeper than the limit of {_DEEPEST}.")
        if self._place is None and tag in _PLACES:
            self._place, self._place_depth = TreeBuilder(), self._depth
        if self._place is not None:
            self._place.start(tag, attributes)

    def text(self, text: str) -> None:
        if self._place is not None:
            self._place.data(text)

    def end(self, name: str) -> None:
        if self._place is not None:
            element = self._place.end(name.rpartition(":")[2])
            if self._depth == self._place_depth:
                self._place = None
                self.places[element.tag] += msgspec.json.encode(_feature(element)) + b","
        self._depth -= 1


def _feature(place: Element) -> dict[str, Any]:
    properties = {child.tag: text for child in place if (text := _text(child))}
    if place.tag != "Placemark":
        point = {"type": "Point", "coordinates": [place.get("lon"), place.get("lat")]}
        return {"properties": properties, "geometry": point}
    for data in (*place.iter("Data"), *place.iter("SimpleData")):
        value = _text(data) or _text(data.find("value"))
        properties.setdefault(data.get("name", ""), value)
    return {"properties": properties, "geometry": _geometry(place)}


def _geometry(placemark: Element) -> dict[str, Any] | None:
    """A point beside an outline is the pin that marks it."""
    if points := [corner for point in placemark.iter("Point") for corner in _corners(point)]:
        return {"type": "MultiPoint", "coordinates": points}
    if polygons := [
        [
            _corners(ring)
            for side in ("outer", "inner")
            for ring in polygon.iterfind(f"{side}BoundaryIs/*")
        ]
        for polygon in placemark.iter("Polygon")
    ]:
        return {"type": "MultiPolygon", "coordinates": polygons}
    lines = (*placemark.iter("LineString"), *placemark.iter("LinearRing"))
    return {"type": "LineString", "coordinates": _corners(lines[0])} if lines else None


def _corners(shape: Element) -> list[list[str]]:
    tuples = _SPACED_COMMA.sub(",", _text(shape.find("coordinates")))
    return [corner.split(",") for corner in tuples.split()]


def _text(element: Element | None) -> str:
    return "" if element is None else (element.text or "").strip()
