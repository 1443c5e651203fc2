"""A level's words and scenery. Neither affects a score."""

from typing import Literal

from msgspec import Struct

from game.rules.tools import Tool


class _Data(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Prompt(_Data, frozen=True):
    """One line that says what to try, shown until the player has used that tool."""

    text: str
    until: Tool


class Story(_Data, frozen=True):
    chapter: str = ""
    number: int = 0  # the level's place in the campaign
    text: str = ""
    prompts: tuple[Prompt, ...] = ()
    nudge: str = ""  # the first hint
    term: str = ""  # the textbook word that the closing card gives
    lesson: str = ""


class Scenery(_Data, frozen=True):
    """Something to look at, placed in the file's own units. It never affects a cost."""

    kind: Literal["water", "island", "field", "park", "plaza", "sign", "answer"]
    points: tuple[tuple[float, float], ...]  # an outline that is drawn smoothed, or a sign's spot
    text: str = ""  # an "answer" is a sign that shows once the player has committed
