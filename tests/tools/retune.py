"""Recompute every level's par and solution and rewrite its file: `python -m tests.tools.retune`.

Name level ids to retune only those.
"""

import math
import sys
from dataclasses import replace
from itertools import permutations

import numpy as np

from game.engine.tasks import finish
from game.files.campaign import campaign_level, level_ids
from game.files.paths import LEVELS
from game.files.town_file import save_town
from game.rules.attempt import Attempt
from game.rules.baselines import final_baselines
from game.rules.goals.cut import CutTheBill
from game.rules.goals.predict import Predict
from game.rules.goals.puzzle import Puzzle
from game.rules.goals.routes import route
from game.rules.goals.start import ChooseTheStart
from game.rules.moves import Drag, Mark, Reassign

TRIES = 600


def retuned(level):
    found = final_baselines(level, TRIES)
    par = found.par
    if isinstance(level.goal, Puzzle):
        moves = found.moves
    elif isinstance(level.goal, Predict):
        moves = [
            Mark((house,)) for house in sorted(finish(level.goal.answer(level.town, level.opening)))
        ]
    elif isinstance(level.goal, ChooseTheStart):
        moves = steadiest(level, found)
        # The best plan on show is the solution's ending, so the par must be that one's too.
        par = level.goal.set_par(par.start, score_of(level, moves), par.consultant)
    elif level.is_free_play:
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
        on_house = level.town.houses.tolist()
    else:
        on_house = []

    def shake(move):
        if not isinstance(move, Drag) or any(
            math.dist((move.x, move.y), house) < 1e-9 for house in on_house
        ):
            return move
        spot = (move.x, move.y) + random.uniform(-pixels, pixels, 2) * pixel(level)
        return Drag(move.truck, *np.clip(spot, *bounds(level)).tolist(), move.dispatch)

    return [shake(move) for move in moves]


def steadiest(level, found):
    """Drags from well inside the starts that earn three stars; of those, the ones that end best."""
    goal, walk = level.goal, np.random.default_rng(0)

    def wins(moves):
        return goal.stars(found.par, score_of(level, moves)) == 3

    def merit(moves):
        hand = np.random.default_rng(1)
        misses = range(2, 30)
        forgiven = next((px for px in misses if not wins(shaken(level, moves, px, hand))), 30)
        return forgiven, round(score_of(level, moves), 6) * (1 if goal.highest_wins else -1)

    # Driving straight to where trucks end up is the easiest start to understand, if it works.
    direct = (
        [Drag(truck, x, y) for truck, (x, y) in enumerate(spots)]
        for spots in permutations(found.best.trucks.tolist(), goal.budget)
    )
    drags = max(filter(wins, [*direct, found.moves]), key=merit)
    most = merit(drags)
    for _ in range(600):
        other = shaken(level, drags, walk.choice([10, 30, 90]), walk)
        if wins(other) and (worth := merit(other)) > most:
            drags, most = other, worth
    return drags


if __name__ == "__main__":
    for level_id in sys.argv[1:] or level_ids():
        level = retuned(campaign_level(level_id))
        save_town(level, LEVELS / f"{level_id}.json")
        print(level_id, level.par)
