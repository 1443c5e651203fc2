"""Each place's quiet tune, synthesised between frames when the player first comes there."""

from functools import partial

import numpy as np

from game.engine.tasks import Task
from game.ui.places import Tune
from game.ui.platform import audio
from game.ui.scheduler import Scheduler
from game.ui.sound import pitch

_LOUDNESS = 2_200  # of 32,767; a cue is several times as loud
_RINGS = 2.6  # seconds


class Music:
    def __init__(self, jobs: Scheduler) -> None:
        self._jobs = jobs
        self._tune: Tune | None = None
        self._samples, self._volume = b"", 0.0

    def play(self, tune: Tune, volume: float) -> None:
        """Carry on with this tune, or change to it."""
        if volume and tune != self._tune:
            self._tune = tune
            self._jobs.cancel(self)
            self._jobs.run(self, synthesis(tune), partial(self._sound, None))
        if volume != self._volume:
            self._sound(volume, self._samples)

    def _sound(self, volume: float | None, samples: bytes) -> None:
        self._samples, self._volume = samples, self._volume if volume is None else volume
        if samples and self._volume:
            audio.loop(samples, self._volume)
        else:
            audio.stop_loop()


def synthesis(tune: Tune) -> Task[bytes]:
    """The melody, and then the bass alone for as long. The last notes ring on into the first."""
    bars = tune.melody.split()
    bar, beat = len(bars[0]), int(tune.beat * audio.RATE)
    notes = [(at, int(mark)) for at, mark in enumerate("".join(bars)) if mark != "."]
    for at in range(2 * len(bars)):
        root = tune.bass[at % len(tune.bass)]
        notes += [(at * bar, root - 5), (at * bar + bar // 2, root - 2)]
    time = np.arange(int(_RINGS * audio.RATE), dtype=np.float32) / audio.RATE
    envelope = np.minimum(time / 0.02, 1) * np.exp(-1.5 * time) * (1 - time / time[-1])
    length = 2 * len(bars) * bar * beat
    wave = np.zeros(length + len(time), np.int16)
    for done, degree in enumerate(degrees := {degree for _, degree in notes}):
        phase = 2 * np.pi * pitch(degree) * time
        tone = np.sin(phase) + 0.25 * np.sin(tune.overtone * phase) * np.exp(-4 * time)
        samples = (tone * envelope * _LOUDNESS).astype(np.int16)
        for start in (at * beat for at, played in notes if played == degree):
            wave[start : start + len(time)] += samples
        yield done / len(degrees)
    wave[: len(time)] += wave[length:]
    return wave[:length].tobytes()
