"""A map eases from one shape to another when its axes are standardised, or cease to be."""

import numpy as np

from game.engine.arrays import Floats
from game.engine.units import Standardized
from game.ui.clock import Clock, eased
from game.ui.map.camera import Camera
from game.ui.map.mappable import Mappable

SECONDS = 1.2


class Morph:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._target = np.ones(2)
        self._start: tuple[Floats, float, float] | None = None  # the stretch, when, how long

    @property
    def moving(self) -> bool:
        return self._start is not None

    def start_from(self, stretch: Floats, now: float, seconds: float) -> None:
        self._camera.stretch, self._start = stretch, (stretch, now, seconds)

    def update(self, clock: Clock, target: Floats) -> None:
        if target.tolist() != self._target.tolist():
            self._target = target
            self.start_from(self._camera.stretch, clock.now, SECONDS)
        if self._start:
            stretch, since, seconds = self._start
            share = clock.progress(since, seconds)
            self._camera.stretch = target * (stretch / target) ** (1 - eased(share))
            self._start = self._start if share < 1 else None


def stretch_between(town: Mappable, other: Mappable) -> Floats:
    """What gives a town's map the shape that the same houses have in the other."""
    return _deviation(town) / _deviation(other)


def _deviation(town: Mappable) -> Floats:
    return town.units.deviation if isinstance(town.units, Standardized) else np.ones(2)
