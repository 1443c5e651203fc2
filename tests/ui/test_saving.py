"""Nothing that a player has made is lost: to a stale screen, a second paste or another window."""

import json

import pygame
import pytest

from game.files.load import load
from tests.ui.test_own_towns import save_as

SIX = [{"x": x, "y": y} for x in (0, 20, 40) for y in (0, 30)]


@pytest.fixture
def six(tmp_path):
    (tmp_path / "six.json").write_text(json.dumps({"houses": SIX}))
    return tmp_path / "six.json"


def build(player, *spots):
    for spot in spots:
        player.click(player.spot(*spot))


def houses_in(path):
    return len(load(path).level.town)


def test_after_a_save_the_play_screen_and_the_next_edit_hold_what_was_saved(play, six):
    player = play(six)
    player.key("o", "e")
    build(player, (10, 10), (10, 20), (30, 15))
    player.key("ctrl+s", "return", "return", "escape")
    assert (player.screen, len(player.scene.view.town)) == ("PlayScene", 9)
    player.key("d", "e")
    best = player.figure("Your best")
    assert play().figure("Your best") == best != "–"

    player.key("o", "e")
    build(player, (30, 25))
    player.key("ctrl+s", "return", "return")
    assert houses_in(six) == 10


def test_a_new_town_saved_over_the_one_in_play_replaces_that_too(play, six):
    player = play(six)
    player.key("l", "e")
    build(player, (10, 10), (30, 15))
    player.key("ctrl+s")
    save_as(player, six)
    player.key("return", "escape", "escape")
    assert (player.screen, len(player.scene.view.town)) == ("PlayScene", 2)


@pytest.mark.parametrize("saved_before", [False, True])
def test_saving_says_so_if_the_file_has_changed_on_disk(play, six, saved_before):
    player = play(six)
    player.key("o", "e")
    if saved_before:
        player.key("ctrl+s", "return", "return")
    build(player, (10, 10))
    six.write_text(json.dumps({"houses": SIX[:4]}))
    player.key("ctrl+s", "return")
    assert player.sees("six.json has changed")
    assert houses_in(six) == 4
    player.key("return")
    assert houses_in(six) == 7


def paste(player):
    pygame.scrap.put_text("x\ty\n0\t0\n40\t0\n0\t30\n38\t29\n")
    player.key("ctrl+v")


def open_code(player):
    player.key("l", "s")
    player.type("pizza")
    player.key("return")


@pytest.mark.parametrize("bring", [paste, open_code])
@pytest.mark.parametrize("over_the_kept_copy", [False, True])
def test_the_game_never_rewrites_a_file_that_the_player_saved(
    play, home, tmp_path, monkeypatch, bring, over_the_kept_copy
):
    monkeypatch.chdir(tmp_path)
    player = play()
    bring(player)
    houses = len(player.scene.view.town)
    player.key("o", "e")
    player.click((400, 130))
    player.key("ctrl+s")
    if over_the_kept_copy:
        save_as(player, *home.glob("towns/*"))
    else:
        player.key("return")
    if player.sees("Replace"):
        player.key("return")
    (saved,) = [path for path in tmp_path.rglob("*.json") if houses_in(path) == houses + 1]
    player.key("escape")
    bring(player)
    assert (len(player.scene.view.town), houses_in(saved)) == (houses, houses + 1)


@pytest.mark.parametrize(
    "text",
    [
        '{"type": "FeatureCollection", "features": [{"properties": {"owner": "Ada"},'
        '"geometry": {"type": "MultiPoint", "coordinates": [[9, 48], [9.1, 48.1]]}}]}',
        "x,y,owner\n0,0,Ada\n4,3,Ada\n",
    ],
    ids=["GeoJSON", "table"],
)
def test_saving_never_replaces_a_source_of_another_format(play, tmp_path, text):
    source = tmp_path / "shops.json"
    source.write_text(text)
    player = play(source)
    player.key("o", "e", "ctrl+s", "return")
    assert player.sees("Saved")
    player.key("ctrl+s")
    save_as(player, source)
    assert player.sees("not a town file")
    player.key("return")
    assert source.read_text() == text


def test_two_windows_on_one_level_both_keep_their_moves(play):
    first, second = play(), play()
    for house in "OFJLD":
        first.click(first.house(house))
    second.click(second.house("A"))
    bills = first.figure("Gas bill"), second.figure("Gas bill")
    second.key("z")

    third = play()
    assert third.figure("Gas bill") == bills[0]
    third.key(*"z" * 6)
    assert third.figure("Gas bill") == bills[1]
    assert play().figure("Gas bill") == bills[1]


def test_two_windows_keep_each_others_settings(play):
    first, second = play(), play()
    first.key("m")
    second.key("f2")
    second.press("dark.true")
    third = play()
    third.key("m")
    assert third.sees("Sound on")
    assert third.ui.theme is second.ui.theme


def test_two_windows_that_carry_on_with_one_draft_keep_both_towns(play):
    crashed = play()
    crashed.key("l", "e")
    build(crashed, (10, 10))
    other = play()
    other.key("l", "e", "return")
    build(other, (20, 10), (30, 10))
    build(crashed, (20, 20))
    sizes = set()
    for _ in range(2):
        later = play()
        later.key("l", "e", "return")
        sizes.add(len(later.scene.draft.houses))
        later.key("escape")
        later.press("discard")
    assert sizes == {2, 3}


def test_saving_a_new_town_leaves_the_level_in_play_alone(play, tmp_path):
    player = play("lake")
    player.key("l", "e")
    build(player, (10, 10))
    player.key("ctrl+s")
    save_as(player, tmp_path / "new.json")
    player.key("escape", "escape")
    assert (player.game.level.id, play().game.level.id) == ("lake", "lake")


def test_a_save_that_has_reached_the_disk_cannot_be_cancelled(play, six):
    player = play(six)
    player.key("o", "e")
    build(player, (10, 10))
    player.key("ctrl+s", "return")
    player.strike("return")
    while houses_in(six) == 6:
        player.app.tick(0)
        player.ctx.jobs.wait()
    player.key("escape")
    assert player.game.level.town.houses.shape == (7, 2)
