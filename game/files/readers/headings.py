"""What a column's heading says that it holds. Headings match as whole words."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

Role = Literal["x", "y", "lat", "lon", "pair", "orders", "name", "truck", "index"]
Fit = Literal[0, 1, 2]  # not at all; one word among others; the whole heading

_LAT = (
    "lat latitude latitudes latitud latitudine latitudinea lattitude breite breitengrad breedte "
    "breedtegraad breddegrad bredde breddgrad leveysaste szerokosc sirka szelesseg enlem широта "
    "πλατος"
)
_LON = (
    "lon lng long longitude longitudes longitud longitudine longitudinea longtitude lange laenge "
    "langengrad laengengrad lengte lengtegraad lengdegrad længdegrad længde langdgrad pituusaste "
    "długosc dlugosc delka hosszusag boylam долгота довгота μηκος"
)
# For each role: the words that tell wherever they stand, then those that tell only alone.
_WORDS: dict[Role, tuple[str, str]] = {
    "x": ("x easting eastings xcoord xpos coordx posx rechtswert ostwert", "east"),
    "y": ("y northing northings ycoord ypos coordy posy hochwert nordwert", "north"),
    "lat": (_LAT, ""),
    "lon": (_LON, ""),
    "pair": (
        "location position coordinates coordinate coords coordonnees coordenadas koordinaten "
        "geo geolocation geopoint point gps latlon latlng latlong lonlat geom geometry wkt",
        "",
    ),
    "orders": ("orders demand", "weight weights count ordercount"),
    "name": ("name", "names house label title nom nombre nome naam namn navn nazwa"),
    "truck": ("", "truck trucks"),
    "index": ("", "id index idx no nr num number row rownames unnamed fid objectid"),
}
_ANYWHERE = {role: set(words.split()) for role, (words, _) in _WORDS.items()}
_ALONE = {role: set(" ".join(words).split()) for role, words in _WORDS.items()}
_FILLER = {"coord", "coordinate", "point", "pos", "deg", "degrees", "wgs", "m", "km", "ft", "kg"}
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_LONGEST = 80  # anything longer is a sentence


@lru_cache(maxsize=4096)
def words(heading: str) -> tuple[str, ...]:
    """In lower case and without accents; pickupLat, pickup_lat and "Pickup lat" are alike.

    Digits are dropped, but not from x1 and x2, which are no x.
    """
    letters = unicodedata.normalize("NFKD", _CAMEL_HUMP.sub(" ", heading)).lower()
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(re.findall(r"[xy]\d+|[^\W\d_]+", plain))


def fit(heading: str, role: Role) -> Fit:
    if len(heading) > _LONGEST:
        return 0
    core = [word for word in words(_BRACKETED.sub(" ", heading)) if word not in _FILLER]
    if "".join(core) in _ALONE[role]:
        return 2
    return 0 if _ANYWHERE[role].isdisjoint(words(heading)) else 1


def best_fits(headings: Sequence[str], role: Role, among: Sequence[int]) -> list[int]:
    """Those of these columns whose heading fits the role best, if any fits."""
    fits = {column: fit(headings[column], role) for column in among}
    top = max(fits.values(), default=0)
    return [column for column in among if top and fits[column] == top]


def names_a_position(row: Sequence[str]) -> bool:
    """Whether one cell names an axis and another cell its partner."""
    axes: tuple[tuple[Role, Role], ...] = (("x", "y"), ("lon", "lat"))
    for across, up in axes:
        first, second = (set(best_fits(row, role, range(len(row)))) for role in (across, up))
        if first and second and len(first | second) > 1:
            return True
    return False


def is_index(heading: str) -> bool:
    """Such as "id", "Customer ID" or "#"."""
    numbered = words(heading)[-1:] in (("id",), ("no",), ("nr",))
    return numbered or heading.strip() == "#" or fit(heading, "index") == 2
