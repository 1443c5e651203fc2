"""Pointing at the map, by mouse or by keys: panning, zooming, clicks and strokes.

A stroke is a drag or a sweep. It runs from a press to its release, or, for players who cannot
drag, from a click that picks something up to the click that puts it down.
"""

from game.ui.events import Wheel
from game.ui.map.view import MapView
from game.ui.platform.geometry import Vector2
from game.ui.widgets.controls import Gesture
from game.ui.widgets.keys import ARROWS

_WOBBLE = 4  # points that a click may slip before it is a drag
_COARSE, _FINE, _PAN = 12, 1, 80


class MapPointer(Gesture):
    """On its own it only moves the camera. Scenes that edit fill in the hooks at the end."""

    def __init__(self, view: MapView) -> None:
        self.view = view
        self.point: Vector2 | None = None
        self.by_keys = False
        self.stroking = False
        self.carrying = False  # the stroke began with a click, so no button is held
        self._pressed: Vector2 | None = None
        self._acted_at: Vector2 | None = None
        self._primary = self._dragged = False

    @property
    def lingering(self) -> bool:
        """Still where it last acted, so a tip would hide what the player wants to see."""
        return self._acted_at is not None and self._acted_at == self.point

    def press(self, point: Vector2, primary: bool) -> None:
        self._pressed, self._primary, self._dragged = point, primary, False

    def move(self, point: Vector2) -> None:
        last, self.point, self.by_keys = self.point or point, point, False
        if self._pressed is not None and not self._dragged and not self.stroking:
            self._dragged = self._pressed.distance_to(point) > _WOBBLE
            if self._dragged and self._primary:
                self.stroking = self.begin(self._pressed)
                if self.edits and not self.stroking and self.under(self._pressed)[1] is not None:
                    self._pressed = None  # a truck that will not move is no handle for the map
        if self.stroking:
            self.extend(point)
        elif self._pressed is not None and self._dragged:
            self.view.camera.pan(point - last)

    def release(self, point: Vector2) -> None:
        clicked = self._pressed is not None and self._primary and not self._dragged
        self._pressed = None
        if self.stroking and not self._primary:
            self.cancel()
        elif self.stroking or clicked:
            self._act(point)

    def leave(self) -> None:
        if not self.stroking and not self.by_keys:
            self.point = None

    def wheel(self, point: Vector2, turn: Wheel) -> None:
        if turn.shifted or abs(turn.across) > abs(turn.up):
            self.view.camera.pan(Vector2(-turn.across, turn.up) * _PAN / 2)
        else:
            self.view.camera.zoom_about(point, 1.2 ** max(-5, min(5, turn.up)))

    def pinch(self, point: Vector2, by: Vector2, factor: float) -> None:
        self.view.camera.pan(by)
        self.view.camera.zoom_about(point, factor)

    def key(self, stroke: str) -> bool:
        held, _, name = stroke.rpartition("+")
        if name in ARROWS:
            self._steer(Vector2(ARROWS[name]), held)
        elif stroke == "escape" and self.stroking:
            self.cancel()
        elif stroke in ("return", "space") and self.point is not None and self.edits:
            self.by_keys = True
            self._act(self.point)
        else:
            return False
        return True

    def cancel(self) -> None:
        self.stroking = self.carrying = False
        self._pressed = None

    def jump_to(self, point: Vector2) -> None:
        self.point, self.by_keys = self.view.on_map(point), True

    def _act(self, point: Vector2) -> None:
        self._acted_at = Vector2(point)
        if self.stroking:
            self.cancel()
            self.finish()
        else:
            self.stroking = self.carrying = self.click(point)

    def _steer(self, way: Vector2, held: str) -> None:
        here = Vector2(self.view.room.center) if self.point is None else self.point
        if held == "ctrl":
            self.view.camera.pan(-way * _PAN)
        elif not (stops := self.stops()):
            self.jump_to(here + way * (_FINE if held else _COARSE))
        elif held:
            self.jump_to(here + way * _COARSE)
        else:
            ahead = [stop for stop in stops if (stop - here).dot(way) > 1]

            def effort(stop: Vector2) -> float:
                return (stop - here).dot(way) + 2 * abs((stop - here).cross(way))

            self.jump_to(min(ahead, key=effort, default=here))
        if self.stroking and self.point is not None:
            self.extend(self.point)

    edits = False  # whether a click does anything

    def under(self, point: Vector2, houses_first: bool = True) -> tuple[int | None, int | None]:
        """The house or the truck that is at this point; the other is None."""
        house, truck = self.view.houses.at(point), self.view.trucks.at(point)
        # Buildings are drawn over the trucks, and dots under them.
        on_top = house is not None and houses_first and self.view.houses.are_buildings
        if house is not None and truck is not None:
            is_near = (
                point.distance_to(self.view.house_spot(house))
                < self.view.houses.size_of(house) * 0.5
            )
            on_top &= is_near and not self.view.trucks.is_hub(truck, point)
        return (house, None) if truck is None or on_top else (None, truck)

    def stops(self) -> list[Vector2]:
        """What the arrow keys jump between. With none, they move freely."""
        view = self.view
        if self.stroking:
            return []
        houses = view.houses.spots.tolist() if view.houses.size else []
        trucks = map(view.trucks.handle, range(len(view.trucks.boxes())))
        return [Vector2(spot) for spot in (*trucks, *houses) if view.room.collidepoint(spot)]

    def begin(self, point: Vector2) -> bool:
        """Start a stroke here if there is one to make; otherwise the drag pans."""
        return False

    def extend(self, point: Vector2) -> None:
        """The stroke has reached this point."""

    def finish(self) -> None:
        """The stroke is over and counts."""

    def click(self, point: Vector2) -> bool:
        """Act on a click, and say whether it picked something up."""
        return False
