"""Where a GeoJSON geometry puts houses: on each point, and amid each building's outline."""

import math
import re
from itertools import pairwise
from statistics import fmean
from typing import Any

from game.files.readers.cells import as_cell, number

Spot = tuple[float, float]
_Part = tuple[float, float, float]  # an area, and its centre

_NAMES_OF_DEGREES = re.compile(r"CRS:?(84|83|27)H?\b|WGS ?84$")
# The runs of codes that version 11 of the EPSG registry gives to systems in degrees. The
# crowded run from 4001 also has some in metres, which the values then give away.
_CODES_OF_DEGREES = """
    3819-3824 3888-3889 3906 4001-5013 5132 5228-5233 5245-5246 5251-5252 5263-5264 5323-5324
    5340-5342 5353-5354 5359-5360 5364-5365 5370-5381 5392-5393 5451 5464 5467 5488-5489 5498-5500
    5524-5527 5545-5546 5560-5561 5592-5593 5628 5681 5830 5885-5886 5942 6134-6135 6144 6207
    6310-6311 6318-6325 6349 6364-6365 6649 6667-6668 6696-6700 6705-6706 6782-6783 6881-6883 6892
    6894 6917 6979-6983 6986-6990 7034-7042 7072-7073 7084-7088 7133-7139 7372-7373 7404 7406
    7408-7410 7414 7423 7657-7686 7797-7798 7816 7843-7844 7880-7881 7885-7886 7900-7931 8042-8043
    8085-8086 8231-8255 8349-8351 8360 8399-8431 8449 8542-8545 8684-8685 8694-8699 8817-8818
    8860-8902 8906-8907 8916-8949 8972-9019 9053-9140 9147-9148 9152-9153 9183-9184 9248 9251 9253
    9267 9286-9294 9299 9308-9309 9332-9333 9364 9372 9379-9384 9403 9422-9453 9462-9470 9474-9475
    9500-9547 9656-9657 9695-9696 9701-9707 9723-9739 9754-9758 9763 9776-9785 9866 9871 9883-9893
    9907 9924 9939 9948-9950 9964 9969 9974 9989-10158 10175-10178 10185 10191 10196 10204 10209
    10214 10219 10224 10229 10237 10245 10249 10252 10256 10260 10265 10268 10272 10277 10283-10284
    10293-10305 10307-10312 10318-10328 10345-10414 10468 10474-10475 10486-10488 10507 10545-10571
    10605-10606 10623 10628 10651-10659 10670-10673 10679-10686 20001 20033-20041 20043-20046
"""


def is_projected(crs: Any) -> bool:
    about = crs.get("properties") if isinstance(crs, dict) else None
    name = (about.get("name") or about.get("code")) if isinstance(about, dict) else None
    if name is None or _NAMES_OF_DEGREES.search(name := str(name).strip().upper()):
        return False
    code = re.search(r"\b\d{4,5}\b", name)
    runs = (run.split("-") for run in _CODES_OF_DEGREES.split())
    return not (code and any(int(run[0]) <= int(code[0]) <= int(run[-1]) for run in runs))


def spots(geometry: Any) -> list[Spot | str]:
    """Each house's position, or the reason why a geometry gives none."""
    try:
        return _spots(geometry)
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError):
        return ["its geometry is malformed"]


def _spots(geometry: Any) -> list[Spot | str]:
    parts = geometry and (geometry.get("coordinates") or geometry.get("geometries"))
    if not parts:
        return ["it has no geometry"]
    match geometry["type"].lower():
        case "point":
            return [_spot(parts)]
        case "multipoint":
            return [_spot(part) for part in parts]
        case "polygon":
            return [_centroid([parts])]
        case "multipolygon":
            return [_centroid(parts)]
        case "linestring" if len(parts) > 3 and parts[0] == parts[-1]:
            return [_centroid([[parts]])]
        case "geometrycollection":
            return [spot for member in parts for spot in _spots(member)]
    return ["it is neither a point nor an outline"]


def _spot(position: Any) -> Spot:
    if not isinstance(position, list):
        raise TypeError
    x, y = position[0], position[1]
    if isinstance(x, float) and isinstance(y, float):
        return x, y
    return number(as_cell(x)), number(as_cell(y))


def _centroid(polygons: list[Any]) -> Spot:
    """The centre of the area, or of the corners where there is none. Later rings are holes."""
    rings = [
        (list(map(_spot, ring)), at == 0) for rings in polygons for at, ring in enumerate(rings)
    ]
    xs = [x for ring, _ in rings for x, _ in ring]
    astride = min(xs) < 0 < max(xs) and all(170 <= abs(x) <= 180 for x in xs)  # longitude 180
    if astride:
        rings = [([(x % 360, y) for x, y in ring], is_outer) for ring, is_outer in rings]
    parts = [_part(ring, is_outer) for ring, is_outer in rings if ring]
    area = sum(part[0] for part in parts)
    corners = dict.fromkeys(corner for ring, _ in rings for corner in ring)
    center = []
    for axis, values in enumerate(zip(*corners, strict=True), 1):
        amid = sum(part[0] / area * part[axis] for part in parts) if area else math.nan
        center.append(amid if min(values) <= amid <= max(values) else fmean(values))
    return math.remainder(center[0], 360) if astride else center[0], center[1]


def _part(ring: list[Spot], is_outer: bool) -> _Part:
    """The shoelace formula, measured from one corner so that a small building keeps its digits."""
    left, bottom = ring[0]
    area = moment_x = moment_y = 0.0
    for (x1, y1), (x2, y2) in pairwise((x - left, y - bottom) for x, y in ring):
        triangle = x1 * y2 - x2 * y1
        area += triangle
        moment_x += (x1 + x2) * triangle
        moment_y += (y1 + y2) * triangle
    if not area:
        return 0.0, left, bottom
    size = abs(area) if is_outer else -abs(area)
    return size, left + moment_x / (3 * area), bottom + moment_y / (3 * area)
