"""What an address file has that a village does not: flats, strays, crowds and long numbers."""

from dataclasses import replace

import pytest

from game.rules.wording import amount


def add_rows(path, rows):
    path.write_text(path.read_text() + rows)


def test_hovering_over_a_block_of_flats_tells_how_many_a_click_would_pass_on(play, city):
    add_rows(city, "Flat,-200,1500\n" * 300)
    player = play(city)
    before = player.plan.assignment
    player.move(player.spot(-200, 1500))
    player.frame()
    assert player.sees("Flat and 299 more · to ")
    player.click(player.spot(-200, 1500))
    assert (player.plan.assignment != before).sum() == 300


@pytest.mark.parametrize(
    ("rows", "remark"),
    [
        ("Typo,90000,0\n", "One house, Typo, lies far"),
        ("Typo,90000,0\nWorse,0,-900000\n", "2 houses, such as Worse, lie far"),
    ],
)
def test_strays_are_pointed_out_until_the_player_gets_going(play, city, rows, remark):
    add_rows(city, rows)
    player = play(city)
    assert player.sees(remark)
    assert player.spot(3000, 0).x - player.spot(0, 0).x > 300  # the city fills the map
    player.key("0")
    assert player.scene.view.room.collidepoint(player.spot(90000, 0))
    assert not player.sees(remark)


def test_a_suburb_is_no_stray(play, city):
    add_rows(city, "Suburb,6000,0\n")
    player = play(city)
    assert player.sees("Loaded 3,001 houses")
    assert not player.sees("far from the rest")


def test_a_best_score_shows_no_empty_stars_before_they_are_known(play, city):
    player = play(city)
    player.game.take_baselines(replace(player.game.baselines, final=False))
    player.key("v")
    assert player.sees("Stars to follow")


def test_a_crowd_of_trucks_shrinks_until_one_zooms_in(play, city):
    player = play(city, trucks=100)
    crowded = player.scene.view.trucks.size
    player.wheel((400, 350), 5)
    assert crowded < 30 < player.scene.view.trucks.size


@pytest.mark.parametrize(("nib", "moves"), [("1", False), ("3", True), ("6", False)])
def test_among_specks_only_the_move_tool_picks_up_a_house(play, city, nib, moves):
    player = play(city)
    player.key("o", "e", nib)
    spots = map(player.house, range(99))
    house = next(spot for spot in spots if player.scene.view.trucks.at(spot) is None)
    player.drag(house, (420, 130))
    assert player.scene.unsaved == moves


def test_a_draft_can_wait_while_another_town_is_edited(play, city):
    first = play()
    first.key("l", "e")
    first.click((300, 300))
    second = play(city)
    second.key("o", "e")
    second.press("keep")
    assert second.sees("3,000 houses")
    third = play("grayville")
    third.key("l", "e", "return")
    assert third.sees("1 house, 3 trucks")


def test_the_elbow_goes_on_to_sixteen_trucks_and_gives_large_sizes_as_a_range(play, tmp_path):
    rows = "".join(f"{10 * 3**spot},0\n" * (1000 + spot) for spot in range(10))
    (tmp_path / "towers.csv").write_text(f"x,y\n{rows}")
    player = play(tmp_path / "towers.csv")
    player.key("o", "k")
    first_rows = [*player.scene.rows]
    player.press("more trucks")
    player.press("trucks.10")
    assert [row.trucks for row in player.scene.rows] == [*range(1, 17)]
    assert player.scene.rows[:8] == first_rows  # the very same, and not found again
    assert player.sees("1,000 to 1,009")


def test_a_column_of_figures_has_decimals_in_all_or_in_none():
    assert [amount(value, below=2e7) for value in (2e7, 9e6 + 0.25)] == ["20,000,000", "9,000,000"]
    assert amount(12.5, below=900) == "12.50"
