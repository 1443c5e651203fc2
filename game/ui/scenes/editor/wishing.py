"""The wish that two clicks on the map stand for."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.arrays import Floats
from game.engine.errors import BadInput
from game.rules.goals.wish_kinds import AnyWish, Apart, Gets, Parks, Serves, Together
from game.rules.town_editor import Draft
from game.ui.scenes.editor.tools import TOOLS, EditorTool


class Pointed(NamedTuple):
    """A place on the map, and the name of the house or the truck that is there."""

    place: Floats
    house: str
    truck: str


def wish_between(tool: EditorTool, draft: Draft, first: Pointed, second: Pointed) -> AnyWish:
    another_house = second.house not in ("", first.house)
    match tool:
        case "together" if another_house:
            return Together((first.house, second.house))
        case "apart" if another_house:
            return Apart((first.house, second.house))
        case "gets" if second.truck:
            return Gets(house=first.house, truck=second.truck)
        case "parks" if radius := math.dist(first.place, second.place):
            return Parks(*draft.in_file(first.place), float(f"{radius:.3g}"))
        case "serves" if first.house or first.truck:
            wish = Serves(1, first.house, first.truck)
            return replace(wish, houses=max(1, int(wish.count(draft.outcome)[0])))
    raise BadInput(f"No wish was made. {TOOLS[tool].how}")
