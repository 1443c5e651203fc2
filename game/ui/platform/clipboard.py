"""The system's clipboard."""

import pygame


def pasted() -> str:
    return pygame.scrap.get_text()
