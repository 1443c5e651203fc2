"""Grayville: a pizza-truck puzzle game that teaches k-means.

The names below are for notebooks and scripts; docs/commands.md shows them at work. Each is
imported on first use, so that the command line starts at once. None needs pygame.
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_HOMES = {
    "load_level": "files.load",
    "in_file_units": "files.positions",
    "Town": "engine.town",
    "place_trucks": "engine.starts",
    "nearest_plan": "engine.plan",
    "consult": "engine.consultant",
    "settle": "engine.consultant",
    "best_plan": "engine.best",
    "elbow": "engine.elbow",
    "suggest": "engine.elbow",
    "gas": "engine.costs",
    "inertia": "engine.costs",
    "BadInput": "engine.errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'game' has no attribute {name!r}")
    return getattr(import_module(f"game.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
