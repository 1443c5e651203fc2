"""How hard and how fair a level is, found by trying every answer."""

from dataclasses import dataclass

import numpy as np

from game.engine.arrays import Floats
from game.rules.moves import Move
from game.rules.wording import counted

# What a player can foresee by eye.
MOST_STEPS, MOST_HOUSES = 6, 20  # the last step only confirms that nothing changes
LEAST_CLEARANCE = 4  # pixels
EASY = 0.1  # of the answers win
SMALLEST_MAP = (420, 350)  # the pixels that a town fills in the smallest window


def pixels_per_unit(points: Floats) -> Floats:
    """In the smallest window, for a map that shows these points; or for each row of such maps."""
    return np.asarray(1 / np.maximum((np.ptp(points, axis=-2) / SMALLEST_MAP).max(axis=-1), 1e-200))


@dataclass(frozen=True)
class Census:
    answers: int | None = None  # None where they cannot be counted
    winning: int | None = None
    # The winning answer that is easiest to foresee, and how hard even that one is.
    solution: tuple[Move, ...] | None = None
    steps: int | None = None
    clearance: float | None = None  # in pixels, from a house to a border or a truck to a wish's rim
    houses: int | None = None
    # The answers that grant every wish before a truck has moved, and those of them that win.
    tempting: int | None = None
    tempting_and_winning: int | None = None
    remarks: tuple[str, ...] = ()  # the goal's own

    @property
    def share(self) -> float | None:
        return self.winning / self.answers if self.answers and self.winning is not None else None

    @property
    def verdict(self) -> str:
        if self.share is None:
            return "The answers cannot be counted."
        wins = f"{self.winning:,} {'wins' if self.winning == 1 else 'win'}"
        return f"Of {counted(self.answers or 0, 'answer')}, {wins} ({self.share:.1%})."

    @property
    def unfair(self) -> list[str]:
        """Why nobody could be expected to foresee the answer."""
        doubts = ["No answer wins."] if self.winning == 0 else []
        if self.steps and self.steps > MOST_STEPS:
            doubts.append(
                f"The best answer takes {self.steps} steps; few can foresee over {MOST_STEPS}."
            )
        if self.houses and self.houses > MOST_HOUSES:
            doubts.append(f"There are {self.houses:,} houses; few can follow over {MOST_HOUSES}.")
        if self.clearance is not None and self.clearance < LEAST_CLEARANCE:
            doubts.append(
                f"It hangs on {self.clearance:.1f} pixels in the smallest window, which is a coin "
                f"toss; allow {LEAST_CLEARANCE} or more."
            )
        return doubts

    @property
    def doubts(self) -> list[str]:
        doubts = self.unfair
        if self.share is not None and self.share > EASY:
            doubts.append(f"Over {EASY:.0%} of the answers win, so a guess often will.")
        if self.tempting and 2 * (self.tempting_and_winning or 0) > self.tempting:
            doubts.append("Most answers that look right before a truck moves do win.")
        return [*doubts, *self.remarks]
