"""Which part of the town is on screen. One scale serves both axes, and y points up."""

import numpy as np

from game.engine.arrays import Floats, Points, corners
from game.ui.platform.geometry import FRect, Point, Vector2

_WIDEST = 0.25
_CLOSEST = 1e9


class Camera:
    def __init__(self) -> None:
        self.rect = FRect(0, 0, 1, 1)  # all of the map
        self.frame = self.rect  # the part that a fitted town fills
        self.stretch = np.ones(2)  # other than 1 only while the map morphs
        self.fit(np.zeros((1, 2)))

    def fit(self, points: Points) -> None:
        low, high = corners(points)
        self._extent = high - low
        if not self._extent.any():  # one spot has no size of its own
            self._extent = np.full(2, max(10.0, 1e-6 * np.abs(low).max()))
        self._home = low + (high - low) / 2
        self.center: Floats = self._home
        self.zoom = 1.0

    def close_in(self, points: Points) -> None:
        """On part of what was fitted."""
        low, high = corners(points)
        self.center = low + (high - low) / 2
        self.zoom = min(_CLOSEST, 0.7 * float(self._extent.max() / (high - low).max()))

    @property
    def fitted(self) -> bool:
        return self.zoom == 1 and self.center is self._home

    @property
    def scale(self) -> Floats:
        """Points on screen for each unit of the map, along x and along y."""
        wide, tall = (self._extent * self.stretch).tolist()
        span = max(wide / max(1, self.frame.w), tall / max(1, self.frame.h), 1e-200)
        return self.stretch * (self.zoom / span, -self.zoom / span)

    @property
    def state(self) -> tuple[float, ...]:
        """Equal for equal views."""
        return (*self.center, *self.scale, *self.rect, *self.frame.center)

    def to_screen(self, points: Points) -> Points:
        spots: Points = points - self.center
        spots *= self.scale
        spots += self.frame.center
        # Far beyond any window, but within what pygame's single precision can hold.
        np.minimum(np.maximum(spots, -1e7, out=spots), 1e7, out=spots)
        return spots

    def spot(self, point: Floats) -> Vector2:
        return Vector2(*self.to_screen(point))

    def to_map(self, point: Point) -> Floats:
        return self.center + np.array(Vector2(point) - self.frame.center, np.float64) / self.scale

    def pan(self, by: Point) -> None:
        self._look_at(self.to_map(Vector2(self.frame.center) - by))

    def zoom_about(self, point: Point, factor: float) -> None:
        held = self.to_map(point)
        self.zoom = min(_CLOSEST, max(_WIDEST, self.zoom * factor))
        self._look_at(self.center + (held - self.to_map(point)))

    def _look_at(self, center: Floats) -> None:
        """As near to there as keeps some of the town in view."""
        reach = self._extent / 2 + 0.4 * np.array(self.frame.size) / np.abs(self.scale)
        self.center = center.clip(self._home - reach, self._home + reach)
