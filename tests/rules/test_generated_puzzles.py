import datetime
import re
from dataclasses import replace
from functools import cache
from itertools import combinations, groupby

import numpy as np
import pytest
from msgspec.structs import replace as with_fields

from game.engine.errors import BadInput
from game.engine.tasks import finish
from game.files.campaign import campaign, campaign_level
from game.files.load import load
from game.rules import daily
from game.rules.attempt import Attempt
from game.rules.baselines import final_baselines
from game.rules.effort import Effort, Run
from game.rules.generator import codes
from game.rules.generator.codes import DIFFICULTIES, KINDS, PuzzleCode, code_in, read_code
from game.rules.generator.fresh import CANDIDATES, freshening
from game.rules.generator.puzzles import generating
from game.rules.goals.wish_kinds import Serves
from game.rules.moves import Choose
from tests.rules.playing import level_of

# Players have shared these. If one changes, mend the generator, and not the test.
RELEASED = {
    "BAYS-EASY-1": "34ad67a361d6",
    "BAYS-MEDIUM-1": "f6abbf556218",
    "BAYS-HARD-1": "bba63ded1444",
    "PLOTS-EASY-1": "12f0fd3bf9b4",
    "PLOTS-MEDIUM-1": "9ba62dc4a779",
    "PLOTS-HARD-1": "e998d770585e",
    "ORDERS-EASY-1": "4fce9c59db35",
    "ORDERS-MEDIUM-1": "64d70c039bb3",
    "ORDERS-HARD-1": "e32be87c9741",
    "STRETCH-EASY-1": "2364e6a6c284",
    "STRETCH-MEDIUM-1": "ed1aed8cfc21",
    "STRETCH-HARD-1": "cd77683d36b2",
    "HIRE-EASY-1": "437e11339b74",
    "HIRE-MEDIUM-1": "0f223e720d83",
    "HIRE-HARD-1": "978782cdffea",
    "DAILY-2027-01-02": "bb173b51c87c",
}
SERIES = [PuzzleCode(kind, difficulty) for kind in KINDS for difficulty in DIFFICULTIES]
SATURDAY = datetime.date(2027, 1, 2)
LOST, WON = Run({}, (True, False)), Run({}, (True, True))


@cache
def puzzle(code):
    return finish(generating(read_code(str(code))))


def census_of(level):
    return finish(level.goal.census(level))


@pytest.mark.parametrize("code", RELEASED)
def test_a_released_code_never_changes(code):
    assert puzzle(code).fingerprint[:12] == RELEASED[code]


@pytest.mark.parametrize("code", [replace(s, number=n) for s in SERIES for n in (1, 2)], ids=str)
def test_a_puzzle_is_fair_and_as_hard_as_it_says(code):
    level = puzzle(code)
    goal, census = level.goal, census_of(level)
    assert not census.doubts
    assert census.share <= {"easy": 0.1, "medium": 0.05, "hard": 0.02}[code.difficulty]
    assert level.score(Attempt(level, census.solution).position) == 0
    for fewer in combinations(goal.wishes, len(goal.wishes) - 1):
        easier = census_of(replace(level, goal=with_fields(goal, wishes=fewer)))
        assert easier.share > census.share
    starts = goal.bays or level.start.trucks
    things = np.vstack([level.town.houses, starts, *goal.plots])
    assert (things == things.round()).all()
    assert min(np.linalg.norm(a - b) for a, b in combinations(things, 2)) >= 12


@pytest.mark.parametrize("code", [s for s in SERIES if s.difficulty != "easy"], ids=str)
def test_among_many_answers_the_wishes_lead_back_to_a_start(code):
    level = puzzle(replace(code, number=1))
    goal, switches = level.goal, []
    assert not any(isinstance(wish, Serves) for wish in goal.wishes)
    for _, batch in groupby(goal.answers(level, colors=False), lambda a: len(a.get("bays", ()))):
        tried = goal.endings(level, list(batch))
        wins, *_ = tried.judged(goal.wishes)
        switches += (tried.first.owners != tried.last.owners).sum(axis=1)[wins].tolist()
    assert 1 <= min(switches) <= 3


@pytest.mark.parametrize("kind", KINDS)
def test_no_answer_hangs_on_rounding_and_the_count_agrees_with_playing(kind):
    level = puzzle(PuzzleCode(kind, "easy", 1))
    answers = list(level.goal.answers(level, colors=False))
    for _, batch in groupby(answers, lambda answer: len(answer.get("bays", ()))):
        ends = level.goal.endings(level, list(batch)).ends
        assert ends.clearance.min() > 1e-6
        assert not ends.idled.any()
    played = [Attempt(level, [Choose(*pick) for pick in a.items()]).position for a in answers]
    assert [level.score(position) for position in played].count(0) == census_of(level).winning


def test_the_week_climbs_and_every_kind_meets_every_weekday():
    days = [PuzzleCode.daily(SATURDAY + datetime.timedelta(n)) for n in range(35)]
    assert (days[0].difficulty, days[2].difficulty) == ("hard", "easy")
    assert len({(code.kind, code.day.weekday()) for code in days}) == 35


