import os
import shutil
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.plan import nearest_plan, same_plan
from game.files.load import load, load_pasted
from game.files.saves import Saves
from game.files.store import VERSION
from game.files.town_file import decode_town, encode_town
from game.rules.attempt import Attempt
from game.rules.effort import Effort, Run
from game.rules.goals.cut import CutTheBill
from game.rules.goals.start import ChooseTheStart
from game.rules.moves import Choose, Dispatch, Drag, Reassign
from game.rules.playthrough import Playthrough
from tests.files.helpers import DATA

FILE = "progress.sqlite3"


@pytest.fixture
def level():
    return load(DATA / "towns/grayville.json").level


@pytest.fixture
def start():
    """Starts the game's memory anew, as many times as a test likes."""
    opened = []

    def start():
        opened.append(Saves())
        return opened[-1]

    yield start
    for progress in opened:
        progress.close()


def assert_playable(progress, level):
    assert progress.record(level, level.opening, 100.0)
    assert not progress.record(level, level.opening, 101.0)
    assert progress.best(level).score == 100


def test_everything_is_there_at_the_next_start(start, level):
    attempt = Attempt(
        level, [Drag(np.int64(0), np.float64(1.5), 2.0), Reassign((3,), 1), Dispatch()], 2
    )
    first = start()
    assert first.record(level, attempt.position, 150.25)
    first.save_attempt(attempt)
    first.award("grayville", 2)
    first.commit(level)
    first.set_setting("recent", ["a.csv"])
    first.set_setting("recent", ["\udce9.csv"])
    first.save_draft(b"half a town")
    first.close()

    second = start()
    assert second.best(level).score == 150.25
    assert same_plan(second.best(level).position.plan, attempt.position.plan)
    assert (second.attempt(level).moves, second.attempt(level).cursor) == (attempt.moves, 2)
    assert (second.stars("grayville"), second.stars("other")) == (2, 0)
    assert second.committed(level)
    assert second.setting("recent", list[str], []) == ["a.csv"]
    assert second.setting("recent", int, 7) == 7
    assert second.draft() == b"half a town"
    second.save_draft(None)
    assert start().draft() is None
    assert first.take_warnings() == second.take_warnings() == []


def test_only_a_better_score_of_the_players_own_is_kept(start, level):
    progress = start()
    assert_playable(progress, level)
    assert not progress.record(level, replace(level.opening, assisted=True), 1.0)
    sabotage = replace(level, goal=ChooseTheStart(aim="highest"))
    kept = [progress.record(sabotage, level.opening, score) for score in (5.0, 4.0, 6.0)]
    assert kept == [True, False, True]
    progress.award("grayville", 3)
    progress.award("grayville", 1)
    assert (progress.best(level).score, progress.stars("grayville")) == (100, 3)


def test_a_retuned_level_starts_clean_and_the_old_rows_stay(start, level):
    progress = start()
    progress.record(level, level.opening, 100.0)
    for retuned in (level.with_trucks(4), replace(level, goal=CutTheBill(cost="inertia"))):
        assert progress.best(retuned) is None
        assert progress.record(retuned, retuned.opening, 500.0)
    assert progress.best(level).score == 100


def test_another_start_shares_the_score_but_not_the_attempt(start, level):
    progress, stuck = start(), load(DATA / "towns/stuck.json").level
    progress.record(level, level.opening, 100.0)
    progress.save_attempt(Attempt(level, [Dispatch()]))
    assert (progress.best(stuck).score, progress.attempt(stuck).moves) == (100, [])
    budget = CutTheBill(budget=2)
    progress.record(replace(level, goal=budget), level.opening, 100.0)
    assert progress.best(replace(stuck, goal=budget)) is None


def test_an_attempt_that_the_level_no_longer_allows_starts_afresh(start, level):
    progress = start()
    progress.save_attempt(Attempt(level, [Dispatch()]))
    assert progress.attempt(replace(level, tools=frozenset({"drag"}))).moves == []


