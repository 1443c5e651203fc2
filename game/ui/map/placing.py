"""Finding room on the map for a plate of words."""

from collections.abc import Sequence

from game.ui.map.view import MapView
from game.ui.platform.geometry import FRect


def beside(thing: FRect, size: tuple[float, float]) -> list[FRect]:
    """Plates that touch it: above, to the right, to the left and below."""
    plate = FRect((0, 0), size)
    return [
        plate.move_to(midbottom=thing.midtop),
        plate.move_to(midleft=thing.midright),
        plate.move_to(midright=thing.midleft),
        plate.move_to(midtop=thing.midbottom),
    ]


def clearest(view: MapView, plates: list[FRect], taken: Sequence[FRect] = ()) -> FRect:
    """The first that hides least. Words count most: the names, and plates that are `taken`."""
    spots = view.houses.spots.tolist() + view.landmark_spots.tolist()
    things = [FRect(x - 20, y - 20, 40, 40) for x, y in spots] + view.trucks.boxes()

    def hidden(plate: FRect) -> tuple[bool, float]:
        area = _overlap(plate, things) + 3 * _overlap(plate, [*view.words, *taken])
        return not view.room.contains(plate), area

    return min(plates, key=hidden)


def _overlap(plate: FRect, things: list[FRect]) -> float:
    parts = (plate.clip(things[at]) for at in plate.collidelistall(things))
    return sum(part.w * part.h for part in parts)
