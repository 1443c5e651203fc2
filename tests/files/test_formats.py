"""KML, GPX, JSON records, xls and ods; and the kinds of file that are refused by name."""

import gzip
import json
import struct

import pytest

from game.engine.errors import BadInput
from game.files.load import load
from tests.files.helpers import DATA, ods, positions, read, refusal, workbook, zipped

KML = """<?xml version="1.0" encoding="UTF-8"?>
<k:kml xmlns:k="http://www.opengis.net/kml/2.2"><Document><name>Mine</name><Folder>
<Placemark><name><![CDATA[A & B]]></name><LookAt><longitude>1</longitude></LookAt>
  <ExtendedData><Data name="orders"><value>4</value></Data></ExtendedData>
  <Point><coordinates> 9.5, 48.5 </coordinates></Point></Placemark>
<Placemark><name>Hall</name>
  <ExtendedData><SchemaData><SimpleData name="orders">2</SimpleData></SchemaData></ExtendedData>
  <Polygon><outerBoundaryIs><LinearRing><coordinates>9,48,0 10,48,0
    10,50,0 9,50,0 9,48,0</coordinates></LinearRing></outerBoundaryIs></Polygon></Placemark>
<Placemark><LineString><coordinates>9,48 10,48</coordinates></LineString></Placemark>
</Folder></Document></k:kml>"""


@pytest.mark.parametrize(
    "content",
    [KML, "\n" + KML, KML.replace("UTF-8", "UTF-16").encode("utf-16"), zipped({"doc.kml": KML})],
    ids=["plain", "blank line", "utf-16", "kmz"],
)
def test_kml(tmp_path, content):
    loaded = read(tmp_path, content)
    town = loaded.level.town
    assert positions(loaded) == [[9.5, 48.5], [9.5, 49]]
    assert (town.house_names.tolist(), town.orders.tolist()) == (["A & B", "Hall"], [4, 2])
    assert list(loaded.skipped) == [(3, "it is neither a point nor an outline")]


