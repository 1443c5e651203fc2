"""What a player may wait for in a puzzle: a hint, a duel's reply, a daily or a fresh town."""

import datetime

import numpy as np

from game.engine.tasks import finish, results
from game.files.campaign import campaign_level, level_ids
from game.rules.attempt import Attempt
from game.rules.baselines import baselines
from game.rules.generator.codes import PuzzleCode
from game.rules.generator.fresh import freshening
from game.rules.generator.puzzles import generating
from game.rules.goals.duel import Duel
from game.rules.goals.puzzle import Puzzle
from game.rules.referee import play
from tests.benchmarks.measuring import table, timed

FIRST_DAY = datetime.date(2027, 3, 1)
DAYS = 35  # every kind at every weekday's difficulty
FRESH_TOWNS = 3  # for each level


def report():
    waits = {
        "The consultant's reply in a duel": replies(),
        "A hint": hints(),
        "A daily or endless puzzle": dailies(),
        "A fresh town": fresh_towns(),
    }
    rows = (row(what, [*measured]) for what, measured in waits.items())
    table("Puzzles: waits in ms", ["What", "Cases", "Usual", "Longest", "In"], rows)


def row(what, measured):
    usual, (longest, where) = np.median([seconds for seconds, _ in measured]), max(measured)
    return what, len(measured), f"{1000 * usual:.0f}", f"{1000 * longest:,.0f}", where


def replies():
    for level in map(campaign_level, level_ids()):
        if isinstance(level.goal, Duel):
            yield timed(play, level, level.opening, level.solution[0])[0], level.town.name


def hints():
    for level in map(campaign_level, level_ids()):
        goal, (known,) = level.goal, results(baselines(level))
        if isinstance(goal, Puzzle):
            seconds, _ = timed(goal.hints, level, Attempt(level, known.moves).position)
        else:
            seconds, _ = timed(finish, goal.good_move(level, level.opening, known))
        yield seconds, level.town.name


def dailies():
    for day in range(DAYS):
        code = PuzzleCode.daily(FIRST_DAY + datetime.timedelta(day))
        yield timed(finish, generating(code))[0], code.description


def fresh_towns():
    for level in map(campaign_level, level_ids()):
        for number in range(FRESH_TOWNS):
            yield timed(finish, freshening(level, number))[0], level.town.name
