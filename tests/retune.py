"""Recompute every level's par and solution and rewrite its file: `python -m tests.retune`.

Name level ids to retune only those.
"""

import sys
from dataclasses import replace
from itertools import permutations

import numpy as np

from game.files.campaign import campaign_level, level_ids
from game.files.data import LEVELS
from game.files.town_file import save_town
from game.rules.attempt import Attempt
from game.rules.goals import ChooseTheStart, CutTheBill, Predict
from game.rules.moves import Drag, Mark, Reassign
from game.rules.par import final_rivals
from game.rules.routes import is_free_play, route
from game.rules.stars import clearly_beats, set_par, stars_for

TRIES = 3000


def retuned(level):
    found = final_rivals(level, TRIES)
    par = found.par
    if isinstance(level.goal, Predict):
        moves = [Mark((house,)) for house in sorted(level.goal.answer(level.town, level.start))]
    elif isinstance(level.goal, ChooseTheStart):
        moves = steadiest(level, found)
        # The walk may have stumbled on a better ending.
        par = set_par(level.goal, par.start, score_of(level, moves), par.consultant)
    elif is_free_play(level):
        moves = [move for move, _ in route(level, level.opening, found.best)]
    else:
        moves = found.moves
    clicks = [click for move in moves for click in one_house_at_a_time(move)]
    return replace(level, par=par, solution=tuple(clicks))


def one_house_at_a_time(move):
    if isinstance(move, Reassign):
        return [Reassign((house,), move.truck) for house in move.houses]
    return [move]


def score_of(level, moves):
    return level.score(Attempt(level, moves).position)


def bounds(level):
    spots = np.vstack([level.town.houses, level.start.trucks])
    return spots.min(axis=0), spots.max(axis=0)


def pixel(level):
    """One pixel of a small window's map, in the town's units."""
    low, high = bounds(level)
    return ((high - low) / (520, 360)).max()


def shaken(level, moves, pixels, random):
    """The same moves by a hand that misses by up to so many pixels each way."""
    if isinstance(level.goal, CutTheBill) and (level.goal.driveways or "snap" in level.tools):
        on_house = [(x, y) for x, y in level.town.houses.tolist()]
    else:
        on_house = []

    def shake(move):
        if not isinstance(move, Drag) or (move.x, move.y) in on_house:
            return move
        spot = (move.x, move.y) + random.uniform(-pixels, pixels, 2) * pixel(level)
        return Drag(move.truck, *np.clip(spot, *bounds(level)).tolist(), move.dispatch)

    return [shake(move) for move in moves]


def steadiest(level, found):
    """Drags from the middle of the starts that lead to the best ending."""
    par, walk = found.par, np.random.default_rng(0)

    def ends_best(moves):
        return not clearly_beats(level.goal, par.best, score_of(level, moves))

    def steadiness(moves):
        hand = np.random.default_rng(1)
        scores = (score_of(level, shaken(level, moves, 2 + miss, hand)) for miss in range(50))
        return sum(stars_for(level.goal, par, score) == 3 for score in scores)

    # Driving straight to where trucks end up is the easiest start to understand, if it works.
    direct = (
        [Drag(truck, x, y) for truck, (x, y) in enumerate(spots)]
        for spots in permutations(found.best.trucks.tolist(), level.goal.budget)
    )
    drags = max(filter(ends_best, [*direct, found.moves]), key=steadiness)
    most = steadiness(drags)
    for _ in range(400):
        other = shaken(level, drags, walk.choice([10, 30, 90]), walk)
        if most < 50 and ends_best(other):
            steady = steadiness(other)
            if steady > most:
                drags, most = other, steady
    return drags


if __name__ == "__main__":
    for level_id in sys.argv[1:] or level_ids():
        level = retuned(campaign_level(level_id))
        save_town(level, LEVELS / f"{level_id}.json")
        print(level_id, level.par)
