"""The consultant's run as a film: it can play, pause, step and jump while it is still computed."""

from game.engine.consultant import HalfStep
from game.engine.plan import Plan
from game.ui.kit.clock import Clock
from game.ui.map.blend import Blend

SPEEDS = (1, 2, 4, 0.5)
_SECONDS = {"initial": 0.6, "reassign": 1.3, "move": 1.2}
_BRIEF = 0.3  # a jump, or a half-step in which nothing happens
_REST = 1.1  # between half-steps, to read the caption
_HURRY_AFTER = 8  # half-steps; a long run then gathers pace


class Playback:
    def __init__(self, first: HalfStep, clock: Clock, playing: bool = True) -> None:
        self.half_steps = [first]
        self.at = 0  # the half-step on screen, or on its way there
        self.reached = 0  # the farthest that has been on screen
        self.playing = playing
        self.speed: float = SPEEDS[0]
        self.plan: Plan = first.plan
        self.moving = False
        self._clock = clock
        self._since, self._seconds = clock.now, 0.0
        self._blend: Blend | None = None
        self._skipping = False

    @property
    def current(self) -> HalfStep:
        return self.half_steps[self.at]

    @property
    def finished(self) -> bool:
        return self.current.ending is not None and not self.moving

    def toggle(self) -> None:
        if self.current.ending and not self.playing:
            self.go_to(0)
        self.playing, self._skipping = not self.playing, False

    def step(self, by: int) -> None:
        self.jump(self.at + by)

    def jump(self, to: int) -> None:
        self.playing = self._skipping = False
        self.go_to(to)

    def skip(self) -> None:
        self.playing, self._skipping = False, True

    def change_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def go_to(self, to: int) -> None:
        to = max(0, min(to, len(self.half_steps) - 1))
        if to == self.at:
            return
        forward, self.at = to == self.at + 1, to
        self._blend = Blend(self.current.town, self.plan, self.current.plan)
        changes = self.current.switched or (self.current.action == "move" and self.current.moved)
        self._seconds = _SECONDS[self.current.action] if forward and changes else _BRIEF
        self._since, self.moving = self._clock.now, True

    def advance(self) -> None:
        clock = self._clock
        if self._skipping and self.half_steps[-1].ending:
            self.jump(len(self.half_steps) - 1)
        pace = self.speed * (min(6, max(1, self.at / _HURRY_AFTER) ** 2) if self.playing else 1)
        share = clock.progress(self._since, self._seconds / pace) if self._blend else 1.0
        self.moving = share < 1
        self.plan = self._blend.at(share) if self._blend and self.moving else self.current.plan
        self.reached = max(self.reached, self.at - self.moving)
        if self.finished:
            self.playing = False
        rest = _REST if self._seconds > _BRIEF or self.at == 0 else _REST / 2
        rested = self._since + (self._seconds + rest) / pace / clock.speed
        if self.playing and self.at + 1 < len(self.half_steps) and not clock.until(rested):
            self.go_to(self.at + 1)
            clock.wake()
