"""Soft, short sounds in one pentatonic key, synthesised on first use."""

from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from game.ui.platform import audio

Cue = Literal["tap", "lift", "drop", "flip", "save", "waste", "no", "star", "win"]

_PENTATONIC = (0, 2, 4, 7, 9)
_MIDDLE_C = 261.63
# Each cue's notes as degrees of the scale, the seconds between them, and its loudness.
_CUES: dict[Cue, tuple[tuple[int, ...], float, float]] = {
    "tap": ((5,), 0, 0.25),
    "lift": ((3,), 0, 0.5),
    "drop": ((0,), 0, 0.6),
    "flip": ((5,), 0, 0.45),
    "save": ((5, 8), 0.07, 0.5),
    "waste": ((3, 1), 0.07, 0.45),
    "no": ((-2, -2), 0.09, 0.6),
    "star": ((8,), 0, 0.7),
    "win": ((5, 7, 8, 10, 12), 0.09, 0.6),
}


class Speaker:
    def __init__(self) -> None:
        self.volume = 0.0

    def play(self, cue: Cue, higher: int = 0) -> None:
        if self.volume:
            audio.play(samples(cue, higher).tobytes(), self.volume)


def pitch(degree: int) -> float:
    """In hertz."""
    octave, note = divmod(degree, len(_PENTATONIC))
    return float(_MIDDLE_C * 2 ** (octave + _PENTATONIC[note] / 12))


@cache
def samples(cue: Cue, higher: int = 0) -> NDArray[np.int16]:
    """Notes like a wooden bar's: a sine with a faint overtone that dies sooner."""
    degrees, spacing, loudness = _CUES[cue]
    time = np.arange(int(0.35 * audio.RATE)) / audio.RATE
    envelope = np.minimum(time / 0.006, 1) * np.exp(-14 * time) * (1 - time / time[-1])
    step = int(spacing * audio.RATE)
    wave = np.zeros(len(time) + step * len(degrees))
    for index, degree in enumerate(degrees):
        phase = 2 * np.pi * pitch(degree + higher) * time
        tone = np.sin(phase) + 0.2 * np.sin(4 * phase) * np.exp(-30 * time)
        wave[index * step : index * step + len(time)] += tone * envelope
    return (wave * loudness * 12_000).astype(np.int16)
