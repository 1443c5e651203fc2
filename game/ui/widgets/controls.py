"""The controls of the last frame, and which of them the pointer and the keyboard are on."""

from collections.abc import Callable
from dataclasses import dataclass

from game.ui.events import Wheel
from game.ui.platform.geometry import FRect, Vector2

Action = Callable[[], object]


class Gesture:
    """A control that follows the pointer and takes keys itself: the map, a field, a scrollbar."""

    types = False  # whether it takes text, and so keeps the focus after a click

    def press(self, point: Vector2, primary: bool) -> None:
        """A button went down on it. It hears of every move until the release."""

    def move(self, point: Vector2) -> None:
        """The pointer moved over it, or is held on it."""

    def release(self, point: Vector2) -> None:
        """The button came up, wherever that was."""

    def leave(self) -> None:
        """The pointer went elsewhere."""

    def wheel(self, point: Vector2, turn: Wheel) -> None:
        """The wheel, or two fingers on a touchpad, moved over it."""

    def pinch(self, point: Vector2, by: Vector2, factor: float) -> None:
        """Fingers on the screen slid it along, and spread by that factor."""

    def key(self, stroke: str) -> bool:
        """Take a key while focused, and say whether it was used."""
        return False

    def write(self, text: str) -> None:
        """Take typed text."""


@dataclass
class Control:
    id: str
    rect: FRect
    action: Action | None = None
    gesture: Gesture | None = None
    keys: tuple[str, ...] = ()
    tip: str = ""
    label: str = ""  # the tooltip, if it has a shortcut and no tip
    enabled: bool = True
    focusable: bool = True
    visible: FRect | None = None  # the part that is not scrolled away
    reveal: Callable[[FRect], None] | None = None  # scrolls it into view


class Controls:
    def __init__(self) -> None:
        self.all: list[Control] = []
        self.shortcuts: dict[str, Action] = {}
        self.wheels: list[tuple[FRect, Gesture]] = []
        self.pointer: Vector2 | None = None
        self.held: Control | None = None
        self.focus: str | None = None

    def clear(self) -> None:
        self.all, self.shortcuts, self.wheels = [], {}, []

    def add(self, control: Control) -> None:
        self.all.append(control)
        if control.action and control.enabled:
            self.shortcuts.update(dict.fromkeys(control.keys, control.action))

    @property
    def hovered(self) -> Control | None:
        point = self.pointer
        if point is None:
            return None
        return next(
            (c for c in reversed(self.all) if c.visible and c.visible.collidepoint(point)), None
        )

    @property
    def focused(self) -> Control | None:
        return next((control for control in self.all if control.id == self.focus), None)

    def move_focus(self, step: int) -> None:
        # The focused control keeps its place in the order even once it is disabled.
        order = [c for c in self.all if c.focusable and (c.enabled or c.id == self.focus)]
        if not order:
            return
        ids = [control.id for control in order]
        at = ids.index(self.focus) if self.focus in ids else -1 if step > 0 else 0
        control = order[(at + step) % len(order)]
        self.focus = control.id
        if control.reveal:
            control.reveal(control.rect)
