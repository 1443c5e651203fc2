"""The system's clipboard."""

import pygame


def pasted() -> str:
    return pygame.scrap.get_text()


def copy(text: str) -> None:
    pygame.scrap.put_text(text)
