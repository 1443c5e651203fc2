"""Making puzzles in the editor."""

import json

import pygame
import pytest

from game.engine.tasks import finish
from game.files.load import load
from game.rules.goals.cut import CutTheBill
from game.rules.goals.wish_kinds import Apart, Gets, Parks, Serves, Steps, Together
from game.ui.goals.wishes import WishesPresenter

HOUSES = [(2, 4), (6, 2), (4, 9), (18, 27), (24, 28), (16, 16), (34, 3), (38, 8), (28, 13)]
BAYS = [(1, 16), (10, 26), (17, 2), (33, 24), (40, 17), (25, 2)]


def click_at(player, *spots):
    for spot in spots:
        player.click(player.spot(*spot))


def wish(player, kind, *points):
    player.press(kind)
    for point in points:
        player.click(point)


def retype(player, field, text):
    player.press(field)
    player.key("ctrl+a")
    player.type(text)


def start_a_puzzle(play):
    player = play()
    player.press("levels")
    player.key("e")
    click_at(player, *HOUSES)
    for control in ("page.goal", "goal", "goal.wishes", "accept"):
        player.press(control)
    return player


@pytest.fixture
def editing(play, data):
    def start(name="every-wish"):
        player = play(data / f"puzzles/{name}.json")
        player.key("o", "e")
        player.press("page.goal")
        return player

    return start


def test_a_puzzle_is_made_by_mouse_saved_reopened_and_won(play, tmp_path):
    player = start_a_puzzle(play)
    click_at(player, *BAYS)
    player.press("plots")
    click_at(player, (10, 14), (39, 29))
    wish(player, "together", player.house("F"), player.house("I"))
    wish(player, "gets", player.house("A"), player.truck(2))
    player.press("page.town")
    player.press("rename")
    player.click(player.house("A"))
    player.type("Grandma")
    player.press("accept")
    player.press("page.story")
    story = {"text": "Grandma wants blue. " * 15, "nudge": "Look", "term": "Seed", "lesson": "So."}
    for part, text in story.items():
        retype(player, part, text)
    verdict = player.scene.verdict.census.verdict
    assert player.sees(verdict)
    player.press("save")
    player.type(str(tmp_path / "mine.json"))
    player.key("return")

    level = load(tmp_path / "mine.json").level
    assert level.goal.wishes == (Together(("F", "I")), Gets(house="Grandma", truck="blue"))
    assert [*level.goal.bays] == [pytest.approx(bay, abs=0.1) for bay in BAYS]
    assert {part: getattr(level.story, part) for part in story} == story
    census = finish(level.goal.census(level))
    assert (census.verdict, census.answers) == (verdict, 6 * 5 * 4 * 2)

    player = play(tmp_path / "mine.json")
    for move in census.solution:
        player.perform(move)
    player.key("f", "end")
    assert player.sees("Every wish is granted!")


def test_every_kind_of_wish_is_made_and_erased_on_the_map(play):
    player = start_a_puzzle(play)
    wish(player, "together", player.house("A"), player.house("F"))
    player.press("change.0")
    player.press("house.3")
    player.press("accept")
    player.press("apart")
    player.drag(player.house("G"), player.house("I"))
    wish(player, "gets", player.house("E"), player.truck(0))
    wish(player, "parks", player.spot(34, 22), player.spot(34, 26))
    player.press("change.3")
    retype(player, "place", "the square")
    player.press("accept")
    wish(player, "serves", player.truck(2))
    player.press("houses.less")
    player.press("accept")
    for control in ("steps", "bound.most", "most.more", "accept"):
        player.press(control)
    *wishes, circle, serves, steps = player.scene.draft.wishes
    assert wishes == [Together(("A", "F", "D")), Apart(("G", "I")), Gets(house="E", truck="red")]
    assert (circle.x, circle.y, circle.radius) == pytest.approx((34, 22, 4), abs=0.1)
    assert (circle.place, serves, steps) == ("the square", Serves(2, truck="blue"), Steps(most=5))

    player.press("move")
    sign = pygame.Vector2(player.scene.input.wish_plates[3].center)
    player.drag(sign, sign + player.spot(30, 20) - player.spot(34, 22))
    assert player.scene.draft.wishes[3].x == pytest.approx(30, abs=0.2)
    player.press("erase")
    while plates := player.scene.input.wish_plates:
        player.click(plates[0].center)
        assert len(player.scene.draft.wishes) == len(plates) - 1
    assert len(player.scene.draft.houses) == len(HOUSES)


def test_a_wish_is_made_by_keys_alone(editing):
    player = editing("fence")
    player.key("t", "right", "left", "left", "left", "left", "left", "left", "return")
    while player.scene.input.point.x < player.house("B").x - 6:
        player.key("right")
    player.key("return")
    assert player.scene.draft.wishes[-1] == Together(("A", "B"))


def test_bays_and_plots_are_moved_and_erased(editing):
    player = editing()
    bays = player.scene.draft.goal.bays
    player.press("move")
    click_at(player, (120, 88), (100, 88))  # picked up, and put down
    assert player.scene.draft.goal.plots[1] == pytest.approx((100, 88), abs=0.3)
    player.press("erase")
    click_at(player, bays[6], (0, 0))
    goal = player.scene.draft.goal
    assert (goal.bays, len(goal.plots)) == (bays[:6] + bays[7:], 2)


