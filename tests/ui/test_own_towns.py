"""Opening files, the editor and exports, in the window."""

import csv
import json

import numpy as np
import pygame
import pytest
from PIL import Image

from game.files.load import load
from game.rules.par import Baselines


def save_as(player, path):
    player.key("ctrl+a")
    player.type(str(path))
    player.key("return")


def draw_two_villages(player):
    player.key("l", "e")
    for spot in [(4, 4), (8, 5), (5, 9), (32, 24), (36, 26), (33, 29), (20, 14)]:
        player.click(player.spot(*spot))


@pytest.mark.parametrize("as_uri", [False, True])
def test_a_dropped_file_is_played_and_is_there_at_the_next_start(as_uri, play, tmp_path):
    path = tmp_path / "my town.csv"
    path.write_text("x;y\n0;0\n3;4\n6;8\n9;1\n")
    player = play()
    player.drop(path.as_uri() if as_uri else path)
    assert player.sees("Loaded 4 houses")
    assert len(play().game.level.town) == 4


def test_a_failed_load_leaves_the_game_as_it_was(play, data):
    player = play()
    player.click(player.house("J"))
    player.drop(data / "cases/negative_orders.csv")
    assert player.sees("line 3") or player.sees("Line 3")
    player.key("escape")
    assert player.figure("Gas bill") == "174.86"


def test_a_cancelled_load_leaves_the_game_as_it_was(play, data):
    player = play()
    player.send(pygame.DROPFILE, file=str(data / "towns/students.csv"))
    player.key("escape")
    assert (player.screen, player.game.level.id) == ("PlayScene", "grayville")


def test_axes_in_unlike_units_are_offered_standardising_once(play, tmp_path):
    (tmp_path / "people.csv").write_text("age,income\n20,30000\n60,32000\n25,90000\n65,95000\n")
    player = play(tmp_path / "people.csv")
    assert player.sees("income spreads")
    player.press("standardize")
    player.drag(player.truck(0), (400, 300))
    again = play()
    assert again.plan.trucks.tolist() == player.plan.trucks.tolist()
    assert (again.screen, again.game.level.town.is_standardized) == ("PlayScene", True)


def test_skipped_rows_are_listed(play, data):
    player = play(data / "cases/missing_values.csv")
    assert player.sees("2 houses")
    assert player.sees("Skipped line")


def test_a_last_town_that_is_gone_gives_way_to_grayville(play, tmp_path):
    path = tmp_path / "town.csv"
    path.write_text("x,y\n0,0\n3,4\n")
    play(path)
    path.unlink()
    player = play()
    assert player.sees("Your last town did not open")
    assert player.figure("Gas bill") == "181.49"


def test_pasted_rows_are_played_and_kept(play):
    player = play()
    pygame.scrap.put_text("hours\tsleep\n1\t8\n2\t7\n5\t4\n6\t5\n")
    player.key("ctrl+v")
    assert player.game.level.town.axes == ("hours", "sleep")
    assert play().game.level.town.surveyed.tolist() == [[1, 8], [2, 7], [5, 4], [6, 5]]


def test_the_column_chooser_reads_what_was_chosen_and_remembers_it(play, tmp_path):
    path = tmp_path / "wide.csv"
    path.write_text("alpha,beta,gamma\n1,2,3\n4,5,7\n9,1,2\n")
    player = play(path)
    assert not player.has("accept")
    for name in ("column3.x", "column1.y", "column2.orders", "accept"):
        player.press(name)
    town = play().game.level.town
    assert (town.surveyed.tolist(), town.orders.tolist()) == ([[3, 1], [7, 4], [2, 9]], [2, 5, 1])


@pytest.mark.parametrize(("mark", "x"), [("Comma", 1.234), ("Point", 1234)])
def test_an_unclear_decimal_mark_is_asked_for(mark, x, play, tmp_path):
    (tmp_path / "town.tsv").write_text("x\ty\n1,234\t5\n2,500\t7\n")
    player = play(tmp_path / "town.tsv")
    for id in (f"decimal.{mark.lower()}", "accept"):
        player.press(id)
    assert player.game.level.town.houses[0, 0] == x