def test_a_gpx_track_is_read_only_where_there_are_no_waypoints(tmp_path):
    track = '<trk><trkseg><trkpt lat="48" lon="9"/></trkseg></trk>'
    assert "GPX track points" in read(tmp_path, f"<gpx>{track}</gpx>").summary
    assert positions(read(tmp_path, f'<gpx>{track}<wpt lat="49" lon="8"/></gpx>')) == [[8, 49]]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('<!DOCTYPE kml [<!ENTITY a "aaaa">]><kml>&a;</kml>', "declares XML entities"),
        ('<!DOCTYPE gpx [<!ENTITY a SYSTEM "other.txt">]><gpx>&a;</gpx>', "declares XML entities"),
        ("<kml>" + "<Folder>" * 9999, "nested deeper"),
        ("<kml>\n<Placemark></kml>", "Line 2 is not valid XML"),
        ('<?xml version="1.0" encoding="none"?><kml/>', "encoding"),
        ("<kml><NetworkLink/></kml>", "no placemarks"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_xml(tmp_path, text, says):
    assert says in refusal(tmp_path, text)


@pytest.mark.parametrize(
    "records",
    [
        [{"name": "A", "lat": 48.5, "lng": "9.5", "orders": 3}],
        [{"name": "A", "geo": {"location": {"lat": 48.5, "lon": 9.5}}, "orders": 3}],
        {"count": 1, "results": [{"name": "A", "latlng": [48.5, 9.5], "orders": 3}]},
        [
            {
                "type": "Feature",
                "properties": {"name": "A", "orders": 3},
                "geometry": {"type": "Point", "coordinates": [9.5, 48.5]},
            }
        ],
    ],
)
def test_json_records(tmp_path, records):
    town = read(tmp_path, json.dumps(records)).level.town
    assert (town.surveyed.tolist(), town.units.geographic) == ([[9.5, 48.5]], True)
    assert (town.house_name(0), town.orders.tolist()) == ("A", [3])


def test_a_key_may_turn_up_late(tmp_path):
    records = [{"x": 1, "y": 2}] * 9000 + [{"y": 4, "x": 3, "orders": 7}, None]
    loaded = read(tmp_path, json.dumps(records))
    assert loaded.level.town.orders[-2:].tolist() == [1, 7]
    assert list(loaded.skipped) == [(9002, "x is blank")]


def test_xls():
    loaded = load(DATA / "towns/shops.xls")
    town = loaded.level.town
    assert (town.house_name(0), town.orders.tolist()) == ("Ålder", [4, 2, 7])
    assert (positions(loaded)[2], loaded.original.numbers.tolist()) == ([8.92, 50.42], [3, 4, 5])


def test_an_xls_may_not_swell(tmp_path):
    shops = (DATA / "towns/shops.xls").read_bytes()
    last_cell = struct.pack("<HHHH", 0xFD, 10, 4, 0)  # a text's record, its row and column
    far = shops.replace(last_cell, struct.pack("<HHHH", 0xFD, 10, 65535, 255))
    assert "row 65,536 and column 256" in refusal(tmp_path, far)


def test_an_xls_whose_sectors_form_a_loop(tmp_path):
    """Its one small stream is given a table of sectors in which the first follows itself."""
    shops = bytearray((DATA / "towns/shops.xls").read_bytes() + bytes(1024))
    table, store = len(shops) // 512 - 3, len(shops) // 512 - 2
    (allocation,) = struct.unpack_from("<i", shops, 76)
    struct.pack_into("<ii", shops, 512 * (allocation + 1) + 4 * table, -2, -2)
    struct.pack_into("<ii", shops, 60, table, 1)
    for entry, first in (("Root Entry", store), ("Workbook", 0)):
        struct.pack_into("<ii", shops, shops.index(entry.encode("utf-16-le")) + 116, first, 512)
    with pytest.raises(BadInput, match="not a whole workbook") as caught:
        read(tmp_path, bytes(shops))
    assert "no end" in str(caught.value.__cause__)


def ods_row(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def ods_cell(attributes="", text=""):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


FIFTY = ods_cell('office:value-type="float" office:value="50"')
TEXT = 'office:value-type="string"'


@pytest.mark.parametrize(
    "cell",
    [
        ods_cell('table:formula="of:=1+1"'),
        ods_cell(f'{TEXT} office:string-value="" calcext:value-type="error"', "#DIV/0!"),
    ],
)
def test_ods_errors_and_formulas_with_no_value_are_not_blank(tmp_path, cell):
    data = ods(ods_row(cell, FIFTY, FIFTY))
    assert read(tmp_path, data).level.town.house_name(6)[0] in "=#"


def test_a_formula_with_no_value_spoils_only_its_own_cell(tmp_path):
    data = workbook([["x", "y", "orders", "double"], [1, 2, 3, "=C2*2"], ["=A2", 2, 3]])
    loaded = read(tmp_path, data)
    assert (positions(loaded), list(loaded.skipped)) == ([[1, 2]], [(3, "x is not a number")])


def test_an_ods_may_repeat_blank_cells_but_not_swell(tmp_path):
    blanks = '<table:table-cell table:number-columns-repeated="16384"/>'
    assert len(read(tmp_path, ods(ods_row(blanks, times=1_048_000))).level.town) == 6
    for rows, says in (
        (ods_row(FIFTY, times=10**9), "A sheet reaches row 1,000,000,007"),
        (ods_row(blanks, times=10**6) + ods_row(blanks, FIFTY), "A sheet reaches"),
        (ods_row(ods_cell(TEXT, "a" * 30_000), times=10**6), "limit of 256 MB"),
        (ods_row(ods_cell(TEXT, '<text:s text:c="2000000000"/>')), "limit of 256 MB"),
    ):
        assert says in refusal(tmp_path, ods(rows))


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (gzip.compress(b"x,y\n1,2"), "gzip"),
        ("@relation r\n@attribute x numeric\n@data\n1,2", "ARFF"),
        ("NAME : a\nTYPE : CVRP\nNODE_COORD_SECTION\n1 5 6\n2 7 8\nEOF", "TSPLIB"),
        ('var shops = {"type": "FeatureCollection", "features": []};', "JavaScript"),
        ("// shops\nconst shops = [\n[1, 2],\n[3, 4]];", "JavaScript"),
        ('callback({"features": []})', "JavaScript"),
        ('{"x": 1, "y": 2}\n{"x": 3, "y": 4}\n', "on each line"),
        ('\x1e{"type": "Feature"}\n', "on each line"),
        ('{"type": "Topology", "arcs": [], "objects": {}}', "TopoJSON"),
        ('{"geometryType": "esriGeometryPoint", "features": []}', "Esri JSON"),
        ("<!DOCTYPE html>\n<html><body>1,2</body></html>", "web page"),
        ('<?xml version="1.0"?><osm><node lat="1" lon="2"/></osm>', "OpenStreetMap"),
        ("<shops><shop>1 2</shop></shops>", "XML"),
        ("%PDF-1.7\n1 0 obj", "PDF"),
        (b"SQLite format 3\0" + bytes(99), "GeoPackage"),
        (zipped({"a.shp": "", "a.dbf": ""}), "shapefile"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "document"),
    ],
    ids=lambda value: ascii(value)[:16] if isinstance(value, str) else "bytes",
)
def test_other_kinds_are_refused_by_what_they_are(tmp_path, content, kind):
    assert kind in refusal(tmp_path, content, "a").removeprefix(str(tmp_path))


def test_prose_is_not_listed_as_columns(tmp_path):
    assert "Dear" not in refusal(tmp_path, "Dear Ann, here is the list,\nwith love\n")
