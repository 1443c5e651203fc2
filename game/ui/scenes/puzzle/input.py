"""Turns pointing into a puzzle's choices. A dragged truck snaps to wherever it may be put down."""

from game.rules.position import Position
from game.rules.referee import play
from game.ui.goals.puzzle import AnyPresenter, Make, Target
from game.ui.map.pointer import MapPointer
from game.ui.map.view import MapView
from game.ui.platform.geometry import Vector2

_REACH = 30  # points


class PuzzleInput(MapPointer):
    edits = True

    def __init__(self, view: MapView, presenter: AnyPresenter, make: Make) -> None:
        super().__init__(view)
        self._presenter, self._game, self._make = presenter, presenter.game, make
        self._truck, self._hand = 0, Vector2()

    @property
    def lifted(self) -> tuple[int, Vector2] | None:
        return (self._truck, self._hand) if self.stroking else None

    @property
    def preview(self) -> Position:
        """Where things would stand if the stroke ended now."""
        game = self._game
        return (
            play(game.level, game.position, self._drop().move) if self.stroking else game.position
        )

    def target(self, point: Vector2) -> Target | None:
        """What a click here is meant for. A truck stands for the spot that it is on."""
        _, truck = self.under(point)
        if truck is not None:
            point = self.view.trucks.spot(truck)
        targets = self._presenter.clicks(self.view, self._game.position)
        near = [target for target in targets if target.spot.distance_to(point) <= _REACH]
        return min(near, key=lambda target: target.spot.distance_to(point), default=None)

    def stops(self) -> list[Vector2]:
        if self.stroking:
            drops = self._presenter.drops(self.view, self._game.position, self._truck)
            return [drop.spot for drop in drops]
        targets = self._presenter.clicks(self.view, self._game.position)
        return [
            *(target.spot for target in targets),
            *(Vector2(box.center) for box in self.view.trucks.boxes()),
        ]

    def click(self, point: Vector2) -> bool:
        if target := self.target(point):
            self._make(target.move)
            return False
        return self.begin(point)

    def begin(self, point: Vector2) -> bool:
        truck = self.view.trucks.at(point)
        if truck is None:
            return False
        if not self._presenter.drops(self.view, self._game.position, truck):
            self._presenter.ctx.refuse("In this puzzle, that truck starts where it is.")
            return False
        self._truck, self._hand = truck, self.view.trucks.spot(truck)
        self._presenter.ctx.speaker.play("lift")
        return True

    def extend(self, point: Vector2) -> None:
        self._hand = self.view.on_map(point)

    def finish(self) -> None:
        self._make(self._drop().move)

    def _drop(self) -> Target:
        drops = self._presenter.drops(self.view, self._game.position, self._truck)
        return min(drops, key=lambda drop: drop.spot.distance_to(self._hand))
