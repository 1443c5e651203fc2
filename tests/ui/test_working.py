"""A run shows its working: distances, sums, chances, deviations and silhouettes."""

import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

from tests.ui.test_screens import faint_text, faults, faults_at_every_size

PROJECTOR = (1024, 768)


def lit_line(player):
    on_purple = (text for text in player.ui.lettering if text.color == player.ui.theme.card)
    return next((text.text for text in on_purple if text.text in "123"), None)


def after(player, words):
    """A row's figure is written just before its words."""
    return player.texts[player.texts.index(words) - 1]


def town_file(tmp_path, rows):
    (tmp_path / "town.csv").write_text(rows)
    return tmp_path / "town.csv"


def test_a_house_shows_its_distances_and_why_it_switches(play):
    player = play("grayville")
    player.key("pagedown")
    assert lit_line(player) is None
    player.click(player.house("C"))
    assert after(player, "red:  √(1² + 11²)") == "11.05"
    assert after(player, "green:  √(8² + 1²)") == "8.06"
    assert player.sees("It is nearer to green than to red, so it switches next.")
    player.key("pagedown")
    assert lit_line(player) == "1"
    assert player.sees("It is nearer to green than to red, so it switches.")
    player.key("end")
    assert lit_line(player) == "3"
    assert player.sees("Its own truck, red, is the nearest, so it stays.")

    player.key("u")
    end = player.scene.playback.current
    value = silhouette_samples(end.town.houses, end.plan.assignment)[2]
    assert f"{value:.2f}" in player.texts
    assert not faults_at_every_size(player, [(960, 600), PROJECTOR])
    player.key("escape")
    assert (player.screen, player.sees("House C")) == ("RivalScene", False)


@pytest.mark.parametrize("size", [(960, 600), (1280, 720)])
def test_the_loop_leaves_room_for_grayville_s_whole_table(play, size):
    player = play("grayville", size=size)
    player.key("c", "end")
    assert player.sees("Repeat until nothing changes")
    assert all(player.control(f"step.{step}").visible.h > 31 for step in range(5))


def test_a_truck_shows_its_mean_as_a_sum_with_axes_on_the_map(play):
    player = play("grayville")
    player.key("pagedown", "pagedown", "pagedown")
    assert lit_line(player) == "2"
    player.click(player.truck(2))
    assert after(player, "24 + 26 + 33 + 36") == "119"
    assert after(player, "x = 119 ÷ 4") == "29.75"
    assert after(player, "y = 28 ÷ 4") == "7"
    assert {"x", "y", "24, 2"} <= set(player.texts)
    assert player.scene.playback.plan.trucks[2].tolist() == [29.75, 7]
    for dark in (True, False):
        player.ctx.preferences.change("dark", dark)
        player.settle()
        assert not list(faint_text(player))


def test_orders_count_in_the_sum_and_other_centres_are_compared(play, tmp_path):
    player = play(town_file(tmp_path, "x,y,orders\n0,0,1\n-4,3,2\n8,6,1\n1,1,0\n"), trucks=1)
    player.key("pagedown", "t")
    assert after(player, "0 − 2×4 + 8") == "0"
    assert after(player, "y = 12 ÷ 4") == "3"
    player.key("o")
    player.press("center.medoid")
    player.key("return", "end", "t")
    assert [after(player, f"House {house}") for house in (2, 1, 3)] == ["17.37", "20.00", "34.74"]
    player.key("o")
    player.press("center.median")
    player.key("return", "end", "t")
    assert (after(player, "The median"), after(player, "The mean")) == ("17.37", "19.54")


def test_on_the_globe_distances_are_great_circles_and_no_sum_is_claimed(play, tmp_path):
    rows = "name,lat,lon\nSouth,10,10\nNorth,40,10\nEast,20,40\n"
    player = play(town_file(tmp_path, rows), trucks=3)
    player.key("pagedown")
    player.click(player.house("South"))
    assert "3,335.85 km" in player.texts  # a twelfth of the way round
    player.key("t")
    assert player.sees("On the globe no sum gives it")


