"""Tables as people save them. In the texts below, | stands for a line end."""

import csv
import datetime

import pytest

from game.engine.errors import BadInput
from game.files.load import load, loading
from game.files.readers.preview import Question
from tests.files.helpers import pasted, positions, read, refusal, workbook


@pytest.mark.parametrize(
    "text",
    [
        "1.5,2|3,4.25",
        "1,5;2|3;4,25",
        "1,5 2|3 4,25",
        "1.5, 2|3, 4.25",
        "  1.5 \t 2|3    4.25  ",
        "name\t\tx\ty|Ann\t\t1.5\t2|Bartholomew\t3\t4.25",
        "1,5;2,0;note|3,0;4,25",
        "Mary Ann,1.5,2|Bob,3,4.25",
        "# made in 2024, by me|# x y|1.5 2|3 4.25",
        ",0,1|0,1.5,2|1,3,4.25",
        ",a,b|0,1.5,2|1,3,4.25",
        "Report 2024, 3 towns|a,b|1.5,2|3,4.25",
        "Report,2024,3|id,x,y|1,1.5,2|2,3,4.25",
        "Houses;;|;;||Hours;Sleep;Note|1,5;2;ok||3;4,25;ok",
        "sep=;|a;b|1.5;2|3;4,25",
        "x,y|1.5,2,|3,4.25,",
        "x,y,|1.5,2|3,4.25",
        " Y ,X|2,1.5|4.25,3",
        "Northing (m),Easting (m),Elev|2,1.5,9|4.25,3,9",
        "POINT_X,POINT_Y,y_err|1.5,2,9|3,4.25,9",
        "x1,x2|1.5,2|3,4.25",
        "id,height,weight|7,1.5,2|9,3,4.25",
        "Customer ID,date,a,b|7,02.01.2020,1.5,2|9,03.01.2020,3,4.25",
        "name,2019,2020|A,1.5,2|B,3,4.25",
        "lat,lon,x,y|,,1.5,2|,,3,4.25",
        'x,y|\'1.5,"=""2"""|$3,4.25%',
        "x,y|１．５,２|3,4.25",
        'note,x,y|"two|lines, 7, 8",1.5,2|"say ""hi""",3,4.25',
        '"x, y",name|"1.5, 2",A|"3, 4.25",B',
    ],
)
def test_every_spelling_gives_the_same_plain_town(text):
    loaded = pasted(text)
    assert positions(loaded) == [[1.5, 2], [3, 4.25]]
    assert loaded.level.town.orders.tolist() == [1, 1]
    assert not loaded.level.town.units.geographic
    assert not loaded.skipped


@pytest.mark.parametrize(
    "text",
    [
        "Long.,Lat.|-9.75,48.5",
        "x,y,LATITUDE,LONGITUDE|1,2,48.5,-9.75",
        "Breitengrad\tLängengrad|48,500\t-9,750",
        "latitud;longitud|48,5;−9,75",
        "Szerokość geograficzna;Długość geograficzna|48,5;-9,75",
        "Широта,Долгота|48.5,-9.75",
        "decimalLatitude,decimalLongitude,plate|48.5,-9.75,3",
        "lat,lon,lat_error|48.5,-9.75,3",
        "lat,lon|48°30'N,9°45'00\"W",
        "lat,lon|48.5N,9.75 W",
        '"lat, lon"|"48.5, -9.75"',
        'name,Location,x,y|A,"(48.5,-9.75)",1,2',
        "name;lon/lat|A;-9,75, 48,5",
        "name,geom|A,POINT (-9.75 48.5)",
    ],
)
def test_every_spelling_gives_the_same_place_on_earth(text):
    loaded = pasted(text)
    assert positions(loaded) == [[-9.75, 48.5]]
    assert loaded.level.town.units.geographic


@pytest.mark.parametrize(
    ("text", "xs"),
    [
        ("x;y|1,234;5|2,345;6", [1.234, 2.345]),
        ("x,y|1.234,5|2.345,6", [1.234, 2.345]),
        ("x\ty|1,234\t5,5|2,345\t6", [1.234, 2.345]),
        ("x;y|1.234;5|2.345,5;6", [1234, 2345.5]),
        ('x,y|"1,234",5|"2,345.5",6', [1234, 2345.5]),
        ('x,y|"1,234",5|"2,345,678",6', [1234, 2345678]),
        ("x;y|1 234,5;5|2'345.5;6", [1234.5, 2345.5]),
        ("x;y|(1,5);5|2,5-;6", [-1.5, -2.5]),
    ],
)
def test_a_column_decides_between_decimals_and_thousands(text, xs):
    assert [x for x, _ in positions(pasted(text))] == xs


