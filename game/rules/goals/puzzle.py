"""Goals that are won or lost: the player makes a few choices, and takes their hands off."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import ClassVar

from game.engine.consultant import HalfStep, consult
from game.engine.tasks import Stream
from game.engine.town import Town
from game.rules.effort import Effort, Run
from game.rules.goals.cut import CutTheBill
from game.rules.level import Count, Goal, Hint, Level
from game.rules.narration import narrate
from game.rules.par import Baselines, Par
from game.rules.position import Position


class Puzzle(Goal, frozen=True):
    """A subclass gives `opening`, `choose`, `conditions`, `granted`, `census` and `clues`."""

    runs: Count = 3  # the most that the third star allows
    needs = frozenset({"choose"})
    needs_flat_map = True
    advice: ClassVar[str] = "Picture each truck in the middle of its houses. Who switches then?"

    def conditions(self, town: Town) -> list[str]:
        """All that has to be true at the end, each as a short sentence."""
        raise NotImplementedError

    def granted(self, town: Town, position: Position, half: HalfStep) -> tuple[bool, ...]:
        """Which conditions hold at this half-step of the position's run."""
        raise NotImplementedError

    def clues(self, level: Level, answer: Position) -> list[Hint]:
        """Parts of the answer, from the least telling on. Together they do not give it away."""
        return []

    def hints(self, level: Level, answer: Position) -> list[Hint]:
        """All that the player can ask for, in order, short of the answer itself."""
        return [self.nudge(level, level.opening), *self.clues(level, answer)]

    def run(self, town: Town, position: Position) -> Iterator[HalfStep]:
        """From step 1, which the player has seen while setting up."""
        return islice(consult(*self.handover(town, position)), 1, None)

    def narrate(self, before: HalfStep, now: HalfStep, position: Position) -> str:
        if now is before:
            return "Every house starts with its nearest truck."
        return narrate(before, now, position.truck_names, "mean")

    def judge(self, town: Town, position: Position) -> Run:
        (end,) = deque(self.run(town, position), maxlen=1)
        return Run(dict(position.choices), self.granted(town, position, end))

    def score(self, town: Town, position: Position) -> float:
        """The conditions that fail."""
        if self.still_to_do(position):
            return len(self.conditions(town))
        return self.judge(town, position).granted.count(False)

    def show(self, score: float) -> str:
        return "Lost" if score else "Won"

    def thresholds(self, start: float, best: float, consultant: float | None) -> tuple[float, ...]:
        return () if best else (0.0, 0.0, 0.0)

    def stars(self, par: Par, score: float, effort: Effort | None = None) -> int:
        return 0 if score else sum(self.feats(effort or Effort()))

    def feats(self, effort: Effort) -> tuple[bool, bool, bool]:
        """Which stars a win would earn: for the win, for no hint, and for few runs."""
        runs = len(effort.runs) + (not effort.solved)
        fair = not effort.answer_shown
        return fair, fair and not effort.hints, fair and runs <= self.runs

    def solve(self, level: Level, tries: int | None = None) -> Stream[Baselines]:
        solution = (yield from self.census(level)).solution
        lost = float(len(self.conditions(level.town)))
        par = self.set_par(lost, lost if solution is None else 0.0, proven=solution is not None)
        yield Baselines(par, None, level.start, solution or ())

    def has_rival(self, level: Level) -> bool:
        return False

    def nudge(self, level: Level, position: Position) -> Hint:
        return Hint(level.story.nudge or self.advice)

    def for_other_trucks(self) -> Goal:
        return CutTheBill()

    @property
    def start_matters(self) -> bool:
        return True
