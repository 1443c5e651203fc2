"""What each star asks for. Every star is strictly better than the level's start."""

import math

from game.rules.goals import ChooseTheStart, CutTheBill, Goal
from game.rules.level import Par

THREE_STARS, TWO_STARS, ONE_STAR = 0.0025, 0.005, 0.05  # above the best, the best, and two stars
BUDGET_SLACK = 4  # a budget leaves no moves for fine adjustment
SHARES_OF_THE_WAY = (0.25, 0.6, 0.95)  # from the given start's ending to the best ending


def stars_for(goal: Goal, par: Par, score: float) -> int:
    def reached(star: float) -> bool:
        # A score that is written just like the threshold must not miss it by an unseen digit.
        looks_equal = goal.show(score) == goal.show(star) and math.isclose(
            score, star, rel_tol=2e-4
        )
        return not goal.beats(star, score) or (looks_equal and goal.beats(score, par.start))

    return sum(map(reached, par.stars))


def set_par(
    goal: Goal, start: float, best: float, consultant: float | None = None, proven: bool = False
) -> Par:
    stars: tuple[float, ...]
    if not clearly_beats(goal, best, start):
        stars = ()
    elif isinstance(goal, CutTheBill):
        stars = _bill_stars(goal, start, best, consultant)
    elif isinstance(goal, ChooseTheStart):
        stars = tuple(start + share * (best - start) for share in SHARES_OF_THE_WAY)
    else:
        # Marking nothing misses every house that switches, so `start` is their number.
        stars = (start // 2, (start + 1) // 4, 0.0)
    return Par(start, best, stars, consultant, proven)


def clearly_beats(goal: Goal, score: float, other: float) -> bool:
    """Better by more than the last digits of a search for a median."""
    return goal.beats(score, other) and not math.isclose(score, other, rel_tol=1e-7)


def _bill_stars(
    goal: CutTheBill, start: float, best: float, consultant: float | None
) -> tuple[float, ...]:
    def earned(star: float, harder: float) -> float:
        """A star that the start would get for nothing moves halfway to the next harder mark."""
        return star if clearly_beats(goal, star, start) else (harder + start) / 2

    slack, rival = 1, consultant or 0.0
    if goal.budget:
        # A puzzle may be built to stump the consultant, and a tie would then be no feat.
        slack, rival = BUDGET_SLACK, min(rival, (start + best) / 2)
    if goal.rent:
        rival = min(rival, (rival + best) / 2)  # the consultant never hires or fires
    three = earned(best * (1 + slack * THREE_STARS), best)
    two = earned(max(best * (1 + slack * TWO_STARS), rival), three)
    return earned(two * (1 + ONE_STAR), two), two, three
