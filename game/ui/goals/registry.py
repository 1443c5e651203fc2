"""Each kind of goal's presenter."""

from typing import Any

from game.rules.goals.cards import Cards
from game.rules.goals.cut import CutTheBill
from game.rules.goals.duel import Duel
from game.rules.goals.predict import Predict
from game.rules.goals.start import ChooseTheStart
from game.rules.goals.wishes import Wishes
from game.rules.level import Goal
from game.ui.goals.cards import CardsPresenter
from game.ui.goals.cut import CutPresenter
from game.ui.goals.duel import DuelPresenter
from game.ui.goals.predict import PredictPresenter
from game.ui.goals.presenter import PlayPresenter
from game.ui.goals.puzzle import AnyPresenter, PuzzlePresenter
from game.ui.goals.start import StartPresenter
from game.ui.goals.wishes import WishesPresenter
from game.ui.scene import Context
from game.ui.session import Session

PRESENTERS: dict[type[Goal], type[PlayPresenter[Any] | PuzzlePresenter[Any]]] = {
    CutTheBill: CutPresenter,
    ChooseTheStart: StartPresenter,
    Predict: PredictPresenter,
    Wishes: WishesPresenter,
    Duel: DuelPresenter,
    Cards: CardsPresenter,
}


def presenter_for(ctx: Context, session: Session) -> PlayPresenter[Goal] | AnyPresenter:
    return PRESENTERS[type(session.level.goal)](ctx, session)


def play_presenter_for(ctx: Context, session: Session) -> PlayPresenter[Goal]:
    """For the scenes that no puzzle leads to."""
    presenter = presenter_for(ctx, session)
    assert isinstance(presenter, PlayPresenter)
    return presenter
