"""Opens the window and runs its frame loop."""

import gc
import sys
import time
import traceback
from contextlib import ExitStack, closing
from pathlib import Path

from game import __version__
from game.engine.errors import BadInput
from game.files.atomic import write_atomically
from game.files.readers.options import ReadOptions
from game.files.saves import Saves
from game.ui.app import DESIGNED_SIZE, App
from game.ui.frame_loop import FrameLoop
from game.ui.opening import begin, open_at_once
from game.ui.platform.window import Window
from game.ui.session import Bookmark

SMALLEST_SIZE = (960, 600)
# Threads that search or load must hand the interpreter back well within a frame.
_SWITCH_SECONDS = 0.0005
_FRAME_SECONDS = 1 / 60
# pygame's own event.wait polls every millisecond, which alone keeps a fan going.
_NAP_SECONDS = 0.03


def open_window(source: str | None, options: ReadOptions, fullscreen: bool, mute: bool) -> None:
    with ExitStack() as stack:
        saves = stack.enter_context(closing(Saves(deferred=True)))
        try:
            bookmark = Bookmark(source, options) if source else None
            # A bad file that was named on the command line is refused there, before any window.
            opened = open_at_once(saves, bookmark) if bookmark else None
            window = stack.enter_context(closing(Window.open(DESIGNED_SIZE, SMALLEST_SIZE)))
            app = App(window, saves, mute)
            if fullscreen:
                app.ctx.preferences.set_fullscreen(True)
            begin(app.ctx, bookmark, opened)
            run(app)
        except BadInput:
            raise
        except Exception as fault:
            sys.exit(_crash_report(fault, saves.folder))


def keep_pauses_short() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()  # or a full collection goes through every module, and takes several frames


def run(app: App) -> None:
    keep_pauses_short()
    loop = FrameLoop(app)
    while app.running:
        seconds = _FRAME_SECONDS if loop.turn() else _NAP_SECONDS
        time.sleep(max(0, loop.began + seconds - time.perf_counter()))
    app.ctx.jobs.cancel()
    app.ctx.jobs.wait(1)


def _crash_report(fault: Exception, folder: Path) -> str:
    """Progress is saved as it is closed, so all that is left to do is to say what happened."""
    log = folder / "crash.log"
    details = (
        f"Grayville {__version__} on {sys.platform}\n{''.join(traceback.format_exception(fault))}"
    )
    try:
        write_atomically(log, details.encode(errors="backslashreplace"))
    except BadInput:
        return f"Grayville crashed, and could not write its log:\n{details}"
    return f"Grayville crashed. Your moves are saved. The details are in {log}"
