"""Choose the start: the score stays a question mark until the consultant has run."""

from functools import partial

from game.engine.plan import Plan
from game.rules.goals.start import ChooseTheStart
from game.rules.position import Position
from game.ui.goals.presenter import Change, Comparison, PlayPresenter
from game.ui.honours import BY_STARS, Honour
from game.ui.panels.scores import Figure
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Ui


class StartPresenter(PlayPresenter[ChooseTheStart]):
    title = "Choose the start"

    def figure(self, shown: Position) -> Figure:
        par = self.game.par
        to_beat = f"Untouched: {self.goal.show(par.start)}" if par else ""
        note = (shown.spent and self.moves_left(shown)) or to_beat
        score = self.goal.show(self.game.score(shown)) if shown in self.session.tried else "?"
        return Figure(f"Final {self.goal.price_name.lower()}", score, note=note)

    def honour(self, score: float, stars: int) -> Honour:
        title = "A splendid disaster!" if self.goal.highest_wins else "A flying start!"
        return Honour(title, "flag") if stars == 3 else BY_STARS[stars]

    def comparisons(
        self, scored: Plan, own: str = "From your start", rival: str = "Untouched"
    ) -> tuple[str, list[Comparison]]:
        name, plans = super().comparisons(scored, own, rival)
        return f"Final {name.lower()}", plans

    @staticmethod
    def draw_options(ui: Ui, rows: Column, goal: ChooseTheStart, change: Change) -> None:
        PlayPresenter.draw_options(ui, rows, goal, change)
        aims = {"lowest": "Lowest", "highest": "Highest"}
        ui.choice(ui.labelled(rows, "Aim"), "aim", aims, goal.aim, partial(change, "aim"))
