"""Homework in the window: making a pack, playing it, handing in, and showing the class."""

import json
import zipfile

import pygame
import pytest
from pygame import Event

from game.cli import commands
from game.engine.errors import BadInput
from game.engine.tasks import finish
from game.files.homework.hand_in_file import as_file, as_line
from game.files.homework.kept import kept_packs
from game.files.homework.pack_file import reading_pack
from tests.homework.conftest import PACK
from tests.support.classes import Class
from tests.ui.test_screens import SIZES, faint_text, faults_at_every_size


@pytest.fixture(scope="module")
def pupils():
    return Class(finish(reading_pack(PACK)).pack)


@pytest.fixture
def plain(tmp_path):
    """Makes a pack of the same levels with no variants, and these keys in its manifest."""

    def plain(**keys):
        with zipfile.ZipFile(PACK) as archive:
            archive.extractall(folder := tmp_path / "plain")
        manifest = {"levels": ["two-hamlets.json", "bays.json"], **keys}
        (folder / "pack.json").write_text(json.dumps(manifest))
        return folder

    return plain


def answer(player, text):
    player.type(str(text))
    player.key("return")


def hand_in(player, path):
    player.press("hand in")
    player.press("save")
    answer(player, path)
    return json.loads(path.read_bytes())


def drop(player, *paths):
    player.take([Event(pygame.DROPFILE, file=str(path)) for path in paths])
    player.settle()


def sound(player):
    """Nothing is clipped, overlapping or faint."""
    found = faults_at_every_size(player, SIZES[:1])
    player.frame(30)
    assert not [*found, *faint_text(player)]
    return True


def test_a_pack_is_made_played_under_three_names_graded_and_shown(
    play, plain, tmp_path, capsys, data
):
    player, made = play(data / "puzzles/fence.json"), tmp_path / "week.zip"
    player.key("o", "e", "ctrl+p")
    answer(player, "Week 1")
    player.key("return", "escape")
    player.drop(plain() / "two-hamlets.json")
    player.key("o", "e", "ctrl+p")
    assert player.sees("1  Over the Fence") and sound(player)
    player.press("up.2")
    player.press("accept")
    player.press("zip")
    answer(player, made)

    pupils = Class(finish(reading_pack(made)).pack)
    player.drop(made)
    assert len(kept_packs(player.ctx.saves)) == 1
    (inbox := tmp_path / "inbox").mkdir()
    for name, levels in (("Ada", 2), ("Bob", 1), ("Cy", 0)):
        player.key("n")
        answer(player, name)
        assert player.sees("0 of 6 stars")
        player.key("2")
        for move in pupils.answer(player.session.assignment.variant) * (levels > 0):
            player.perform(move)
        player.key("f", "end", "escape", "l", "1")
        for move in pupils.answer(player.session.assignment.variant) * (levels > 1):
            player.perform(move)
        player.key("l")
        assert player.sees(f"{3 * levels} of 6 stars")
        hand_in(player, inbox / f"{name}.json")

    assert commands.main(["grade", str(made), str(inbox), "--json"]) == 0
    students = json.loads(capsys.readouterr().out)["students"]
    assert {one["student"]: one["stars"] for one in students} == {"Ada": 6, "Bob": 3, "Cy": 0}
    drop(player, *inbox.iterdir())
    assert player.sees("Tried by 1 of 3 students") and player.sees("consultant")


def test_a_pack_stays_once_its_file_is_gone_and_play_resumes(play, pupils, tmp_path):
    (sent := tmp_path / "sent.zip").write_bytes(PACK.read_bytes())
    player = play(sent)
    assert player.screen == "NameDialog" and sound(player)
    answer(player, "Ada")
    assert sound(player)
    player.key("return")
    for move in pupils.answer(player.session.assignment.variant):
        player.perform(move)
    player.key("f")
    player.press("onward")
    town = player.session.level.fingerprint
    player.settle()
    sent.unlink()

    player = play()
    assert (player.session.level.town.name, player.session.level.fingerprint) == (
        "Moving Day",
        town,
    )
    player.key("f")
    assert player.sees("only this try counts")
    player.key("escape")
    assert not player.game.committed
    player.key("l")
    assert player.sees("3 of 12 stars")
    player.press("hand in")
    assert player.sees("Hand in 3 of 12 stars") and sound(player)
    player.key("escape")
    player.press("put away")
    player.press("accept")
    assert kept_packs(player.ctx.saves) == []
    player.drop(PACK)
    assert player.sees("3 of 12 stars") and player.sees("Ada")


def test_the_best_plan_is_handed_in_though_it_was_undone(play, plain, tmp_path):
    player = play(plain())
    player.key("1")  # with no name yet
    player.drag_truck(0, 50, 10)
    player.key("r")
    player.press("dispatching")
    player.drag_truck(0, 60, 36)
    player.key("z", "h")
    player.drag_truck(1, 0, 40)
    player.key("l", "h")
    answer(player, "Ada")
    player.key("escape")
    (work,) = hand_in(player, tmp_path / "ada.json")["levels"]
    assert work["hints"] == 1
    assert [(move["truck"], round(move["x"])) for move in work["moves"]] == [(0, 60)]


