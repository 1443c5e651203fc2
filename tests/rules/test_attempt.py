"""The referee, the goals, and undo."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.plan import same_plan
from game.rules.attempt import Attempt
from game.rules.goals.cut import CutTheBill
from game.rules.goals.predict import Predict
from game.rules.goals.start import ChooseTheStart
from game.rules.moves import Dispatch, Drag, Drive, Fire, Hire, IllegalMove, Mark, Reassign, Restart
from game.rules.referee import adoption
from tests.rules.playing import level_of, random_moves
from tests.tools.retune import score_of

goals = st.sampled_from([CutTheBill(), CutTheBill(rent=3), ChooseTheStart(), Predict()])
counts = st.integers(0, 12)
players = st.integers(0, 10**6).map(np.random.default_rng)


def state(attempt):
    position = attempt.position
    plan = position.plan.trucks.tolist(), position.plan.assignment.tolist()
    return plan, position.truck_names, position.marks, position.spent, position.assisted


@given(goals, counts, players)
def test_undo_and_redo_restore_every_position(goal, count, player):
    attempt = Attempt(level_of(goal=goal))
    states = {0: state(attempt)}
    for _ in range(count):
        random_moves(attempt, 1, player)
        states[attempt.cursor] = state(attempt)
    for step in [attempt.undo] * (count + 1) + [attempt.redo] * (count + 1):
        step()
        assert state(attempt) == states[attempt.cursor]
    assert attempt.cursor == max(states)


@given(goals, counts, players)
def test_a_restart_can_be_undone(goal, count, player):
    level = level_of(goal=goal)
    attempt = random_moves(Attempt(level), count, player)
    before = state(attempt)
    attempt.make(Restart())
    assert state(attempt) == state(Attempt(level))
    attempt.undo()
    assert state(attempt) == before


@given(goals, counts, players)
def test_replaying_the_moves_gives_the_same_attempt(goal, count, player):
    attempt = random_moves(Attempt(level_of(goal=goal)), count, player)
    attempt.undo()
    assert state(Attempt(attempt.level, attempt.moves, attempt.cursor)) == state(attempt)


@given(st.integers(1, 5), players)
def test_a_budget_is_spent_but_never_overspent(budget, player):
    attempt = random_moves(Attempt(level_of(goal=CutTheBill(budget=budget, rent=1))), 40, player)
    assert len(attempt.moves) <= attempt.position.spent == budget


def test_a_sweep_pays_for_each_house_that_switches_and_undoes_as_one():
    attempt = Attempt(level_of(goal=CutTheBill(budget=3)))
    attempt.make(Reassign((0, 2, 3, 3), 0))
    assert attempt.position.spent == 2
    with pytest.raises(IllegalMove, match="Only 1 move left"):
        attempt.make(Reassign((4, 5), 0))
    attempt.undo()
    assert attempt.position is attempt.level.opening


def test_a_move_that_changes_nothing_is_free_and_keeps_the_redo():
    attempt = Attempt(level_of(), [Drag(0, 1, 1)], cursor=0)
    assert not any(attempt.make(move) for move in (Dispatch(), Drag(0, 0, 0), Restart()))
    assert attempt.can_redo
    assert attempt.make(Drive())
    assert (attempt.moves, attempt.can_redo) == ([Drive()], False)


@pytest.mark.parametrize(
    ("tools", "dispatch", "owners"),
    [
        (["drag"], False, [0, 0, 1, 1, 1, 1]),
        (["drag", "auto"], False, [0, 0, 0, 1, 1, 1]),
        (["drag", "dispatch"], True, [0, 0, 0, 1, 1, 1]),
    ],
)
def test_houses_follow_a_drag_only_when_asked(tools, dispatch, owners):
    attempt = Attempt(level_of(tools=tools), [Drag(1, 12, 0, dispatch)])
    assert attempt.position.plan.assignment.tolist() == owners


@pytest.mark.parametrize(
    "move",
    [
        Mark((0,)),
        Hire(1, 1),
        Drag(2, 0, 0),
        Drag(0, np.nan, 0),
        Reassign((6,), 0),
        Reassign((-1,), 0),
    ],
)
def test_a_refused_move_leaves_no_trace(move):
    attempt = Attempt(level_of())
    with pytest.raises(IllegalMove):
        attempt.make(move)
    assert (attempt.moves, attempt.position) == ([], attempt.level.opening)


def test_a_later_tool_marks_the_attempt_assisted_until_it_is_undone_or_restarted():
    attempt = Attempt(level_of(tools=["drag"], later=["mean"]))
    for move in (Drag(0, 1, 1), Drive(), Drag(0, 2, 2), Restart()):
        attempt.make(move)
    assert [position.assisted for position in attempt.history] == [False, False, True, True, False]


def test_adopting_a_plan_copies_it_exactly_and_is_assisted():
    level = level_of()
    plan = level.start.with_trucks([(3, 1), (15, 1)]).with_houses([5], 0)
    position = Attempt(level, [adoption(level.town, plan)]).position
    assert same_plan(position.plan, plan)
    assert position.assisted


def test_driveways_park_a_truck_at_the_nearest_house():
    attempt = Attempt(level_of(goal=CutTheBill(driveways=True)), [Drag(1, 11.2, 7)])
    assert attempt.position.plan.trucks[1].tolist() == [12, 0]


def test_hiring_and_firing_keep_names_and_the_last_truck():
    attempt = Attempt(level_of(goal=CutTheBill(rent=1)), [Hire(20, 0), Fire(0), Fire(0)])
    assert attempt.position.truck_names == ("blue",)
    with pytest.raises(IllegalMove, match="make the pizza"):
        attempt.make(Fire(0))


@pytest.mark.parametrize(
    ("goal", "moves", "score"),
    [
        (CutTheBill(), [], 2 + 6 + 8 + 16),
        (CutTheBill(cost="inertia"), [], 4 + 36 + 64 + 256),
        (CutTheBill(rent=5), [Hire(20, 0)], 2 + 6 + 8 + 3 * 5),
        (ChooseTheStart(), [], 2 + 2 + 4 + 2 + 6),  # the trucks end at 2 and 14
        (Predict(), [], 1),  # only the house at 4 switches
        (Predict(), [Mark((2, 3, 4)), Mark((4,), marked=False)], 1),
        (Predict(), [Mark((2,))], 0),
        (Predict(steps=1), [Mark((2,))], 1),
    ],
)
def test_scores_worked_out_on_paper(goal, moves, score):
    assert score_of(level_of(goal=goal), moves) == pytest.approx(score)


def test_rounding_beats_nothing_and_sabotage_aims_high():
    assert not CutTheBill().beats(0.3, 0.1 + 0.2)
    assert CutTheBill().beats(1, 2)
    assert ChooseTheStart(aim="highest").beats(2, 1)
