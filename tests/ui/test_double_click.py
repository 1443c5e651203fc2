"""The bundle's way in. `python -m tests.tools.bundle` tries the built program itself."""

import shutil
import subprocess
import sys
from pathlib import Path

import font_source_sans_pro
import pygame
import pytest

from game.cli import double_click
from game.ui import launch


@pytest.fixture
def boxes(monkeypatch, tmp_path):
    """The text of each message box. The real window is closed without stopping pygame."""
    shown = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pygame.display, "message_box", lambda _, text, kind: shown.append(text))
    monkeypatch.setattr(launch.Window, "close", lambda window: window._native.destroy())
    return shown


def started_with(*words):
    with pytest.raises(SystemExit) as stop:
        double_click.main(list(words))
    return stop.value.code


@pytest.mark.parametrize("has_documents", [True, False])
def test_files_are_first_looked_for_among_the_player_s_own(
    has_documents, boxes, monkeypatch, tmp_path
):
    own = tmp_path / "ada" / ("Documents" * has_documents)
    own.mkdir(parents=True)
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "ada")
    monkeypatch.setattr(double_click, "user_documents_dir", lambda: tmp_path / "ada/Documents")
    monkeypatch.setattr(launch, "run", lambda app: None)
    assert (started_with(), boxes) == (0, [])
    assert Path.cwd().samefile(own)


@pytest.mark.parametrize("words", [["bad.json"], ["play", "bad.json"], ["bad.json", "more.json"]])
def test_a_refusal_is_shown_in_a_box(words, boxes):
    Path("bad.json").write_text('{"houses": [{"x": 1}]}')
    assert started_with(*words) == 2
    assert ["bad.json" in box for box in boxes] == [True]


def test_a_crash_is_shown_in_a_box_with_no_console_at_all(boxes, monkeypatch, home):
    monkeypatch.setattr(launch, "run", lambda app: 1 / 0)
    for stream in ("sys.stdout", "sys.stderr"):
        monkeypatch.setattr(stream, None)
    assert started_with("grayville") == 1
    assert [str(home / "crash.log") in box for box in boxes] == [True]


def test_a_command_never_waits_on_a_box(boxes, capsys):
    assert (started_with("solve", "grayville"), started_with("solve", "none.csv")) == (0, 2)
    assert ("116.73" in capsys.readouterr().out, boxes) == (True, [])


def test_the_font_is_found_in_a_folder_that_a_second_download_has_numbered(monkeypatch, tmp_path):
    folder = tmp_path / "Grayville [2]"
    shutil.copytree(Path(font_source_sans_pro.__file__).parent, folder / "font_source_sans_pro")
    monkeypatch.setenv("PYTHONPATH", str(folder))
    script = "from game.ui.platform.fonts import width; assert width('pizza', 'Bold', 20) > 20"
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)
