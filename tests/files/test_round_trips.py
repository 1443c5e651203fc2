"""A town written in any format and spelling reads back the same; a mangled file never crashes."""

import csv
import io
import json
import re
import zipfile
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.errors import BadInput
from game.engine.plan import Plan
from game.engine.tasks import finish
from game.engine.town import Town
from game.engine.units import Geographic
from game.files.exports.formats import EXPORTS, HOUSES
from game.files.exports.subject import Subject
from game.files.load import load
from game.files.town_file import decode_town, encode_town
from game.rules.goals.cut import CutTheBill
from game.rules.level import Level
from game.rules.truck_names import name_trucks
from tests.files.helpers import DATA, collection, feature, positions, read, workbook, zipped
from tests.files.test_formats import KML

NAMES = st.text("abéÜß€ ,;\"'=\n7", min_size=1, max_size=8).map(
    lambda name: "H" + name.replace("\n", ".\n.") + "."
)
PLAIN = st.floats(-1e9, 1e9).map(lambda number: round(number, 5))
DEGREES = st.floats(40, 45).map(lambda number: round(number, 5))


@st.composite
def towns(draw):
    """Whether it is in degrees, and rows of name, x, y and orders."""
    geographic = draw(st.booleans())
    number = DEGREES if geographic else PLAIN
    house = st.tuples(NAMES, number, number, st.integers(1, 999))
    return geographic, draw(st.lists(house, min_size=1, max_size=8))


@st.composite
def tables(draw, town):
    """Rows of cells, with the columns in any order and perhaps a title and an index."""
    geographic, houses = town
    spellings = [("lon", "lat"), ("Longitude", "Latitude"), ("lng", "breite")]
    x, y = draw(st.sampled_from(spellings if geographic else [("x", "y"), ("easting", "northing")]))
    header = ["name", x, y, draw(st.sampled_from(["orders", "weight", "demand", "count"]))]
    case = draw(st.sampled_from([str.lower, str.upper, " {} ".format]))
    order = draw(st.permutations(range(4)))
    rows = [[row[column] for column in order] for row in [list(map(case, header)), *houses]]
    if draw(st.booleans()):
        rows = [[index or "id", *row] for index, row in enumerate(rows)]
    if draw(st.booleans()):
        rows.insert(draw(st.integers(0, len(rows))), [])
    return draw(st.sampled_from([[], [["Our town, 2024"]], [["Houses"], []]])) + rows


def assert_is(loaded, town):
    geographic, houses = town
    got = loaded.level.town
    rows = zip(got.house_names, positions(loaded), got.orders, strict=True)
    assert [(name, x, y, orders) for name, (x, y), orders in rows] == houses
    assert got.units.geographic == geographic
    assert not loaded.skipped


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("round_trips")


@settings(max_examples=150)
@given(towns(), st.data())
def test_text_tables(folder, town, data):
    mark = data.draw(st.sampled_from(".,"))
    rows = [
        [f"{cell:.5f}".replace(".", mark) if isinstance(cell, float) else cell for cell in row]
        for row in data.draw(tables(town))
    ]
    delimiter = data.draw(st.sampled_from(",;\t| "))
    quoting = data.draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator="\n").writerows(rows)
    text = text.getvalue().replace("\n", data.draw(st.sampled_from(["\n", "\r\n", "\r"])))
    encoding = data.draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    named = {"encoding": encoding} if encoding == "cp1252" else {}  # these names are no language
    assert_is(read(folder, text.encode(encoding), **named), town)


@settings(max_examples=25)
@given(towns(), st.data())
def test_workbooks(folder, town, data):
    rows = data.draw(tables(town))
    if data.draw(st.booleans()):
        rows = [[str(cell) for cell in row] for row in rows]
    assert_is(read(folder, workbook(rows)), town)


@given(towns(), st.sampled_from([float, str]))
def test_geojson(folder, town, spell):
    geographic, houses = town
    features = [feature([spell(x), spell(y)], name=name, orders=n) for name, x, y, n in houses]
    crs = {"properties": {"name": "EPSG:4326" if geographic else "EPSG:3857"}}
    assert_is(read(folder, collection(*features, crs=crs)), town)


@st.composite
def levels(draw, names=NAMES):
    geographic = draw(st.booleans())
    number = st.floats(40, 45) if geographic else st.floats(-1e12, 1e12)
    spots = np.array(draw(st.lists(st.tuples(number, number), min_size=1, max_size=8)))

    def each(strategy):
        return draw(st.lists(strategy, min_size=len(spots), max_size=len(spots)))

    town = Town(
        spots,
        each(st.floats(0.01, 1e6)),
        name=draw(names),
        house_names=each(names),
        axes=draw(st.sampled_from([None, ("hours", "sleep"), ("height", "weight")])),
        units=Geographic.about(spots) if geographic else None,
    )
    trucks = np.array(draw(st.lists(st.tuples(number, number), min_size=1, max_size=4)))
    start = Plan(town.units.to_map(trucks), each(st.integers(0, len(trucks) - 1)))
    return Level(town, start, name_trucks(len(trucks)), CutTheBill())