def test_copies_of_a_town_with_other_tools_keep_their_own_attempts(start, level):
    few = replace(level, tools=frozenset({"reassign"}))
    moves = [(level, Drag(0, 1.0, 2.0)), (few, Reassign((0,), 2)), (level, Drag(1, 3.0, 4.0))]
    progress = start()
    for copy, move in moves:
        assert Playthrough(progress.attempt(copy), progress).make(move)
    assert start().attempt(few).moves == [moves[1][1]]
    assert start().attempt(level).moves == [moves[0][1], moves[2][1]]


def test_an_attempt_that_cannot_be_replayed_is_kept_and_spoils_no_other(start, level):
    level = replace(level, id="retuned")
    few = replace(level, tools=frozenset({"drag"}))
    start().save_attempt(Attempt(level, [Dispatch()]))
    for truck in (0, 1):
        progress = start()
        Playthrough(progress.attempt(few), progress).make(Drag(truck, 1.0, 2.0))
    assert len(start().attempt(few).moves) == 2
    assert Dispatch() in start().attempt(level).moves


@pytest.mark.parametrize("order", [1, -1])
def test_progress_that_is_handed_over_keeps_the_better_of_each(start, level, order):
    progress, lost, won = start(), Run({}, (False,)), Run({}, (True,))
    nameless, named = replace(level, id="pack-1"), replace(level, id="pack-2")
    results = (100, 3, Effort((lost, won))), (120, 2, Effort((won,), hints=1))
    for whose, (score, stars, effort) in zip((nameless, named), results[::order], strict=True):
        progress.record(whose, level.opening, score)
        progress.award(whose.id, stars)
        progress.spend(whose, lambda _, effort=effort: effort)
    progress.hand_over(nameless.id, named.id)
    kept = progress.best(named).score, progress.stars(named.id), progress.effort(named)
    assert kept == results[0]
    assert (progress.best(nameless), progress.stars(nameless.id)) == (None, 0)


def test_a_pasted_town_is_resumed_from_the_file_that_is_kept(start):
    text = "lat,lon,truck\n48.41,9.9,a\n48.43,9.97,a\n48.5,9.8,b\n48.47,9.83,b"
    progress, level = start(), load_pasted(text).level
    progress.save_attempt(Attempt(level, [Reassign((0,), 1)]))
    assert progress.attempt(load(progress.keep_town(encode_town(level))).level).moves == [
        Reassign((0,), 1)
    ]


def test_two_windows_keep_each_others_scores(start, level):
    def play(progress, scores):
        for score in scores:
            progress.record(level, level.opening, float(score))
            progress.award(f"level {score}", 1)

    windows = [start(), start()]
    players = [
        threading.Thread(target=play, args=(window, range(200 + turn, 100, -2)))
        for turn, window in enumerate(windows)
    ]
    for player in players:
        player.start()
    for player in players:
        player.join()
    for window in (*windows, start()):
        assert window.best(level).score == 101
        assert all(window.stars(f"level {score}") for score in range(101, 202))
        assert window.take_warnings() == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:100],
        lambda data: data[:4096],
        lambda data: data[:-10],
        lambda data: bytes(len(data)),
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
)
def test_a_damaged_file_is_set_aside_intact(start, home, level, damage):
    start().close()
    broken = damage((home / FILE).read_bytes())
    for turn in (1, 2):
        (home / FILE).write_bytes(broken)
        progress = start()
        (warning,) = progress.take_warnings()
        assert f"progress-damaged-{turn}" in warning
        assert_playable(progress, level)
        assert progress.take_warnings() == []
        progress.close()
    assert [path.read_bytes() for path in home.glob("*damaged*.sqlite3")] == [broken] * 2
    assert start().best(level).score == 100


def test_an_empty_file_is_mentioned_and_used(start, home, level):
    home.mkdir()
    (home / FILE).touch()
    progress = start()
    assert "was empty" in progress.take_warnings()[0]
    assert_playable(progress, level)
    assert start().best(level).score == 100


def test_a_newer_file_is_left_alone(start, home, level):
    start().close()
    with closing(sqlite3.connect(home / FILE)) as db:
        db.execute(f"PRAGMA user_version = {VERSION + 1}")
    before = (home / FILE).read_bytes()
    progress = start()
    assert "newer Grayville" in progress.take_warnings()[0]
    assert_playable(progress, level)
    progress.close()
    assert (home / FILE).read_bytes() == before


