"""Starting and stopping the window, as whole processes where that is the point."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from game.ui import sound

ROOT = Path(__file__).parents[2]
SCRIPTED = """
import sys, pygame
from game.cli.commands import main
from game.ui.app import App

class Scripted(pygame.Window):
    frames = 0
    def flip(self):
        Scripted.frames += 1
        if Scripted.frames == 1:
            for key in (pygame.K_t, pygame.K_RETURN, pygame.K_RIGHT, pygame.K_RETURN):
                event = pygame.Event(pygame.KEYDOWN, key=key, mod=0, scancode=0, unicode="")
                pygame.event.post(event)
        else:
            {then}

pygame.Window = Scripted
sys.exit(main(sys.argv[1:]))
"""
QUITS = SCRIPTED.format(then="pygame.event.post(pygame.Event(pygame.QUIT))")


def launch(program, *words, **environment):
    environment = {name: value for name, value in {**os.environ, **environment}.items() if value}
    command = [sys.executable, "-c", program, *words]
    return subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=60
    )


@pytest.mark.parametrize("words", [[], ["play", "grayville", "--fullscreen", "--mute"]])
def test_the_loop_plays_and_quits_with_no_audio_device(words, play):
    result = launch(QUITS, *words, SDL_AUDIODRIVER="none-such")
    assert (result.returncode, result.stderr) == (0, "")
    player = play()
    assert len(player.game.attempt.moves) == 1
    assert not player.ctx.preferences.settings.muted


def test_a_crash_keeps_the_attempt_and_says_where_its_log_is(play, home):
    result = launch(SCRIPTED.format(then="1 / 0"))
    assert result.returncode == 1
    assert str(home / "crash.log") in result.stderr
    assert "Traceback" not in result.stderr
    assert "ZeroDivisionError" in (home / "crash.log").read_text()
    assert len(play().game.attempt.moves) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_it_points_to_solve():
    result = launch(
        QUITS, SDL_VIDEODRIVER="", DISPLAY="", WAYLAND_DISPLAY="", XDG_RUNTIME_DIR="/none"
    )
    assert result.returncode == 2
    assert "no display" in result.stderr
    assert "grayville solve" in result.stderr


def test_a_bad_file_is_refused_before_any_window(tmp_path):
    (tmp_path / "bad.json").write_text('{"houses": [{"x": 1}]}')
    result = launch(QUITS, str(tmp_path / "bad.json"))
    assert result.returncode == 2
    assert "bad.json" in result.stderr


def test_the_other_pygame_is_told_the_cure():
    result = launch(
        "import pygame, sys; del pygame.IS_CE;"
        "from game.cli.commands import main; sys.exit(main([]))"
    )
    assert result.returncode == 2
    assert "pip install pygame-ce" in result.stderr


@pytest.mark.parametrize(
    "cue", ["tap", "lift", "drop", "flip", "save", "waste", "no", "star", "win"]
)
def test_sounds_are_short_soft_free_of_clicks_and_in_one_key(cue):
    wave = sound.samples(cue).astype(float)
    assert len(wave) < 44_100
    assert 1000 < np.abs(wave).max() < 16_000
    assert abs(wave[0]) + abs(wave[-1]) < 20
    pitch = np.abs(np.fft.rfft(wave, 4 * 44_100)).argmax() / 4
    assert round(12 * np.log2(pitch / 261.63)) % 12 in (0, 2, 4, 7, 9)
