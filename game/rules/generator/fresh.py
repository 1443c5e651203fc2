"""A fresh town: another try for a level's stars, once its answer has been seen."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.rules.dice import Dice
from game.rules.generator import (
    bill_towns,
    card_towns,
    duel_towns,
    prediction_towns,
    start_towns,
    wish_towns,
)
from game.rules.goals.cards import Cards
from game.rules.goals.cut import CutTheBill
from game.rules.goals.duel import Duel
from game.rules.goals.predict import Predict
from game.rules.goals.start import ChooseTheStart
from game.rules.goals.wishes import Wishes
from game.rules.level import Goal, Level
from game.rules.story import Story
from game.rules.wording import shortened

# Each rolls a level of its kind and about as hard, or None if the roll makes no fair one.
CANDIDATES: dict[type[Goal], Callable[[Dice, Level, Any], Level | None]] = {
    CutTheBill: bill_towns.candidate,
    ChooseTheStart: start_towns.candidate,
    Predict: prediction_towns.candidate,
    Wishes: wish_towns.candidate,
    Duel: duel_towns.candidate,
    Cards: card_towns.candidate,
}
_ROLLS = 1500
_UNFIT = {"sandbox"}  # it would vary the level's own town


def freshening(like: Level, number: int) -> Task[Level]:
    """It has the level's id, and so earns its stars, but none of its words, which may be false."""
    dice, story, name = (
        Dice(f"{like.fingerprint}/{number}"),
        like.story,
        shortened(like.town.name, 40),
    )
    candidate = CANDIDATES.get(type(like.goal))
    for roll in range(_ROLLS):
        yield roll / _ROLLS
        if candidate and (level := candidate(dice, like, like.goal)):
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
