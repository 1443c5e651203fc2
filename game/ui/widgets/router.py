"""Sends each pointer and key event to the control that it is meant for."""

from collections.abc import Callable

from game.ui.events import Wheel
from game.ui.platform.geometry import Vector2
from game.ui.widgets.controls import Action, Controls, Gesture

_FOCUS_STEPS = {"down": 1, "right": 1, "up": -1, "left": -1}


class Router:
    def __init__(self, controls: Controls, activate: Callable[[Action], None]) -> None:
        self.controls = controls
        self._activate = activate
        self._under: Gesture | None = None
        self._button = 0

    def point(self, point: Vector2 | None) -> None:
        controls = self.controls
        if point is None and controls.held:
            return
        controls.pointer = point
        control = controls.held or controls.hovered
        gesture = control.gesture if control else None
        if self._under and self._under is not gesture:
            self._under.leave()
        self._under = gesture
        if gesture and point is not None:
            gesture.move(point)

    def press(self, point: Vector2, button: int) -> None:
        controls = self.controls
        if controls.held:
            return
        self.point(point)
        control, primary = controls.hovered, button == 1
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
        if held is None or button != self._button:
            return
        self.point(point)
        controls.held = None
        if held.gesture:
            held.gesture.release(point)
        elif (under := controls.hovered) and under.id == held.id and under.action and under.enabled:
            self._activate(under.action)

    def let_go(self) -> None:
        """The release will never come: the focus was lost, or it happened out of sight."""
        held, point = self.controls.held, self.controls.pointer
        self.controls.held = None
        if held and held.gesture and point is not None:
            held.gesture.release(point)

    def wheel(self, turn: Wheel) -> None:
        point = self.controls.pointer
        if point is None:
            return
        for area, gesture in reversed(self.controls.wheels):
            if area.collidepoint(point):
                gesture.wheel(point, turn)
                return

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
