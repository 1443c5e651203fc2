"""A level's map for looking at, with whatever its kind of goal puts on it."""

from dataclasses import replace
from functools import partial

from game.engine.consultant import HalfStep
from game.rules.attempt import Attempt
from game.rules.level import Level
from game.rules.playthrough import Playthrough
from game.rules.position import Position
from game.ui.goals.presenter import PlayPresenter
from game.ui.goals.registry import presenter_for
from game.ui.map.view import MapView
from game.ui.scene import Context
from game.ui.session import Session
from game.ui.widgets.ui import Ui


class Stage:
    def __init__(self, ctx: Context, level: Level) -> None:
        session = Session(Playthrough(Attempt(level)))
        self.level, self.view, self.presenter = level, session.view, presenter_for(ctx, session)
        self.puzzle = None if isinstance(self.presenter, PlayPresenter) else self.presenter
        self.view.shows_pizzas = self.view.shows_squares = False
        if puzzle := self.puzzle:
            trucks = level.opening.plan.trucks
            self.view = MapView(
                level.town, trucks, level.scenery, puzzle.landmarks, puzzle.enclosures
            )

    def draw(self, ui: Ui, position: Position, names: tuple[str, ...], half: HalfStep) -> None:
        """With no `names`, the houses are nobody's."""
        presenter = self.presenter
        if isinstance(presenter, PlayPresenter):
            self.view.draw(ui, names)
            presenter.draw_map(ui, position)
        else:
            if not names:  # so every bay is free, and shows its number
                position = replace(position, choices={**position.choices, "bays": ()})
            ground = partial(presenter.draw_ground, ui, self.view, position, bool(names))
            self.view.draw(ui, names, territories=True, underlay=ground)
            if names:
                presenter.draw_conditions(ui, self.view, position, half)