def test_a_folder_that_cannot_be_made(start, home, level):
    home.write_text("a file is in the way")
    progress = start()
    assert_playable(progress, level)
    assert "cannot be saved" in "".join(progress.take_warnings())
    progress.keep_town(encode_town(level))
    assert "could not be kept" in "".join(progress.take_warnings())


def test_a_read_only_folder_still_shows_its_scores(start, home, level, monkeypatch):
    first = start()
    first.record(level, level.opening, 120.0)
    first.close()
    before, connect = (home / FILE).read_bytes(), sqlite3.connect

    def only_to_read(name, **options):
        if not options.get("uri"):
            raise sqlite3.OperationalError("attempt to write a readonly database")
        return connect(name, **options)

    monkeypatch.setattr(sqlite3, "connect", only_to_read)
    progress = start()
    assert progress.best(level).score == 120
    assert not progress.record(level, level.opening, 130.0)
    assert_playable(progress, level)
    assert len(progress.take_warnings()) == 1
    assert (home / FILE).read_bytes() == before


def test_what_a_full_disk_refused_is_saved_once_there_is_room(start, level, monkeypatch):
    connections, connect = [], sqlite3.connect

    def remembering(*arguments, **options):
        connections.append(connect(*arguments, **options))
        return connections[-1]

    monkeypatch.setattr(sqlite3, "connect", remembering)
    progress = start()
    disk = connections[-1]
    progress.save_draft(b"small")
    start().save_attempt(Attempt(level, [Dispatch()]))
    progress.attempt(level)
    disk.execute("PRAGMA max_page_count = 1")  # SQLite's own "disk is full"
    progress.save_draft(bytes(100_000))
    progress.save_attempt(Attempt(level, [Dispatch()] * 9000))
    assert "disk is full" in progress.take_warnings()[0]
    assert (progress.draft(), start().draft()) == (bytes(100_000), b"small")
    assert start().attempt(level).moves == [Dispatch()]
    disk.execute("PRAGMA max_page_count = 1000")
    progress.close()
    assert start().draft() == bytes(100_000)


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_progress_file_of_every_version_still_opens(start, home, level, version):
    home.mkdir()
    shutil.copy(DATA / f"formats/progress-{version}.sqlite3", home / FILE)
    progress = start()
    best, attempt = progress.best(level), progress.attempt(level)
    assert best.score == pytest.approx(146.29, abs=0.005)
    assert best.score == pytest.approx(level.goal.price(level.town, best.position.plan))
    assert attempt.moves == [Dispatch(), Drag(0, 10, 17.5), Reassign((2, 3), 1)]
    assert attempt.cursor == 2
    assert (progress.stars("grayville"), progress.committed(level)) == (2, True)
    assert (progress.setting("muted", bool, False), progress.draft()) == (True, b"draft")
    attempt.make(Drag(1, 3, 3))
    progress.save_attempt(attempt)
    assert start().attempt(level).moves == attempt.moves
    assert progress.take_warnings() == []
    with closing(sqlite3.connect(home / FILE)) as db:
        # A write-ahead log needs shared memory, which a folder on a network does not have.
        assert db.execute("PRAGMA journal_mode").fetchone() == ("delete",)
        assert db.execute("PRAGMA user_version").fetchone() == (VERSION,)


def test_a_puzzles_choices_runs_and_hints_open_from_format_2(start, home):
    home.mkdir()
    shutil.copy(DATA / "formats/progress-2.sqlite3", home / FILE)
    progress = start()
    game = Playthrough(progress.attempt(load(DATA / "formats/town-2.json").level), progress)
    assert game.attempt.moves == [Choose("plots", (1,)), Choose("extras", (0,))]
    choices = {"plots": (1,), "extras": (0,), "notch": (1,), "bays": (0, 1)}
    assert game.effort == Effort((Run(choices, (False, False, True, False, False, True)),), 1)


