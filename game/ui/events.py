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


Signal = Literal["pointer left", "focus lost", "quit", "window changed"]
Event = Motion | Click | Wheel | Key | Text | Drop | Signal
