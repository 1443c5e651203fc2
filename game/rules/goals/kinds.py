"""The kinds of goal that a level file may name."""

from game.rules.goals.cards import Cards
from game.rules.goals.cut import CutTheBill
from game.rules.goals.duel import Duel
from game.rules.goals.predict import Predict
from game.rules.goals.start import ChooseTheStart
from game.rules.goals.wishes import Wishes

AnyGoal = CutTheBill | ChooseTheStart | Predict | Wishes | Duel | Cards
