"""Playing a puzzle by mouse and by keys."""

import json

import numpy as np
import pytest

from game.rules.census import pixels_per_unit
from game.rules.moves import Choose
from tests.support.choosing import site

HOUSES = [(0, 0), (8, 14), (16, 2), (40, 10), (48, 0), (80, 12)]
BAYS = [[0, 26], [14, 26], [52, 26], [84, 26]]
FENCE = [{"kind": "together", "houses": ["C", "D"]}, {"kind": "apart", "houses": ["E", "F"]}]


@pytest.fixture
def puzzle(play, tmp_path):
    def start(size=(1280, 720), **goal):
        houses = [{"name": n, "x": x, "y": y} for n, (x, y) in zip("ABCDEF", HOUSES, strict=True)]
        trucks = [{"x": x, "y": y} for x, y in BAYS[:2]]
        goal = {"kind": "wishes", "bays": BAYS, "wishes": FENCE} | goal
        (tmp_path / "p.json").write_text(
            json.dumps({"goal": goal, "trucks": trucks, "houses": houses})
        )
        return play(tmp_path / "p.json", size=size)

    return start


def parked(player):
    return player.game.position.choices["bays"]


def test_a_lost_run_says_which_wish_broke_and_when_and_can_be_scrubbed(puzzle):
    player = puzzle()
    player.key("f", "end")
    assert player.sees("2 wishes not granted. “C and D share a truck” broke at step 2.")
    assert player.sees("Switched: B and C.")
    assert player.texts.count("Switched: B and C") == 1
    player.press("step.1")
    assert player.scene.playback.plan.assignment.tolist() == [0, 1, 1, 1, 1, 1]
    player.press("my plan")
    assert player.sees("Watch it again")
    player.drag(player.truck(1), site(player, BAYS[2]))
    assert player.sees("Hands off: run 2")


def test_the_closing_card_stands_over_the_ending_and_closes_to_the_set_up(puzzle):
    player = puzzle()
    player.perform(Choose("bays", (2, 3)))
    player.key("f", "end", "f")
    assert type(player.ctx.go.scenes[-2]).__name__ == "PuzzleRun"
    player.press("stay")
    assert player.screen == "PuzzleScene"


def test_a_tip_waits_until_the_pointer_has_left_its_click(puzzle):
    player = puzzle(fleet=[1, 3])
    player.click(site(player, BAYS[3]))
    assert not player.sees("Fire it")
    player.move(site(player, BAYS[2]))
    player.frame()
    assert player.sees("Fire one first")


def test_runs_and_hints_outlast_undo_and_a_restart_of_the_game(puzzle):
    player = puzzle()
    player.key("f", "escape", "h")
    assert player.game.effort.hints == 0
    player.key("return")
    assert player.sees("one truck ends with just")
    assert not player.sees("A truck starts on bay")
    player.key("h", "h")
    assert player.sees("A truck starts on bay")
    again = puzzle()
    assert again.sees("A truck starts on bay")
    again.perform(Choose("bays", (2, 3)))
    again.key("f", "end", "f")
    assert again.sees("Solved in 2 runs, with 3 hints.")
    assert puzzle().game.stars == 2


def test_the_last_hint_sets_the_answer_up_and_it_earns_nothing(puzzle):
    player = puzzle()
    player.key("h", "return", "h", "h", "h")
    assert player.sees("Show the answer?")
    player.key("return", "f", "end")
    assert player.sees("Every wish is granted")
    player.key("f")
    assert player.sees("earns no stars")
    assert puzzle().game.stars == 0


def test_trucks_are_parked_by_clicks_or_keys_and_swap_bays(puzzle):
    player = puzzle()
    player.click(site(player, BAYS[3]))
    assert parked(player) == (0, 3)
    player.click(player.truck(0))
    player.click(site(player, BAYS[3]))
    assert parked(player) == (3, 0)
    player.key("t", "return", "right", "return")
    assert parked(player) == (3, 1)
    player.key("z")
    assert parked(player) == (3, 0)


def test_hands_off_waits_for_every_choice(puzzle):
    player = puzzle(plots=[[30, -15], [70, -15]], new_orders=4, extras=2, notches=[1, 2])
    assert not player.has("finish")
    for plot in ([30, -15], [70, -15]):
        player.click(site(player, plot))
    for house in "ABC":
        player.click(player.house(house))
    assert player.sees("Take one back first")
    player.key(".")
    town = player.scene.view.town
    assert (town.orders.tolist(), town.houses[-1].tolist()) == ([4, 4, 1, 1, 1, 1, 4], [140, -15])
    assert player.has("finish")


def test_hiring_and_firing_keep_colours_and_limits(puzzle):
    player = puzzle(fleet=[2, 3])
    for bay in BAYS[2:]:
        player.click(site(player, bay))
    assert player.sees("allows 2 to 3 trucks")
    player.click(player.truck(0))
    assert (parked(player), player.game.position.truck_names) == ((1, 2), ("green", "blue"))


@pytest.mark.parametrize("bays", [BAYS, [*BAYS, [40, 90]]], ids=["wide", "tall"])
def test_the_smallest_window_has_the_pixels_that_the_census_counts_on(puzzle, bays):
    player = puzzle(size=(960, 600), bays=bays)
    promised = pixels_per_unit(np.array([*HOUSES, *bays]))
    assert promised <= player.scene.view.camera.scale[0] * player.ui.scale < 1.1 * promised


def test_a_prediction_cannot_be_copied_once_it_has_been_shown(play):
    player = play("who-switches")
    player.key("f", "end", "escape")
    for move in player.game.level.solution:
        player.perform(move)
    player.key("f", "end", "f")
    assert player.sees("earns no stars")
    assert player.ctx.saves.stars("who-switches") == 0


def test_the_best_plan_stays_hidden_while_a_star_is_left(play, data):
    player = play(data / "towns/grayville.json")
    player.key("d", "v", "d", "v", "f")
    assert (player.game.stars, player.sees("115.93")) == (2, False)
    player.press("reveal")
    assert player.sees("115.93")


def test_a_perfect_prediction_is_still_perfect_when_it_is_watched_again(play):
    player = play("who-switches")
    for move in player.game.level.solution:
        player.perform(move)
    player.key("f", "end", "f", "escape", "f", "end", "f")
    assert player.sees("Every star is yours")


def test_the_best_plan_asks_before_it_costs_stars(play):
    player = play("stuck")
    player.key("f", "end", "escape", "o", "b")
    assert player.sees("Show the answer?")
    player.key("escape")
    assert not player.game.answer_seen


def test_a_limit_on_steps_is_not_lit_before_anything_has_run(play):
    game = play("first-domino").game
    halves = list(game.goal.run(game.level.town, game.position))
    lit = {half.step: game.goal.granted(game.level.town, game.position, half)[0] for half in halves}
    assert [step for step in lit if lit[step]] == [2, 3]


def test_bays_keep_their_numbers_after_a_run(play):
    player = play("the-feud")
    player.key("f", "end")
    assert set("123456") <= {word.text for word in player.ui.lettering}
