"""Writing the consultant in the window."""

from tests.ui.test_screens import faults_at_every_size


def slots(player):
    return [card and card[:2] for card in player.game.goal.slots(player.game.position)]


def test_the_first_screen_explains_itself_in_the_smallest_window(play):
    player = play("back-and-forth", size=(960, 600))
    for words in ("Click a card", "nearest truck", "Grandma gets red", "not on speaking terms"):
        assert player.sees(words)
    assert not player.has("finish")
    assert not player.has("scroll")


def test_cards_are_laid_and_taken_back_by_mouse(play):
    player = play("one-good-tug")
    player.press("card.driver")
    player.press("slot.3")
    player.press("card.dispatcher")
    player.press("card.driver")
    assert slots(player) == ["dr", "dr", None, "di"]
    player.press("slot.0")
    assert slots(player) == [None, "dr", None, "di"]
    player.press("undo")
    assert slots(player) == ["dr", "dr", None, "di"]


def test_a_full_row_refuses_another_card(play):
    player = play("one-good-tug")
    player.key("d", "v", "d", "v", "d")
    assert slots(player) == ["di", "dr", "di", "dr"]
    assert player.sees("Every slot is full")


def test_it_is_won_by_keys_alone(play):
    player = play("back-and-forth")
    player.key("d", "backspace", "v", "2", "d", "v", "f", "end")
    assert player.sees("Every town is happy!")
    player.key("return")
    assert player.sees("you have just invented k-means")
    assert player.ctx.saves.stars("back-and-forth") == 3


def test_the_run_lights_each_card_as_it_is_played(play):
    player = play("one-good-tug")
    player.key("v", "3", "d", "e", "pagedown")
    assert player.sees("Next card")
    for card in ("Driver", "Dispatcher", "Median", "Dispatcher"):
        player.press("step")
        lit = [word.text for word in player.ui.lettering if word.color == player.ui.theme.card]
        assert lit == [card]
        assert player.sees(f"{card}: ")
    assert player.sees("Lap 1")


def test_a_lost_run_says_when_a_wish_broke(play):
    player = play("one-good-tug")
    player.key("e", "3", "v", "f", "end")
    assert player.sees("Happy towns: 0 of 2")
    assert player.sees("broke at lap 1")


def test_hints_stay_in_sight_and_lead_to_the_answer(play):
    player = play("one-size-fits-all", size=(960, 600))
    player.press("hint")
    player.press("accept")
    player.key("h", "h")
    assert player.sees("Begin the set-up with Median")
    player.key("h")
    player.press("accept")
    assert slots(player) == ["me", "di", "id", "di", "dr"]


def test_a_full_row_and_its_run_fit_every_window(play):
    player = play("one-size-fits-all")
    for keys in (["d", "d", "i", "d", "e"], ["f", "end"]):
        player.key(*keys)
        assert not faults_at_every_size(player, [(960, 600), (1280, 720)])


def test_a_copy_can_be_edited_and_played(play):
    player = play("one-good-tug")
    player.key("o", "e", "return")
    player.click(player.spot(40, 40))
    player.key("g")
    assert player.screen == "GoalDialog"
    player.key("escape", "p")
    assert len(player.game.level.town) == 15
