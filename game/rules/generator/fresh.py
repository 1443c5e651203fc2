"""A fresh town: another try for a level's stars, once its answer has been seen."""

from dataclasses import replace

from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.rules.dice import Dice
from game.rules.generator.wish_towns import rolled_like
from game.rules.goals.wishes import Wishes
from game.rules.level import Level
from game.rules.story import Story
from game.rules.wording import shortened

_ROLLS = 1500
_UNFIT = {"sandbox"}  # it would vary the level's own town


def freshening(like: Level, number: int) -> Task[Level]:
    """It has the level's id, and so earns its stars, but none of its words, which may be false."""
    dice, story, name = (
        Dice(f"{like.fingerprint}/{number}"),
        like.story,
        shortened(like.town.name, 40),
    )
    candidate = rolled_like if isinstance(like.goal, Wishes) else like.goal.candidate
    for roll in range(_ROLLS):
        yield roll / _ROLLS
        if level := candidate(dice, like):
            text = f"A fresh town with the same rules as “{name}”."
            text += " The stars that you earn here count for that level." * bool(like.id)
            return replace(
                level,
                id=like.id,
                tools=like.tools - _UNFIT,
                later_tools=like.later_tools - _UNFIT,
                story=Story(story.chapter, story.number, story.core, text),
            )
    raise BadInput(f"No fair town like {name} could be found.")
