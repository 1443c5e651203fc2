"""The window's time. Whatever is still moving says so here, and otherwise the game sleeps."""

import math


class Clock:
    def __init__(self) -> None:
        self.now = 0.0
        self.elapsed = 0.0  # since the last frame
        self.last_input = 0.0
        self.speed = 1.0
        self.reduced_motion = False
        self._next_frame = 0.0

    @property
    def due(self) -> bool:
        return self.now >= self._next_frame

    def advance(self, seconds: float) -> None:
        self.now += seconds
        self.elapsed = seconds

    def begin_frame(self) -> None:
        self._next_frame = math.inf

    def wake(self, at: float = 0.0) -> None:
        """Ask for a frame at that time, or straight away."""
        self._next_frame = min(self._next_frame, at)

    def until(self, moment: float) -> bool:
        """Whether that moment is still to come; if so, there will be a frame then."""
        if self.now < moment:
            self.wake(moment)
        return self.now < moment

    def progress(self, since: float, seconds: float) -> float:
        """How far an animation has come, from 0 to 1. With reduced motion it is over at once."""
        if self.reduced_motion:
            return 1.0
        share = (self.now - since) * self.speed / seconds
        if share < 1:
            self.wake()
        return min(1.0, max(0.0, share))

    def approach(self) -> float:
        """The share of the remaining way that something easing into place covers this frame."""
        return 1.0 if self.reduced_motion else 1 - math.exp(-14 * self.speed * self.elapsed)


def eased(share: float) -> float:
    return share * share * (3 - 2 * share)


def bounce(share: float) -> float:
    """From 0 up to 1, a little below 0, and back to rest."""
    return math.sin(share * 2 * math.pi) * (1 - share) ** 2 / 0.6
