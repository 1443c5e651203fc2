"""Playing Grayville by mouse and by keys."""

from pathlib import Path

import numpy as np
import pygame
import pytest
from pygame import Vector2

from game.files.campaign import campaign
from game.ui.platform.window import Window

BEST_SPOTS = [(10.784, 17.722), (27.178, 25.626), (30.828, 8.069)]


def beat_the_consultant(player):
    for house in "OFFJLD":
        player.click(player.house(house))
    for truck, spot in enumerate(BEST_SPOTS):
        player.drag_truck(truck, *spot)


def test_a_whole_game_is_won_watched_and_remembered(play):
    player = play()
    assert player.figure("Gas bill") == "181.49"
    beat_the_consultant(player)
    assert player.figure("Gas bill") == player.figure("Your best") == "115.93"
    assert player.sees("You beat the consultant!")
    own = player.plan

    player.press("consultant")
    player.wait(20)
    table = player.texts[player.texts.index("Initial") :]
    bills = [text for text in table if "." in text and text[0].isdigit()]
    assert bills[:5] == ["181.49", "146.29", "117.08", "116.73", "116.73"]
    assert player.sees("no change")
    assert player.sees("You win by 0.80")
    player.press("my plan")
    assert player.plan is own

    again = play()
    assert again.figure("Your best") == "115.93"
    assert again.game.record.position.plan.trucks == pytest.approx(np.array(BEST_SPOTS), abs=0.1)
    again.key("r")
    assert (again.figure("Gas bill"), again.figure("Your best")) == ("181.49", "115.93")


@pytest.mark.parametrize("level", campaign(), ids=lambda level: level.id)
def test_the_stored_solution_earns_three_stars_by_mouse_in_the_smallest_window(level, play):
    player = play(level.id, size=(960, 600))
    for move in level.solution:
        player.perform(move)
    if level.goal.scores_every_move:
        player.press("finish")
    else:
        player.press("finish")
        player.press("skip")
        player.press("finish")
    assert player.sees("Every star is yours")
    assert player.sees(level.story.term)
    assert player.ctx.saves.stars(level.id) == 3


def test_prompts_go_away_once_they_are_followed(play):
    player = play()
    assert player.sees("Drag a truck")
    player.drag_truck(2, 28, 8)
    assert not player.sees("Drag a truck")
    assert player.sees("click a house")


def test_hovering_tells_what_a_click_then_does(play):
    player = play()
    player.move(player.house("J"))
    player.frame()
    assert player.sees("J · cold pizza · to green saves 6.63")
    player.click(player.house("J"))
    assert player.figure("Gas bill") == "174.86"


def test_the_bill_follows_a_drag_and_escape_cancels_it(play):
    player = play()
    start = player.plan
    player.drag_truck(2, 28, 8, release=False)
    assert player.figure("Gas bill") != "181.49"
    player.key("escape")
    player.up((400, 400))
    player.settle()
    assert (player.plan, player.figure("Gas bill")) == (start, "181.49")


@pytest.mark.parametrize("ending", ["outside", "focus", "unseen"])
def test_a_drag_ends_cleanly_and_leaves_the_truck_on_the_map(ending, play):
    player = play()
    player.drag(player.truck(0), (-300, 2000), release=ending == "outside")
    if ending == "focus":
        player.send(pygame.WINDOWFOCUSLOST)
    player.move((500, 300))
    player.settle()
    assert len(player.game.attempt.moves) == 1
    assert player.scene.view.room.collidepoint(player.spot(*player.plan.trucks[0]))
    assert player.spot(*player.plan.trucks[0]).x < 60


def test_a_truck_stays_in_sight_when_the_window_changes_shape(play):
    player = play(size=(1900, 600))
    player.drag(player.truck(0), (20, 300))
    player.resize((960, 900))
    assert player.scene.view.room.collidepoint(player.spot(*player.plan.trucks[0]))


def test_a_house_under_a_truck_can_be_clicked_and_the_truck_dragged_off(play):
    player = play()
    player.drag_truck(1, 24, 26)
    assert player.truck(1).distance_to(player.spot(24, 26)) < 2  # it stands where it was dropped
    player.click(player.house("G"))
    assert player.plan.assignment[6] == 2
    player.drag_truck(1, 27, 25)
    assert player.plan.trucks[1] == pytest.approx((27, 25), abs=0.1)