def test_k_means_plus_plus_draws_one_truck_at_a_time(play, tmp_path):
    player = play(town_file(tmp_path, "x\n0\n1\n3\n"), trucks=2)
    player.key("pagedown", "o")
    player.press("start.kmeans++")
    player.key("return", "space")
    assert player.figure("Trucks placed") == "0 of 2"
    assert after(player, "Each house") == "33%"
    player.key("pagedown")
    first = player.scene.playback.current.plan.trucks[0, 0]
    squares = (np.array([0, 1, 3]) - first) ** 2
    assert {f"{square / squares.sum():.0%}" for square in squares if square} <= set(player.texts)
    growth = player.scene.explainer.shown.focus(player.ui, player.scene.view).growth
    assert growth**2 / (growth**2).sum() == pytest.approx(squares / squares.sum())
    player.key("pagedown")
    assert player.sees("The draw puts green on house")
    player.key("pageup", "space")
    player.wait(20)
    assert player.scene.playback.finished


def test_standardising_shows_each_axis_and_then_reshapes_the_map(play):
    player = play("bad-survey")
    houses = player.game.level.town.houses
    player.key("pagedown")
    shown = {float(text) for text in player.texts if text.replace(".", "").isdigit()}
    assert {*houses.mean(axis=0).round(2), *houses.std(axis=0).round(2)} <= shown

    def spreads():
        return player.scene.view.houses.spots.std(axis=0)

    assert np.divide(*spreads()) == pytest.approx(np.divide(*houses.std(axis=0)))
    player.key("pagedown")
    player.settle(2)
    assert np.divide(*spreads()) == pytest.approx(1)


def test_a_presenter_keeps_the_table_and_a_clicker_shows_all_the_working(play):
    player = play("grayville", size=PROJECTOR)
    player.key("f5", "pagedown")
    assert not player.sees("Your best")
    titles = []
    for _ in range(8):
        player.key("pagedown")
        player.settle(2)
        assert player.sees("Switched")
        assert not list(faults(player))
        titles += [
            text.split()[0] for text in player.texts if text.startswith(("House", "The mean"))
        ]
    assert titles == ["House", "The", "House", "The", "House", "House"]
    assert player.sees("Mean distance to")


@pytest.mark.parametrize("level", ["the-feud", "one-size-fits-all"])
def test_a_puzzle_s_run_shows_the_working_too(play, level):
    player = play(level)
    for move in player.game.level.solution:
        player.perform(move)
    player.key("f", "end", "h")
    scene = player.scene
    half, house = scene.playback.current, scene.explainer.pick.which
    ride = np.linalg.norm(half.town.houses[house] - half.plan.trucks[half.plan.assignment[house]])
    (nearest,) = (row for row in scene.explainer.shown.rows if row.lit)
    assert float(nearest.figures[0]) == pytest.approx(ride, abs=0.005)
    assert player.sees("so it stays")
    assert player.sees("Repeat until") == (level == "the-feud")  # cards are their own loop


def test_page_down_steps_the_elbow_whose_rows_all_show(play):
    player = play("grayville", size=(960, 600))
    player.key("o", "k", "1", "pagedown", "pagedown", "pageup")
    assert player.scene.picked.trucks == 2
    for _ in ("in the panel", "for a presenter"):
        rows = [player.control(f"trucks.{trucks}") for trucks in range(1, 9)]
        assert all(row.visible.h > row.rect.h - 1 for row in rows)
        player.key("f5")
    player.click(player.house("A"))
    value = silhouette_samples(player.scene.town.houses, player.scene.plan.assignment)[0]
    assert f"{value:.2g}" in player.texts


def test_a_start_that_has_been_run_keeps_its_score(play):
    player = play("stuck")
    player.key("f", "end", "f", "escape")
    assert player.figure("Final gas bill") == f"{player.game.par.start:.2f}"
    player.perform(player.game.level.solution[0])
    assert player.figure("Final gas bill") == "?"
