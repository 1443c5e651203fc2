import pytest


@pytest.mark.parametrize("size", [(1280, 720), (844, 390)])
def test_no_dialog_or_screen_goes_on_drawing_once_the_player_rests(play, size):
    player = play("grayville", size=size)
    for key in ("f1", "f2", "ctrl+o", "ctrl+e", "l"):
        player.key(key)
        player.settle(30)
        player.finish_art()
        player.frame()
        assert not player.ctx.clock.due, player.screen
        player.key("escape")
