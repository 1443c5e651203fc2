"""A browser's fingers and keys, played on the desktop's window."""

import pytest

from game.ui.platform.browser import keys
from game.ui.platform.browser.touch import Fingers


def touch(player, *moments, seconds=0.1):
    """Each moment has the place of every finger. They all lift after the last."""
    fingers, down = Fingers(), 0
    for places in moments:
        for finger, place in enumerate(map(player.pixel, places)):
            is_new = finger >= down
            player.app.take((fingers.land if is_new else fingers.slide)(finger, place, not is_new))
        down = len(places)
        player.frame()
    for finger in range(down):
        player.app.take(fingers.lift(finger, seconds))
    player.settle()


def test_a_tap_acts_and_leaves_no_button_lit_and_a_long_rest_only_looks(play):
    player = play("grayville")
    touch(player, [player.house(0)], seconds=1)
    assert not player.game.attempt.moves
    touch(player, [player.house(0)], [player.house(0) + (3, 3)])  # noqa: RUF005
    assert len(player.game.attempt.moves) == 1
    touch(player, [player.control("undo").rect.center])
    assert player.game.attempt.cursor == 0
    assert player.ctx.controls.hovered is None


def test_a_second_finger_turns_a_drag_into_a_pinch_that_keeps_the_town_under_both(play):
    player = play("grayville")
    camera, (x, y) = player.scene.view.camera, player.truck(2)
    held = camera.to_map((x + 70, y))
    touch(player, [(x, y)], *([(x + 40, y), (x + right, y)] for right in (100, 160)))
    assert not player.game.attempt.moves
    assert camera.zoom == pytest.approx(2)
    assert camera.spot(held).distance_to((x + 100, y)) < 2


def test_a_swipe_scrolls_a_list_and_presses_nothing_in_it(play):
    player = play("grayville", size=(844, 400))
    player.key("f2")
    x, y = player.control("dark.true").rect.center
    touch(player, [(x, y)], [(x, y - 12)], [(x, y - 30)])
    assert player.scene.scroll.offset == pytest.approx(30, abs=1)
    assert not player.ctx.preferences.settings.dark


@pytest.mark.parametrize(
    ("key", "stroke", "taken"),
    [
        (("ArrowLeft", "ArrowLeft", "shift+"), "shift+left", True),
        (("&", "Digit1", ""), "1", True),
        (("я", "KeyZ", "ctrl+"), "ctrl+z", True),
        (("z", "KeyY", "ctrl+"), "ctrl+z", True),
        (("?", "Slash", "shift+"), "f1", True),
        (("r", "KeyR", "ctrl+"), "ctrl+r", False),
        (("+", "Equal", "ctrl+"), "plus", False),
        (("F12", "F12", ""), "f12", False),
    ],
)
def test_keys_have_the_desktops_names_and_the_browser_keeps_its_own(key, stroke, taken):
    assert keys.stroke(*key) == stroke
    assert keys.is_the_games(stroke, key[2], {"ctrl+z", "f1", "plus"}, False) == taken
