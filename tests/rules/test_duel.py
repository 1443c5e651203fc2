"""Duels, against a minimax that runs the consultant afresh for every game."""

import json
from itertools import count

import numpy as np
import pytest

from game.engine.consultant import settle
from game.engine.errors import BadInput
from game.engine.plan import nearest_plan
from game.engine.tasks import finish
from game.files.campaign import campaign
from game.files.town_file import decode_town, encode_town
from game.rules.attempt import Attempt
from game.rules.dice import Dice
from game.rules.generator.duel_towns import candidate
from game.rules.goals.duel import Duel, tally
from game.rules.moves import Choose, IllegalMove

SKILLS = ("greedy", "careful", "perfect")
DUELS = [level for level in campaign() if isinstance(level.goal, Duel)]


def duel(houses, bays, orders=None, **goal):
    orders = orders or [1] * len(houses)
    town = {
        "goal": {"kind": "duel", "bays": bays, **goal},
        "houses": [{"x": x, "y": y, "orders": n} for (x, y), n in zip(houses, orders, strict=True)],
    }
    return decode_town(json.dumps(town).encode(), "duel")


def street(xs=(0, 2, 4, 10, 12), bays=(0, 3, 13, 21), **goal):
    return duel([(x, 0) for x in xs], [(x, 1) for x in bays], **goal)


def played(level, *picks):
    return Attempt(level, [Choose("bays", picks)]).position


def random_duel(seed, skill):
    random = np.random.default_rng(seed)
    width = (6, 100)[seed % 2]  # the narrow one has ties, and idle trucks
    each, bays = ((1, 5), (2, 6), (3, 6))[seed % 3]
    spots = [divmod(spot, width) for spot in random.permutation(width**2)[: 9 + bays].tolist()]
    return duel(spots[:9], spots[9:], random.integers(1, 4, 9).tolist(), each=each, skill=skill)


def lead(level, turns, moved=True):
    """The player's, when these bays have been taken in this order."""
    town, taken = level.town, sorted(turns)
    plan = nearest_plan(town, [level.goal.bays[bay] for bay in taken])
    owners = (settle(town, plan).plan if moved else plan).assignment
    signs = [1 if taken[owner] in turns[::2] else -1 for owner in owners]
    return sum(signs * town.orders)


def free(level, turns):
    return [bay for bay in range(len(level.goal.bays)) if bay not in turns]


def minimax(level, turns=()):
    if len(turns) == 2 * level.goal.each:
        return lead(level, turns)
    best = min if len(turns) % 2 else max
    return best(minimax(level, (*turns, bay)) for bay in free(level, turns))


def every_game(level, turns=()):
    if len(turns) == 2 * level.goal.each:
        yield turns
        return
    as_he_sees_it = {
        "greedy": lambda after: lead(level, after, moved=False),
        "careful": lambda after: lead(level, after),
        "perfect": lambda after: minimax(level, after),
    }[level.goal.skill]
    for pick in free(level, turns):
        replies = [(*turns, pick, bay) for bay in free(level, (*turns, pick))]
        yield from every_game(level, min(replies, key=as_he_sees_it))


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize("seed", range(6))
def test_replies_results_and_the_census_are_those_of_plain_minimax(seed, skill):
    level = random_duel(seed, skill)
    games = list(every_game(level))
    for turns in games:
        assert level.goal.replies(level.town, turns[::2]) == turns[1::2]
        assert (level.score(played(level, *turns[::2])) == 0) == (lead(level, turns) > 0)
    wins = [turns[::2] for turns in games if lead(level, turns) > 0]
    tempting = [turns[::2] for turns in games if lead(level, turns, moved=False) > 0]
    census = finish(level.goal.census(level))
    assert (census.answers, census.winning) == (len(games), len(wins))
    assert (census.tempting, census.tempting_and_winning) == (
        len(tempting),
        len({*tempting} & {*wins}),
    )
    assert census.solution[0].picks in wins if wins else census.solution is None
    assert bool(census.remarks) == (minimax(level) <= 0)