@pytest.mark.parametrize("text", ["PIZZA", "4JQ53", "2027-01-02", "bays-easy", "bays-easy-1.json"])
def test_old_codes_and_file_names_are_no_puzzle_codes(text):
    assert read_code(text) is None


def test_a_table_that_holds_a_code_is_still_a_table():
    assert code_in("name,x,y\nBAYS-EASY-1,0,0\n") is None
    assert code_in(" bays-easy-1\n") == "BAYS-EASY-1"


def test_a_future_day_and_a_day_that_is_none_are_refused(monkeypatch):
    monkeypatch.setattr(codes, "today", lambda: SATURDAY)
    assert load("daily-2027-01-02").level.id == "DAILY-2027-01-02"
    with pytest.raises(BadInput, match="Come back"):
        load("DAILY-2027-01-03")
    with pytest.raises(BadInput, match="no day 2026-02-30"):
        load("DAILY-2026-02-30")


@pytest.mark.parametrize(
    ("effort", "verdict"),
    [
        (Effort((LOST, LOST)), "open"),
        (Effort((LOST, LOST, WON), hints=1), "won"),
        (Effort((LOST, LOST, LOST)), "lost"),
        (Effort((LOST, LOST, LOST, WON)), "lost"),
        (Effort((WON,), answer_shown=True), "lost"),
    ],
)
def test_three_runs_decide_the_day(effort, verdict):
    assert daily.verdict(effort) == verdict


@pytest.mark.parametrize(
    ("days", "streak"), [("", 0), ("ww.w", 2), (".ww", 2), ("lww", 0), ("..w", 0)]
)
def test_the_streak_waits_for_today(days, streak):
    efforts = {"w": Effort((WON,)), "l": Effort((LOST,) * 3), ".": Effort()}
    played = {
        str(PuzzleCode.daily(SATURDAY - datetime.timedelta(ago))): efforts[day]
        for ago, day in enumerate(days)
    }
    assert daily.streak(played, SATURDAY) == streak


def test_a_shared_result_has_the_lamps_and_the_code():
    text = daily.shared(PuzzleCode("bays", "easy", 7), Effort((LOST, WON), hints=1))
    assert text == "Grayville BAYS-EASY-7\nBays, easy. Solved in 2 runs, with 1 hint.\n●○\n●●"
    assert code_in(f"Ada wrote: {text}") == "BAYS-EASY-7"


@pytest.mark.parametrize("like", campaign()[1:], ids=lambda level: level.id)
def test_a_level_with_an_answer_has_fresh_towns_with_three_stars_to_earn(like):
    level = finish(freshening(like, 1))
    assert (level.id, level.goal.kind()) == (like.id, like.goal.kind())
    assert level.fingerprint == finish(freshening(like, 1)).fingerprint
    assert level.fingerprint not in (like.fingerprint, finish(freshening(like, 2)).fingerprint)
    assert not (level.story.lesson or level.story.nudge or level.story.prompts or level.scenery)
    assert not census_of(level).unfair
    assert len(final_baselines(level, tries=20).par.stars) == 3


@pytest.mark.parametrize("kind", KINDS)
def test_fresh_wishes_offer_the_same_choices_and_are_as_hard(kind):
    like = puzzle(PuzzleCode(kind, "medium", 1))
    original, fresh = census_of(like), census_of(finish(freshening(like, 1)))
    assert fresh.answers == original.answers
    assert 0 < fresh.winning <= original.winning


def test_a_fresh_farm_still_misleads_the_consultant():
    for number in range(3):
        par = final_baselines(finish(freshening(campaign_level("farm"), number)), tries=5).par
        assert par.consultant > 1.04 * par.best


def test_a_goal_that_makes_no_towns_says_so(monkeypatch):
    monkeypatch.delitem(CANDIDATES, type(level_of().goal))
    with pytest.raises(BadInput, match="No fair town"):
        finish(freshening(level_of(), 1))


@pytest.mark.parametrize("code", [*(f"{kind}-HARD-1" for kind in KINDS), "DAILY-2027-01-02"])
def test_hints_lead_from_the_ending_back_to_part_of_the_answer(code):
    level = puzzle(code)
    answer = Attempt(level, census_of(level).solution).position
    first, *_, last = level.goal.run(level.town, answer)
    hints = level.goal.hints(level, answer)
    named = [set(re.findall(r"\b[A-N]\b", hint.text)) for hint in hints]
    names, owners = level.town.house_names, last.plan.assignment[: len(level.town)]
    ringed = list(hints[0].highlight.houses)
    assert named[0] == set(names[ringed]) == set(names[owners == owners[ringed[0]]])
    assert named[1] == set(names) - named[0]
    assert named[2] == set(names[owners != first.plan.assignment[: len(names)]])
    assert 0 < len(hints[3:]) < sum(len(picks) for picks in answer.choices.values())
