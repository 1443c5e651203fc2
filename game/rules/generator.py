"""Towns from short codes. They are built from whole numbers, so every machine gets the same."""

import datetime
import hashlib
import string
from itertools import count

from game.engine.consultant import settle
from game.engine.costs import gas
from game.engine.errors import BadInput
from game.engine.plan import nearest_plan
from game.engine.town import Town
from game.rules.goals.cut import CutTheBill
from game.rules.level import Level
from game.rules.story import Story
from game.rules.truck_names import name_trucks

Spot = tuple[int, int]

LONGEST_CODE = 24
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that look like another
_WIDTH, _HEIGHT = 120, 90
_HOUSE_GAP, _HAMLET_GAP, _HAMLET_REACH = 10, 40, 15
_CLEAR_WIN = 1.08  # the consultant's bill over that of a truck in each hamlet
_CANDIDATES = 40

_FIRST_HALVES = (
    *("Basil", "Crust", "Dough", "Olive", "Pepper", "Oven", "Caper", "Garlic"),
    *("Onion", "Slice", "Yeast", "Flour", "Pesto", "Chilli", "Fennel", "Thyme"),
)
_SECOND_HALVES = ("ford", "bury", "wick", "ham", "field", "bridge", "stead", "mouth")


def surprise(code: str) -> Level:
    """The code's town: the first of its candidates in which the consultant is clearly beaten."""
    code = code.strip().upper()
    if not 0 < len(code) <= LONGEST_CODE or not code.isprintable():
        raise BadInput(f"A town's code has 1 to {LONGEST_CODE} letters or digits, such as PIZZA.")
    dice = _Dice(code)
    name = f"{dice.pick(_FIRST_HALVES)}{dice.pick(_SECOND_HALVES)} ({code})"
    candidates = []
    for _ in range(_CANDIDATES):
        level, margin = _candidate(dice, name)
        if margin >= _CLEAR_WIN:
            return level
        candidates.append((level, margin))
    return max(candidates, key=lambda candidate: candidate[1])[0]


def daily_code(day: datetime.date) -> str:
    return day.isoformat()


def new_code(seed: int) -> str:
    dice = _Dice(str(seed))
    return "".join(dice.pick(_CODE_LETTERS) for _ in range(5))


class _Dice:
    """Numbers from a hash of the code: unlike a library's generator, it can never change."""

    def __init__(self, code: str) -> None:
        self._hashes = (hashlib.sha256(f"{code}/{roll}".encode()).digest() for roll in count())

    def between(self, low: int, high: int) -> int:
        return low + int.from_bytes(next(self._hashes)) % (high - low + 1)

    def pick(self, choices: str | tuple[str, ...]) -> str:
        return choices[self.between(0, len(choices) - 1)]

    def spot(self, margin: int = 0) -> Spot:
        return self.between(margin, _WIDTH - margin), self.between(margin, _HEIGHT - margin)

    def near(self, spot: Spot, reach: int) -> Spot:
        return spot[0] + self.between(-reach, reach), spot[1] + self.between(-reach, reach)


def _candidate(dice: _Dice, name: str) -> tuple[Level, float]:
    """A town of hamlets and stray houses, and by what factor the consultant loses in it."""
    hamlets = _spaced([dice.spot(_HAMLET_REACH) for _ in range(60)], _HAMLET_GAP)
    hamlets = hamlets[: dice.between(3, 5)]
    plots = [dice.near(at, _HAMLET_REACH) for _ in range(14) for at in hamlets]
    houses = _spaced([dice.spot() for _ in range(4)] + plots, _HOUSE_GAP)[: dice.between(20, 26)]
    town = Town(houses, name=name, house_names=list(string.ascii_uppercase[: len(houses)]))

    trucks = _spaced([dice.spot(_HOUSE_GAP) for _ in range(60)], 2 * _HOUSE_GAP)[: len(hamlets)]
    start = nearest_plan(town, trucks)
    story = Story(text="A town that nobody has planned for. The consultant is already on the way.")
    level = Level(town, start, name_trucks(len(trucks)), CutTheBill(), story=story)
    consultant = settle(town, start).gas
    # The start must lose to the consultant, or there would be nobody to race.
    if len(trucks) < max(len(hamlets), 3) or consultant >= gas(town, start):
        return level, 0.0
    return level, consultant / settle(town, nearest_plan(town, hamlets)).gas


def _spaced(spots: list[Spot], gap: int) -> list[Spot]:
    """The spots that keep their distance from all those before them."""
    kept: list[Spot] = []
    for x, y in spots:
        if all((x - a) ** 2 + (y - b) ** 2 >= gap**2 for a, b in kept):
            kept.append((x, y))
    return kept
