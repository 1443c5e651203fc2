"""Wishes, and the count of their answers."""

import json
from itertools import combinations, permutations, product

import numpy as np
import pytest

from game.engine.errors import BadInput
from game.engine.tasks import finish
from game.files.town_file import decode_town, encode_town
from game.rules.attempt import Attempt
from game.rules.baselines import final_baselines
from game.rules.moves import Choose, IllegalMove
from game.rules.playthrough import Playthrough

STREET = [
    {"name": name, "x": x, "y": 0} for name, x in zip("ABCDEF", (0, 2, 4, 10, 12, 20), strict=True)
]
TRUCKS = [{"x": 0, "y": 1}, {"x": 3, "y": 1}]
BAYS = [[0, 1], [3, 1], [13, 1], [21, 1]]


def puzzle(*wishes, houses=STREET, trucks=TRUCKS, **goal):
    town = {
        "goal": {"kind": "wishes", "wishes": wishes, **goal},
        "houses": houses,
        "trucks": trucks,
    }
    return decode_town(json.dumps(town).encode(), "puzzle")


@pytest.mark.parametrize(
    ("wish", "granted"),
    [  # the trucks end at 2 with A to C, and at 14 with D to F, in step 4
        ({"kind": "together", "houses": ["A", "C"]}, True),
        ({"kind": "together", "houses": ["A", "C", "D"]}, False),
        ({"kind": "apart", "houses": ["C", "D"]}, True),
        ({"kind": "apart", "houses": ["A", "D", "F"]}, False),
        ({"kind": "gets", "house": "C", "truck": "red"}, True),
        ({"kind": "gets", "house": "C", "truck": "green"}, False),
        ({"kind": "parks", "x": 15, "y": 0, "radius": 1.1}, True),
        ({"kind": "parks", "x": 15, "y": 0, "radius": 1.1, "truck": "red"}, False),
        ({"kind": "parks", "x": 15, "y": 0, "radius": 0.9}, False),
        ({"kind": "serves", "house": "F", "houses": 3}, True),
        ({"kind": "serves", "truck": "red", "houses": 2}, False),
        ({"kind": "steps", "least": 4}, True),
        ({"kind": "steps", "least": 5}, False),
        ({"kind": "steps", "most": 3}, False),
    ],
)
def test_wishes_worked_out_on_paper(wish, granted):
    level = puzzle(wish, trucks=[{"x": 0, "y": 0}, {"x": 4.5, "y": 0}])
    assert level.goal.judge(level.town, level.opening).granted == (granted,)


def random_puzzle(seed):
    random = np.random.default_rng(seed)
    width = random.choice([7, 100])  # the narrow one has ties

    def spots(count):
        return [
            list(divmod(int(n), int(width))) for n in random.choice(width**2, count, replace=False)
        ]

    houses = [
        {"name": name, "x": x, "y": y} for name, (x, y) in zip("ABCDEF", spots(6), strict=True)
    ]
    ways = [
        {"bays": spots(5)},
        {"bays": spots(4), "fleet": [1, 3]},
        {"plots": spots(4), "builds": 2, "new_orders": 3},
        {"extras": 2},
        {"bays": spots(4), "notches": [0.5, 1, 3]},
        {"bays": spots(3), "plots": spots(2), "extras": 1, "notches": [1, 2]},
    ][seed % 6]
    wishes = [
        {"kind": "apart", "houses": ["A", "B"]},
        [
            {"kind": "together", "houses": ["B", "C"]},
            {"kind": "parks", "x": width / 2, "y": width / 2, "radius": width / 3.1},
            {"kind": "steps", "least": 4},
            {"kind": "serves", "house": "D", "houses": 3},
            {"kind": "gets", "house": "E", "truck": "green"},
        ][random.integers(4 if "fleet" in ways else 5)],
    ]
    return puzzle(*wishes, houses=houses, trucks=[{"x": x, "y": y} for x, y in spots(2)], **ways)