def test_the_deciding_cell_may_come_long_after_the_first():
    loaded = pasted("x;y|" + "1.234;5|" * 30_000 + "7,5;5")
    assert set(loaded.level.town.surveyed[:, 0]) == {1234, 7.5}


def test_a_number_with_two_readings_is_refused_until_the_user_says():
    text = "x\ty|1,234\t5|2,345\t6"
    with pytest.raises(BadInput, match=r"line 2, '1,234'.*\n.*--decimal"):
        pasted(text)
    assert positions(pasted(text, decimal="comma"))[0] == [1.234, 5]
    assert positions(pasted(text, decimal="point"))[0] == [1234, 5]


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("x,y,Demand|1,2,3|4,5,", [3, 1]),
        ("x,y,count|1,2,3|4,5,0", [3, 0]),
        ("x,y,orders,weight|1,2,3,9|4,5,6,9", [3, 6]),
        ('x,y,orders|1.5,2,"1,200"|4,5,6', [1200, 6]),
        ("x;y;orders|1,5;2;1.200|4;5;6", [1200, 6]),
        ("x,y,weight|1,2,heavy|4,5,light", [1, 1]),
        ("x,y,order_id,county|1,2,7,8|4,5,8,9", [1, 1]),
    ],
)
def test_orders(text, orders):
    assert pasted(text).level.town.orders.tolist() == orders


@pytest.mark.parametrize(
    "text",
    [
        "height,weight,age|170,60,3|180,80,4",
        "5,6,7|1,2,3",
        "x1,x2,y|1,2,0|3,4,1",
        "x,orders|1,2",
        "lat,other|1,2",
        "x,x,y|1,2,3",
        "pickup_lat,pickup_lon,drop_lat,drop_lon|1,2,3,4",
        "x,y,weight,count|1,2,3,4",
    ],
)
def test_ambiguous_columns_are_never_guessed_and_their_labels_settle_it(text):
    with pytest.raises(Question, match=r"The columns are .*\n.*--") as caught:
        pasted(text)
    columns, preview = caught.value.preview.labels, caught.value.preview.rows
    chosen = pasted(text, x=columns[1], y=columns[0], orders="")
    assert positions(chosen)[0] == [float(preview[0][1]), float(preview[0][0])]


def test_columns_can_be_given_by_number_or_in_any_case():
    assert positions(pasted("a,b,c|1,2,3", x="3", y=" A")) == [[3, 1]]
    with pytest.raises(BadInput, match=r"'d'.*'a', 'b', 'c'"):
        pasted("a,b,c|1,2,3", x="a", y="d")
    with pytest.raises(BadInput, match="both --x and --y"):
        pasted("a,b,c|1,2,3", x="a")


@pytest.mark.parametrize("text", ["1 5 6|2 7 8|3 9 1", '"a" "b"|"1" 5 6|"2" 7 8|"3" 9 1'])
def test_a_column_that_counts_the_rows_is_no_coordinate(text):
    assert positions(pasted(text)) == [[5, 6], [7, 8], [9, 1]]


def test_two_numeric_columns_label_the_axes():
    assert pasted("hours,sleep|1,2").level.town.axes == ("hours", "sleep")
    assert pasted("x,y|1,2").level.town.axes is None


def test_skipped_rows_are_named_by_their_line_in_the_file():
    loaded = pasted('Title||name,x,y|"A|a",1,2|B,,4||C,3,far|Flat,2,3,4|D,5,6|Total,6,8')
    assert list(loaded.skipped) == [
        (6, "x is blank"),
        (8, "y is not a number"),
        (9, "it has more cells than the table has columns"),
        (11, "it sums up the other rows"),
    ]
    assert list(loaded.level.town.house_names) == ["A\na", "D"]
    assert loaded.summary == (
        "Loaded 2 houses from columns x and y, with names from name; skipped 4 lines."
    )


def test_long_names_stay_with_their_houses_when_rows_are_skipped():
    names = [f"{number} " + "Long Street " * number + "End" for number in range(40)]
    rows = (f"{name},{number % 3 or ''},0" for number, name in enumerate(names))
    town = pasted("name,x,y|" + "|".join(rows)).level.town
    assert list(town.house_names) == [name for number, name in enumerate(names) if number % 3]


def test_quoted_line_breaks_keep_the_count_all_through_a_long_file():
    loaded = pasted("name,x,y|" + '"a|b|c",1,2|' * 30_000 + "last,,2")
    assert len(loaded.level.town) == 30_000
    assert list(loaded.skipped) == [(90_002, "x is blank")]


