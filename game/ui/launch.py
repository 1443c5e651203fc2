"""Opens the window and runs its frame loop."""

import os
import sys
import time
import traceback
from pathlib import Path

import pygame

from game import __version__
from game.engine.errors import BadInput
from game.files.atomic import write_atomically
from game.files.readers.options import ReadOptions
from game.files.saves import Saves
from game.ui import art
from game.ui.app import DESIGNED_SIZE, App
from game.ui.opener import open_at_once
from game.ui.settings import Bookmark

SMALLEST_SIZE = (960, 600)
# Threads that search or load must hand the interpreter back well within a frame.
SWITCH_SECONDS = 0.0005
_FRAME_SECONDS = 1 / 60
# pygame's own event.wait polls every millisecond, which alone keeps a fan going.
_NAP_SECONDS = 0.03


def open_window(source: str | None, options: ReadOptions, fullscreen: bool, mute: bool) -> None:
    progress = Saves()
    try:
        place = Bookmark(source, options) if source else None
        # A bad file that was named on the command line is refused there, before any window.
        opened = open_at_once(place, progress) if place else None
        app = App(_new_window(), progress, mute)
        if fullscreen:
            app.set_fullscreen(True)
        app.opener.begin(place, opened)
        run(app)
    except BadInput:
        raise
    except Exception as fault:
        sys.exit(_crash_report(fault, progress.folder))
    finally:
        progress.close()
        pygame.display.quit()


def run(app: App) -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    last = time.perf_counter()
    while app.running:
        began = time.perf_counter()
        app.update(began - last)
        last = began
        app.take(pygame.event.get())
        drawing = app.clock.due and not app.minimized
        if drawing:
            app.draw()
            app.window.flip()
        lively = drawing or app.clock.now - app.clock.last_input < 1
        time.sleep(
            max(0, began + (_FRAME_SECONDS if lively else _NAP_SECONDS) - time.perf_counter())
        )
    app.jobs.cancel()
    app.jobs.wait(1)


def _new_window() -> pygame.Window:
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    no_display = "There is no display to open a window on. `grayville solve TOWN` needs none."
    try:
        pygame.display.init()
    except pygame.error as error:
        raise BadInput(f"{no_display} ({error})") from error
    unseen = pygame.display.get_driver() in ("offscreen", "dummy")
    if unseen and not os.environ.get("SDL_VIDEODRIVER"):
        raise BadInput(no_display)
    width, height = pygame.display.get_desktop_sizes()[0]
    room = (width - 16, height - 80)  # less the frame, the title bar and a task bar
    size = tuple(map(min, DESIGNED_SIZE, room))
    window = pygame.Window("Grayville", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = tuple(map(min, SMALLEST_SIZE, room))
    window.set_icon(art.Easel().sprite("icon", 128))
    pygame.key.set_repeat(400, 40)
    return window


def _crash_report(fault: Exception, folder: Path) -> str:
    """Every move is saved as it is made, so all that is left to do is to say what happened."""
    log = folder / "crash.log"
    details = (
        f"Grayville {__version__} on {sys.platform}\n{''.join(traceback.format_exception(fault))}"
    )
    try:
        write_atomically(log, details.encode(errors="backslashreplace"))
    except BadInput:
        return f"Grayville crashed, and could not write its log:\n{details}"
    return f"Grayville crashed. Your moves are saved. The details are in {log}"