def test_wishes_go_with_their_house_or_truck_and_come_back_with_undo(editing):
    player = editing()
    before = player.scene.draft.wishes
    player.press("erase")
    player.click(player.house("F"))
    player.click(player.house("B"))
    player.click(player.scene.view.trucks.handle(0))  # a house is in its middle
    assert [type(wish) for wish in player.scene.draft.wishes] == [Apart, Parks, Steps]
    player.key("ctrl+z", "ctrl+z", "ctrl+z")
    assert player.scene.draft.wishes == before


def test_wishes_for_numbered_houses_keep_their_houses(play, tmp_path):
    goal = {"kind": "wishes", "wishes": [{"kind": "apart", "houses": ["2", "4"]}]}
    houses = [{"x": 0, "y": 0}, {"x": 9, "y": 0}, {"name": "B", "x": 5, "y": 9}, {"x": 20, "y": 5}]
    (tmp_path / "numbers.json").write_text(json.dumps({"goal": goal, "houses": houses}))
    player = play(tmp_path / "numbers.json")
    player.key("o", "e", "4")
    player.click(player.house(0))
    draft = player.scene.draft
    assert (draft.house_names.tolist(), draft.wishes) == (["C", "B", "D"], (Apart(("C", "D")),))
    player.key("8")
    player.click(player.house(0))
    player.type("B")
    player.key("return")
    assert player.sees("Another house is called B.")


def test_the_rules_are_set_in_the_goal_dialog_and_outlast_a_look_at_another_kind(editing):
    player = editing("fence")
    player.press("goal")
    for control in (
        *("builds.more", "new_orders.more", "extras.more", "extra_orders.less", "runs.less"),
        *("notch.2", "notch.1", "fleet", "most.less", "goal.cut", "goal.wishes", "accept"),
    ):
        player.press(control)
    goal = player.scene.draft.goal
    assert (goal.builds, goal.new_orders, goal.extras, goal.extra_orders) == (2, 2, 1, 2)
    assert (goal.runs, goal.notches, goal.fleet, len(goal.wishes)) == (2, (1, 2), (2, 3), 2)


def test_the_verdict_follows_each_edit_and_shows_an_answer(editing):
    player = editing("fence")
    level = player.scene.draft.level()
    assert player.sees(finish(level.goal.census(level)).verdict)
    player.press("answer")
    player.key("f", "end")
    assert player.sees("Every wish is granted!")
    assert player.ctx.saves.best(level) is None
    player.key("escape", "escape")
    wish(player, "together", player.house("A"), player.house("F"))
    assert player.sees("No answer wins.")
    assert player.sees("No answer grants “A and F share a truck”.")
    assert not player.has("answer")


def test_a_half_made_puzzle_says_what_is_missing_and_survives_a_crash(play):
    player = start_a_puzzle(play)
    click_at(player, *BAYS[:2])
    player.press("test")
    assert (player.screen, player.sees('There are no "wishes"')) == ("Message", True)
    player.key("escape")
    wish(player, "apart", player.house("A"), player.house("B"))
    player.press("save")
    assert (player.screen, player.sees("3 trucks need as many bays")) == ("Message", True)
    goal = player.ctx.go.scenes[-2].draft.goal

    again = play()  # the first never closed
    again.key("l", "e", "return")
    assert again.scene.draft.goal == goal
    again.key("escape")
    again.press("keep")
    assert again.screen == "LevelsScene"
    again.key("e", "return")
    assert (again.scene.draft.goal, len(again.scene.draft.houses)) == (goal, len(HOUSES))


def test_a_story_with_no_houses_yet_survives_a_crash(play):
    player = play()
    player.key("l", "e")
    player.press("page.story")
    retype(player, "text", "Once upon a time")
    again = play()
    again.key("l", "e", "return")
    assert again.sees("0 houses")
    assert again.scene.draft.story.text == "Once upon a time"


def test_a_draft_that_is_a_town_file_of_format_1_opens(play, data):
    player, path = play(), data / "formats/town-1.json"
    player.ctx.saves.save_draft(path.read_bytes())
    player.key("l", "e", "return")
    drawn, level = player.scene.draft.level(), load(path).level
    assert (drawn.fingerprint, drawn.tools, drawn.story) == (
        level.fingerprint,
        level.tools,
        level.story,
    )


def test_a_click_in_the_story_puts_the_caret_there(editing):
    player = editing()
    text = player.scene.draft.story.text
    player.press("page.story")
    box = player.control("text").rect
    player.click((box.left + 4, box.top + 12))
    player.type("Dear ")
    player.click((box.right - 4, box.bottom - 12))
    player.type("!")
    assert player.scene.draft.story.text == f"Dear {text}!"
    player.key("ctrl+z")
    assert player.scene.draft.story.text == text


def test_tools_are_offered_now_later_or_never(play):
    player = play()
    player.key("o", "e")
    for control in ("page.tools", "mean.later", "median.never", "test"):
        player.press(control)
    level = player.game.level
    assert level.tools == level.goal.tools - {"mean", "median"}
    assert level.later_tools == {"mean"}
    assert not player.has("mean")


def test_the_last_tool_that_a_goal_needs_stays(editing):
    player = editing()
    player.press("page.tools")
    player.press("choose.never")
    assert player.sees("could not be reached")
    assert not player.scene.draft.fault


def test_a_goal_that_the_editor_cannot_make_is_not_offered(editing, monkeypatch):
    monkeypatch.setattr(WishesPresenter, "in_editor", False)
    player = editing()
    assert player.scene.draft.goal == CutTheBill()
    player.key("g")
    assert player.has("goal.start")
    assert not player.has("goal.wishes")
