"""One piece of working: a card of figures beside the map, and what it marks on the map."""

from typing import NamedTuple

import numpy as np

from game.engine.arrays import Flags, Indices
from game.engine.town import Town
from game.rules.wording import shortened
from game.ui.map.focus import Focus
from game.ui.map.view import MapView
from game.ui.theme import Livery
from game.ui.widgets.ui import Ui


class Row(NamedTuple):
    wordings: list[str]  # the first that fits is written
    figures: tuple[str, ...] = ()
    livery: Livery | None = None
    lit: bool = False  # it holds the answer
    heading: bool = False


class Explanation:
    title: str
    rows: list[Row]
    sentence: str
    livery: Livery | None = None  # beside the title
    caption = ""  # under the map, in place of the consultant's account
    shaped_like: Town | None = None  # the town whose shape the map takes, if not its own

    def focus(self, ui: Ui, view: MapView) -> Focus:
        return Focus()

    def draw(self, ui: Ui, view: MapView, arrived: bool) -> None:
        """Over the town. Until the trucks have `arrived`, they are not where the figures say."""


def only(town: Town, houses: Indices | list[int]) -> Flags:
    """These houses, and any that share a spot with the first and would be drawn over it."""
    lit = np.zeros(len(town), bool)
    lit[houses] = True
    if len(houses):
        lit[town.houses_at(town.houses[houses[0]])] = True
    return lit


def house_called(town: Town, house: int) -> str:
    """A letter or a number needs the word, but "Dublin" does not."""
    name = shortened(town.house_name(house))
    return f"House {name}" if len(name) <= 2 or name.isdigit() else name