def test_the_picker_browses_by_mouse_and_offers_recent_files(play, tmp_path, monkeypatch):
    (tmp_path / "towns").mkdir()
    (tmp_path / "towns/two.CSV").write_text("x,y\n0,0\n3,4\n")
    monkeypatch.chdir(tmp_path)
    player = play()
    for name in ("levels", "open", "folder.towns", "file.two.CSV"):
        player.press(name)
    assert len(player.game.level.town) == 2
    player.key("ctrl+o")
    assert player.sees("two.CSV  ·  recent")
    assert player.sees("Open this folder")  # which may be a pack
    player.key("escape", "f2")
    player.press("load progress")
    assert player.sees("Load progress") and not player.sees("Open this folder")


@pytest.mark.parametrize(
    "case", ["all_on_one_spot", "empty_truck", "more_trucks_than_houses", "far_north"]
)
def test_degenerate_towns_draw_and_run(case, play, data):
    player = play(data / f"cases/{case}.csv")
    room = player.scene.view.room
    assert all(room.collidepoint(player.house(h)) for h in range(len(player.game.level.town)))
    player.key("c", "end")
    assert player.sees("the consultant stops")


def test_a_dense_town_is_swept_and_dragged_with_an_exact_bill(play, tmp_path):
    houses = np.random.default_rng(0).uniform(0, 100, (20_000, 2))
    np.savetxt(tmp_path / "city.csv", houses, delimiter=",", header="x,y", comments="")
    player = play(tmp_path / "city.csv")
    player.press("dispatching")
    player.drag_truck(0, 30, 30, release=False)
    trucks = player.scene.shown.plan.trucks
    gas = np.linalg.norm(houses[:, None] - trucks, axis=2).min(axis=1).sum()
    assert player.figure("Gas bill") == f"{gas:,.2f}"
    player.up((0, 0))
    player.key("z", "2")
    player.drag(player.spot(1, 99), player.spot(99, 99))
    assert (player.plan.assignment[(houses[:, 1] > 98) & (abs(houses[:, 0] - 50) < 49)] == 1).all()


def test_medians_of_a_city_are_found_off_the_frame_loop_and_can_be_cancelled(play, tmp_path):
    houses = np.random.default_rng(0).exponential(1, (20_000, 2))
    np.savetxt(tmp_path / "city.csv", houses, delimiter=",", header="x,y", comments="")
    player = play(tmp_path / "city.csv", trucks=1)
    player.strike("e")
    player.key("escape")
    assert player.game.attempt.moves == []
    player.key("e")
    assert player.game.stars == 3


def test_a_player_who_beats_the_best_found_replaces_it(play, data):
    player = play(data / "towns/grayville.json")
    level = player.game.level
    weak = Baselines(level.goal.set_par(181.49, 150.0), None, level.start, final=True)
    player.game.take_baselines(weak)
    player.press("dispatch")
    assert player.sees("You beat the best plan")
    assert player.game.par.best == pytest.approx(146.29, abs=0.01)


