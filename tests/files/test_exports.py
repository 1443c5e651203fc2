import csv
import json
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.plan import nearest_plan
from game.engine.tasks import finish
from game.engine.town import Town
from game.files.exports.formats import EXPORTS, TRUCKS, Subject, export_for
from game.files.exports.svg import drawing_plan
from game.files.load import load
from game.files.readers.options import ReadOptions
from game.rules.truck_names import name_trucks
from tests.files.helpers import DATA, collection, feature, pasted, read, workbook

OUR_COLUMNS = ["name", "x", "y", "orders", "truck", "distance", "row", "truck_x", "truck_y"]
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("exports")


def plan_svg(subject):
    return finish(drawing_plan(subject))


def subject_of(loaded, trucks=None):
    level = loaded.level
    plan = level.start if trucks is None else nearest_plan(level.town, trucks)
    return Subject(level.town, plan, name_trucks(len(plan.trucks)), original=loaded.original)


def written(path, subject, export=None):
    finish((export or export_for(path, EXPORTS)).writing(path, subject))
    return path


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_houses_keep_their_row_and_every_column(folder):
    text = "id,x,y,row,note,Truck|p,0,3,a,=1+1,9|q,,,b,,9|r,4,0,c,-2.5,9"
    subject = subject_of(pasted(text, label="row"), [[0, 0]])
    assert rows_of(written(folder / "out.csv", subject)) == [
        [*OUR_COLUMNS, "class", "id", "source_row", "note", "source_Truck"],
        ["p", "0", "3", "1", "red", "3", "2", "0", "0", "a", "p", "a", "'=1+1", "9"],
        ["r", "4", "0", "1", "red", "4", "4", "0", "0", "c", "r", "c", "-2.5", "9"],
    ]


@pytest.mark.parametrize("kind", ["csv", "xlsx", "records", "geojson"])
def test_columns_stay_with_their_houses_through_a_long_file(folder, kind):
    rows = [(n if n % 7 else None, 0, f"k{n}") for n in range(1, 6000)]
    content = {
        "csv": lambda: "x,y,key\n" + "".join(f"{x or ''},{y},{key}\n" for x, y, key in rows),
        "xlsx": lambda: workbook([("x", "y", "key"), *rows]),
        "records": lambda: json.dumps([{"x": x, "y": y, "key": key} for x, y, key in rows]),
        "geojson": lambda: collection(*(feature([x, y], key=key) for x, y, key in rows)),
    }[kind]()
    with ThreadPoolExecutor() as other_thread:  # as in the window
        subject = subject_of(other_thread.submit(read, folder, content).result())
    _, *houses = rows_of(written(folder / "out.csv", subject))
    header_rows = kind in ("csv", "xlsx")
    assert [(row[1], int(row[6]) - header_rows, row[-1]) for row in houses] == [
        (str(x), x, key) for x, _, key in rows if x
    ]


HEADINGS = [*OUR_COLUMNS, "lat", "lon", "Latitude", "demand", "count", "class", "id", "Total", "=a"]
CELLS = st.sampled_from(["1.234", "950", "0", "-7", "48.5"])


@given(
    st.lists(st.sampled_from(HEADINGS), min_size=4, max_size=7),
    st.lists(
        st.tuples(st.sampled_from(["Total", "'=a", "-", "# 1", "A;B"]), CELLS, CELLS), min_size=1
    ),
    st.booleans(),
)
def test_an_export_reads_back_as_the_same_town_whatever_its_other_columns(
    folder, heads, rows, on_earth
):
    lines = [heads, *([name, x, y, *["2"] * (len(heads) - 3)] for name, x, y in rows)]
    position = {"lat": "2", "lon": "3"} if on_earth else {"x": "2", "y": "3"}
    records = [
        dict(zip([f"{h}{' ' * n}" for n, h in enumerate(heads)], row, strict=True))
        for row in lines[1:]
    ]
    if on_earth:
        records = [r | dict(zip(list(r)[1:3], ("1.234", "2"), strict=True)) for r in records]
    flags = {"name": "1", "orders": "4", "decimal": "point", "served_by": ""}
    loaded = pasted(json.dumps(records), **position, **flags)
    again = load(written(folder / "out.csv", subject_of(loaded))).level.town
    town = loaded.level.town
    assert (again.surveyed.tolist(), again.orders.tolist()) == (
        town.surveyed.tolist(),
        town.orders.tolist(),
    )
    assert (again.house_names.tolist(), again.axes) == (town.house_names.tolist(), town.axes)
    assert again.units.geographic == on_earth


def test_trucks(folder):
    loaded = pasted("name,x,y,orders|=A,0,0,1|B,3,4,3|Empty,0,9,0")
    assert rows_of(written(folder / "t.csv", subject_of(loaded, [[0, 0], [50, 0]]), TRUCKS)) == [
        ["truck", "x", "y", "houses", "orders", "mean_ride", "longest_ride", "parked_at"],
        ["red", "0", "0", "3", "4", "3.75", "5", "'=A"],
        ["green", "50", "0", "0", "0", "", "", ""],
    ]


@pytest.mark.parametrize(
    "name", ["tables/units_row.csv", "tables/country_wide.csv", "cases/tie.csv"]
)
def test_geojson_has_a_point_for_each_house_and_truck_and_reads_back(folder, name):
    loaded = load(DATA / name)
    path = written(folder / "out.geojson", subject_of(loaded))
    kinds = [each["properties"]["kind"] for each in json.loads(path.read_bytes())["features"]]
    assert kinds == ["house"] * len(loaded.level.town) + ["truck"] * 3
    assert load(path, ReadOptions(trucks=3)).level.fingerprint == loaded.level.fingerprint


@given(st.text(), st.sampled_from([0, 1e-90, 1, 1e90]), st.sampled_from([0, 1e9]))
def test_a_map_is_sound_svg_in_which_names_stay_text(name, width, offset):
    name = name.encode(errors="replace").decode()
    houses = [(offset, 0), (offset + width, width)]
    town = Town(houses, name=name, house_names=["<b>&", name], axes=(name, '"/>'))
    root = ElementTree.fromstring(
        plan_svg(Subject(town, nearest_plan(town, houses), (name, "]]>")))
    )
    assert {each.tag.removeprefix(SVG) for each in root} == {"rect", "text", "path", "circle"}
    assert {"<b>&", '"/>'} <= {text.text for text in root.iter(f"{SVG}text")}
    assert all(0 < float(dot.get("cx")) < 960 for dot in root.iter(f"{SVG}circle"))


def test_a_citys_map_stays_small():
    town = Town(np.random.default_rng(0).random((200_000, 2)))
    subject = Subject(town, nearest_plan(town, town.houses[:30]), name_trucks(30))
    assert 10_000 < len(plan_svg(subject)) < 1_000_000


@pytest.mark.parametrize("export", EXPORTS, ids=lambda export: export.stem)
def test_an_export_that_is_dropped_leaves_no_file(tmp_path, export):
    level = load("grayville").level
    task = export.writing(
        tmp_path / "out", Subject(level.town, level.start, level.truck_names, level.start)
    )
    assert 0 <= next(task) <= 1
    task.close()
    assert not list(tmp_path.iterdir())
