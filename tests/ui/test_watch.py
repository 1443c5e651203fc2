"""The consultant, the best plan, many starts and the elbow, in the window."""

from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.engine.plan import nearest_plan
from game.engine.town import Town
from game.ui.map.camera import Camera
from game.ui.map.territories import territories


def consultant_bill(player):
    return player.figure(next(text for text in player.texts if text.startswith("Consultant's gas")))


def test_half_steps_go_forward_and_back_and_rows_can_be_clicked(play):
    player = play()
    player.key("pagedown")
    bills = [consultant_bill(player)]
    for _ in range(3):
        player.key("pagedown")
        player.settle()
        bills.append(consultant_bill(player))
    assert bills == ["181.49", "146.29", "120.62", "117.08"]
    assert player.sees("house C is now nearer to red")
    player.key("pageup")
    assert consultant_bill(player) == "120.62"
    player.press("step.1")
    assert consultant_bill(player) == "146.29"
    player.press("skip")
    player.press("cost.inertia")
    assert player.sees("1,076.82")


def test_the_bill_is_that_of_the_picture_in_every_frame_of_the_animation(play):
    player = play()
    player.key("c")
    town, bills = player.game.level.town, set()
    while not player.scene.playback.finished:
        player.frame(0.1)
        plan = player.scene.playback.plan
        gas = np.linalg.norm(town.houses - plan.trucks[plan.assignment], axis=1).sum()
        assert consultant_bill(player) == f"{gas:.2f}"
        bills.add(consultant_bill(player))
    assert len(bills) > 15


def test_carrying_on_is_assisted_and_sets_no_best_score(play):
    player = play()
    player.key("c", "end")
    player.press("carry on")
    player.drag_truck(0, 10.8, 17.7)
    assert float(player.figure("Gas bill")) < 116.73
    assert player.sees("Assisted")
    assert play().figure("Your best") == "–"


def test_the_consultant_can_start_from_the_players_plan(play):
    player = play()
    player.click(player.house("J"))
    player.key("c")
    player.press("run from")
    assert player.figure("Initial") == "174.86"


def test_the_options_change_the_centre_and_the_cap(play):
    player = play()
    player.key("c", "o")
    player.press("center.medoid")
    for _ in range(7):
        player.press("max_steps.less")
    player.key("return", "end")
    houses = player.game.level.town.houses.tolist()
    assert all(truck in houses for truck in player.scene.playback.plan.trucks.tolist())
    assert player.sees("cap of 2 steps")


def test_a_rise_in_gas_is_explained(play, tmp_path):
    path = tmp_path / "farm.json"
    houses = ",".join(f'{{"x": {x}, "y": 0}}' for x in (0, 1, 2, 41))
    path.write_text(f'{{"trucks": [{{"x": 1, "y": 0}}], "houses": [{houses}]}}')
    player = play(path)
    player.key("pagedown", "right", "right")
    assert player.sees("Gas rose by 18.00")


def test_the_best_plan_is_proven_for_both_costs(play):
    player = play()
    player.key("o", "b")
    assert player.figure("Best plan, proven") == "115.93"
    assert player.sees("(10.78, 17.72)")
    player.press("cost.inertia")
    assert player.figure("Best plan, proven") == "1,076.82"
    player.press("carry on")
    assert player.sees("Assisted")
    assert player.figure("Gas bill") == "116.73"


def test_the_best_plan_is_the_cheapest_even_where_the_goal_is_the_dearest(play):
    player = play("sabotage")
    player.key("f", "f", "escape", "o", "b", "return")
    assert float(player.figure("Best plan, proven")) < 221.5


def test_an_idle_truck_s_jump_is_signed_in_a_hands_off_run(play):
    player = play("sabotage")
    player.drag_truck(2, 5, 90)  # nearest to no house
    player.key("pagedown")
    assert not player.sees("No orders: jumps")
    player.key("end")
    assert player.sees("No orders: jumps")


def test_a_stopped_search_sets_no_stars_and_can_be_resumed(play, tmp_path):
    np.savetxt(tmp_path / "town.csv", np.random.default_rng(0).random((400, 2)), delimiter=",")
    player = play(tmp_path / "town.csv")
    player.game.take_baselines(replace(player.game.baselines, final=False))
    player.key("d", "v", "d", "e", "h", "h")
    assert (player.game.stars, player.scene.hint.move) == (0, None)
    player.press("search")
    assert player.game.stars > 0


