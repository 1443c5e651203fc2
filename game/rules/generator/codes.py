"""The codes of the daily and endless puzzles, such as DAILY-2027-01-04 and BAYS-EASY-12."""

import datetime
import re
from dataclasses import dataclass

from game.engine.errors import BadInput

KINDS = {
    "bays": "Bays",
    "plots": "Plots",
    "orders": "Extra orders",
    "stretch": "Stretch",
    "hire": "Hire and fire",
}
DIFFICULTIES = ("easy", "medium", "hard")
DAILY = "DAILY-"
_WEEK = ("easy", "easy", "medium", "medium", "hard", "hard", "medium")  # from Monday
_CODE = re.compile(
    rf"\b(?:{DAILY}(\d{{4}}-\d\d-\d\d)|({'|'.join(KINDS)})-({'|'.join(DIFFICULTIES)})-(\d{{1,9}}))\b",
    re.IGNORECASE | re.ASCII,
)
_LONGEST_MESSAGE = 500


@dataclass(frozen=True)
class PuzzleCode:
    kind: str
    difficulty: str
    number: int = 0  # in its endless series
    day: datetime.date | None = None

    @classmethod
    def daily(cls, day: datetime.date) -> "PuzzleCode":
        """Five kinds and seven weekdays: every kind meets every difficulty."""
        return cls(list(KINDS)[day.toordinal() % len(KINDS)], _WEEK[day.weekday()], day=day)

    @property
    def series(self) -> str:
        """How the codes of all its fellows begin."""
        return DAILY if self.day else f"{self.kind}-{self.difficulty}-".upper()

    @property
    def description(self) -> str:
        return f"{KINDS[self.kind]}, {self.difficulty}"

    def __str__(self) -> str:
        return f"{self.series}{self.day or self.number}"


def today() -> datetime.date:
    return datetime.date.today()


def read_code(text: str) -> PuzzleCode | None:
    """None if this is not a puzzle's code, and nothing else."""
    found = _CODE.fullmatch(text.strip())
    if not found:
        return None
    day, kind, difficulty, number = found.groups()
    if not day:
        return PuzzleCode(kind.lower(), difficulty.lower(), int(number))
    try:
        return PuzzleCode.daily(datetime.date.fromisoformat(day))
    except ValueError as error:
        raise BadInput(f"There is no day {day}. Write the year, the month, the day.") from error


def code_in(text: str) -> str | None:
    """A code on its own or in a shared result; not one that a table happens to hold."""
    if len(text) > _LONGEST_MESSAGE:
        return None
    found = _CODE.search(text) if "Grayville" in text else _CODE.fullmatch(text.strip())
    return found[0].upper() if found else None
