import time

import pygame

from game.ui.platform.desktop import audio

CALM, BRISK = (bytes([level, 0]) * 100 for level in (1, 2))  # each over in 2 ms


def playing():
    """Each tune that can be heard, with its volume."""
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
    sounds = (channel.get_sound() for channel in channels if channel.get_busy())
    return sorted((s.get_raw(), s.get_volume()) for s in sounds if s.get_raw() in (CALM, BRISK))


def comes_to(wanted):
    deadline = time.monotonic() + 10
    while playing() != wanted and time.monotonic() < deadline:
        time.sleep(0.01)
    return playing() == wanted


def test_one_tune_loops_until_another_takes_over_or_it_is_stopped(monkeypatch):
    monkeypatch.setattr(audio, "_FADE_MS", 30)
    audio.loop(CALM, 0.5)
    audio.loop(CALM, 0.25)
    time.sleep(0.05)
    assert playing() == [(CALM, 0.25)]
    audio.loop(BRISK, 0.5)
    assert comes_to([(BRISK, 0.5)])
    audio.stop_loop()
    assert comes_to([])
