"""Rectangles and vectors, in points.

The desktop has pygame's, which are quicker. Types are checked against the browser's on every
platform, so that nothing uses what those lack.
"""

import sys
from typing import TYPE_CHECKING

from game.ui.platform.browser.vector import Point

if TYPE_CHECKING or sys.platform == "emscripten":
    from game.ui.platform.browser.rect import FRect
    from game.ui.platform.browser.vector import Vector2
else:
    from game.ui.platform.desktop import FRect, Vector2

__all__ = ["FRect", "Point", "Vector2"]
