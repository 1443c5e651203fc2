"""Rectangles and vectors, in points."""

from pygame import FRect, Vector2
from pygame.typing import Point

__all__ = ["FRect", "Point", "Vector2"]
