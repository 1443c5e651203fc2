"""A new kind of goal is one class of rules and one presenter, as the docs say."""

import pytest

from game.engine.costs import sizes
from game.engine.plan import nearest_plan
from game.engine.tasks import finish
from game.rules.attempt import Attempt
from game.rules.level import Goal, Hint
from game.rules.moves import Drag
from game.rules.par import Baselines
from game.rules.playthrough import Playthrough
from game.ui.goals.presenter import PlayPresenter
from game.ui.goals.registry import PRESENTERS
from game.ui.panels.scores import Figure
from game.ui.session import Session
from tests.rules.playing import level_of

ANSWER = Drag(1, 6, 0)


class FairShares(Goal, frozen=True, tag="fair"):
    """The trucks should end with as many houses as each other."""

    @property
    def summary(self):
        return "Share the houses out evenly."

    def score(self, town, position):
        shares = sizes(finish(self.ending(town, position)))
        return float(shares.max() - shares.min())

    def thresholds(self, start, best, consultant):
        return start - 1, best + 1, best

    def solve(self, level, tries=None):
        answer = Attempt(level, [ANSWER]).position
        par = self.set_par(level.score(level.opening), level.score(answer))
        yield Baselines(par, None, (yield from self.ending(level.town, answer)), (ANSWER,))

    def good_move(self, level, position, known):
        yield 1.0
        return Hint(ANSWER.describe(level, position), ANSWER.highlight, ANSWER)


class FairPresenter(PlayPresenter):
    title = "Fair shares"
    finish_label = "Share out"

    def figure(self, shown):
        return Figure(
            "Busiest truck", str(sizes(nearest_plan(self.level.town, shown.plan.trucks)).max())
        )


@pytest.fixture
def level(monkeypatch):
    monkeypatch.setitem(PRESENTERS, FairShares, FairPresenter)
    street = [(x, 0) for x in (0, 1, 2, 6, 7, 13)]
    return level_of(street, [(1, 0), (13, 0)], FairShares())


def test_it_is_played_hinted_won_and_remembered_in_the_window(level, play):
    player = play()
    saves = player.ctx.saves
    player.ctx.go.play(Session(Playthrough(Attempt(level), saves)))
    player.settle()
    assert player.sees("Share the houses out evenly.")
    assert player.figure("Busiest truck") == "5"
    player.perform(ANSWER)
    assert player.sees("Share out")
    player.key("f", "end", "f")
    assert player.sees("Every star is yours")
    player.key("escape", "r", "h", "h")
    assert player.sees("Drag green to the marked spot.")
    assert (saves.best(level).score, len(saves.attempt(level).moves)) == (0, 2)


def test_the_editor_offers_it(level, play):
    player = play()
    player.key("l", "e", "g")
    player.press("goal.fair")
    assert player.sees("Share the houses out evenly.")