def test_the_keys_of_saved_progress_stay_as_released():
    released = {"grayville": "c8475d39", "dispatcher": "0f2f5de7", "who-switches": "a4765bbf"}
    released |= {"campus": "5c94c617"}
    assert {id: load(id).level.fingerprint[:8] for id in released} == released


@pytest.mark.parametrize(
    ("level_id", "key"),
    {
        "lake": "126bc97e",
        "stuck": "10d7c1a8",
        "sabotage": "5e5b5688",
        "suburbia": "3469ae01",
    }.items(),
)
def test_stars_outlast_the_town_that_they_were_earned_in(start, level_id, key):
    released = decode_town((DATA / f"released/{level_id}.json").read_bytes(), "", level_id)
    assert released.fingerprint[:8] == key
    before = start()
    game = Playthrough(before.attempt(released), before)
    for move in released.solution:
        game.make(move)
    game.commit()
    before.close()

    progress, level = start(), load(level_id).level
    game = Playthrough(progress.attempt(level), progress)
    assert (game.stars, game.record, game.attempt.moves) == (3, None, [])
    game.commit()
    assert progress.stars(level_id) == 3


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from(["move", "move", "undo", "reopen"]))))
def test_no_move_of_any_window_is_lost(steps):
    level = load("grayville").level
    with TemporaryDirectory() as home, patch.dict(os.environ, GRAYVILLE_HOME=home):
        windows = [Saves() for _ in range(4)]
        attempts = [window.attempt(level) for window in windows]
        for turn, (window, step) in enumerate(steps):
            if step == "reopen":
                attempts[window] = windows[window].attempt(level)
                continue
            attempt = attempts[window]
            if step == "move":
                attempt.cursor = len(attempt.moves)
                attempt.make(Drag(0, turn, 0))
            else:
                attempt.undo()
            windows[window].save_attempt(attempt)
        kept = windows[3].attempt(level).moves
        for window in windows:
            window.close()
    assert {move.x for move in kept if isinstance(move, Drag)} == {
        turn for turn, (_, step) in enumerate(steps) if step == "move"
    }


def beside_the_first_house(noise):
    """A town in degrees, whose start has been rounded by that much."""
    level = load_pasted("lat,lon\n53,-8\n54,-7\n52,-6\n53,-9\n").level.standardized()
    start = nearest_plan(level.town, level.town.houses[:3] + noise)
    return replace(level, start=start, goal=CutTheBill(budget=5))


def test_an_attempt_survives_other_rounding_of_its_start(start):
    start().save_attempt(Attempt(beside_the_first_house(1e-15), [Drag(0, 1, 1)]))
    for noise in (0, -3e-14):
        assert start().attempt(beside_the_first_house(noise)).moves == [Drag(0, 1, 1)]
    assert start().attempt(beside_the_first_house(0.01)).moves == []


def test_version_1_stored_such_a_start_without_its_rounding(start, home):
    home.mkdir()
    shutil.copy(DATA / "formats/progress-1-degrees.sqlite3", home / FILE)
    progress, level = start(), beside_the_first_house(1e-15)
    assert progress.attempt(level).moves == [Drag(0, 1, 1)]
    assert (progress.best(level).score, progress.committed(level)) == (7, True)


def test_an_attempt_that_was_read_and_dropped_takes_nothing_with_it(start, level):
    first, second = start(), start()
    playing = first.attempt(level)
    second.save_attempt(Attempt(level, [Dispatch()]))
    first.attempt(level)
    playing.make(Drag(0, 1, 1))
    first.save_attempt(playing)
    assert {Dispatch(), Drag(0, 1, 1)} <= set(start().attempt(level).moves)


def test_changes_that_wait_for_the_disk_build_on_each_other_and_on_another_window_s(start):
    with closing(Saves(deferred=True)) as waiting:
        for word in ("dark", "quiet"):
            waiting.change_setting("words", list[str], [], lambda words, word=word: [*words, word])
        start().set_setting("words", ["large"])
        assert waiting.setting("words", list[str], []) == ["dark", "quiet"]
    assert start().setting("words", list[str], []) == ["large", "dark", "quiet"]
