"""Everything that touches the machine: drawing, text, input, sound, the clipboard and folders.

This is the only folder that uses pygame. Another platform supplies the same modules.
"""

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
