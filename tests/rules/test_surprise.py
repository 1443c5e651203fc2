import datetime
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from msgspec import msgpack

from game.engine.centers import move_trucks
from game.engine.costs import gas
from game.engine.errors import BadInput
from game.engine.plan import Plan, nearest_plan
from game.files.saves import Saves
from game.rules.attempt import Attempt
from game.rules.baselines import final_baselines
from game.rules.generator.surprise import new_code, surprise
from game.rules.moves import Dispatch, Drag, Drive
from game.rules.playthrough import Playthrough


def test_a_code_always_gives_the_same_town():
    level = surprise("PIZZA")
    assert level.town.name == "Basilbury (PIZZA)"
    assert level.start.trucks.tolist() == [[86, 34], [44, 65], [24, 68], [64, 43], [107, 72]]
    assert level.fingerprint == "0556b8959684a3091d0b68f230e31110"
    assert new_code(1) == "4JQ53"


def test_case_and_spaces_do_not_matter_but_the_day_does():
    assert surprise(" pizza ").fingerprint == surprise("PIZZA").fingerprint
    days = [datetime.date(2027, 1, day) for day in range(1, 11)]
    assert len({surprise(day.isoformat()).fingerprint for day in days}) == 10


@pytest.mark.parametrize("seed", range(5))
def test_the_consultant_improves_on_the_start_and_can_be_clearly_beaten(seed):
    level = surprise(new_code(seed))
    par = final_baselines(level).par
    assert 1.05 * par.best < par.consultant < par.start
    gaps = np.linalg.norm(level.town.houses[:, None] - level.town.houses, axis=2)
    assert np.sort(gaps)[:, 1].min() >= 10


@pytest.mark.parametrize("code", ["", "  ", "x" * 25, "a\nb", "\ud800"])
def test_a_code_that_cannot_be_shared_is_refused(code):
    with pytest.raises(BadInput, match="1 to 24"):
        surprise(code)


def greedy(level):
    """Takes the best single move until none helps: a truck to a median, or a house to a truck."""
    town, plan = level.town, level.start
    while True:
        medians = move_trucks(town, plan, "median").trucks
        own = np.arange(len(medians))[:, None, None] == np.arange(len(medians))[:, None]
        plans = [plan.with_trucks(trucks) for trucks in np.where(own, medians, plan.trucks)]
        nearest = nearest_plan(town, plan.trucks).assignment
        for house in np.flatnonzero(nearest != plan.assignment):
            moved = np.arange(len(town)) == house
            plans.append(Plan(plan.trucks, np.where(moved, nearest, plan.assignment)))
        best = min(plans, key=lambda plan: gas(town, plan))
        if gas(town, best) > gas(town, plan) - 1e-6:
            return gas(town, plan)
        plan = best


def test_the_best_single_move_seldom_earns_three_stars():
    levels = [surprise(new_code(seed)) for seed in range(30)]
    stars = [level.goal.stars(final_baselines(level).par, greedy(level)) for level in levels]
    assert stars.count(3) <= len(levels) / 4


@pytest.mark.parametrize(
    "press", [Drive("median"), Drive("mean"), Drive("medoid"), Drag(0, 9, 9, dispatch=True)]
)
def test_no_button_earns_a_star(press):
    for seed in range(10):
        game = Playthrough(Attempt(surprise(new_code(seed))))
        assert not press.tools <= game.tools
        game.commit()
        best = game.record
        assert game.make(press)
        assert (game.helped, game.record) == (True, best)


def test_what_was_saved_with_every_tool_is_still_there():
    level = surprise("PIZZA")
    with closing(Saves()) as saves:
        old = Playthrough(
            Attempt(replace(level, tools=frozenset(), later_tools=frozenset())), saves
        )
        for move in (Drive("median"), Dispatch()):
            old.make(move)
        (key,) = saves.store.keys("attempt/")
        in_format_1 = {"moves": old.attempt.moves, "cursor": old.attempt.cursor}
        saves.store.put(key, msgpack.encode(in_format_1))
        new = Playthrough(saves.attempt(level), saves)
    assert new.record.score == old.record.score
    assert new.attempt.moves == old.attempt.moves
