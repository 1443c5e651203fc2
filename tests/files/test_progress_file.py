import json
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from game.engine.errors import BadInput
from game.engine.tasks import finish
from game.files.campaign import campaign_level
from game.files.load import load
from game.files.progress_file import merging_progress, writing_progress
from game.files.saves import Saves
from game.files.store import VERSION
from game.rules.attempt import Attempt
from game.rules.effort import Effort, Run
from game.rules.moves import Drag

FORMATS = Path(__file__).parents[1] / "data/formats/carried"


@pytest.fixture
def computers(tmp_path, monkeypatch):
    def computer(name):
        monkeypatch.setenv("GRAYVILLE_HOME", str(tmp_path / name))
        return stack.enter_context(closing(Saves()))

    with ExitStack() as stack:
        yield computer("here"), computer("there")


@pytest.fixture
def carry(tmp_path):
    def carried(source, target):
        finish(writing_progress(source, tmp_path / "progress.json"))
        return finish(merging_progress(target, tmp_path / "progress.json"))

    return carried


@pytest.mark.parametrize(("id", "best", "between"), [("grayville", 1, 2), ("sabotage", 3, 2)])
def test_the_better_score_and_stars_hold_whichever_way_they_go(computers, carry, id, best, between):
    level = campaign_level(id)
    for saves, score in zip(computers, (1, 3), strict=True):
        saves.record(level, Attempt(level).position, score)
        saves.award(id, score)
    here, there = computers
    assert carry(there, here)
    carry(here, there)
    for saves in computers:
        assert not saves.record(level, Attempt(level).position, between)
        assert (saves.best(level).score, saves.stars(id)) == (best, 3)


def test_moves_and_drafts_of_both_are_kept_and_paths_stay_behind(computers, carry):
    level, (here, there) = campaign_level("grayville"), computers
    for truck, saves in enumerate(computers):
        saves.save_attempt(Attempt(level, [Drag(truck, 1, 1)]))
        saves.save_draft(b"town %d" % truck)
    there.set_setting("folder", "C:/Users/Ada")
    assert carry(there, here)
    assert not carry(there, here)
    assert {Drag(0, 1, 1), Drag(1, 1, 1)} <= set(here.attempt(level).moves)
    assert sorted(map(here.draft, here.drafts())) == [b"town 0", b"town 1"]
    assert here.setting("folder", str, "") == ""


def test_runs_and_hints_add_up_until_one_side_has_solved_it(computers, carry):
    level, (here, there) = campaign_level("ring-road"), computers
    first, second, won = (Run({"bays": (bay,)}, (bay == 2,)) for bay in range(3))
    here.spend(level, lambda _: Effort((first,), hints=1))
    there.spend(level, lambda _: Effort((second,)))
    carry(there, here)
    assert here.spend(level, lambda effort: effort) == Effort((first, second), hints=1)
    there.spend(level, lambda _: Effort((second, won)))
    carry(here, there)
    assert there.spend(level, lambda effort: effort) == Effort((second, won))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_format_2_opens_however_it_was_saved_again(computers, tmp_path, encoding):
    file, here = tmp_path / "progress.json", computers[0]
    file.write_text((FORMATS / "progress-2.json").read_text("utf-8"), encoding, newline="\r\n")
    assert finish(merging_progress(here, file))
    level = load(FORMATS.parents[1] / "towns/grayville.json").level
    assert here.best(level).score == pytest.approx(146.29, abs=0.005)
    assert (here.stars("grayville"), len(here.attempt(level).moves)) == (2, 3)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"format": VERSION + 1}, "Update it"),
        ({"grayville": "hand-in"}, "not a file of progress"),
        ({"values": {"stars/lake": "Aw==", "stars/farm": "?"}}, "base64"),
    ],
)
def test_another_file_is_refused_whole(computers, tmp_path, change, why):
    file, here = tmp_path / "progress.json", computers[0]
    file.write_text(json.dumps(json.loads((FORMATS / "progress-2.json").read_bytes()) | change))
    with pytest.raises(BadInput, match=why):
        finish(merging_progress(here, file))
    assert here.store.keys("") == []


def test_no_file_is_saved_that_is_too_large_to_load(computers, tmp_path, monkeypatch):
    monkeypatch.setattr("game.files.progress_file._MOST_MEGABYTES", 0)
    with pytest.raises(BadInput, match="could not be loaded again"):
        finish(writing_progress(computers[0], tmp_path / "progress.json"))
    assert not (tmp_path / "progress.json").exists()
