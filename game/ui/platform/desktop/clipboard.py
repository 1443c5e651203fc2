"""The clipboard through SDL."""

from collections.abc import Callable

import pygame


def paste(take: Callable[[str], object]) -> None:
    take(pygame.scrap.get_text())


def copy(text: str) -> None:
    pygame.scrap.put_text(text)
