"""Time and chance that are the same in every run."""

import datetime
import random
from contextlib import ExitStack, contextmanager
from itertools import count
from unittest.mock import patch

import numpy as np

TODAY = datetime.date(2027, 3, 14)
_MORNING = 1_805_018_400  # of that day
_GLANCE = 2**-9  # seconds that pass at each look at a clock, and so for each step of a job


@contextmanager
def steady(seed, threads=False):
    """With no threads, long work runs between frames, as it does in a browser."""
    dice, glances, generator = random.Random(seed), count(), np.random.default_rng

    def now():
        return _MORNING + next(glances) * _GLANCE

    def seeded(seed=None):
        return generator(dice.getrandbits(32) if seed is None else seed)

    stand_ins = {
        "time.time": now,
        "time.time_ns": lambda: round(now() * 1e9),
        "time.monotonic": now,
        "time.perf_counter": now,
        "os.urandom": dice.randbytes,
        "secrets.randbits": dice.getrandbits,
        "numpy.random.default_rng": seeded,
        "game.rules.generator.codes.today": lambda: TODAY,
    }
    if not threads:
        stand_ins["game.ui.scheduler.threading"] = _NoThreads
    with ExitStack() as patches:
        for name, stand_in in stand_ins.items():
            patches.enter_context(patch(name, stand_in))
        yield


class _NoThreads:
    class Thread:
        def __init__(self, **details):
            raise RuntimeError("can't start new thread")
