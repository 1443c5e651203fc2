"""Effort counted in work rather than seconds, so that a seed gives one plan on every machine.

Each long job is a generator that yields how much it has just done. Its caller can therefore show
progress, stop it, or ration it. A unit of work is about a microsecond on a 2 GHz core.
"""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Work = Generator[float, None, Result]

SECOND = 1e6
