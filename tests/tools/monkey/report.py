"""One game of a long run, in a process that reports how it went."""

import faulthandler
import os
import resource
import shutil
import tempfile
import time
import traceback
from pathlib import Path
from typing import NamedTuple

from tests.tools.monkey.play import Monkey

_STUCK = 900  # seconds in one game, after which it says where it is


class Report(NamedTuple):
    number: int
    events: int
    seconds: float
    peak_megabytes: int
    trace: int
    tally: dict
    fault: str


def play(number, events, seed, threads):
    # Paths are shown on screen, and only digits are all as wide as each other.
    folder = Path(tempfile.gettempdir(), f"grayville-monkey-{os.getpid():010}")
    folder.mkdir(0o700)
    faulthandler.dump_traceback_later(_STUCK)
    began, player, fault = time.process_time(), Monkey(f"{seed}/{number}", folder), ""
    try:
        player.play(events, threads)
    except Exception:
        fault = traceback.format_exc()
    finally:
        shutil.rmtree(folder)
    seconds, peak = time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    tally = dict(player.tally)
    return Report(number, player.events, seconds, peak // 1024, player.trace, tally, fault)
