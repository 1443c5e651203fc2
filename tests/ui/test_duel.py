"""Duels, played through the window."""

import csv
import json

import pytest

from tests.support.choosing import site
from tests.ui.test_own_towns import save_as

# He answers bay 1 with bay 2. From bays 1 and 2 the trucks end at 2 and 11.
HOUSES = [{"x": x, "y": 0} for x in (0, 2, 4, 10, 12)]
BAYS = [[0, 3], [3, 3], [13, 3], [18, 3]]


@pytest.fixture
def duel(play, tmp_path):
    def start(houses=HOUSES, **goal):
        town = {"goal": {"kind": "duel", "bays": BAYS, **goal}, "houses": houses}
        (tmp_path / "duel.json").write_text(json.dumps(town))
        return play(tmp_path / "duel.json")

    return start


def take(player, number):
    player.click(site(player, BAYS[number - 1]))


def shows_tally(player, yours, his):
    middle = player.texts.index("orders")
    return (player.texts[middle - 1], player.texts[middle + 1]) == (f"You {yours}", f"{his} Him")


def test_turns_are_taken_and_told(duel):
    player = duel()
    assert player.sees("Your turn: click a free bay. 2 trucks to go.")
    assert shows_tally(player, 0, 0)
    assert not player.has("finish")
    take(player, 1)
    assert player.sees("He takes bay 2. Your turn: click a free bay. 1 truck to go.")
    assert {"Bay 1", "Bay 2", "Your turn", "You: 1", "Him: 4"} <= set(player.texts)
    take(player, 3)
    assert player.sees("He takes bay 4. Press Hands off")
    assert shows_tally(player, 3, 2)
    assert player.has("finish")
    assert not player.sees("Your turn")


def test_a_pick_is_taken_back_by_undo_or_by_clicking_its_truck(duel):
    player = duel()
    take(player, 1)
    take(player, 3)
    player.press("undo")
    assert len(player.plan.trucks) == 2
    take(player, 2)  # his
    assert len(player.plan.trucks) == 2
    player.click(player.truck(player.game.position.truck_names.index("red")))
    assert player.sees("2 trucks to go")
    assert shows_tally(player, 0, 0)


def test_the_tally_follows_the_run_to_a_win(duel):
    player = duel(each=1)
    take(player, 1)
    player.key("pagedown")
    assert shows_tally(player, 1, 4)
    player.key("end")
    assert shows_tally(player, 3, 2)
    assert player.sees("You win, by 3 to 2!")
    player.press("finish")
    assert {"1 to 4", "3 to 2"} <= set(player.texts)
    assert player.sees("Every star is yours")


@pytest.mark.parametrize(
    ("houses", "verdict"),
    [(HOUSES, "He wins, by 3 to 2."), (HOUSES[1:], "2 all, and a tie is no win.")],
)
def test_a_lost_run_says_how_it_ended(duel, houses, verdict):
    player = duel(houses, each=1)
    take(player, 3)
    player.key("f", "end")
    assert player.sees(verdict)
    player.press("my plan")
    assert player.sees("Watch it again")


@pytest.mark.parametrize(
    ("picks", "slip"), [((3, 8, 4), "first pick, bay 3"), ((1, 7, 6), "second pick, bay 7")]
)
def test_a_lost_run_says_at_which_pick_the_win_slipped_away(play, picks, slip):
    player = play("the-final-invoice")
    for bay in picks:
        player.click(site(player, player.game.goal.bays[bay - 1]))
    player.key("f", "end")
    assert player.sees(f"The win slipped away at your {slip}.")


def test_the_step_list_has_the_score_and_an_idle_truck_s_jump(play):
    player = play("the-small-print")
    for bay in (4, 2):
        player.click(site(player, player.game.goal.bays[bay]))
    player.key("f", "right")
    assert player.sees("Hands off: paused.")
    player.key("end")
    jump = "With no orders, orange jumped to Pip."
    assert player.sees(f"You win, by 6 to 5! {jump}")
    assert {jump, "No orders: jumps", "You 4", "Him 7", "You 6", "Him 5"} <= set(player.texts)


def test_a_duel_can_be_played_by_keyboard(duel):
    player = duel()
    player.key("left", "left", "return", "right", "right", "right", "right", "return")
    assert player.game.position.choices["bays"] == (0, 3)
    assert player.has("finish")


def test_a_half_played_duel_is_there_at_the_next_start(duel):
    take(duel(), 1)
    assert duel().sees("He takes bay 2.")


def test_there_is_a_plan_to_export_once_a_truck_is_parked(duel, tmp_path):
    player = duel()
    player.key("ctrl+e")
    assert player.sees("no plan to export")
    take(player, 1)
    player.key("ctrl+e")
    player.press("houses.csv")
    save_as(player, tmp_path / "out.csv")
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [row["truck"] for row in rows] == ["red"] + ["blue"] * 4


def test_the_editor_offers_trucks_and_skill(duel):
    player = duel()
    player.key("o", "e")
    player.press("page.goal")
    player.press("goal")
    player.press("each.less")
    player.press("skill.perfect")
    player.press("accept")
    goal = player.scene.draft.goal
    assert (goal.each, goal.skill, len(goal.bays)) == (1, "perfect", 4)


def test_the_rule_for_an_idle_truck_is_shown_once_there_is_one(play):
    player = play("the-small-print")
    assert not player.sees("will drive to the house with the longest")
    player.perform(*player.game.level.solution)
    assert player.sees("will drive to the house with the longest")
