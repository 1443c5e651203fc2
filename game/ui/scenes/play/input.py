"""Turns the player's pointing into moves. A stroke stays here until it ends as one move."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from msgspec.structs import replace

from game.engine.arrays import Indices
from game.rules.moves import Drag, Fire, Hire, IllegalMove, Mark, Move, Reassign
from game.rules.position import Position
from game.rules.referee import play
from game.ui.map.pointer import MapPointer
from game.ui.platform.geometry import Vector2
from game.ui.scene import Context
from game.ui.session import Session

Brush = int | Literal["hire", "fire"] | None  # a truck to paint houses with, or a job to do
Make = Callable[[Move, Position | None], object]  # a move, and where it leads if that is known
_SNAP = 14  # points


class PlayInput(MapPointer):
    edits = True

    def __init__(self, ctx: Context, session: Session, make: Make) -> None:
        super().__init__(session.view)
        self._ctx, self._game, self._make = ctx, session.game, make
        self.brush: Brush = None
        self.dispatching = False  # houses follow a drag to their nearest truck
        self.pending: Drag | Reassign | Mark | None = None
        self._grip = self._last = Vector2()
        self._swept: list[int] = []
        self._preview: tuple[Move, Position] | None = None

    @property
    def preview(self) -> Position | None:
        """Where things would stand if the stroke ended now."""
        move = self.pending if self.stroking else None
        if move is None:
            return None
        if self._preview is None or self._preview[0] is not move:
            self._preview = (move, play(self._game.level, self._game.position, move))
        return self._preview[1]

    @property
    def lifted(self) -> tuple[int, Vector2] | None:
        if self.stroking and isinstance(self.pending, Drag):
            return self.pending.truck, self._last
        return None

    def pick(self, brush: Brush) -> None:
        """Picking the same one again puts it away."""
        self.brush = None if self.brush == brush else brush

    def target(self, point: Vector2) -> tuple[int | None, int | None]:
        """The house or the truck that a click here is meant for; the other is None."""
        clickable = bool(self._game.tools & {"reassign", "mark"}) and self.brush != "fire"
        if isinstance(self.brush, int) and self.view.houses.are_buildings:
            house = self.view.houses.at(point)
            return (house, None) if house is not None else self.under(point)
        return self.under(point, houses_first=clickable)

    def on_one_spot(self, house: int) -> Indices:
        town = self._game.level.town
        return town.houses_at(town.houses[house])

    def house_move(self, house: int, on_its_spot: Indices) -> Reassign | Mark | None:
        """What a click on this house would do. All the houses on its spot go together."""
        position, together = self._game.position, tuple(on_its_spot.tolist())
        if "mark" in self._game.tools:
            return Mark(together, house not in position.marks)
        if "reassign" not in self._game.tools or isinstance(self.brush, str):
            return None
        following = (int(position.plan.assignment[house]) + 1) % len(position.truck_names)
        return Reassign(together, following if self.brush is None else self.brush)

    def click(self, point: Vector2) -> bool:
        house, truck = self.target(point)
        if self.brush == "hire":
            self.brush = None
            self._make(Hire(*self.view.camera.to_map(self.view.on_map(point)).tolist()), None)
        elif self.brush == "fire" and truck is not None:
            self.brush = None
            self._make(Fire(truck), None)
        elif truck is not None:
            return self._lift(truck, point)
        elif house is not None and (move := self.house_move(house, self.on_one_spot(house))):
            self._make(move, None)
        elif house is not None and self.brush is None:
            self._ctx.refuse("In this level, houses are not yours to pass around.")
        return False

    def begin(self, point: Vector2) -> bool:
        house, truck = self.view.houses.at(point), self.view.trucks.at(point)
        self._last, self._swept = point, []
        if "mark" in self._game.tools:
            self.pending = Mark((), house not in self._game.position.marks)
        elif truck is not None and (self.brush is None or self.target(point)[1] is not None):
            return self._lift(truck, point)
        elif isinstance(self.brush, int):
            self.pending = Reassign((), self.brush)
        else:
            return False
        return True

    def extend(self, point: Vector2) -> None:
        move = self.pending
        if isinstance(move, Drag):
            spot = self.view.on_map(point + self._grip)
            self.pending, self._last = self._drag(move.truck, spot), spot
        elif move:
            self._sweep(move, self.view.houses.along(self.view.camera, self._last, point))
            self._last = point

    def finish(self) -> None:
        move = self.pending
        # The referee has already played the stroke, unless it moved on since the last frame.
        after = self._preview[1] if self._preview and self._preview[0] is move else None
        if isinstance(move, Drag):
            self._make(move, after)
        elif move:
            self._make(replace(move, houses=tuple(self._swept)), after)

    def _sweep(self, move: Reassign | Mark, brushed: Indices) -> None:
        """Play only the newly brushed houses, so that a long sweep gets no slower."""
        level, so_far = self._game.level, self.preview or self._game.position
        if isinstance(move, Reassign):
            brushed = brushed[so_far.plan.assignment[brushed] != move.truck]
            brushed = brushed[: level.moves_left(so_far)]
        if houses := brushed.tolist():
            self._swept += houses
            self._preview = (move, play(level, so_far, replace(move, houses=tuple(houses))))

    @property
    def _aims_at_houses(self) -> bool:
        return "snap" in self._game.tools or self._game.level.goal.driveways

    def _lift(self, truck: int, point: Vector2) -> bool:
        game = self._game
        x, y = game.position.plan.trucks[truck].tolist()
        try:
            if "drag" not in game.tools:
                raise IllegalMove("In this level, the trucks are not yours to drag.")
            play(game.level, game.position, Drag(truck, x, y))
        except IllegalMove as refusal:
            self._ctx.refuse(refusal)
            return False
        spot = self.view.camera.spot(np.array([x, y]))
        if self.by_keys:  # the cursor goes to the truck, not the truck to the cursor
            self.point = point = spot
        self._grip = Vector2() if self._aims_at_houses else self.view.trucks.grip(truck, point)
        self.pending, self._last = Drag(truck, x, y), spot
        self._ctx.speaker.play("lift")
        return True

    def _drag(self, truck: int, spot: Vector2) -> Drag:
        place = self.view.camera.to_map(spot)
        house = self.view.houses.at(spot) if "snap" in self._game.tools else None
        if house is not None and self.view.house_spot(house).distance_to(spot) <= _SNAP:
            place = self.view.town.houses[house]
        return Drag(truck, float(place[0]), float(place[1]), self.dispatching)
