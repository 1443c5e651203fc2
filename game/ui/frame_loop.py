"""One turn of the game, which a window takes in a loop and a page takes when it is called."""

import time
from importlib import import_module

from game.engine.tasks import Task
from game.files.campaign import campaign_level, level_ids
from game.ui.app import App

_ALERT_SECONDS = 1  # after any input, more is likely
_WARM_UP_DELAY = 1  # seconds


class FrameLoop:
    def __init__(self, app: App) -> None:
        self._app = app
        self.began = time.perf_counter()  # the latest turn
        app.ctx.jobs.run(self, _warming_up(), lambda _: None, delay=_WARM_UP_DELAY)

    def turn(self) -> bool:
        """Says whether the next turn is wanted within a frame. If not, a nap will do."""
        app, last, self.began = self._app, self.began, time.perf_counter()
        clock = app.ctx.clock
        app.tick(self.began - last)
        app.take(app.window.poll())
        drawing = clock.due and not app.window.minimized
        if drawing:
            app.frame()
            app.window.show()
        return drawing or app.ctx.jobs.busy or clock.now - clock.last_input < _ALERT_SECONDS


def _warming_up() -> Task[None]:
    """The journey wants every level at once, so they are read before it is asked for."""
    for level_id in level_ids():
        campaign_level(level_id)
        yield 0.0
    import_module("game.ui.scenes.levels.scene")
