"""Progress in the browser's storage, and to and from a file."""

from contextlib import closing

from game.engine.tasks import finish
from game.files.campaign import campaign_level
from game.files.progress_file import merging_progress, writing_progress
from game.files.saves import Saves

MOVES = "[type(move).__name__ for move in app.scene.session.game.attempt.moves]"
NO_STORAGE = """
for (const name of ["localStorage", "indexedDB"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""


def test_two_tabs_that_are_closed_at_once_both_keep_their_moves(visit):
    first = visit()
    second = visit(beside=first)
    second.drag(second.truck(0), second.spot(10, 20))
    second.page.close()
    first.click(first.house(0))
    first.page.close()
    assert visit(beside=first).ask(MOVES) == ["Drag", "Restart", "Reassign"]


def test_a_browser_that_stores_nothing_says_so_and_still_plays(visit):
    visitor = visit(before=NO_STORAGE)
    visitor.sees("will not store your progress")
    visitor.click(visitor.house(0))
    visitor.follow("lake")
    assert visitor.ask(MOVES) == []
    visitor.follow("grayville")
    assert visitor.ask(MOVES) == ["Reassign"]


def test_a_value_too_large_for_the_storage_costs_nothing_else(visit):
    visitor = visit()
    visitor.run("ctx.saves.save_draft(np.random.bytes(8_000_000))")
    visitor.sees("has no room")
    visitor.click(visitor.house(0))
    visitor.reload()
    assert visitor.ask(MOVES) == ["Reassign"]


def test_progress_goes_from_the_desktop_to_the_browser_and_back(visit, tmp_path):
    file = tmp_path / "progress.json"
    with closing(Saves()) as saves:
        saves.award("lake", 2)
        finish(writing_progress(saves, file))
        visitor = visit()
        visitor.click(visitor.house(0))
        visitor.key("F2")
        visitor.press("load progress")
        visitor.choose(file)
        visitor.sees("Added to your progress")
        assert visitor.ask("ctx.saves.stars('lake')") == 2
        visitor.key("F2")
        visitor.press("save progress")
        file.write_bytes(visitor.download()[1])
        assert finish(merging_progress(saves, file))
        assert len(saves.attempt(campaign_level("grayville")).moves) == 1


def test_a_crash_shows_a_message_and_keeps_the_attempt(visit):
    visitor = visit()
    visitor.click(visitor.house(0))
    visitor.run("app.scene.update = lambda: 1 / 0; ctx.clock.wake()")
    visitor.page.wait_for_selector("text=Grayville crashed")
    assert "ZeroDivisionError" in visitor.page.text_content("#details")
    visitor.reload()
    assert visitor.ask(MOVES) == ["Reassign"]