@pytest.mark.parametrize("seed", range(36))
def test_the_census_agrees_with_playing_every_answer(seed):
    level = random_puzzle(seed)
    goal, (fewest, most) = level.goal, level.goal.fleet or (2, 2)
    parts = {
        "bays": [
            p for n in range(fewest, most + 1) for p in permutations(range(len(goal.bays)), n)
        ],
        "plots": list(combinations(range(len(goal.plots)), goal.builds)),
        "extras": list(combinations(range(6), goal.extras)) * bool(goal.extras),
        "notch": [(notch,) for notch in range(len(goal.notches))],
    }
    answers = product(
        *([Choose(part, way) for way in ways] for part, ways in parts.items() if ways)
    )
    won = {moves: not level.score(Attempt(level, moves).position) for moves in answers}
    census = finish(goal.census(level))
    if census.answers < len(won):  # colours make no difference, so they are not counted
        alike = {}
        for moves, wins in won.items():
            key = tuple(frozenset(move.picks) for move in moves)
            assert alike.setdefault(key, wins) == wins
        won = alike
    assert (census.answers, census.winning) == (len(won), sum(won.values()))
    assert (census.solution is not None) == any(won.values())
    if census.solution:
        assert level.score(Attempt(level, census.solution).position) == 0
    assert decode_town(encode_town(level), "again").fingerprint == level.fingerprint


LONELY = {"kind": "serves", "house": "F", "houses": 1}


def test_with_no_trucks_in_the_file_three_start_on_bays_of_their_own():
    level = puzzle(LONELY, trucks=[], bays=BAYS)
    parked = level.opening.plan.trucks.tolist()
    assert len({tuple(spot) for spot in parked}) == 3
    assert all(spot in BAYS for spot in parked)


@pytest.mark.parametrize(
    ("goal", "says"),
    [
        ({"wishes": []}, "no .wishes"),
        ({"wishes": [{"kind": "apart", "houses": ["A", "Z"]}]}, "house 'Z'"),
        ({"wishes": [{"kind": "gets", "house": "A", "truck": "mauve"}]}, "truck 'mauve'"),
        ({"wishes": [{"kind": "steps"}]}, "least"),
        ({"wishes": [{"kind": "serves", "houses": 2}]}, "either"),
        ({"bays": [[0, 0]]}, "2 trucks need as many bays"),
        ({"bays": [[0, 0], [0, 0]]}, "one spot"),
        ({"bays": BAYS, "fleet": [3, 4]}, "must allow the 2 trucks"),
        ({"fleet": [1, 2]}, "needs .bays"),
        ({"plots": [[0, 0]], "builds": 2}, "fewer .plots"),
        ({"extras": 7}, "more .extras"),
    ],
)
def test_a_puzzle_that_makes_no_sense_is_refused_by_name(goal, says):
    with pytest.raises(BadInput, match=says):
        puzzle(**{"wishes": [LONELY]} | goal)


@pytest.mark.parametrize(
    "move",
    [Choose("bays", (0, 0)), Choose("bays", (0, 4)), Choose("bays", (1,)), Choose("plots", (0,))],
)
def test_the_referee_refuses_what_is_not_on_offer(move):
    with pytest.raises(IllegalMove):
        Attempt(puzzle(LONELY, bays=BAYS), [move])


def test_too_many_answers_are_not_counted(monkeypatch):
    monkeypatch.setattr("game.rules.goals.wishes._MOST_WORK", 20)
    level = puzzle(LONELY, bays=BAYS)
    census = finish(level.goal.census(level))
    assert (census.answers, census.winning, census.share) == (None, None, None)


WINNING, LOSING = (2, 3), [(0, 1), (0, 2), (1, 2)]


@pytest.mark.parametrize(
    ("steps", "stars"),
    [
        ([WINNING], 3),
        ([*LOSING[:2], WINNING], 3),
        ([*LOSING[:2], *LOSING[:2], WINNING], 3),  # watching a run again is free
        ([*LOSING, WINNING], 2),
        (["hint", WINNING], 2),
        (["hint", *LOSING, WINNING], 1),
        (["answer", WINNING], 0),
        ([*LOSING], 0),
        ([WINNING, "hint", "answer", *LOSING, WINNING], 3),
    ],
)
def test_stars_are_for_solving_with_no_hint_in_few_runs(steps, stars):
    level = puzzle(LONELY, bays=BAYS)
    game = Playthrough(Attempt(level))
    game.take_baselines(final_baselines(level))
    for step in steps:
        if isinstance(step, str):
            game.take_hint() if step == "hint" else game.see_answer()
        else:
            game.make(Choose("bays", step))
            game.commit()
    assert game.stars == stars
