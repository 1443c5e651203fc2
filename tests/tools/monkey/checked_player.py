"""A player whose every event and frame is counted and checked."""

import zlib
from unittest.mock import patch

import pygame

from game.ui.dialogs.disk_picker import Picker
from game.ui.events import Motion
from game.ui.platform.canvas import Canvas
from game.ui.widgets.ui import Ui
from tests.support.player import Player
from tests.tools.monkey.checks import is_playing

SIZE = (960, 600)
_PAINTED = 0.2  # the share of frames; the rest are only laid out
_PATIENCE = (0, 30, 3000), (800, 195, 5)  # slices of long work that are waited for, and how often
_SECONDS = (0.016, 0.016, 0.3, 2)


def _nothing(*arguments, **details):
    pass


class _Unpainted(Ui):
    """It measures text and declares controls. What only puts pixels on the canvas does nothing."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._painter.write = _nothing


for _name, _method in vars(Canvas).items():
    if (
        not _name.startswith("_")
        and getattr(_method, "__annotations__", {}).get("return", 0) is None
    ):
        setattr(_Unpainted, _name, _nothing)


class CheckedPlayer(Player):
    def __init__(self, monkey, town=None, first_time=False):
        self._monkey, self._dice = monkey, monkey.dice
        self.seen = False  # whether the last frame shows how things are
        self.wandering = False  # if so, time passes and jobs end at random
        super().__init__(town, SIZE, first_time=first_time)

    def new_app(self):
        """The app draws a frame itself if it needs one for a click, and that is checked too."""
        app = super().new_app()
        draw = app.draw

        def checked():
            is_painted = self._dice.random() < _PAINTED
            with patch("game.ui.app.Ui", Ui if is_painted else _Unpainted):
                self.ui, self.seen = draw(), True
            self._note_frame(is_painted)
            return self.ui

        app.draw = checked
        return app

    def take(self, events):
        for event in self.app.window.translate(events):
            self.receive(event)

    def receive(self, *together):
        """One event; or several that the app treats as one, such as a quick stroke's motions."""
        monkey, dice = self._monkey, self._dice
        self.app.take(together)
        self.seen &= isinstance(together[-1], Motion)
        for picker in [s for s in self.ctx.go.scenes if isinstance(s, Picker)]:
            if not picker.folder.is_relative_to(monkey.folder):
                picker.close()  # it has climbed out of its pen
        monkey.events += 1
        monkey.tally.note_event(together[-1])
        monkey.checks.after_event(self)
        if self.wandering and dice.random() < 0.25:
            for _ in range(dice.choices(*_PATIENCE)[0]):
                if not self.ctx.jobs.busy:
                    break
                self.ctx.jobs.wait(0.002)
                self.app.tick(0)
            self.frame(dice.choice(_SECONDS))

    def look(self):
        if not self.seen:
            self.frame(self._dice.choice(_SECONDS))

    def settle(self, seconds=1.0):
        """Now and then the wait is watched, or its dialogs would never be drawn."""
        for _ in range(8 * (self._dice.random() < 0.15)):
            if self.ctx.jobs.busy:
                self.frame(0.2)
        for elapsed in (0, seconds):
            self.finish_jobs()
            self.app.tick(elapsed)
            self.app.update()
        self.finish_jobs()
        self.frame(0)

    def wheel_sideways(self, up):
        pygame.key.set_mods(pygame.KMOD_LSHIFT)
        self.send(pygame.MOUSEWHEEL, precise_x=0, precise_y=up)
        pygame.key.set_mods(0)

    def _note_frame(self, is_painted):
        monkey = self._monkey
        monkey.tally.note("Frames", "painted" if is_painted else "laid out")
        monkey.tally.note_scene(self.scene)
        if is_playing(self):
            goal, attempt = self.game.goal, self.game.attempt
            monkey.tally.note("Goals", type(goal))
            for wish in getattr(goal, "wishes", ()):
                monkey.tally.note("Wishes", type(wish))
            for move in attempt.moves[attempt.cursor - 1 : attempt.cursor]:
                monkey.tally.note("Moves", type(move))
        ids = " ".join(control.id for control in self.ctx.controls.all if "/" not in control.id)
        monkey.trace = zlib.crc32(f"{monkey.events} {ids}".encode(errors="replace"), monkey.trace)
        monkey.checks.after_event(self)  # a job may have ended
        monkey.checks.after_frame(self)