@given(levels(st.text(max_size=6)), st.booleans())
def test_town_files(level, standardize):
    level = (
        level.standardized() if standardize and level.town.houses.std(axis=0).min() > 1 else level
    )
    again = decode_town(encode_town(level), "again")
    assert again.fingerprint == level.fingerprint
    assert (again.town.name, again.truck_names) == (level.town.name, level.truck_names)
    houses = range(len(level.town))
    assert [*map(again.town.house_name, houses)] == [*map(level.town.house_name, houses)]
    assert again.start.assignment.tolist() == level.start.assignment.tolist()
    assert again.start.trucks == pytest.approx(level.start.trucks, rel=1e-9, abs=1e-9)


@given(levels(NAMES | st.sampled_from(["=1+1", "-x", "@me"])))
def test_exported_houses(folder, level):
    finish(HOUSES.writing(folder / "out.csv", Subject(level.town, level.start, level.truck_names)))
    again = load(folder / "out.csv").level
    assert again.town.surveyed.tolist() == level.town.surveyed.tolist()
    assert again.town.orders.tolist() == level.town.orders.tolist()
    assert list(again.town.house_names) == list(level.town.house_names)
    assert [again.truck_names[truck] for truck in again.start.assignment] == [
        level.truck_names[truck] for truck in level.start.assignment
    ]


SAMPLES = [
    path.read_bytes()
    for pattern in ("cases/*", "tables/*", "formats/town-*.json", "towns/*.xls")
    for path in sorted(DATA.glob(pattern))
] + [KML.encode(), zipped({"doc.kml": KML})]
SPLINTERS = [
    *(bytes([letter]) for letter in b"\"',;\t\n\r []{}:-.e09\\\0\xff\xe9"),
    *(b"1e999", b"null", b"NaN", b"true", b"9" * 400, b"\\ud800", b"lat", b"orders", b"truck"),
    *(b"<", b"</", b"&", b"<Placemark>", b"Total", b"#", b"  ", "°".encode()),
]


def mangled(data, random):
    for _ in range(random.randint(1, 4)):
        at = random.randint(0, len(data))
        new = random.choice([b"", random.choice(SPLINTERS), data[random.randint(0, at) : at]])
        data = data[:at] + new + data[at + random.choice([0, 1, 1, 5, 40]) :]
    return data


def mangled_archive(data, random):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        victim = random.choice(old.namelist())
        for name in old.namelist():
            hit = name == victim or (re.search("sheet1|content", name) and random.random() < 0.5)
            new.writestr(name, mangled(old.read(name), random) if hit else old.read(name))
    return out.getvalue()


def mangled_json(value, random):
    """Still JSON, but with one value somewhere of the wrong kind."""
    if not value or not isinstance(value, dict | list) or random.random() < 0.1:
        return random.choice([None, True, -1, 1e300, 10**30, "", "x", [], [[]], [None, None], {}])
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = mangled_json(value[key], random)
    return value


def fuzz(folder, random, rounds):
    """Returns how many of the files still held a town."""
    book = workbook([["name", "x", "y"], ["A", 1.5, 2], ["B", 3, "4"]])
    towns = 0
    for _ in range(rounds):
        sample = random.choice([*SAMPLES, book, book, book])
        if random.random() < 0.5 and sample.startswith(b"PK"):
            data = mangled_archive(sample, random)
        elif random.random() < 0.5 and sample.startswith((b"{", b"[")):
            data = json.dumps(mangled_json(json.loads(sample), random))
        else:
            data = mangled(sample, random)
        try:
            loaded = read(folder, data)
        except BadInput as refusal:
            assert len(str(refusal).splitlines()) <= 2
            assert not re.search(" --[a-z]", refusal.text)
            continue
        towns, level = towns + 1, loaded.level
        assert np.isfinite(level.town.houses).all()
        assert np.isfinite(level.start.trucks).all()
        assert decode_town(encode_town(level), "again").fingerprint == level.fingerprint
        subject = Subject(level.town, level.start, level.truck_names, original=loaded.original)
        for export in EXPORTS[:4]:
            finish(export.writing(folder / export.stem, subject))
        again = load(folder / "houses").level.town
        assert np.array_equal(again.surveyed, level.town.surveyed)
        assert np.array_equal(again.orders, level.town.orders)
    return towns


def test_a_mangled_file_is_a_sound_town_or_a_refusal(folder):
    assert 100 < fuzz(folder, Random(0), 600) < 500
