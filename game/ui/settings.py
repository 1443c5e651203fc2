"""What the player has set, and where they have been."""

from typing import Literal

from msgspec import Struct, field

from game.files.readers.options import ReadOptions

Percent = Literal[0, 20, 40, 60, 80, 100]


class Settings(Struct, frozen=True):
    dark: bool = False
    text_size: Literal[100, 125, 150] = 100
    reduced_motion: bool = False
    speed: Literal[50, 100, 200] = 100
    volume: Percent = 60
    muted: bool = False


class Bookmark(Struct, frozen=True):
    """How to open a town again: a level's id or a file's path, and how to read it."""

    source: str
    options: ReadOptions = field(default_factory=ReadOptions)
    variant: tuple[int, bool] | None = None  # trucks and standardising, as changed in the window
