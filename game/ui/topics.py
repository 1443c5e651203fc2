"""The lecture's topics, which a clicker walks through. docs/lesson.md has the notes for them."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from game.engine.costs import Cost
from game.engine.plan import nearest_plan
from game.engine.restarts import RunOptions
from game.engine.tasks import finish
from game.engine.town import Town
from game.files.campaign import campaign_level
from game.files.load import loading
from game.files.readers.options import ReadOptions
from game.rules.attempt import Attempt
from game.rules.goals.cut import CutTheBill
from game.rules.level import Level
from game.rules.playthrough import Playthrough
from game.rules.truck_names import name_trucks
from game.ui.session import Session

# A run a half-step at a time with its working, or played at one press; or one of the charts.
Form = Literal["steps", "film", "starts", "elbow"]


class Topic(NamedTuple):
    title: str
    level: Callable[[], Level]
    form: Form
    question: str = ""  # to put to the class before a run
    answer: str = ""  # once it has ended
    options: RunOptions = RunOptions()
    cost: Cost = "inertia"
    standardized: bool = False

    def session(self) -> Session:
        """The level's town and start without its goal, so nothing is scored or stored."""
        origin = self.level()
        level = origin.standardized() if self.standardized else origin
        goal = CutTheBill(cost=self.cost if self.form == "starts" else "gas")
        bare = Level(level.town, level.start, level.truck_names, goal, scenery=level.scenery)
        session = Session(Playthrough(Attempt(bare)), origin=origin)
        session.view.shows_squares = False
        return session


def _level(name: str) -> Callable[[], Level]:
    return partial(campaign_level, name)


def _data_set(name: str, all_columns: bool = False) -> Callable[[], Level]:
    return lambda: finish(loading(name, ReadOptions(all_columns=all_columns))).level


def _street() -> Level:
    town = Town([(x, 0) for x in (0, 2, 4, 10, 12, 20)], house_names=list("ABCDEF"))
    return Level(town, nearest_plan(town, [(0, 0), (4, 0)]), name_trucks(2), CutTheBill())


SCRIPT = (
    Topic(
        "Grayville",
        _level("grayville"),
        "steps",
        "The consultant knows only two moves. Can he beat your bill?",
        "Nothing changes, so he stops. That loop is k-means.",
        cost="gas",
    ),
    Topic(
        "On paper",
        _street,
        "steps",
        "Houses at 0, 2, 4, 10, 12 and 20; trucks at 0 and 4. Where do they end?",
        "Inertia fell at every step, and now neither move can lower it.",
    ),
    Topic(
        "The farm: the mean",
        _level("farm"),
        "steps",
        "One house lies far out. What will it do to its truck?",
        "The mean is best for squared distance, so one far house drags it away.",
        cost="gas",
    ),
    Topic(
        "The farm: the median",
        _level("farm"),
        "steps",
        "The same start, but trucks now drive to the spot with the least gas.",
        "The median feels only the farm's direction, not its distance.",
        RunOptions(center="median"),
        cost="gas",
    ),
    Topic(
        "A start at random",
        _level("opening-day"),
        "film",
        "Five groups, five trucks. Will each group get one?",
        "A local minimum: poor, but no step leads out.",
        RunOptions("random", seed=0),
    ),
    Topic(
        "A start by k-means++",
        _level("opening-day"),
        "film",
        "Will each group get one now?",
        "Far houses were likelier, so the trucks spread out. Is that always enough?",
        RunOptions("kmeans++", seed=2),
    ),
    Topic("200 starts", _level("opening-day"), "starts"),
    Topic("How many trucks?", _level("campus"), "elbow"),
    Topic(
        "Unlike units",
        _level("bad-survey"),
        "film",
        "Two streets, but east is in feet and north in yards. How will they be split?",
        "West from east: the axis with the larger numbers decides.",
    ),
    Topic(
        "Standardised",
        _level("bad-survey"),
        "film",
        "The same houses and trucks. How will they be split now?",
        "Each street has its truck. Check the units before you trust a cluster.",
        standardized=True,
    ),
    Topic(
        "A ring",
        _level("ring-road"),
        "film",
        "A ring and its middle: two groups, two trucks. Can he find them?",
        "The border between two trucks is straight, so no start can.",
    ),
    Topic(
        "Iris",
        _data_set("iris"),
        "film",
        "Shape is the species, which the consultant is not told. Will he find them?",
        "Nearly. The index is 1 for a perfect match, and about 0 for chance.",
    ),
    Topic(
        "Penguins: all columns",
        _data_set("penguins", all_columns=True),
        "film",
        "Four columns, standardised. Two principal components keep 88% of the variance.",
        "Gentoos stand apart. The other two overlap, and a straight border cuts both.",
    ),
)