def test_a_drawn_town_is_saved_reopened_won_and_exported(play, tmp_path):
    player = play()
    draw_two_villages(player)
    player.press("erase")
    player.click(player.truck(1))
    player.click(player.house(6))
    player.press("orders.more")
    player.press("orders")
    player.click(player.house(0))
    player.press("move")
    player.drag(player.house(1), player.spot(9, 3))
    player.press("assign")
    player.click(player.house(2))
    player.press("name")
    player.type("=Two villages")
    player.press("save")
    save_as(player, tmp_path / "two")

    level = load(tmp_path / "two.json").level
    assert (level.town.name, level.truck_names) == ("=Two villages", ("red", "blue"))
    assert level.town.orders.tolist() == [2, 1, 1, 1, 1, 1]
    assert level.town.houses[1] == pytest.approx((9, 3), abs=0.1)
    assert level.start.assignment.tolist() == [0, 0, 1, 1, 1, 1]

    player.drop(tmp_path / "two.json")
    player.key("d", "e", "f")
    assert player.sees("Every star is yours")
    player.key("escape", "ctrl+e")
    player.press("houses.csv")
    save_as(player, tmp_path / "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [row["truck"] for row in rows] == ["red"] * 3 + ["blue"] * 3


def test_spraying_is_one_edit_and_can_be_undone(play):
    player = play()
    player.key("l", "e", "2")
    player.drag(*[(200 + 20 * step, 300) for step in range(10)])
    assert len(player.scene.draft.houses) > 20
    player.key("ctrl+z")
    assert player.sees("0 houses")


def test_a_chosen_goal_is_test_played(play):
    player = play()
    draw_two_villages(player)
    player.key("g")
    player.press("goal.start")
    player.key("return", "p")
    assert player.sees("Hands off")
    player.key("escape")
    assert player.screen == "EditorScene"


def test_leaving_with_unsaved_work_asks_and_a_draft_survives_a_crash(play):
    player = play()
    draw_two_villages(player)
    player.send(pygame.QUIT)
    player.settle()
    assert player.app.running
    assert player.sees("Save your town?")

    again = play()  # the first never closed
    again.key("l", "e", "return")
    assert again.sees("7 houses")
    again.key("escape")
    again.press("discard")
    assert again.screen == "LevelsScene"
    assert again.ctx.saves.drafts() == []


def test_two_editors_keep_each_others_drafts(play):
    first, second = play(), play()
    second.key("l", "e")
    draw_two_villages(first)
    second.click((300, 300))
    second.key("z")
    third = play()
    third.key("l", "e", "return")
    assert third.sees("7 houses")


@pytest.mark.parametrize("standardize", [False, True])
def test_the_editor_refuses_a_house_that_the_file_could_not_hold(play, tmp_path, standardize):
    (tmp_path / "wide.csv").write_text("lat,lon\n20,0\n70,0\n45,40\n")
    player = play(tmp_path / "wide.csv", standardize=standardize)
    player.key("o", "e", "-", "-", "-")
    player.click((60, 300))
    assert player.sees("4,000 km")
    assert player.sees("3 houses")


def test_a_copy_with_other_tools_has_a_best_score_of_its_own(play, data, tmp_path):
    original = data / "towns/grayville.json"
    play(original).key("d", "e", "d", "e")
    (tmp_path / "copy.json").write_text(
        json.dumps(json.loads(original.read_text()) | {"tools": ["reassign"]})
    )
    assert play(tmp_path / "copy.json").figure("Your best") == "–"


def test_saving_asks_before_replacing_another_file(play, tmp_path):
    other = tmp_path / "other.json"
    other.write_text("precious")
    player = play()
    draw_two_villages(player)
    player.key("ctrl+s")
    save_as(player, other)
    assert other.read_text() == "precious"
    player.press("replace")
    assert len(json.loads(other.read_text())["houses"]) == 7


def test_editing_a_geographic_town_keeps_its_coordinates(play, data, tmp_path):
    player = play(data / "cases/lookalike_headers.csv")
    player.key("o", "e")
    player.click((400, 300))
    player.key("ctrl+s")
    save_as(player, tmp_path / "geo.json")
    town = load(tmp_path / "geo.json").level.town
    assert town.units.geographic
    assert town.surveyed[:3].tolist() == [[-73.57, 45.51], [-73.58, 45.52], [-73.59, 45.5]]
    assert list(town.house_names) == ["A", "B", "C", ""]


@pytest.mark.parametrize("way", [[], ["o", "e", "p"]], ids=["playing", "test-playing"])
def test_no_export_overwrites_its_own_input(way, play, tmp_path):
    path = tmp_path / "town.csv"
    path.write_text("x,y\n0,0\n3,4\n")
    player = play(path)
    player.key(*way, "ctrl+e")
    player.press("steps.csv")
    save_as(player, path)
    assert player.sees("the town's own file")
    assert path.read_text() == "x,y\n0,0\n3,4\n"


@pytest.mark.parametrize(
    ("button", "name", "frames"),
    [("result.png", "a.png", 1), ("run.gif", "a.gif", 20), ("map.png", "a.png", 1)],
)
def test_pictures_are_exported(button, name, frames, play, tmp_path):
    player = play()
    player.key("c", "ctrl+e")
    player.press(button)
    save_as(player, tmp_path / name)
    with Image.open(tmp_path / name) as picture:
        assert picture.n_frames >= frames
        colors = np.array(picture.convert("RGB")).reshape(-1, 3).astype(int)
    assert (np.abs(colors - (0x12, 0x96, 0x6F)).sum(axis=1) < 30).sum() > 500  # the green houses


def test_a_code_and_the_daily_puzzle_open(play):
    player = play()
    player.key("l", "s")
    player.type("pizza")
    player.key("return")
    assert "PIZZA" in player.game.level.town.name
    player.key("l", "d", "return")
    assert "PIZZA" not in player.game.level.town.name
    assert player.game.par.stars