def test_a_new_edition_keeps_the_stars_of_unchanged_levels(play, plain, pupils):
    player = play(plain())
    player.key("2")
    for move in pupils.answer(player.session.assignment.variant):
        player.perform(move)
    player.key("f", "escape")
    player.drop(plain(levels=["bays.json", "moving-day.json", "farm"]))
    assert player.sees("3 of 9 stars")
    assert len(kept_packs(player.ctx.saves)) == 1


def test_answers_are_withheld_unless_the_pack_offers_them(play, plain):
    player = play(plain())
    for level in "12":
        player.key(level, "h", *["return"] * (level == "2"), *"hhhhhh")
        assert player.sees("no more help") and not player.game.effort.answer_shown
        player.key("o")
        assert not any(map(player.has, ("best", "edit", "standardize")))
        player.key("escape", "l")
    player.key("1", "f")
    assert not player.has("reveal")

    player.drop(plain(hints=False, answers=True))
    player.key("1")
    assert not player.has("hint")
    player.key("o", "b")
    assert player.sees("earns no more stars")
    player.key("return", "escape")
    player.drag_truck(0, 60, 36)
    player.press("dispatch")
    assert player.game.score(player.game.position) < player.game.par.start
    assert player.game.effort.answer_shown and player.game.record is None


def test_a_bad_pack_is_refused(play, plain):
    with pytest.raises(BadInput, match="nowhere"):
        play(plain(levels=["nowhere"]))
    player = play("farm")
    player.drop(plain(levels=["nowhere"]))
    assert player.sees("That pack did not open")
    assert kept_packs(player.ctx.saves) == []


def test_the_class_is_shown_without_names_until_asked(play, pupils, tmp_path):
    folder, player = pupils.write(tmp_path / "inbox", 12), play("farm")
    (folder / "Pupil 99.docx").write_text("An essay")
    player.drop(folder)
    assert player.sees("Open that pack first")
    player.key("escape")
    drop(player, folder, PACK)
    assert player.sees("12 of 12 students") and player.sees("best plan 77.79")
    for _ in range(5):
        player.key("down")
        assert not player.sees("Pupil") and sound(player)
        player.key("return", "end")
        assert player.screen == "ReplayScene" and not player.sees("Pupil")
        player.key("escape", "right")
    player.key("g")
    assert player.sees("1 file rejected") and not player.sees("Pupil")
    player.key("n")
    assert player.sees("Pupil 99.docx") and sound(player)
    player.press("save")
    answer(player, tmp_path / "grades")
    assert len((tmp_path / "grades.csv").read_text().splitlines()) == 13


def test_late_hand_ins_join_the_class_and_a_replay_ends_on_its_score(play, pupils, tmp_path):
    (first := tmp_path / "ada.json").write_bytes(as_file(pupils.hand_in("Ada")))
    player = play(PACK)
    answer(player, "Dr X")
    player.key("c")
    answer(player, first)
    pygame.scrap.put_text(f"Sorry!\n{as_line(pupils.hand_in('Bob', 0.6))}")
    player.key("ctrl+v")
    player.drop(first)
    assert player.sees("2 of 2 students")
    player.key("n", "down", "down", "return")
    assert player.sees("Bob") and player.figure("Gas bill") != player.figure("Handed in")
    player.key("end")
    assert player.figure("Gas bill") == player.figure("Handed in") and sound(player)


def test_the_editor_deals_out_other_towns_and_replaces_a_level_of_its_name(play, plain):
    player = play(plain() / "moving-day.json")
    for others in (2, 0):
        player.key("o", "e", "ctrl+p")
        if others:
            player.press("open")
            answer(player, plain() / "pack.json")
        else:
            assert player.sees("4  Moving Day (this town)")
            player.press("replace")
            player.press("out.1")
        for _ in range(others):
            player.press("others.more")
        player.press("accept")
        player.press("pack")
        towns = [len(exercise.towns) for exercise in player.scene._pack.exercises]
        assert towns == ([1, 1, 4] if others else [1, 1])
        player.drop(plain() / "moving-day.json")


def test_an_older_zip_does_not_replace_the_pack_that_is_being_made(play, plain, tmp_path):
    player = play(plain() / "bays.json")
    player.key("o", "e", "ctrl+p")
    answer(player, "Week 1")
    player.press("zip")
    answer(player, tmp_path / "old.zip")
    player.key("ctrl+p", "return", "return")
    player.drop(tmp_path / "old.zip")
    assert sorted(len(kept.exercises) for kept in kept_packs(player.ctx.saves)) == [1, 2]


def test_a_stray_hand_in_does_not_choose_the_pack_for_the_class(play, pupils, tmp_path):
    player = play("grayville")
    player.drop(PACK)
    folder = Class(finish(reading_pack("first-homework")).pack).write(tmp_path / "class", 2)
    (folder / "stray.json").write_bytes(as_file(pupils.hand_in("Ada")))
    player.drop(folder)
    assert player.sees("Grades, 1 rejected")
    assert player.sees("of 2 students")