def test_a_duel_worked_out_on_paper():
    # He grabs four houses from the second bay, but the trucks end at 2 and at 11.
    level = street(each=1)
    position = played(level, 0)
    assert level.goal.replies(level.town, (0,)) == (1,)
    assert tally(level.town, position, position.plan) == (1, 4)
    assert tally(level.town, position, settle(level.town, position.plan).plan) == (3, 2)
    assert level.score(position) == 0


@pytest.mark.parametrize("orders", [(1, 2, 3), (0.1, 0.2, 0.3)])
def test_a_tie_is_no_win(orders):
    level = street((0, 1, 10), (0, 10), orders=orders, each=1)
    assert [level.score(played(level, bay)) for bay in (0, 1)] == [1, 1]
    census = finish(level.goal.census(level))
    assert census.winning == 0
    assert census.remarks == ("The player cannot force a win against perfect play.",)


def test_a_move_parks_two_trucks_and_undo_takes_both_back():
    attempt = Attempt(street(), [Choose("bays", (2,))])
    first = attempt.position
    assert sorted(first.truck_names) == ["blue", "red"]
    assert first.plan.trucks[first.truck_names.index("red")].tolist() == [13, 1]
    assert attempt.level.score(first) == 1  # however it stands, it is not finished
    attempt.undo()
    assert not len(attempt.position.plan.trucks)


@pytest.mark.parametrize(
    ("move", "why"),
    [
        (Choose("bays", (0, 0)), "Bay 1 is taken"),
        (Choose("bays", (0, 1)), "Bay 2 is taken"),
        (Choose("bays", (0, 2, 3)), "All your trucks are parked"),
        (Choose("bays", (4,)), "no such choice"),
        (Choose("bays", (-1,)), "no such choice"),
        (Choose("plots", (0,)), "no such choice"),
    ],
)
def test_illegal_picks_are_refused(move, why):
    with pytest.raises(IllegalMove, match=why):
        Attempt(street(), [move])


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"bays": ()}, 'needs 4 "bays" or more, not 0'),
        ({"bays": range(11), "each": 3}, '3 trucks each takes up to 10 "bays", not 11'),
        ({"bays": (0, 0, 1, 2)}, "Two bays are on one spot"),
        ({"xs": range(41)}, "up to 40 houses"),
        ({"each": 5}, "each"),
        ({"skill": "lucky"}, "skill"),
    ],
)
def test_a_duel_that_cannot_be_played_is_refused_by_name(keys, why):
    with pytest.raises(BadInput, match=why):
        street(**keys)


def test_the_clue_is_the_first_pick_unless_that_is_the_whole_answer():
    level, single = street(), street(each=1)
    (clue,) = level.goal.clues(level, played(level, 0, 2))
    assert (clue.text, clue.highlight.spot) == ("Take bay 1 first.", (0, 1))
    assert single.goal.clues(single, played(single, 0)) == []


def fresh_town(like, code):
    rolls = (candidate(Dice(f"{code}/{roll}"), like, like.goal) for roll in count())
    return next(filter(None, rolls))


@pytest.mark.parametrize("like", DUELS, ids=lambda level: level.id)
def test_a_fresh_town_is_fair_about_as_hard_and_the_same_for_the_same_dice(like):
    file = encode_town(fresh_town(like, "test"))
    assert file == encode_town(fresh_town(like, "test"))
    level = decode_town(file, "fresh")
    assert (level.goal.each, level.goal.skill) == (like.goal.each, like.goal.skill)
    census, share = finish(level.goal.census(level)), finish(like.goal.census(like)).share
    assert (census.unfair, census.remarks) == ([], ())
    assert (
        share / 2 <= census.share <= max(2 * share, 0.03 if like.goal.skill == "perfect" else 0.1)
    )
    assert level.score(Attempt(level, census.solution).position) == 0
