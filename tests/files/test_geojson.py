import json
import math

import numpy as np
import pytest

from tests.files.helpers import collection, feature, positions, read, refusal

SQUARE = [[9, 48], [9.5, 48], [9.5, 48.5], [9, 48.5], [9, 48]]


@pytest.mark.parametrize(
    "text",
    [
        collection(feature([9.25, 48.25, 500])),
        collection(feature(["9.25", "48,25"])),
        collection(feature([[9.25, 48.25]], "MultiPoint")),
        collection(feature([SQUARE], "Polygon")),
        collection(feature([[SQUARE]], "MultiPolygon")),
        collection(feature(SQUARE, "LineString")),
        collection(feature([9.25, 48.25]), crs={"properties": {"name": "EPSG:4326"}}),
        json.dumps(feature([9.25, 48.25])),
        json.dumps(feature([9.25, 48.25])["geometry"]),
    ],
)
def test_a_point_or_an_outline_is_one_house(tmp_path, text):
    loaded = read(tmp_path, text)
    assert positions(loaded) == [[9.25, 48.25]]
    assert loaded.level.town.units.geographic


def test_features_without_a_position_are_skipped(tmp_path):
    loaded = read(
        tmp_path,
        collection(
            *[feature([9, 48])] * 3,
            {"type": "Feature", "geometry": None},
            feature(SQUARE[:2], "LineString"),
            feature([math.nan, 48]),
            feature("98"),
            feature([0, 0]),
            feature([9, 480]),
            None,
        ),
    )
    assert len(loaded.level.town) == 3
    assert [skipped.row for skipped in loaded.skipped] == [4, 5, 6, 7, 8, 9, 10]
    assert len({skipped.why for skipped in loaded.skipped}) == 6


def test_properties_give_names_and_orders(tmp_path):
    text = collection(
        feature([9, 48], Name="A", demand="2.5", flats=4, population=7),
        feature([9.1, 48], flats=6),
    )
    town = read(tmp_path, text).level.town
    assert (list(town.house_names), town.orders.tolist()) == (["A", ""], [2.5, 1])
    assert read(tmp_path, text, orders="flats").level.town.orders.tolist() == [4, 6]
    assert read(tmp_path, text, orders="").level.town.orders.tolist() == [1, 1]
    assert "'flats'" in refusal(tmp_path, text, orders="rooms")
    assert "feature 1" in refusal(tmp_path, collection(feature([9, 48], orders=-1)))
    assert "--orders" in refusal(tmp_path, collection(feature([9, 48], weight=2, count=3)))


@pytest.mark.parametrize(
    ("spot", "more", "options"),
    [
        ([500000, 5700000], {}, {}),
        ([10, 20], {"crs": {"properties": {"name": "urn:ogc:def:crs:EPSG::25832"}}}, {}),
        ([10, 20], {}, {"x": "x", "y": "y"}),
    ],
)
def test_metres_load_as_plain_x_and_y(tmp_path, spot, more, options):
    town = read(tmp_path, collection(feature([0, 0]), feature(spot), **more), **options).level.town
    assert town.houses.tolist() == [[0, 0], spot]


@pytest.mark.parametrize("code", [4937, 7843, 9057, 6697, 4326])
def test_systems_in_degrees(tmp_path, code):
    crs = {"properties": {"name": f"urn:ogc:def:crs:EPSG::{code}"}}
    assert read(tmp_path, collection(feature([9, 48]), crs=crs)).level.town.units.geographic


def test_every_member_of_a_collection_is_a_house_or_reported(tmp_path):
    members = [feature([9, 48]), feature(SQUARE[:2], "LineString"), feature([SQUARE], "Polygon")]
    geometry = {"type": "GeometryCollection", "geometries": [m["geometry"] for m in members]}
    loaded = read(tmp_path, collection({"type": "Feature", "geometry": geometry}))
    assert (positions(loaded), len(loaded.skipped)) == ([[9, 48], [9.25, 48.25]], 1)


def box(left, bottom, right, top):
    return [[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]


@pytest.mark.parametrize(
    ("polygons", "center"),
    [
        ([[box(0, 0, 4, 2), box(2, 0, 4, 1)]], [5 / 3, 7 / 6]),
        ([[box(0, 0, 3, 1)], [box(5, 0, 6, 1)[::-1]]], [2.5, 0.5]),
        ([[[[1, 1], [3, 3], [2, 2], [1, 1]]]], [2, 2]),
    ],
)
def test_an_outlines_house_is_at_the_centre_of_its_area(tmp_path, polygons, center):
    loaded = read(tmp_path, collection(feature(polygons, "MultiPolygon")))
    assert positions(loaded) == [pytest.approx(center)]


def test_properties_follow_the_rule_for_orders_and_never_hide_the_geometry(tmp_path):
    about = {"Weight (kg)": 70, "x": 1, "y": 2}
    text = collection(feature([9, 48], **about))
    assert read(tmp_path, text).level.town.orders.tolist() == [1]
    assert positions(read(tmp_path, text, x="x", y="y")) == [[9, 48]]
    assert positions(read(tmp_path, text, x="properties.x", y="properties.y")) == [[1, 2]]
    text = collection(feature([9, 48], weight=3, number_of_orders=5))
    assert read(tmp_path, text).level.town.orders.tolist() == [5]


def test_a_building_astride_longitude_180_stays_there(tmp_path):
    outline = [[179.999, -17], [-179.997, -17], [-179.997, -17.002], [179.999, -17.002]]
    loaded = read(tmp_path, collection(feature([outline], "Polygon"), feature([179.999, -17.001])))
    assert positions(loaded)[0] == pytest.approx([-179.999, -17.001])
    assert np.hypot(*np.subtract(*loaded.level.town.houses)) == pytest.approx(0.2127, rel=0.01)
