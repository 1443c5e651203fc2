"""The Columns screen, and what a planner takes away."""

import csv
import re
from pathlib import Path

import openpyxl
import pygame
import pytest

from tests.ui.test_own_towns import save_as

CITIES = (
    "city,x,y,population,area\nAsh,0,0,120,3\n,,,,\nElm,30,4,45,9\nOak,8,25,300,4\nYew,28,28,10,1\n"
)
AWKWARD = sorted((Path(__file__).parents[1] / "data").glob("[tc]a*s/*.*"))


@pytest.fixture
def cities(tmp_path):
    (tmp_path / "cities.csv").write_text(CITIES)
    return tmp_path / "cities.csv"


def press(player, *ids):
    for id in ids:
        player.press(id)


@pytest.mark.parametrize("pasted", [False, True])
def test_any_column_can_be_made_the_orders_and_another_pair_tried(play, cities, pasted):
    player = play(None if pasted else cities)
    if pasted:
        pygame.scrap.put_text(CITIES)
        player.key("ctrl+v")
    player.key("o", "c")
    assert player.sees("120  ·  45  ·  300")
    press(player, "column4.orders", "accept")
    assert play().game.level.town.orders.tolist() == [120, 45, 300, 10]
    player.key("o", "c")
    press(player, "column5.y", "accept")
    town = player.game.level.town
    assert (town.surveyed[:, 1].tolist(), town.orders[0]) == ([3, 9, 4, 1], 120)


def test_a_pair_in_one_cell_is_read_in_the_order_that_is_chosen(play, tmp_path):
    (tmp_path / "pairs.csv").write_text(
        'name,position\nA,"9.1, 48.2"\nB,"9.3, 48.4"\nC,"9.2, 48.1"\n'
    )
    player = play(tmp_path / "pairs.csv")
    press(player, "degrees.true", "column2.both", "lon_first.true", "accept")
    town = player.game.level.town
    assert (town.units.geographic, town.surveyed[0].tolist()) == (True, [9.1, 48.2])


def test_another_sheet_is_shown_before_it_is_opened(play, tmp_path):
    book = openpyxl.Workbook()
    for sheet, rows in ((book.active, 3), (book.create_sheet("Suburbs"), 5)):
        for row in [("x", "y"), *((70 + rows + n, n * n) for n in range(rows))]:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    player = play(tmp_path / "book.xlsx")
    while player.screen != "PlayScene":
        player.key("escape")
    player.key("o", "c")
    player.press("sheet.more")
    assert (player.sees("75  ·  76"), len(player.game.level.town)) == (True, 3)
    player.press("accept")
    assert len(play().game.level.town) == 5


def test_another_encoding_can_be_chosen(play, tmp_path):
    (tmp_path / "t.csv").write_bytes("name,x,y\nPeña,0,0\nB,3,4\n".encode("cp1252"))
    player = play(tmp_path / "t.csv", encoding="cp1251")
    player.key("o", "c")
    press(player, "encoding.more", "accept")
    assert player.game.level.town.house_name(0) == "Peña"


def test_no_message_in_the_window_asks_for_a_flag(play):
    player, screens = play(), set()
    for path in AWKWARD:
        player.drop(path)
        screens.add(player.screen)
        assert not [text for text in player.texts if re.search(r"--[a-z]", text)], path
    assert {"ColumnsDialog", "Message", "PlayScene"} <= screens


def test_the_best_plan_is_exported_with_the_file_s_own_rows_and_columns(play, cities, tmp_path):
    player = play(cities, trucks=2)
    player.key("o", "b", "ctrl+e")
    assert player.sees("Export the best plan, proven")
    player.press("houses.csv")
    save_as(player, tmp_path / "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["row"], row["population"]) for row in rows[:2]] == [("2", "120"), ("4", "45")]
    assert sum(float(row["distance"]) for row in rows) == pytest.approx(player.game.par.best)
