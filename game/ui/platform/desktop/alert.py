"""The system's own message box, for when there is no window to say something in."""

import textwrap
from contextlib import suppress

import pygame

_WIDTH = 80  # letters; X11's box does not wrap


def alert(text: str) -> None:
    lines = (
        textwrap.fill(line, _WIDTH, break_long_words=False, break_on_hyphens=False)
        for line in text.splitlines()
    )
    with suppress(pygame.error):  # there may be no display either
        pygame.display.message_box("Grayville", "\n".join(lines), "error")
