import pytest

from game.rules.level import Goal
from tests.tools.monkey.play import Monkey
from tests.tools.monkey.tally import Tally


def played(seed, folder, events, **options):
    folder.mkdir()
    monkey = Monkey(seed, folder)
    monkey.play(events, **options)
    return monkey


def test_random_play_breaks_nothing(tmp_path, threads):
    monkey = played(0, tmp_path / "0", 2500, threads=threads)
    assert len(monkey.tally.under("Screens")) >= 5
    assert len(monkey.tally.under("Dialogs")) >= 5
    assert monkey.errands.saved


def test_a_seed_plays_the_same_game_again(tmp_path):
    first, again = (played(1, tmp_path / str(run), 600) for run in range(2))
    assert (first.events, first.trace, first.tally) == (again.events, again.trace, again.tally)


def test_the_tally_finds_what_there_is_to_reach_in_the_code():
    tally = Tally()
    tally.note_event("quit")
    missed = set(tally.missed())
    assert {"EndingScene", "pack.NameDialog", "Duel", "Pinch", "Click(by_finger)"} <= missed
    assert "focus lost" in missed
    assert "quit" not in missed


def test_a_bill_that_is_wrong_on_screen_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(Goal, "price", lambda goal, town, plan: 1.0)
    with pytest.raises(AssertionError) as failure:
        played(0, tmp_path / "0", 100)
    assert failure.traceback[-1].name == "after_frame"
