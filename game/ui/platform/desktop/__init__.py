"""The back end for a window of the game's own, through pygame."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from game.engine.errors import BadInput

# The two share an import name, so installing one over the other fails in puzzling ways.
if not getattr(pygame, "IS_CE", False):
    raise BadInput(
        "Grayville needs pygame-ce, and pygame is installed over it. "
        "Run `pip uninstall pygame pygame-ce`, then `pip install pygame-ce`."
    )

FRect, Vector2 = pygame.FRect, pygame.Vector2
