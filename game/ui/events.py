"""Input, as every platform reports it. Positions are in the pixels of the canvas."""

from typing import Literal, NamedTuple

Pixel = tuple[float, float]


class Motion(NamedTuple):
    start: Pixel
    end: Pixel
    held: bool


class Click(NamedTuple):
    at: Pixel
    button: int  # 1 is the primary one
    down: bool
    by_finger: bool = False


class Pinch(NamedTuple):
    """Two fingers moved. `at` is now between them."""

    at: Pixel
    by: Pixel
    factor: float  # of the distance between them


class Wheel(NamedTuple):
    across: float
    up: float
    shifted: bool


class Key(NamedTuple):
    stroke: str  # such as "ctrl+z" or "shift+left"
    repeated: bool = False  # it is being held down


class Text(NamedTuple):
    text: str


class Drop(NamedTuple):
    content: str
    is_file: bool


Signal = Literal["pointer left", "focus lost", "quit", "window changed", "left full screen"]
Event = Motion | Click | Pinch | Wheel | Key | Text | Drop | Signal
