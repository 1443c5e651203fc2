"""Names draw in their own script, with whichever system font has it."""

import pygame
import pytest

from game.ui.platform.desktop import fonts, scripts
from game.ui.theme import BLACK

OWN = fonts._file("")


def pixels(text, **options):
    return pygame.image.tobytes(fonts.rendered(text, "", 24, BLACK, **options), "RGBA")


def needs_a_font_for(text):
    if scripts.runs(text, OWN)[0].font_file is None:
        pytest.skip("this machine has no font for it")


@pytest.mark.parametrize(
    "name", ["北京", "とうきょう", "서울", "القاهرة", "חיפה", "दिल्ली", "กรุงเทพ"]
)
def test_a_name_is_no_row_of_boxes(name):
    needs_a_font_for(name)
    assert pixels(name) != pixels(name[1:] + name[0])
    assert fonts.rendered(name, "", 24, BLACK).width == fonts.width(name, "", 24)


def test_arabic_letters_join():
    needs_a_font_for("ب")
    assert fonts.width("ببببب", "", 24) < 0.7 * 5 * fonts.width("ب", "", 24)


def test_right_to_left_words_are_ordered_within_a_sentence():
    order = [run.text for run in scripts.runs("to רחוב 12 הרצל, now", OWN)]
    assert order == ["to", " ", "הרצל", " ", "12", " ", "רחוב", ",", " ", "now"]


def test_mixed_text_wraps_within_its_room():
    image = fonts.rendered("house 北京市朝阳区建国门外大街 is nearer to red", "", 24, BLACK, 120)
    assert image.width <= 120
    assert image.height > 3 * 24


def test_no_system_font_is_looked_up_for_the_game_s_own_text(play, monkeypatch):
    monkeypatch.setattr(scripts, "runs", pytest.fail)
    fonts.rendered.cache_clear()
    player = play("ireland")
    player.key("f1")
    player.press("page.keys")
    assert player.sees("+, −, 0")
