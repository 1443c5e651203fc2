"""The cards' rules, their census and their random towns."""

import json
import math
import re
from itertools import islice, product
from pathlib import Path

import numpy as np
import pytest

from game.engine.errors import BadInput
from game.engine.plan import Plan, same_plan
from game.engine.tasks import finish
from game.engine.town import Town
from game.files.campaign import campaign, campaign_level
from game.files.town_file import decode_town, encode_town
from game.rules.attempt import Attempt
from game.rules.dice import Dice
from game.rules.generator.card_towns import candidate
from game.rules.goals.cards import Cards
from game.rules.goals.programs import MOST_LAPS, Machine, Program, every_program
from game.rules.moves import Choose, IllegalMove

PAGE = (Path(__file__).parents[2] / "docs" / "puzzles.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"## Cards.*?```json\n(.*?)```", PAGE, re.DOTALL)[1]
LEVELS = [level.id for level in campaign() if isinstance(level.goal, Cards)]
CARDS = {"D": "dispatcher", "V": "driver", "M": "median", "I": "idlest"}


def example(trucks=None, **goal):
    file = json.loads(EXAMPLE)
    file["goal"] |= goal
    file["trucks"] = trucks or file["trucks"]
    return decode_town(json.dumps(file).encode(), "example.json")


def written(level, letters):
    """The position for a program such as "V|DM": the set-up, then the loop."""
    program = Program(*(tuple(map(CARDS.get, part)) for part in letters.split("|")))
    return Attempt(level, [Choose("cards", level.goal.picks(program))]).position


def run_of(level, letters):
    return list(level.goal.run(level.town, written(level, letters)))


def played(card, houses, trucks, owners):
    machine = Machine(Town([(x, 0) for x in houses]), Plan([(x, 0) for x in trucks], owners))
    plan, _ = machine.play(card, machine.start)
    return plan.trucks[:, 0].tolist(), plan.assignment.tolist()


@pytest.mark.parametrize(
    ("card", "houses", "trucks", "owners", "after"),
    [
        ("dispatcher", [0, 4, 20], [1, 15], [1, 1, 0], ([1, 15], [0, 0, 1])),
        ("driver", [0, 4, 20], [1, 50], [0, 0, 0], ([8, 50], [0, 0, 0])),
        ("median", [0, 4, 20], [1, 50], [0, 0, 0], ([4, 50], [0, 0, 0])),
        ("median", [0, 4, 20], [1, 50], [0, 0, 1], ([2, 20], [0, 0, 1])),
        ("idlest", [0, 9, 20], [1, 21], [0, 0, 1], ([1, 9], [0, 0, 1])),
        ("idlest", [0, 9], [1, 21], [0, 1], ([1, 21], [0, 1])),
        ("idlest", [0, 8, 20], [4, 21], [0, 0, 1], ([4, 21], [0, 0, 1])),
    ],
    ids=["nearest", "mean", "median", "halfway", "jump", "equally idle", "equal rides"],
)
def test_each_card_does_what_it_says(card, houses, trucks, owners, after):
    assert played(card, houses, trucks, owners) == after


def test_the_manual_s_example_is_solved_as_its_census_says():
    level = example()
    census = finish(level.goal.census(level))
    assert census.answers == 13 * 13 - 1
    assert level.score(level.opening) == 2
    assert level.score(Attempt(level, census.solution).position) == 0


def test_no_house_crosses_to_a_nearer_truck_in_another_town():
    level = example()
    assert level.start.assignment[0] == 1
    assert all((half.plan.assignment[:3] == 0).all() for half in run_of(level, "V|DM"))


def test_the_set_up_is_played_once_and_the_loop_until_a_lap_changes_nothing():
    run = run_of(example(), "V|DM")
    assert [(half.step, half.slot) for half in run[1:]] == [(1, 0), (2, 2), (2, 3), (3, 2), (3, 3)]
    assert [half.ending for half in run] == [None] * 5 + ["settled"]
    assert [half.ending for half in run_of(example(), "V|")] == [None, "settled"]


def test_a_loop_that_never_rests_stops_at_the_cap():
    end = run_of(example(hand=["idlest"]), "|I")[-1]
    assert (end.step, end.ending) == (1 + MOST_LAPS, "cap")


@pytest.mark.parametrize("level_id", ["back-and-forth", "one-good-tug", "the-idle-truck"])
def test_the_census_counts_what_running_every_program_gives(level_id):
    level = campaign_level(level_id)
    goal, census = level.goal, finish(level.goal.census(level))
    slots = product(range(len(goal.hand) + 1), repeat=goal.setup + goal.loop)
    positions = (level.choose(level.opening, "cards", picks) for picks in islice(slots, 1, None))
    programs = {goal.program(position): position for position in positions}
    assert census.answers == len(programs)
    assert census.winning == sum(level.score(position) == 0 for position in programs.values())


def test_dispatcher_and_driver_agree_with_plain_python():
    level = campaign_level("back-and-forth")
    goal, houses = level.goal, level.town.houses.tolist()
    for program in every_program(goal.hand, goal.setup, goal.loop):
        trucks, owners = level.start.trucks.tolist(), level.start.assignment.tolist()
        for card in program.setup + program.loop * MOST_LAPS:
            if card == "dispatcher":
                rivals = [(0, 1) if x < 65 else (2, 3) for x, _ in houses]
                owners = [
                    min((math.dist(house, trucks[truck]), truck) for truck in own)[1]
                    for house, own in zip(houses, rivals, strict=True)
                ]
                continue
            for truck in set(owners):
                trucks[truck] = level.town.houses[np.equal(owners, truck)].mean(axis=0)
        end = finish(
            goal.ending(level.town, level.choose(level.opening, "cards", goal.picks(program)))
        )
        assert end.assignment.tolist() == owners
        assert end.trucks == pytest.approx(np.array(trucks))


def test_a_house_on_a_border_is_remarked_on():
    level = example(trucks=[{"x": 20, "y": 12}, {"x": 4, "y": 0}, {"x": 14, "y": 0}])
    assert "right on a border" in finish(level.goal.census(level)).remarks[0]


@pytest.mark.parametrize("picks", [(1, 2), (0, 0, 0, 4), (0, 0, 0, -1)])
def test_only_the_hand_s_cards_go_in_the_slots(picks):
    with pytest.raises(IllegalMove):
        Attempt(example()).make(Choose("cards", picks))


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"towns": []}, 'no "towns"'),
        ({"towns": json.loads(EXAMPLE)["goal"]["towns"][:1]}, "Every house must be within"),
        ({"trucks": [{"x": 20, "y": 12}]}, "'South' has no truck"),
        ({"hand": ["driver", "driver"]}, "once"),
    ],
)
def test_a_faulty_file_is_told_why(change, why):
    with pytest.raises(BadInput, match=why):
        example(**change)


@pytest.mark.parametrize("level_id", LEVELS)
def test_the_clues_are_true_of_the_answer_and_leave_something_out(level_id):
    level = campaign_level(level_id)
    answer = Attempt(level, level.solution).position
    program, clues = level.goal.program(answer), level.goal.clues(level, answer)
    assert 0 < len(clues) < len(program.cards)
    assert program.loop[-1] in clues[0].text.lower()


@pytest.mark.parametrize("level_id", LEVELS)
def test_a_fresh_town_is_fair_and_has_another_answer_as_long(level_id):
    like = campaign_level(level_id)

    def fresh():
        return next(filter(None, (candidate(Dice(str(n)), like, like.goal) for n in range(50))))

    level = decode_town(encode_town(fresh()), "fresh.json")
    census = finish(level.goal.census(level))
    assert (census.unfair, census.remarks) == ([], ())
    assert level.score(Attempt(level, like.solution).position) > 0
    assert np.count_nonzero(census.solution[0].picks) == np.count_nonzero(like.solution[0].picks)
    assert level.fingerprint == fresh().fingerprint
    assert same_plan(level.opening.plan, fresh().opening.plan)
