"""The kinds of goal that a level file may name."""

from game.rules.goals.cut import CutTheBill
from game.rules.goals.predict import Predict
from game.rules.goals.start import ChooseTheStart

AnyGoal = CutTheBill | ChooseTheStart | Predict