def test_a_hint_does_not_outlive_its_position(play):
    player = play()
    player.key("h", "h", "c", "end", "a")
    assert player.scene.hint is None


def test_a_bar_of_the_histogram_shows_a_plan_that_ends_there(play):
    player = play()
    player.key("o", "s")
    assert player.sees("200 starts ended at")
    assert player.sees("best plan 115.93")
    player.press("bar.0")
    assert player.sees("This start ended at 116.73")
    player.press("carry on")
    assert player.figure("Gas bill") == "116.73"


def test_the_students_table_centres_and_newcomer(play, data):
    player = play(data / "towns/students.csv")
    player.key("o", "k")
    player.press("standardize")
    for row in (["46.15", "0.567", "39, 41"], ["20.34", "0.575", "24, 28, 28"], ["13.65", "0.431"]):
        assert set(row) <= set(player.texts)
    assert player.sees("Try 3 trucks")
    player.press("view.centres")
    assert {"(4.80, 5.17)", "(1.99, 7.98)", "(3.36, 6.48)"} <= set(player.texts)
    centres = [text for text in player.texts if text.startswith("(")]
    player.press("newcomer")
    player.press("position")
    player.type("3, 7")
    player.key("return")
    truck = ("red", "green", "blue")[centres.index("(3.36, 6.48)")]
    assert player.sees(f"A house at (3.00, 7.00) goes to {truck}.")


def test_picking_a_number_of_trucks_leads_to_playing_with_it(play):
    player = play()
    player.key("o", "k")
    player.press("trucks.5")
    assert len(player.scene.tween.shown.trucks) == 5
    player.press("vary")
    assert (player.screen, len(player.plan.trucks)) == ("PlayScene", 5)
    assert player.game.par.best == pytest.approx(81.4075, abs=1e-4)
    assert len(play().plan.trucks) == 5


def test_standardising_and_back_returns_to_the_level_itself(play):
    player = play()
    player.click(player.house("J"))
    player.key("o", "x")
    assert player.game.level.town.houses.std(axis=0) == pytest.approx([1, 1])
    player.key("d")
    player = play()
    assert len(player.game.attempt.moves) == 1
    player.key("o", "x")
    assert (player.game.level.id, player.figure("Gas bill")) == ("grayville", "174.86")


def test_aids_that_give_the_answer_away_wait_for_a_try(play):
    player = play("opening-day")
    player.key("o")
    assert not player.has("starts")
    player.key("escape", "f", "end", "f", "escape", "o")
    assert player.has("starts")


@pytest.mark.parametrize("seed", range(5))
def test_each_territory_holds_just_the_ground_that_is_nearest_to_its_truck(seed):
    random = np.random.default_rng(seed)
    trucks = random.integers(0, 9, (12, 2)) + 1e9  # with twins, and far from the origin
    camera = Camera()
    camera.aim(pygame.FRect(0, 0, 400, 300), pygame.FRect(0, 0, 400, 300))
    camera.fit(trucks)
    picture = pygame.Surface((400, 300))
    for truck, cell in enumerate(territories(trucks, camera)):
        if cell:
            pygame.draw.polygon(picture, (truck, 0, 0), cell)
    pixels = random.integers(0, (400, 300), (500, 2))
    nearest = nearest_plan(Town([camera.to_map(pixel) for pixel in pixels]), trucks).assignment
    painted = [picture.get_at(pixel).r for pixel in pixels.tolist()]
    assert (nearest == painted).mean() > 0.96  # all but the pixels on a border


@pytest.mark.parametrize("size", [(960, 600), (1920, 1080)])
def test_a_presenter_sees_the_cost_that_the_table_has_and_its_name(play, size):
    player = play(size=size)
    player.key("c", "end", "f5")
    assert {"Consultant's gas bill, step 4", "116.73"} <= set(player.texts)
    player.key("f5", "i", "f5")
    assert {"Consultant's inertia, step 4", "1,076.82"} <= set(player.texts)
    assert not player.sees("116.73")


def test_the_consultant_says_that_he_leaves_a_changed_plan_alone(play):
    player = play("grayville")
    player.click(player.house("O"))
    player.key("c")
    assert player.sees("He starts from the town's plan")
    player.press("run from")
    assert not player.sees("He starts from the town's plan")