def test_a_truck_behind_a_house_can_be_dragged_through_it(play):
    player = play()
    player.drag_truck(1, 23, 26)
    player.drag(player.house("G"), player.spot(27, 25))
    assert player.plan.trucks[1] == pytest.approx((27, 25), abs=0.1)


@pytest.mark.parametrize(
    ("level", "house"), [("lake", "D"), ("lake", "I"), ("ireland", "Dublin"), ("ireland", "Galway")]
)
def test_a_truck_grabbed_anywhere_parks_at_the_house_that_it_is_dropped_on(level, house, play):
    player = play(level)
    player.drag(player.truck(0) + Vector2(12, -8), player.house(house) + Vector2(2, 2))
    town = player.game.level.town
    assert (
        player.plan.trucks[0].tolist() == town.houses[list(town.house_names).index(house)].tolist()
    )


def test_a_card_with_no_stars_keeps_the_answer_until_it_is_asked_for(play):
    player = play()
    player.press("finish")
    assert not player.sees("115.93")
    player.press("reveal")
    assert player.sees("115.93")
    assert player.sees("Clustering")


def test_the_town_cannot_be_panned_out_of_sight(play):
    player = play()
    player.drag((700, 380), (5000, 380))
    assert player.scene.view.room.collidepoint(player.house("A"))


def test_a_score_that_reads_like_a_threshold_earns_its_star(play):
    assert [play().game.stars_for(score) for score in (116.734, 116.736)] == [2, 1]


def test_a_sweep_undoes_as_one_move(play):
    player = play()
    player.press("truck.0")
    player.drag(player.house("I"), player.house("L"), player.house("N"))
    assert player.plan.assignment[[8, 11, 13]].tolist() == [0, 0, 0]
    player.press("undo")
    assert player.figure("Gas bill") == "181.49"
    player.press("redo")
    assert player.plan.assignment[[8, 11, 13]].tolist() == [0, 0, 0]


def test_a_restart_can_be_undone_even_after_quitting(play):
    player = play()
    player.click(player.house("J"))
    player.press("restart")
    again = play()
    assert again.figure("Gas bill") == "181.49"
    again.key("ctrl+z")
    assert again.figure("Gas bill") == "174.86"


def test_a_truck_can_be_moved_by_two_clicks(play):
    player = play()
    player.click(player.truck(2))
    player.click(player.truck(2) + player.spot(28, 8) - player.spot(20, 5))
    assert player.plan.trucks[2] == pytest.approx((28, 8), abs=0.1)
    assert len(player.game.attempt.moves) == 1


def test_the_keyboard_alone_moves_trucks_finely_and_reassigns_houses(play):
    player = play()
    before = player.spot(*player.plan.trucks[0])
    player.key("t", "return", "right", "right", "shift+up", "return")
    assert player.spot(*player.plan.trucks[0]) - before == Vector2(24, -1)
    start = player.plan.assignment
    player.key("up", "up", "space")
    assert (player.plan.assignment != start).sum() == 1


def test_tab_reaches_every_control(play):
    player = play()
    reached = set()
    for _ in player.ctx.controls.all:
        player.key("tab")
        reached.add(player.ctx.controls.focus)
    assert reached == {control.id for control in player.ctx.controls.all if control.enabled}


@pytest.mark.parametrize(
    ("key", "scancode", "typed", "mod", "expected"),
    [
        (ord("я"), pygame.KSCAN_Z, "\x1a", pygame.KMOD_LCTRL, "ctrl+z"),  # Russian
        (pygame.K_z, pygame.KSCAN_W, "z", 0, "z"),  # AZERTY goes by the letter on the key
        (ord("é"), pygame.KSCAN_2, "é", 0, "2"),  # and by position for digits
        (pygame.K_1, pygame.KSCAN_1, "+", pygame.KMOD_LSHIFT, "plus"),  # Swiss
        (pygame.K_z, pygame.KSCAN_Z, "z", pygame.KMOD_LGUI, "ctrl+z"),  # the Command key
        (pygame.K_KP_ENTER, pygame.KSCAN_KP_ENTER, "\r", pygame.KMOD_NUM, "return"),
    ],
)
def test_shortcuts_work_on_other_layouts(key, scancode, typed, mod, expected):
    pygame.display.init()
    event = pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, unicode=typed, mod=mod)
    assert [key.stroke for key in Window(None).translate([event])] == [expected]


