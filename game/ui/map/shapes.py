"""Where a town has classes, a house's shape is its class, and only its colour is its truck."""

from game.engine.classes import Classes
from game.engine.town import Town
from game.ui.map.mappable import Mappable

# The last is for a house with no class, whose code is -1.
SHAPES = (
    *("circle", "triangle", "square", "diamond", "plus", "star"),
    *("heart", "moon", "drop", "bolt", "hourglass", "bars"),
)


def shaped_classes(town: Mappable) -> Classes | None:
    """The town's classes, if there is a shape for each."""
    classes = town.classes if isinstance(town, Town) else None
    return classes if classes and len(classes.names) < len(SHAPES) else None
