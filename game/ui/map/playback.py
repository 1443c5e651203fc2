"""The consultant's run as a film: it can play, pause, step and jump while it is still computed."""

from game.engine.consultant import HalfStep
from game.engine.plan import Plan
from game.ui.clock import Clock
from game.ui.map.blend import Tween

SPEEDS = (1, 2, 4, 0.5)
_SECONDS = {"initial": 0.6, "reassign": 1.3, "move": 1.2}
_BRIEF = 0.3  # a jump, or a half-step in which nothing happens
_REST = 1.1  # between half-steps, to read the caption
_OPENING, _WHOLE_OPENING = 2.4, 14  # each picture before the run, and all of them at most
_HURRY_AFTER = 8  # half-steps; a long run then gathers pace


class Playback:
    def __init__(self, first: HalfStep, clock: Clock, playing: bool = True) -> None:
        self.half_steps = [first]
        self.at = 0  # the half-step on screen, or on its way there
        self.reached = 0  # the farthest that has been on screen
        self.aside = 0  # that many pictures after the last half-step or, below 0, before the first
        self.playing = playing
        self.speed: float = SPEEDS[0]
        self._clock, self._tween = clock, Tween(first.town, first.plan, clock)
        self._left = self._opening = self._closing = 0
        self._turned_at = clock.now
        self._skipping = False

    @property
    def plan(self) -> Plan:
        return self._tween.shown

    @property
    def moving(self) -> bool:
        return self._tween.moving

    @property
    def arrived(self) -> int:
        """The half-step that the screen last showed whole."""
        return self._left if self.moving else self.at

    @property
    def previous(self) -> HalfStep:
        return self.half_steps[max(0, self.at - 1)]

    @property
    def current(self) -> HalfStep:
        return self.half_steps[self.at]

    @property
    def finished(self) -> bool:
        return self.current.ending is not None and not self.moving

    @property
    def at_start(self) -> bool:
        return self.at == 0 and self.aside == -self._opening

    @property
    def at_end(self) -> bool:
        return self.current.ending is not None and self.aside == self._closing

    def open_with(self, pictures: int, skipping: int = 0) -> None:
        """So many come before the first half-step. A step back reaches those that are skipped."""
        self._opening = pictures
        self._turn_to(skipping - pictures)

    def close_with(self, pictures: int) -> None:
        """So many come after the last half-step, for whoever steps on."""
        self._closing, self.aside = pictures, min(self.aside, pictures)

    def take(self, half_step: HalfStep) -> None:
        """The run's first half-step replaces the one that stood in while a start was chosen."""
        if half_step.action == "initial":
            self.half_steps = [half_step]
            self._tween.jump_to(half_step.plan)
        else:
            self.half_steps.append(half_step)

    def toggle(self) -> None:
        if self.current.ending and not self.playing:
            self.rewind()
        self.playing, self._skipping = not self.playing, False

    def rewind(self) -> None:
        self.go_to(0)
        self._turn_to(-self._opening)

    def step(self, by: int) -> None:
        leaves_the_run = self.current.ending if by > 0 else self.at == 0
        if self.aside or leaves_the_run:
            self.playing = self._skipping = False
            if len(self.half_steps) > 1:  # or the start is still being chosen
                self._turn_to(self.aside + by)
        else:
            self.jump(self.at + by)

    def jump(self, to: int) -> None:
        self.playing = self._skipping = False
        self.aside = 0
        self.go_to(to)

    def skip(self) -> None:
        self.playing, self._skipping = False, True

    def change_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def go_to(self, to: int) -> None:
        to = max(0, min(to, len(self.half_steps) - 1))
        if to == self.at:
            return
        forward, self._left, self.at = to == self.at + 1, self.arrived, to
        changes = self.current.switched or (self.current.action == "move" and self.current.moved)
        seconds = _SECONDS[self.current.action] if forward and changes else _BRIEF
        self._tween.go_to(self.current.plan, seconds)

    def update(self) -> None:
        clock, tween = self._clock, self._tween
        if self._skipping and self.half_steps[-1].ending:
            self.jump(len(self.half_steps) - 1)
        pace = self.speed * (min(6, max(1, self.at / _HURRY_AFTER) ** 2) if self.playing else 1)
        tween.update(pace)
        self.reached = max(self.reached, self.at - self.moving)
        if self.finished:
            self.playing = False
        rest = _REST if tween.seconds > _BRIEF or self.at == 0 else _REST / 2
        rested = tween.since + (tween.seconds + rest) / pace / clock.speed
        if self._opening and self.at == 0:
            seconds = min(_OPENING, _WHOLE_OPENING / self._opening)
            rested = max(rested, self._turned_at + seconds / pace / clock.speed)
        if self.playing and self.at + 1 < len(self.half_steps) and not clock.until(rested):
            if self.aside:
                self._turn_to(self.aside + 1)
            else:
                self.go_to(self.at + 1)
            clock.wake()

    def _turn_to(self, aside: int) -> None:
        self.aside = max(-self._opening, min(aside, self._closing))
        self._turned_at = self._clock.now
