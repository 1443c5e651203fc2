"""Each name's progress in a kept pack."""

import pytest

from game.engine.tasks import finish
from game.files.homework.kept import assigning, enrol, handing_in, keep
from game.files.homework.pack_file import reading_pack
from game.files.progress_file import merging_progress, writing_progress
from game.files.saves import Saves
from game.rules.moves import Drag, Restart
from tests.homework.conftest import PACK


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """Gives a computer of its own to a student, with the pack open."""
    opened = []

    def computer(name):
        monkeypatch.setenv("GRAYVILLE_HOME", str(tmp_path / name))
        opened.append(saves := Saves())
        return saves, enrol(saves, keep(saves, finish(reading_pack(PACK))), name)

    yield computer
    for saves in opened:
        saves.close()


def test_loaded_progress_stays_with_its_name(computer, pupils, tmp_path):
    (hers, alice), (his, bob) = computer("Alice"), computer("Bob")
    dealt = finish(assigning(hers, alice, pupils.pack, 0))
    for move in pupils.answer(dealt.variant):
        dealt.game.make(move)
    hers.award(dealt.game.level.id, 3)
    finish(writing_progress(hers, tmp_path / "progress.json"))
    finish(merging_progress(his, tmp_path / "progress.json"))
    assert bob.stars(his) == [0, 0, 0, 0]
    alice = enrol(his, bob, "alice")
    assert alice.stars(his) == [3, 0, 0, 0]
    assert len(finish(handing_in(his, alice, pupils.pack)).levels) == 1


def test_a_shorter_way_to_the_same_score_is_handed_in(computer, pupils):
    saves, ada = computer("Ada")
    dealt = finish(assigning(saves, ada, pupils.pack, 0))
    short = pupils.answer(dealt.variant)
    for move in (Drag(0, 500.0, 500.0), *short, Restart(), *short):
        dealt.game.make(move)
    assert list(finish(handing_in(saves, ada, pupils.pack)).levels[0].moves) == short
