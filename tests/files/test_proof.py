"""A reading is proven, or the user is asked. In the texts below, | stands for a line end."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.engine.errors import BadInput
from game.files.readers.options import ReadOptions
from game.files.readers.preview import Question
from tests.files.helpers import pasted, positions, question, read, refusal, workbook


@pytest.mark.parametrize(
    "text",
    [
        "CUST NO.  XCOORD.  YCOORD.  DEMAND  READY TIME|7  1.5  2  5  0|9  3  4.25  6  10",
        "C101|VEHICLE|NUMBER  CAPACITY|25  200|CUSTOMER|"
        "CUST NO.  X  Y  DEMAND  DUE DATE|0  1.5  2  5  90|1  3  4.25  6  10",
        "shop name    x     y  orders|Old Mill   1.5     2       5|Quay         3  4.25       6",
        "name,x,y,orders|,m,m,per week|A,1.5,2,5|B,3,4.25,6",
        "name,x,y,orders|,east,north,|A,1.5,2,5|B,3,4.25,6",
        "name,x,y,orders|text,number,number,number|A,1.5,2,5|B,3,4.25,6",
        "name,x,y,orders|Name,Rechtswert,Hochwert,Bestellungen|A,1.5,2,5|B,3,4.25,6",
        "name,x,y,orders|A,1.5,2,5|B,3,4.25,6|Total,4.5,6.25,-",
        "Shop,Position,,Orders|,x,y,|A,1.5,2,5|B,3,4.25,6",
        "# x and y are in km|# 12 houses, 3 trucks|x y orders|1.5 2 5|# 8 9|3 4.25 6",
        "% from 2020 to 2024|x,y,orders|1.5,2,5|// 8,9|3,4.25,6",
        "# x,y,orders|1.5,2,5|3,4.25,6",
        "#,x,y,orders|1,1.5,2,5|2,3,4.25,6",
        "x y orders|Ann 1.5 2 5|Bob 3 4.25 6",
        "x,y,Weight (kg),Number of orders|1.5,2,70,5|3,4.25,80,6",
        "x,y,count,daily demand|1.5,2,70,5|3,4.25,80,6",
        "zip,a,b,orders|89073,1.5,2,5|89075,3,4.25,6",
        'name,x,y,orders|5" pipe,1.5,2,5|7" pipe,3,4.25,6',
    ],
)
def test_headings_are_found_over_their_own_cells(text):
    loaded = pasted(text)
    assert positions(loaded) == [[1.5, 2], [3, 4.25]]
    assert loaded.level.town.orders.tolist() == [5, 6]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("SHOP NO. X Y DEMAND|1 12 71 4|2 14 75 2", "5 headings over rows of 4 cells"),
        ("name,street,x,y,orders|A,1,2,3|B,4,5,6", "5 headings over rows of 4 cells"),
        ("name x y|A 1 2|B 3 4|Unit 9 5 6", "Line 4 has 4 cells"),
        ("name x y orders|A 1 2 3|B 3 4 5|C 5 6", "Line 4 has 3 cells"),
        ('x,y,note|1,2,"open|3,4,shut|5,6,a 5"|7,8,z', "Line 2 opens a quote.*line 4"),
        ('id\tname\tx\ty|1\t"A\t1\t2|2\tB"\t3\t4|3\tC\t5\t6', "Line 2 opens a quote"),
    ],
)
def test_cells_that_do_not_line_up_are_refused_by_the_cause(text, says):
    with pytest.raises(BadInput, match=says):
        pasted(text)


def test_columns_under_headings_that_do_not_line_up_can_be_chosen_by_number():
    text = "SHOP NO. X Y DEMAND|1 12 71 4|2 14 75 2"
    assert question(text).preview.labels == [f"column {n}" for n in (1, 2, 3, 4)]
    assert positions(pasted(text, x="2", y="3")) == [[12, 71], [14, 75]]


@pytest.mark.parametrize(
    "text",
    [
        "Coordinates,Opened,Staff|on the hill,1993,4|by the sea,1996,2",
        "lat,place,a,b|,inn,1,2|,bar,3,4",
        "1,7|2,9|3,4|4,8",
        "Store ID,Visits|17,4|92,2",
        "year,visits|2020,4|2020,2|2020,7",
        "a,b,count|1,2,3|4,5,0",
        'name,position|A,"12.5, 71.25"|B,"14.5, 75.5"',
        'name,location|A,"[9.99, 48.39]"',
        "x,y|1.200,3.400|950,800",
        "x\ty|1.200\t950|2.100\t800",
        "x y|1.200 3|7 8",
        "x;y|1,200;3,400|950;800",
        "x,y,orders|1,2,1.200|3,4,950",
        *(f"x,y,orders|1,2,5|3,4,{cell}" for cell in ("-", "—", "#N/A", "#DIV/0!", "=B2*3", "?")),
        "x,y,Number of orders|1,2,#REF!|3,4,#REF!",
    ],
)
def test_what_cannot_be_proven_is_asked(text):
    asked = question(text)
    assert asked.flags
    assert asked.preview.rows


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("x,y,Weight (kg)|1,2,70", {}),
        ("x,y,weight_kg|1,2,70", {}),
        ("x,y,weight,height|1,2,70,180", {}),
        ("x,y,weight|m,m,kg|1,2,70", {}),
        ("height,age,weight|1,2,70", {"x": "height", "y": "age"}),
    ],
)
def test_a_weight_that_may_mean_something_else_is_left_out_with_a_remark(text, options):
    loaded = pasted(text, **options)
    assert loaded.level.town.orders.tolist() == [1]
    assert "may mean something else" in loaded.remarks[-1]
    assert "--orders" in str(loaded.notes[-1])
    assert pasted(text, orders="3", **options).level.town.orders.tolist() == [70]


def test_blank_orders_are_counted():
    loaded = pasted("x,y,orders|1,2,|3,4,NA|5,6,7|,,")
    assert loaded.level.town.orders.tolist() == [1, 1, 7]
    assert "took 1 order for 2 blank cells" in loaded.summary


@pytest.mark.parametrize(
    ("text", "options", "says"),
    [
        ('location|"48.5, 9.75"', {}, "as latitude, longitude"),
        ('"lon, lat"|"9.75, 48.5"', {}, "as longitude, latitude"),
        ("where|9°45′E 48°30′N", {}, "as longitude, latitude"),
        (
            "where|48.5°N 9.75°E / 48°30′N 9°45′E",
            {"lat": "1", "lon": "1"},
            "as latitude, longitude",
        ),
        ('position|"9.75, 48.5"', {"lat": "1", "lon": "1", "lon_first": True}, "as longitude, lat"),
    ],
)
def test_the_summary_states_the_order_in_a_cell(text, options, says):
    loaded = pasted(text.replace("|", ",name|") + ",A", **options)
    assert positions(loaded) == [[9.75, 48.5]]
    assert says in loaded.summary


def test_plain_x_and_y_that_may_be_degrees_get_a_remark():
    text = "X,Y,name|9.99,48.39,A|9.98,48.4,B"
    assert str(pasted(text).notes[0]).endswith("add --lon 'X' --lat 'Y'.")
    assert not pasted(text).level.town.units.geographic
    assert not pasted(text, x="X", y="Y").remarks
    assert not pasted("x,y|0.5,1.25|7.5,9.5").remarks


@pytest.mark.parametrize(
    "heading",
    [
        "decimallatitude,decimallongitude",
        "緯度,経度",
        "위도,경도",
        "门店纬度,门店经度",
        "北緯,東經",
    ],
)
def test_more_words_for_degrees(heading):
    loaded = pasted(f"{heading},n|48.5,9.75,3")
    assert (positions(loaded), loaded.level.town.units.geographic) == ([[9.75, 48.5]], True)


@pytest.mark.parametrize("angle", ["48°30’36”N", "48º30’36’’N", "48°30′36″", "48˚30'36''N"])
def test_minutes_and_seconds_in_any_marks(angle):
    assert positions(pasted(f"lat\tlon|{angle}\t9")) == [[9, pytest.approx(48.51)]]


def test_longitudes_may_run_to_360():
    assert positions(pasted("lat,lon|51,0.5|51,359.5|52,1")) == [[0.5, 51], [-0.5, 51], [1, 52]]
    assert positions(pasted("lat,lon|40,286|41,285.5")) == [[-74, 40], [-74.5, 41]]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", "Łódź Świnoujście Częstochowa Białystok"),
        ("cp1251", "Москва Новосибирск Екатеринбург Казань"),
        ("cp1252", "Düsseldorf Saarbrücken Gießen Köln"),
        ("cp1254", "Şanlıurfa Diyarbakır Eskişehir Muğla"),
        ("gb18030", "北京市 上海市 广州市 深圳市"),
        ("cp932", "東京都 さいたま市 横浜市 名古屋市"),
        ("cp949", "서울특별시 부산광역시 대구 인천"),
    ],
)
def test_text_in_a_code_page_is_read_and_the_summary_names_it(tmp_path, encoding, names):
    text = "name,x,y\n" + "".join(f"{name},{n},0\n" for n, name in enumerate(names.split()))
    loaded = read(tmp_path, text.encode(encoding))
    assert loaded.level.town.house_names.tolist() == names.split()
    assert f"read the text as {loaded.preview.encoding}" in loaded.summary
    assert "read the text" not in read(tmp_path, text).summary


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1250", "Łódź"), ("cp1251", "Омск"), ("cp1252", "Zürich"), ("cp932", "東京")],
)
def test_one_accented_name_is_not_drowned_by_plain_rows(tmp_path, encoding, name):
    text = f"name,x,y\n{name},3,4\n" + "Main Street,1,2\n" * 100
    assert read(tmp_path, text.encode(encoding)).level.town.house_name(0) == name


def test_python_is_warned_of_what_the_reader_assumed(tmp_path):
    with pytest.warns(UserWarning, match="took 1 order for 1 blank cell"):
        game.load({"x": [0, 1], "y": [0, 2], "orders": [3, None]})
    (tmp_path / "town.csv").write_text("name,x,y\nKöln,1,2\n", "cp1252")
    with pytest.warns(UserWarning, match="read the text as cp125"):
        game.load(tmp_path / "town.csv")


def test_the_only_accent_may_come_late(tmp_path):
    text = "name,x,y\n" + "Plain,1,2\n" * 30_000 + "Düsseldorf,3,4\n"
    assert read(tmp_path, text.encode("cp1252")).level.town.house_name(30_000) == "Düsseldorf"


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("x,y,n,note|1,2,0,|3,5,0,|4,7,0,TOTAL:", [4]),
        ("name,x,y|Total,4,7|A,1,2|B,3,5", [2]),
        ("name,x,y|A,1,2|B,3,5|Total,,|Average,2,3.5|From the till,,", [4, 5, 6]),
        ("name,lat,lon|A,48.1,9.1|B,48.4,9.3|C,48.2,9.6|Average,48.23,9.33", [5]),
        ("name,lat,lon|A,8.1,9.1|B,8.4,9.3|Total,16.5,18.4", [4]),
        ("name,x,y|A,1,2|B,3,5|Subtotal west,4,7|C,9,9|East total,9,9|D,5,5", [4, 6]),
        ("название;x;y|А;1;2|Б;3;5|Итого;4;7", [4]),
        ("name x y|A 1 2|B 3 5|Grand Total 4 7", [4]),
    ],
)
def test_totals_are_skipped(text, skipped):
    assert [row for row, _ in pasted(text).skipped] == skipped


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("name,lat,lon|Shell,48.1,9.1|Esso,48.4,9.3|Total,48.9,9.6", "line 4 as a house"),
        ("name,x,y|A,1,2|Mean Street,7,1|B,3,5", "line 3 as a house"),
        ("x,y|1,2|3,5|4,1|8,8", "line 5 as a house"),
    ],
)
def test_what_only_may_be_a_total_is_kept_with_a_remark(text, says):
    loaded = pasted(text)
    assert (len(loaded.skipped), len(loaded.remarks)) == (0, 1)
    assert says in loaded.remarks[0]


def test_words_that_only_contain_a_total_are_no_totals():
    assert not pasted("name,x,y|A,1,2|B,3,5|Summer Meander,4,7").remarks


@given(st.lists(st.lists(st.tuples(*[st.integers(1, 999)] * 2), min_size=1), min_size=1))
def test_subtotals_of_any_groups_leave_exactly_the_houses(groups):
    rows = ["name,x,y"]
    for group in groups:
        rows += [f"H,{x},{y}" for x, y in group]
        rows.append("Area total,{},{}".format(*map(sum, zip(*group, strict=True))))
    assert positions(pasted("|".join(rows))) == [[*house] for group in groups for house in group]


def test_a_sheet_that_names_a_position_beats_bare_numbers_unless_another_is_chosen(tmp_path):
    data = workbook([["a", "b"], [1, 2]], [["x", "y"], [3, 4]], [["x", "y"], [5, 6]])
    loaded = read(tmp_path, data)
    assert (positions(loaded), loaded.preview.other_sheets) == ([[3, 4]], ("Sheet1", "Sheet3"))
    assert "the other sheets are 'Sheet1' and 'Sheet3'" in loaded.summary
    assert positions(read(tmp_path, data, sheet="sheet3")) == [[5, 6]]
    assert positions(read(tmp_path, data, sheet="1")) == [[1, 2]]
    assert positions(read(tmp_path, data, x="b", y="a")) == [[2, 1]]
    assert "The sheets are 'Sheet1'" in refusal(tmp_path, data, sheet="Shops")
    assert "Only a workbook" in refusal(tmp_path, "1,2", sheet="1")


def test_a_cover_sheet_can_be_left_for_another(tmp_path):
    with pytest.raises(Question) as caught:
        read(tmp_path, workbook([["Read me"]], [["x", "y"], [3, 4]]), sheet="1")
    assert caught.value.preview.other_sheets == ("Sheet2",)


def test_the_preview_shows_the_roles_and_can_change_every_one():
    text = "shop;kind;lat;lon;population;van|A;inn;48,5;9,5;70;red|B;inn;48,6;9,6;80;blue"
    preview = pasted(text).preview
    assert (preview.roles, preview.decimal) == ({"name": 0, "lat": 2, "lon": 3}, "comma")
    assert preview.rows[1] == ["B", "inn", "48,6", "9,6", "80", "blue"]
    roles = {"class": 1, "x": 2, "y": 3, "orders": 4, "truck": 5}
    chosen = preview.choosing(roles, ReadOptions())
    loaded = pasted(text, **{name: getattr(chosen, name) for name in chosen.__struct_fields__})
    assert (loaded.preview.roles, loaded.level.town.classes.names) == (roles, ("inn",))
    assert (loaded.level.town.house_names, loaded.level.truck_names) == (None, ("red", "blue"))


def test_a_question_shows_what_was_settled():
    assert question("name,a,b,c,orders|A,1,2,3,4").preview.roles == {"name": 0, "orders": 4}


def test_a_list_of_the_world_is_too_wide_as_a_whole():
    asked = question("lat,lon|51,0|41,-74|36,140|-34,151|-23,-47")
    assert "whole file is too wide" in asked.text
    assert "line" not in asked.text
