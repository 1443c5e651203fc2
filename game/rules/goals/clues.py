"""Hints for a puzzle that has no author: facts about its winning run, from the ending backwards."""

from collections.abc import Sequence

import numpy as np

from game.engine.consultant import HalfStep
from game.rules.level import Hint
from game.rules.moves import Highlight
from game.rules.wording import counted, listed, shortened


def facts(run: Sequence[HalfStep], settled: int) -> list[Hint]:
    """Houses from number `settled` on are ones that the answer builds."""
    town, first, last = run[0].town, run[0].plan.assignment, run[-1].plan.assignment

    def names(houses: list[int]) -> str:
        old = [shortened(town.house_name(house)) for house in houses if house < settled]
        built = len(houses) - len(old)
        return listed(old + [counted(built, "new house")] * bool(built))

    # The group that the run changes most is the one that a player is least likely to see.
    changes = {truck: np.sum((first == truck) != (last == truck)) for truck in set(last.tolist())}
    group, *others = (
        np.flatnonzero(last == truck).tolist()
        for truck in sorted(changes, key=lambda truck: -changes[truck])
    )
    ringed = Highlight(tuple(house for house in group if house < settled))
    texts = []
    if len(others) > 1:
        texts.append(f"The other trucks end with {'; '.join(map(names, others))}.")
    if switchers := np.flatnonzero(first != last).tolist():
        texts.append(f"The groups start like that, except for {names(switchers)}.")
    else:
        texts.append("Every house ends with the truck that it starts with.")
    return [
        Hint(f"In the answer, one truck ends with just {names(group)}.", ringed),
        *map(Hint, texts),
    ]
