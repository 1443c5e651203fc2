"""Hands off: the consultant runs from the player's position, and that decides their score."""

from functools import partial

from game.ui.scene import Context
from game.ui.scenes.consultant.scene import RunScene
from game.ui.scheduler import single_step
from game.ui.session import Session
from game.ui.widgets.ui import Button, Ui


class HandsOffScene(RunScene):
    def __init__(self, ctx: Context, session: Session, playing: bool) -> None:
        game = session.game
        town, plan = game.goal.handover(game.level.town, game.position)
        super().__init__(ctx, session, town, plan)
        self.begin(plan, game.position.truck_names, game.goal.run_options, playing)
        scoring = single_step(partial(game.score, game.position))
        self._scoring = ctx.jobs.run(self, scoring, lambda _: session.commit())

    def heading(self) -> tuple[str, str]:
        return self.town.name, self.goal.summary

    def footer(self, ui: Ui) -> list[Button]:
        ready = not self._scoring.running and self.playback.half_steps[-1].ending is not None
        keys = ("f", "return")
        result = Button(
            "finish", "See the result", self._finish, keys, look="primary", enabled=ready
        )
        return [self.to_own_plan(ui), result]

    def _finish(self) -> None:
        self.close()
        self.ctx.go.result(self.session, self.playback.half_steps[-1].plan)