def test_the_wheel_zooms_about_the_pointer_and_the_ground_pans(play):
    player = play()
    house, gap = player.house("J"), player.house("J").distance_to(player.house("A"))
    player.wheel(house, 3)
    assert player.house("J").distance_to(house) < 1
    assert player.house("J").distance_to(player.house("A")) == pytest.approx(gap * 1.2**3)
    player.drag((700, 380), (650, 400))
    assert (player.house("J") - house).distance_to((-50, 20)) < 1
    player.press("fit")
    assert player.house("J") == house


def test_a_hint_nudges_first_and_then_gives_a_move_that_helps(play):
    player = play()
    player.press("hint")
    assert player.scene.hint.move is None
    player.press("hint")
    assert player.sees(player.scene.hint.text)
    player.perform(player.scene.hint.move)
    assert float(player.figure("Gas bill")) < 181.49


def test_clicking_a_house_round_the_trucks_spends_one_move(play):
    player = play(Path(__file__).parents[2] / "assets/packs/first-homework/wrong-numbers.json")
    for house in (0, 1, 2):
        player.click(player.house(house))
    was, trucks = player.plan.assignment[3], len(player.plan.trucks)
    for clicks in range(1, trucks):
        player.click(player.house(3))
        assert player.plan.assignment[3] == (was + clicks) % trucks
        assert player.sees("0 moves left")
    player.click(player.house(3))
    assert (player.plan.assignment[3], player.sees("1 move left")) == (was, True)


def test_a_copied_answer_is_promised_no_stars(play):
    player = play("farm")
    player.key("h", "h", "h")
    assert player.sees("A fresh town will give you another try")
    player.press("accept")
    for move in player.game.level.solution:
        player.perform(move)
    player.settle()
    assert player.sees("Assisted: 0 moves left")
    assert not player.sees("Three stars")


def test_a_budget_holds(play):
    player = play("stuck")
    player.drag_truck(0, 10, 10)
    player.drag(player.truck(1), player.truck(1) + Vector2(50, 50))
    assert player.sees("No moves left")
    assert len(player.game.attempt.moves) == 1


class DenseWindow:
    """A window with two pixels to each point, as on a high-density screen."""

    size = (1280, 720)

    def __init__(self):
        self._surface = pygame.Surface((2560, 1440))

    def get_surface(self):
        return self._surface

    def destroy(self):
        pass


def test_a_dense_screen_is_drawn_at_its_real_size_and_the_pointer_matches(play):
    player = play(window=DenseWindow())
    assert player.ui.scale == 2
    assert player.pixel(player.house("J")) == tuple(map(round, player.house("J")))
    player.click(player.house("J"))
    assert player.figure("Gas bill") == "174.86"


def test_settings_are_kept(play):
    player = play()
    player.key("f2")
    for name in ("dark.true", "volume.less", "reduced_motion", "text_size.150"):
        player.press(name)
    settings = play().ctx.preferences.settings
    assert (settings.dark, settings.volume, settings.reduced_motion) == (True, 40, True)
    assert (settings.text_size, settings.muted) == (150, False)


def test_a_damaged_data_folder_is_reported_and_the_game_plays(play, home):
    home.mkdir()
    (home / "progress.sqlite3").write_bytes(b"not a database" * 100)
    player = play()
    assert player.sees("damaged")
    player.click(player.house("J"))
    assert player.figure("Your best") == "174.86"


def test_another_move_puts_the_fire_tool_away(play):
    player = play("campus")
    player.key("x", "v")
    player.click(player.truck(0))
    assert len(player.plan.trucks) == 5


def hold(player, key, repeats=11):
    for _ in range(1 + repeats):
        player.send(pygame.KEYDOWN, key=key, mod=0, scancode=0, unicode="")
        player.frame()
        yield
    player.send(pygame.KEYUP, key=key, mod=0, scancode=0, unicode="")


@pytest.mark.parametrize("key", ["f5", "f11", "m", "l"])
def test_a_held_key_toggles_once(key, play):
    player = play()
    prefs = player.ctx.preferences

    def state():
        return prefs.presenting, prefs.fullscreen, prefs.settings.muted, player.screen

    before = state()
    (held,) = {state() for _ in hold(player, pygame.key.key_code(key))}
    assert held != before


def test_held_arrows_and_undo_go_on(play):
    player = play()
    before = player.spot(*player.plan.trucks[0])
    player.key("t", "return")
    list(hold(player, pygame.K_RIGHT, 2))
    player.key("return")
    assert player.spot(*player.plan.trucks[0]) - before == Vector2(36, 0)
    player.click(player.house("J"))
    list(hold(player, pygame.K_z))
    player.settle()
    assert player.figure("Gas bill") == "181.49"
