"""Which part of the town is on screen. One scale serves both axes, and y points up."""

import numpy as np

from game.engine.arrays import Floats, Points, corners
from game.ui.platform.geometry import FRect, Point, Vector2

_WIDEST = 0.25
_CLOSEST = 1e9
_FAR = 1e7  # points; beyond any window, but within what pygame's single precision can hold


class Camera:
    def __init__(self) -> None:
        self.rect = FRect(0, 0, 1, 1)  # all of the map
        self.frame = self.rect  # the part that a fitted town fills
        self._stretch = np.ones(2)
        self.fit(np.zeros((1, 2)))

    def aim(self, rect: FRect, frame: FRect) -> None:
        self.rect, self.frame = rect, frame
        self._zoom_to(self.zoom)

    @property
    def stretch(self) -> Floats:
        """Other than 1 only while the map morphs."""
        return self._stretch

    @stretch.setter
    def stretch(self, stretch: Floats) -> None:
        self._stretch = stretch
        self._zoom_to(self.zoom)

    def fit(self, points: Points) -> None:
        low, high = corners(points)
        self._extent = high - low
        if not self._extent.any():  # one spot has no size of its own
            self._extent = np.full(2, max(10.0, 1e-6 * np.abs(low).max()))
        self._home = low + (high - low) / 2
        self.center: Floats = self._home
        self._zoom_to(1.0)

    def close_in(self, points: Points) -> None:
        """On part of what was fitted."""
        low, high = corners(points)
        self.center = low + (high - low) / 2
        self._zoom_to(0.7 * float(self._extent.max() / (high - low).max()))

    @property
    def fitted(self) -> bool:
        return self.zoom == 1 and self.center is self._home

    @property
    def state(self) -> tuple[float, ...]:
        """Equal for equal views."""
        return (*self.center.tolist(), *self.scale.tolist(), *self.rect, *self.frame.center)

    def to_screen(self, points: Points) -> Points:
        spots: Points = points - self.center
        spots *= self.scale
        spots += self._middle
        np.minimum(np.maximum(spots, -_FAR, out=spots), _FAR, out=spots)
        return spots

    def spot(self, point: Floats) -> Vector2:
        return Vector2(*self.to_screen(point).tolist())

    def to_map(self, point: Point) -> Floats:
        return self.center + ((point[0], point[1]) - self._middle) / self.scale

    def pan(self, by: Point) -> None:
        self._look_at(self.to_map(Vector2(self.frame.center) - by))

    def zoom_about(self, point: Point, factor: float) -> None:
        held = self.to_map(point)
        self._zoom_to(max(_WIDEST, self.zoom * factor))
        self._look_at(self.center + (held - self.to_map(point)))

    def _zoom_to(self, zoom: float) -> None:
        """The scale is asked for dozens of times in a frame, so it is worked out as it changes."""
        self.zoom: float = min(_CLOSEST, zoom)
        wide, tall = (self._extent * self._stretch).tolist()
        span = max(wide / max(1, self.frame.w), tall / max(1, self.frame.h), 1e-200)
        # Points on screen for each unit of the map, along x and along y.
        self.scale: Floats = self._stretch * (self.zoom / span, -self.zoom / span)
        self._middle: Floats = np.array(self.frame.center)

    def _look_at(self, center: Floats) -> None:
        """As near to there as keeps some of the town in view."""
        reach = self._extent / 2 + 0.4 * np.array(self.frame.size) / np.abs(self.scale)
        self.center = center.clip(self._home - reach, self._home + reach)
