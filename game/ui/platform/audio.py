"""Playing samples. With no sound device there is silence."""

from functools import cache

import pygame

RATE = 44_100


def play(samples: bytes, volume: float) -> None:
    """`samples` are 16 bits each, in one channel."""
    if _has_device():
        sound = pygame.mixer.Sound(buffer=samples)
        sound.set_volume(volume)
        sound.play()


@cache
def _has_device() -> bool:
    try:
        pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    return True
