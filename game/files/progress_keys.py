"""What a level's progress is filed under. These are a stored format."""

import hashlib

import numpy as np

from game.rules.level import Level

_NOISE = 1e-8  # km or deviations; what is left of 0 after a trip through the file's units


def contest_key(level: Level) -> str:
    """Equal for levels whose scores compete. The start matters if the player cannot leave it."""
    if not level.id and not level.is_free_play:
        return f"{opening_key(level)}/{tools_key(level)}"
    return (
        opening_key(level) if level.goal.start_matters else f"{level.id or ''}/{level.fingerprint}"
    )


def opening_key(level: Level) -> str:
    return f"{level.id or ''}/{start_key(level)}"


def tools_key(level: Level) -> str:
    """A copy of a town may have other tools. A level with an id has no copies."""
    return "" if level.id else ",".join(sorted(level.tools))


def start_key(level: Level) -> str:
    """Equal for the same houses and goal from the same start."""
    offsets = level.start.trucks - level.town.houses[0]
    if level.town.units.distance:
        offsets[(np.abs(offsets) < _NOISE) & (offsets != 0)] = 0
    # Single precision forgives the rounding of a truck that was saved in degrees and read back.
    shape = (offsets / (np.abs(offsets).max() or 1)).astype("<f4")
    size = f"{np.abs(offsets).max():.6g}".encode()
    start = hashlib.sha256(size + shape.tobytes() + level.start.assignment.tobytes())
    return f"{level.fingerprint}/{start.hexdigest()[:16]}"
