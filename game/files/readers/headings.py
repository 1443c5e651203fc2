"""What a column's heading says that it holds. Headings match as whole words."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

Meaning = Literal[
    "x", "y", "lat", "lon", "pair", "place", "orders", "weight", "name", "class", "truck", "index"
]
Fit = Literal[0, 1, 2]  # not at all; one word among others; the whole heading

_LAT = (
    "lat latitude latitudes latitud latitudine latitudinea lattitude breite breitengrad breedte "
    "breedtegraad breddegrad bredde breddgrad leveysaste szerokosc sirka szelesseg enlem широта "
    "πλατος decimallatitude 纬度 緯度 北纬 北緯 위도"
)
_LON = (
    "lon lng long longitude longitudes longitud longitudine longitudinea longtitude lange laenge "
    "langengrad laengengrad lengte lengtegraad lengdegrad længdegrad længde langdgrad pituusaste "
    "długosc dlugosc delka hosszusag boylam долгота довгота μηκος decimallongitude "
    "经度 經度 経度 东经 東經 東経 경도"
)
# For each meaning: the words that tell wherever they stand, then those that tell only alone.
_WORDS: dict[Meaning, tuple[str, str]] = {
    "x": ("x easting eastings xcoord xpos coordx posx rechtswert ostwert", "east"),
    "y": ("y northing northings ycoord ypos coordy posy hochwert nordwert", "north"),
    "lat": (_LAT, ""),
    "lon": (_LON, ""),
    "pair": (
        "position coordinates coordinate coords coordonnees coordenadas koordinaten point geom "
        "geometry wkt",
        "",
    ),
    "place": ("location geo geolocation geopoint gps", ""),  # on Earth
    "orders": ("orders demand", "ordercount"),
    "weight": ("", "weight weights count"),
    "name": (
        "name",
        "names house label title nom nombre nome naam namn navn nazwa название наименование "
        "名称 名稱 名前 이름 명칭",
    ),
    "class": ("", "class classes species variety cultivar target diagnosis"),
    "truck": ("", "truck trucks"),
    "index": ("", "id index idx no nr num number row rownames unnamed fid objectid"),
}
_FILLER = {"coord", "coordinate", "point", "pos", "deg", "degrees", "wgs", "m", "km", "ft", "kg"}
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_CAMEL_HUMP = re.compile(
    r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?i:(?<=lat)(?=lo?ng?)|(?<=lon|lng)(?=lat))"
)
_UNSPACED_WORD = re.compile("[纬緯经經経]度|北[纬緯]|[东東][经經経]|[위경]도")
_UNIT = re.compile(
    r"[(\[].*[)\]]|(decimal )?deg(rees?)?([ _]\w+)?|°[a-z]?|[ckm]?m|k?g|t|ft|lbs?|mi|%|h|min|s"
    r"|(kilo)?met(er|re)s|feet|hours|years|utc|pcs|units|(\w+ )?per \w+|\w*/\w+"
)
_ID_ENDINGS = {"id", "no", "nr", "code", "zip", "zipcode", "postcode", "plz", "phone"}
_LONGEST = 80  # anything longer is a sentence


@lru_cache(maxsize=4096)
def words(heading: str) -> tuple[str, ...]:
    """In lower case and without accents; pickupLat, pickup_lat and "Pickup lat" are alike.

    Digits are dropped, but not from x1 and x2, which are no x.
    """
    spaced = _UNSPACED_WORD.sub(r" \g<0> ", _CAMEL_HUMP.sub(" ", heading))
    letters = unicodedata.normalize("NFKD", spaced).lower()
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(re.findall(r"[xy]\d+|[^\W\d_]+", plain))


_ANYWHERE = {meaning: {*words(anywhere)} for meaning, (anywhere, _) in _WORDS.items()}
_ALONE = {meaning: {*words(" ".join(both))} for meaning, both in _WORDS.items()}


def fit(heading: str, meaning: Meaning) -> Fit:
    if len(heading) > _LONGEST:
        return 0
    core = [word for word in words(_BRACKETED.sub(" ", heading)) if word not in _FILLER]
    if "".join(core) in _ALONE[meaning]:
        return 2
    return 0 if _ANYWHERE[meaning].isdisjoint(words(heading)) else 1


def best_fits(headings: Sequence[str], meaning: Meaning, among: Sequence[int]) -> list[int]:
    """Those of these columns whose heading fits the meaning best, if any fits."""
    fits = {column: fit(headings[column], meaning) for column in among}
    top = max(fits.values(), default=0)
    return [column for column in among if top and fits[column] == top]


def means_something(heading: str) -> bool:
    return any(fit(heading, meaning) for meaning in _WORDS)


def names_an_axis(heading: str) -> bool:
    return 2 in (fit(heading, "x"), fit(heading, "y"), fit(heading, "lat"), fit(heading, "lon"))


def names_a_position(row: Sequence[str]) -> bool:
    """Whether one cell names an axis and another cell its partner."""
    axes: tuple[tuple[Meaning, Meaning], ...] = (("x", "y"), ("lon", "lat"))
    for across, up in axes:
        first, second = (set(best_fits(row, meaning, range(len(row)))) for meaning in (across, up))
        if first and second and len(first | second) > 1:
            return True
    return False


def is_unit(cell: str) -> bool:
    return len(cell) <= _LONGEST and bool(_UNIT.fullmatch(cell.strip().lower()))


def is_index(heading: str) -> bool:
    """Such as "id", "Customer ID" or "#"."""
    numbered = not _ID_ENDINGS.isdisjoint(words(heading)[-1:])
    return numbered or heading.strip() == "#" or fit(heading, "index") == 2
