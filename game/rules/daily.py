"""How the daily and endless puzzles have gone: a day's verdict, the streak, and a result to share.

`efforts` are the player's, by code.
"""

import datetime
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Literal

from game.rules.effort import Effort
from game.rules.generator.codes import PuzzleCode
from game.rules.wording import counted

Verdict = Literal["open", "won", "lost"]
RUNS = 3  # decide a day
_SHARED_RUNS = 10


def verdict(effort: Effort) -> Verdict:
    """A lost day can still be solved, and stays lost."""
    if effort.solved and len(effort.runs) <= RUNS and not effort.answer_shown:
        return "won"
    return "lost" if effort.answer_shown or len(effort.runs) >= RUNS else "open"


def streak(efforts: Mapping[str, Effort], today: datetime.date) -> int:
    """The days won in a row up to today, or up to yesterday while today is open."""

    def days_ago(days: int) -> Verdict:
        code = PuzzleCode.daily(today - datetime.timedelta(days))
        return verdict(efforts.get(str(code), Effort()))

    first = int(days_ago(0) == "open")
    return next(days for days in count(first) if days_ago(days) != "won") - first


def next_in_series(efforts: Mapping[str, Effort], after: PuzzleCode) -> PuzzleCode:
    """The first later puzzle whose answer the player has not seen."""
    seen = {code for code, effort in efforts.items() if effort.solved or effort.answer_shown}
    later = (replace(after, number=number) for number in count(after.number + 1))
    return next(code for code in later if str(code) not in seen)


def can_be_shared(code: PuzzleCode, effort: Effort) -> bool:
    return verdict(effort) != "open" if code.day else effort.solved


def outcome(code: PuzzleCode, effort: Effort) -> str:
    hints = f", with {counted(effort.hints, 'hint')}" * bool(effort.hints)
    if effort.answer_shown:
        return "Gave up"
    if code.day and verdict(effort) == "lost":
        return f"Not solved in {RUNS} runs{hints}"
    return f"Solved in {counted(len(effort.runs), 'run')}{hints}"


def shared(code: PuzzleCode, effort: Effort) -> str:
    """A row of lamps for each run, which tells nothing of what was chosen."""
    runs = effort.runs[:RUNS] if code.day else effort.runs[-_SHARED_RUNS:]
    lamps = ("".join("●" if lit else "○" for lit in run.granted) for run in runs)
    return "\n".join([f"Grayville {code}", f"{code.description}. {outcome(code, effort)}.", *lamps])