def test_impossible_degrees_are_skipped_but_a_plain_zero_is_a_house():
    loaded = pasted("lat,lon|48,9|0,0|91,9|48.1,9|48,181|48,9.1")
    assert [skipped.row for skipped in loaded.skipped] == [3, 4, 6]
    assert loaded.remarks[1].startswith("Skipped lines 4 and 6: the latitude or longitude")
    assert not pasted("x,y|0,0|91,181").skipped


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "empty"),
        ("x,y", "no houses"),
        ("x|a|b", "No two columns"),
        ("x,y|1,5,2,5", "line 2, it has more cells"),
        ("x,y,orders|1,2,3|4,5,many", "line 3, the orders are 'many'"),
        ("x,y,orders|,,1|1,2,3|4,5,-1", "line 4, the orders are negative"),
        ("x,y|1,2|1e200,2", "line 3, a coordinate is past the limit"),
        ('name,x,y|A,0,0|"Joe,1,2|Bob,3,4|"Ann",5,6', "Line 3 opens a quote"),
        ('name,x,y|"Joe,1,2|Bob,3,4', "Line 2 opens a quote"),
        ("lat,lon|-122.1,37.5|-122.2,37.6", "swapped"),
        ("lat,lon|48,9|48.1,9.1|-33,151|48,9", "whole file is too wide.*Only line 4"),
    ],
)
def test_refusals_name_the_cause_and_the_place(text, says):
    with pytest.raises(BadInput, match=says):
        pasted(text)


def test_a_truck_column_gives_the_start():
    level = pasted("x,y,truck|0,0,blue|2,0,Blue|8,8,red|9,9,").level
    assert level.truck_names == ("red", "blue")
    assert level.start.assignment.tolist() == [1, 1, 0, 0]
    assert level.start.trucks.tolist() == [[8, 8], [1, 0]]


@pytest.mark.parametrize("name", ["Ωmega", "€", "½ Çelik", "東京 🍕"])
def test_utf8_is_never_taken_for_windows_1252(tmp_path, name):
    loaded = read(tmp_path, f"name,x,y\n{name},1,2\nA,3,4\n")
    assert loaded.level.town.house_name(0) == name


def test_another_encoding_can_be_named(tmp_path):
    data = "name,x,y\nŁódź,1,2\n".encode("cp1250")
    assert read(tmp_path, data, encoding="cp1250").level.town.house_name(0) == "Łódź"
    assert "not text in ascii" in refusal(tmp_path, data, encoding="ascii")
    assert "no encoding" in refusal(tmp_path, data, encoding="base64")


def test_a_file_uri_opens_the_file(tmp_path):
    path = read(tmp_path, "1,2", "my town é.csv").source
    assert load(path.as_uri() + "\r\n").level.town.name == "my town é"


@pytest.mark.parametrize("name", ["missing.csv", ".", "nul\0.csv"])
def test_what_is_no_file_is_refused_by_name(tmp_path, name):
    with pytest.raises(BadInput, match=tmp_path.name):
        load(tmp_path / name)


def test_a_workbook_is_read_from_its_first_visible_sheet_with_a_town(tmp_path):
    table = [
        [],
        [None, "Survey"],
        [None, "name", "x", "y", "seen"],
        [None, 101, 1.234, "2,5", datetime.date(2020, 1, 2)],
        [None, "B", "#N/A", 4, True],
        [None, "C", "3,5", 6],
    ]
    data = workbook([[7, 7]], [["Read me first"]], table, hidden=[0])
    loaded = read(tmp_path, data, "town.bin")
    assert positions(loaded) == [[1.234, 2.5], [3.5, 6]]
    assert list(loaded.level.town.house_names) == ["101", "C"]
    assert [skipped.row for skipped in loaded.skipped] == [5]
    assert "Sheet3" in loaded.summary


@pytest.mark.parametrize(
    "content", ["1,2\n3,4\n" * 100_000, workbook([[1, 2], [3, 4]] * 25)], ids=["csv", "xlsx"]
)
def test_progress_rises(tmp_path, content):
    shares = list(loading(read(tmp_path, content).source))
    assert len(shares) > 3
    assert shares == sorted(shares)
    assert shares[-1] <= 1


def test_a_huge_cell_is_read_and_the_callers_csv_limit_is_left_alone():
    limit = csv.field_size_limit()
    assert positions(pasted("x,y,note|1,2," + "a" * 2 * limit)) == [[1, 2]]
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize("houses", range(300, 312))
def test_totals_are_skipped_wherever_a_block_of_rows_ends(houses, monkeypatch):
    monkeypatch.setattr("game.files.readers.delimited._BLOCK", 60)
    loaded = pasted("name,x,y|" + "A,1,2|" * houses + "Total,900,900|Mean,1,2")
    assert (len(loaded.level.town), len(loaded.skipped)) == (houses, 2)
