"""What a player can do. Moves are plain data, so they can be undone, saved and replayed."""

from msgspec import Struct

from game.engine.centers import OfferedCenter


class _Move(Struct, frozen=True, tag_field="move", forbid_unknown_fields=True, omit_defaults=True):
    """Positions in moves are on the town's map."""


class Drag(_Move, frozen=True, tag="drag"):
    """Put one truck somewhere else, with or without the Dispatcher following."""

    truck: int
    x: float
    y: float
    dispatch: bool = False


class Reassign(_Move, frozen=True, tag="reassign"):
    """Pass one house, or a sweep of them, to a truck."""

    houses: tuple[int, ...]
    truck: int


class Dispatch(_Move, frozen=True, tag="dispatch"):
    """Send every house to its nearest truck."""


class Drive(_Move, frozen=True, tag="drive"):
    """Move every truck to the middle of its houses."""

    center: OfferedCenter = "mean"


class Hire(_Move, frozen=True, tag="hire"):
    """Add a truck; every house then goes to its nearest."""

    x: float
    y: float


class Fire(_Move, frozen=True, tag="fire"):
    """Remove a truck; every house then goes to its nearest."""

    truck: int


class Mark(_Move, frozen=True, tag="mark"):
    """Predict that these houses will switch, or take that back."""

    houses: tuple[int, ...]
    marked: bool = True


class Restart(_Move, frozen=True, tag="restart"):
    """Go back to the level's start."""


class Adopt(_Move, frozen=True, tag="adopt"):
    """Carry on from a solver's plan: nearest trucks, but for `houses`, which go to `owners`."""

    trucks: tuple[tuple[float, float], ...]
    houses: tuple[int, ...] = ()
    owners: tuple[int, ...] = ()


Move = Drag | Reassign | Dispatch | Drive | Hire | Fire | Mark | Restart | Adopt
