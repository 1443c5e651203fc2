"""Surprise me: a town to cut the bill in, from any short code."""

from game.engine.consultant import settle
from game.engine.costs import gas
from game.engine.errors import BadInput
from game.engine.plan import nearest_plan
from game.rules.dice import Dice, spaced
from game.rules.generator.layout import lettered, town_name
from game.rules.goals.cut import CutTheBill
from game.rules.level import Level
from game.rules.story import Story
from game.rules.tools import Tool
from game.rules.truck_names import name_trucks

LONGEST_CODE = 24
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that look like another
_HOUSE_GAP, _HAMLET_GAP, _HAMLET_REACH = 10, 40, 15
_CLEAR_WIN = 1.08  # the consultant's bill over that of a truck in each hamlet
_CANDIDATES = 40

# Moving one truck or house at a time leads into the consultant's trap, so the way out has to be
# seen. The buttons come later, as help. The goal stays plain, since it names the saved progress.
_TOOLS: frozenset[Tool] = frozenset({"drag", "reassign", "consultant", "newcomer", "sandbox"})


def surprise(code: str) -> Level:
    """The code's town: the first of its candidates in which the consultant is clearly beaten."""
    code = code.strip().upper()
    if not 0 < len(code) <= LONGEST_CODE or not code.isprintable():
        raise BadInput(f"A town's code has 1 to {LONGEST_CODE} letters or digits, such as PIZZA.")
    dice = Dice(code)
    name = f"{town_name(dice)} ({code})"
    candidates = []
    for _ in range(_CANDIDATES):
        level, margin = _candidate(dice, name)
        if margin >= _CLEAR_WIN:
            return level
        candidates.append((level, margin))
    return max(candidates, key=lambda candidate: candidate[1])[0]


def new_code(seed: int) -> str:
    dice = Dice(str(seed))
    return "".join(dice.pick(_CODE_LETTERS) for _ in range(5))


def _candidate(dice: Dice, name: str) -> tuple[Level, float]:
    """A town of hamlets and stray houses, and by what factor the consultant loses in it."""
    hamlets = spaced([dice.spot(_HAMLET_REACH) for _ in range(60)], _HAMLET_GAP)
    hamlets = hamlets[: dice.between(3, 5)]
    plots = [dice.near(at, _HAMLET_REACH) for _ in range(14) for at in hamlets]
    houses = spaced([dice.spot() for _ in range(4)] + plots, _HOUSE_GAP)[: dice.between(20, 26)]
    town = lettered(houses, name)

    trucks = spaced([dice.spot(_HOUSE_GAP) for _ in range(60)], 2 * _HOUSE_GAP)[: len(hamlets)]
    start = nearest_plan(town, trucks)
    story = Story(text="A town that nobody has planned for. The consultant is already on the way.")
    goal = CutTheBill()
    level = Level(town, start, name_trucks(len(trucks)), goal, _TOOLS, goal.tools - _TOOLS, story)
    consultant = settle(town, start).gas
    # The start must lose to the consultant, or there would be nobody to race.
    if len(trucks) < max(len(hamlets), 3) or consultant >= gas(town, start):
        return level, 0.0
    return level, consultant / settle(town, nearest_plan(town, hamlets)).gas
