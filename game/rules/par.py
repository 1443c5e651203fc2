"""What a player's score is measured against."""

from dataclasses import dataclass

from msgspec import Struct

from game.engine.plan import Plan
from game.rules.moves import Move


class Par(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The scores that a player's is measured against, under the level's own rules."""

    start: float
    best: float
    stars: tuple[float, ...]  # for one, two and three; none if the start cannot be bettered
    consultant: float | None = None
    proven: bool = False


@dataclass(frozen=True, eq=False)
class Baselines:
    """The par, and the plans behind it."""

    par: Par
    consultant: Plan | None  # None where the level's rules leave the consultant no work
    best: Plan  # the plan that is scored: after a hands-off run, its ending
    moves: tuple[Move, ...] = ()  # the way there; none in free play, where any route will do
    final: bool = False  # until then, the search may still move the stars
