"""Where Windows differs. `python -m tests.tools.wine` runs those that need it."""

import os
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

from game.ui.app import DESIGNED_SIZE
from game.ui.launch import SMALLEST_SIZE
from game.ui.platform.desktop import window

ROOT = Path(__file__).parents[2]
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


@contextmanager
def open_in_excel(path):
    """Held as Excel holds a file: others may read it, but not write it or take its name."""
    import _winapi as win

    access, share_read = win.GENERIC_READ | win.GENERIC_WRITE, 1
    handle = win.CreateFile(str(path), access, share_read, 0, win.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        win.CloseHandle(handle)


@on_windows
def test_a_command_asks_for_an_open_file_to_be_closed_before_it_writes_any(run, tmp_path):
    (tmp_path / "houses.csv").write_text("old")
    with open_in_excel(tmp_path / "houses.csv"):
        words = "solve", "grayville", "--steps-out", "steps.csv", "--out", "houses.csv"
        assert "Close it there" in run(*words, code=2).err
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("houses.csv", "old")]


@on_windows
def test_a_read_only_file_is_not_taken_for_an_open_one(run, tmp_path):
    (tmp_path / "houses.csv").touch()
    (tmp_path / "houses.csv").chmod(0o444)
    with suppress(PermissionError):
        (tmp_path / "houses.csv").open("r+b").close()
        pytest.skip("Wine lets root write any file")
    assert "another place" in run("solve", "grayville", "--out", "houses.csv", code=2).err


@on_windows
def test_a_town_that_is_open_in_excel_is_read(ask, tmp_path):
    (tmp_path / "town.csv").write_text("x,y\n0,0\n6,8\n")
    with open_in_excel(tmp_path / "town.csv"):
        assert ask("solve", "town.csv", "--trucks", 1)["gas"] == 10


@on_windows
def test_an_export_over_an_open_file_is_tried_again_once_that_is_closed(play, tmp_path):
    out = tmp_path / "houses.csv"
    out.write_text("old")
    player = play()
    player.key("ctrl+e")
    player.press("houses.csv")
    player.type(str(out))
    with open_in_excel(out):
        player.key("return", "return")
        assert player.sees("Close it there")
    assert out.read_text() == "old"
    player.press("again")
    assert player.sees("Saved houses.csv")
    assert "truck" in out.read_text("utf-8-sig")


def test_names_that_differ_by_capitals_give_two_files_or_a_refusal(run, tmp_path):
    (tmp_path / "probe").touch()
    one_file = (tmp_path / "PROBE").exists()
    words = "solve", "grayville", "--out", "A.csv", "--steps-out", "a.csv"
    printed = run(*words, code=2 if one_file else 0)
    assert ("same file" in printed.err) == one_file
    assert len(list(tmp_path.glob("*.csv"))) == (0 if one_file else 2)


def test_piped_names_keep_their_letters(tmp_path):
    (tmp_path / "Тверь.csv").write_text("ширина,высота\n0,0\n3,4\n", "utf-8")
    command = [sys.executable, "main.py", "solve", tmp_path / "Тверь.csv", "--trucks", "1"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.startswith("Тверь: 2 houses")
    assert "высота" in done.stderr


@pytest.mark.parametrize(
    ("pixels", "density"),
    [((1920, 1080), 1), ((1920, 1080), 1.5), ((1920, 1080), 1.75), ((1366, 768), 1.25)],
)
def test_the_window_opens_clear_of_the_task_bar_at_any_scaling(pixels, density, monkeypatch):
    with monkeypatch.context() as scaled:
        scaled.setattr(window, "sys", SimpleNamespace(platform="win32"))
        scaled.setattr(window.Window, "density", density)
        scaled.setattr(pygame.display, "get_desktop_sizes", lambda: [pixels])
        native = window.Window.open(DESIGNED_SIZE, SMALLEST_SIZE)._native
    size, smallest = pygame.Vector2(native.size), native.minimum_size
    native.destroy()
    above, task_bar = (pixels[1] / density - size.y) / 2, 48
    assert size == DESIGNED_SIZE if density == 1 else above == pytest.approx(task_bar, abs=0.5)
    assert smallest[0] <= size.x < pixels[0] / density
    assert smallest[1] <= size.y


@on_windows
def test_with_no_audio_device_the_first_sound_does_not_wait():
    """SDL's default driver would wait 8 s, which is more than the child is given."""
    script = (
        "import faulthandler; from game.ui.platform import audio;"
        "faulthandler.dump_traceback_later(6, exit=True); audio.play(bytes(2), 0)"
    )
    environment = {name: value for name, value in os.environ.items() if name != "SDL_AUDIODRIVER"}
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=environment, check=True)


@on_windows
def test_the_picker_leaves_out_what_explorer_hides(play, tmp_path, monkeypatch):
    for name in ("AppData", "Documents"):
        (tmp_path / name).mkdir()
    subprocess.run(["attrib", "+h", tmp_path / "AppData"], check=True)
    monkeypatch.chdir(tmp_path)
    player = play()
    player.key("ctrl+o")
    assert (player.has("folder.AppData"), player.has("folder.Documents")) == (False, True)


@on_windows
def test_the_picker_climbs_to_the_other_drives(play, tmp_path, monkeypatch):
    others = [f"{x}:" for x in "CDEZ" if Path(f"{x}:/").is_dir() and f"{x}:" != tmp_path.drive]
    if not others:
        pytest.skip("there is only one drive")
    monkeypatch.chdir(tmp_path)
    player = play()
    player.key("ctrl+o")
    for _ in tmp_path.parents:
        assert not player.sees("Drive ")
        player.press("up")
    player.press(f"drive.{others[0]}")
    assert player.sees(f"{others[0]}\\")
    assert player.has(f"drive.{tmp_path.drive}")
    assert not player.has(f"drive.{others[0]}")


def test_rows_that_are_dropped_a_line_at_a_time_make_one_town(play):
    player = play()
    for rows in (["x\ty", "0\t0", "3\t4", "9\t1"], ["x\ty", "1\t1", "2\t5"]):
        for row in rows:
            player.send(pygame.DROPTEXT, text=row)
            player.settle()
        player.send(pygame.DROPCOMPLETE)
        player.settle()
        assert len(player.game.level.town) == len(rows) - 1
