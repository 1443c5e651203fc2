"""The lecture is given with two keys on a projector, and shows what its notes say."""

import re
from pathlib import Path

from game.ui.topics import SCRIPT
from tests.ui.test_screens import faults

NOTES = (Path(__file__).parents[2] / "docs" / "lesson.md").read_text(encoding="utf-8")


def click(player, key):
    """One press. A run that it sets playing is skipped to its end."""
    player.strike(key)
    player.finish_jobs()
    player.frame()
    if getattr(player.scene, "playback", None) and player.scene.playback.playing:
        player.strike(key)
        player.frame()


def test_page_down_gives_the_whole_lecture_as_its_notes_have_it(play):
    player = play("lecture", size=(1024, 768))
    player.ctx.preferences.change("reduced_motion", True)
    presses, shown, found = {}, {}, []
    while not player.sees("That is the end"):
        title = player.scene.slide.title
        presses[title] = presses.get(title, 0) + 1
        shown[title] = f"{shown.get(title, '')} {' '.join(player.texts)}"
        found += [f"{title}: {fault}" for fault in faults(player)]
        assert presses[title] < 20
        click(player, "pagedown")
    assert not found, "\n".join(found)
    assert len(presses) == len(SCRIPT)
    for (title, count), topic in zip(presses.items(), SCRIPT, strict=True):
        assert topic.question in shown[title]
        assert topic.answer in shown[title]
        (notes,) = re.findall(rf"^\| {re.escape(title)} \| {count} \|(.*)", NOTES, re.MULTILINE)
        for figure in re.findall(r"\*\*(.+?)\*\*", notes):
            assert figure in shown[title], title
    assert not player.ctx.saves.stars("grayville")


def test_page_up_goes_back_to_the_end_of_the_topic_before(play):
    player = play("lecture", size=(1024, 768))
    player.key("pageup", "end", "pagedown")
    assert player.sees("2. On paper")
    player.key("pageup")
    player.settle()
    assert player.sees(SCRIPT[0].answer)
    player.key("escape", "escape")
    assert player.screen == "LevelsScene"


def test_the_charts_offer_the_next_topic_and_no_way_into_play(play):
    player = play("lecture")
    player.key("f5")
    for topic in SCRIPT[:8]:
        if topic.form in ("starts", "elbow"):
            player.settle()
            assert not {"vary", "carry on", "my plan"} & {c.id for c in player.ctx.controls.all}
            player.key("a")  # which elsewhere plays on from the plan that is shown
        assert player.scene.slide.title.endswith(topic.title)
        player.press("slide.more")
    assert player.scene.slide.title == "9. Unlike units"
