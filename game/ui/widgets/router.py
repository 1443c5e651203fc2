"""Sends each pointer and key event to the control that it is meant for."""

from collections.abc import Callable

from game.ui.events import Wheel
from game.ui.platform.geometry import Vector2
from game.ui.widgets.controls import Action, Controls, Gesture

_FOCUS_STEPS = {"down": 1, "right": 1, "up": -1, "left": -1}
_SWIPE = 8  # points that a finger moves before it scrolls


class Router:
    def __init__(self, controls: Controls, activate: Callable[[Action], None]) -> None:
        self.controls = controls
        self._activate = activate
        self._under: Gesture | None = None
        self._button = 0
        self._finger: Vector2 | None = None  # where one landed, unless a gesture has it
        self._swiped: Gesture | None = None

    def point(self, point: Vector2 | None) -> None:
        controls = self.controls
        if point is None and controls.held:
            return
        if point is not None and self._finger is not None:
            self._swipe(self._finger, point)
        controls.pointer = point
        control = controls.held or controls.hovered
        gesture = control.gesture if control else None
        if self._under and self._under is not gesture:
            self._under.leave()
        self._under = gesture
        if gesture and point is not None:
            gesture.move(point)

    def press(self, point: Vector2, button: int, by_finger: bool = False) -> None:
        controls = self.controls
        if controls.held:
            return
        self.point(point)
        control, primary = controls.hovered, button == 1
        self._finger = point if by_finger and not (control and control.gesture) else None
        # The focus is for keyboard players; after a click, Space should mean play or pause again.
        controls.focus = (
            control.id if control and control.gesture and control.gesture.types else None
        )
        if control and control.enabled and (primary or control.gesture):
            controls.held, self._button = control, button
            if control.gesture:
                control.gesture.press(point, primary)

    def release(self, point: Vector2, button: int) -> None:
        controls, held = self.controls, self.controls.held
        finger, self._finger, self._swiped = self._finger, None, None
        if held and button == self._button:
            self.point(point)
            controls.held, under = None, controls.hovered
            if held.gesture:
                held.gesture.release(point)
            elif under and under.id == held.id and under.action and under.enabled:
                self._activate(under.action)
        if finger is not None:  # or its button would stay lit
            self.point(None)

    def let_go(self) -> None:
        """The release will never come: the focus was lost, or it happened out of sight."""
        held, point = self.controls.held, self.controls.pointer
        self.controls.held = self._finger = self._swiped = None
        if held and held.gesture and point is not None:
            held.gesture.release(point)

    def wheel(self, turn: Wheel) -> None:
        point = self.controls.pointer
        if point is not None and (gesture := self._movable_at(point)):
            gesture.wheel(point, turn)

    def pinch(self, point: Vector2, by: Vector2, factor: float) -> None:
        """The scene must first drop any stroke that the first finger began."""
        self.let_go()
        self.point(None)
        if gesture := self._movable_at(point):
            gesture.pinch(point, by, factor)

    def key(self, stroke: str, first: Gesture | None) -> None:
        """`first` is a gesture in mid-stroke, which hears keys before anything else."""
        controls, focused = self.controls, self.controls.focused
        if first and first.key(stroke):
            return
        if stroke in ("tab", "shift+tab"):
            controls.move_focus(1 if stroke == "tab" else -1)
        elif focused and focused.gesture and focused.gesture.key(stroke):
            pass
        elif focused and focused.action and stroke in ("return", "space"):
            if focused.enabled:
                self._activate(focused.action)
        elif stroke in controls.shortcuts:
            self._activate(controls.shortcuts[stroke])
        elif stroke in _FOCUS_STEPS:
            controls.move_focus(_FOCUS_STEPS[stroke])

    def write(self, text: str) -> None:
        if (focused := self.controls.focused) and focused.gesture:
            focused.gesture.write(text)

    def _swipe(self, landed: Vector2, point: Vector2) -> None:
        """A finger that slides over a list scrolls it, and presses none of its buttons."""
        if not self._swiped and landed.distance_to(point) > _SWIPE:
            self._swiped = self._movable_at(landed)
        if self._swiped:
            self.controls.held = None
            self._swiped.pinch(point, point - (self.controls.pointer or point), 1)

    def _movable_at(self, point: Vector2) -> Gesture | None:
        movable = reversed(self.controls.wheels)
        return next((gesture for area, gesture in movable if area.collidepoint(point)), None)
