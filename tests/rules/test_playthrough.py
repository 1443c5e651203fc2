"""Scores, stars and saving, with no window."""

from contextlib import closing
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from game.engine.errors import BadInput
from game.engine.plan import nearest_plan
from game.engine.tasks import finish, results
from game.files.campaign import campaign, campaign_level
from game.files.saves import Saves
from game.rules.attempt import Attempt
from game.rules.baselines import baselines, final_baselines
from game.rules.goals.cut import CutTheBill
from game.rules.goals.predict import Predict
from game.rules.goals.start import ChooseTheStart
from game.rules.moves import Dispatch, Drag, Drive, IllegalMove, Reassign
from game.rules.par import Baselines
from game.rules.playthrough import Playthrough
from game.rules.referee import adoption, play
from tests.rules.playing import level_of


@pytest.mark.parametrize("level", campaign(), ids=lambda level: level.id)
def test_a_level_is_won_and_remembered(level):
    with closing(Saves()) as saves:
        game = Playthrough(Attempt(level), saves)
        for move in level.solution:
            game.make(move)
        assert game.stars == 3 * level.goal.scores_every_move
        assert game.commit().score == pytest.approx(level.par.best)
        again = Playthrough(saves.attempt(level), saves)
    assert (again.stars, again.committed, again.attempt.moves) == (3, True, game.attempt.moves)
    assert again.tools == level.tools | level.later_tools


def test_a_grader_needs_no_storage_and_help_earns_nothing():
    level = campaign_level("grayville")
    (known,) = results(baselines(level))
    game = Playthrough(Attempt(level))
    game.make(adoption(level.town, known.best))
    assert (round(game.commit().score, 2), game.stars, game.record) == (115.93, 0, None)


def test_a_player_who_beats_the_best_found_replaces_it():
    level = level_of()
    game = Playthrough(Attempt(level))
    game.take_baselines(Baselines(level.goal.set_par(32, 20, 25), None, level.start, final=True))
    game.make(Drag(0, 2, 0))
    assert not game.outdid_search
    game.make(Drag(1, 12, 0, dispatch=True))
    assert (game.outdid_search, game.par.best, game.par.proven) == (True, 14, False)
    assert game.baselines.best is game.position.plan
    assert game.par.stars[2] == pytest.approx(14 * 1.0025)


def test_hints_still_lead_somewhere_once_the_search_is_beaten():
    level = level_of(goal=CutTheBill(budget=2))
    line = (Drag(1, 10, 0, dispatch=True),)
    found = Attempt(level, line).position
    game = Playthrough(Attempt(level))
    par = level.goal.set_par(32, level.score(found))
    game.take_baselines(Baselines(par, None, found.plan, line, final=True))
    for move in (Drag(1, 12, 0, dispatch=True), Drag(0, 2, 0)):
        game.make(move)
    game.undo()
    game.undo()
    assert game.outdid_search
    assert finish(game.good_move()).move == line[0]


def test_beating_a_campaign_level_s_best_leaves_its_stars_alone():
    tuned = campaign_level("sabotage")
    level = replace(tuned, par=tuned.goal.set_par(tuned.par.start, 480, tuned.par.consultant))
    game = Playthrough(Attempt(level))
    game.take_baselines(*results(baselines(level)))
    for move in level.solution:
        game.make(move)
    game.commit()
    assert (round(game.par.best), game.par.stars) == (604, level.par.stars)


@pytest.mark.parametrize(
    ("goal", "tools", "cure"),
    [
        (Predict(), ["drag"], "mark"),
        (ChooseTheStart(), ["reassign", "mark"], "drag"),
        (CutTheBill(), ["auto", "consultant"], "reassign"),
    ],
)
def test_a_level_whose_tools_cannot_reach_its_goal_is_refused(goal, tools, cure):
    with pytest.raises(
        BadInput, match=f"'{goal.kind()}' cannot be reached .*{tools[0]}.*: .*{cure}"
    ):
        level_of(goal=goal, tools=tools, later=[cure])


def cheapest_reachable(level):
    """Every position that the referee allows, where drags can only end at houses."""
    trucks, houses = range(len(level.truck_names)), range(len(level.town))
    spots = level.town.houses.tolist()
    moves = [Drag(t, *spot, follow) for t, spot, follow in product(trucks, spots, (False, True))]
    moves += [Reassign((house,), truck) for house, truck in product(houses, trucks)]
    moves += [Dispatch(), Drive("mean"), Drive("median"), Drive("medoid")]
    moves = [move for move in moves if move.tools <= level.tools]
    scores, waiting = {}, [level.opening]
    for position in waiting:  # breadth first, so each plan is first reached in the fewest moves
        for move in moves:
            try:
                after = play(level, position, move)
            except IllegalMove:
                continue
            key = after.plan.trucks.round(6).tobytes(), after.plan.assignment.tobytes()
            if key not in scores:
                scores[key] = level.score(after)
                waiting.append(after)
    return min(level.score(level.opening), *scores.values())


TOOLS = [
    ("drag", "auto"),
    ("drag", "dispatch"),
    ("drag",),
    ("drag", "reassign"),
    ("reassign",),
    ("dispatch", "medoid"),
    ("dispatch", "mean"),
]


@pytest.mark.parametrize("tools", TOOLS, ids="+".join)
def test_whatever_is_called_proven_is_the_best_that_the_referee_allows(tools):
    random, proven = np.random.default_rng(len("".join(tools))), 0
    for cost, budget, _ in product(("gas", "inertia"), (None, 1, 2), range(2)):
        houses = random.integers(0, 9, (5, 2))
        orders = random.permutation([0, random.integers(2), 1, 2, 3])
        goal = CutTheBill(cost=cost, budget=budget, driveways="mean" not in tools)
        level = level_of(houses, random.permutation(houses)[:2], goal, tools, orders=orders)
        level = replace(level, start=level.start.with_houses(range(5), random.integers(2, size=5)))
        par, least = final_baselines(level, tries=6).par, cheapest_reachable(level)
        assert par.best >= least - 1e-9
        assert not par.proven or par.best == pytest.approx(least)
        proven += par.proven
    assert proven


def test_the_centre_of_a_square_is_a_driveway_even_with_no_orders():
    square = [(0, 0), (10, 0), (0, 10), (10, 10), (5, 5)]
    level = level_of(square, [(0, 0)], CutTheBill(driveways=True), orders=[1, 1, 1, 1, 0])
    known = final_baselines(level)
    assert (round(known.par.best, 2), known.par.proven) == (28.28, True)
    assert nearest_plan(level.town, known.best.trucks).trucks.tolist() == [[5, 5]]
