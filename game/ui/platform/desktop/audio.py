"""Sound through SDL. With no device there is silence."""

import os
import sys
from functools import cache, lru_cache

import pygame

RATE = 44_100
_FADE_MS = 600

_tune: pygame.mixer.Sound | None = None


def play(samples: bytes, volume: float) -> None:
    if _has_device():
        sound = pygame.mixer.Sound(buffer=samples)
        sound.set_volume(volume)
        sound.play()


def loop(samples: bytes, volume: float) -> None:
    """Fade over to this tune. If it is the one that is playing, only its volume changes."""
    global _tune
    if _has_device():
        tune = _sound_of(samples)
        tune.set_volume(volume)
        if tune is not _tune:
            stop_loop()
            _tune = tune
            # A burst of short sounds may hold every channel, and the tune must not be lost.
            pygame.mixer.find_channel(force=True).play(tune, loops=-1, fade_ms=_FADE_MS)


def stop_loop() -> None:
    global _tune
    if _tune:
        _tune.fadeout(_FADE_MS)
    _tune = None


@lru_cache(maxsize=1)
def _sound_of(samples: bytes) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=samples)


@cache
def _has_device() -> bool:
    if sys.platform == "win32":
        # With no device, SDL's first choice retries for 8 s and holds the interpreter meanwhile.
        os.environ.setdefault("SDL_AUDIODRIVER", "directsound")
    try:
        pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    return True
