"""Grayville: a pizza-truck puzzle game that teaches k-means.

The names below are for notebooks and scripts; docs/notebooks.md shows them at work. Each is
imported on first use, so that the command line starts at once. None needs pygame.
"""

from importlib import import_module
from typing import Any

__version__ = "0.2.0"

__all__ = [
    "BadInput",
    "Town",
    "best_plan",
    "check_step",
    "consult",
    "cross_table",
    "elbow",
    "gas",
    "in_file_units",
    "inertia",
    "load",
    "load_level",
    "nearest_plan",
    "place_trucks",
    "settle",
    "suggest",
    "watch",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'game' has no attribute {name!r}")
    return getattr(import_module("game.api.functions"), name)


def __dir__() -> list[str]:
    return __all__
