"""The daily puzzle, endless puzzles, fresh towns and the level screen, as a player meets them."""

import datetime
import json
from dataclasses import replace

import pygame
import pytest
from msgspec.structs import replace as with_fields

from game.cli import commands
from game.files.campaign import campaign
from game.rules.attempt import Attempt
from game.rules.generator import codes
from game.rules.matching import switched_houses
from game.rules.moves import Choose, Mark
from game.ui.scenes.levels import scene as levels_scene


@pytest.fixture(autouse=True)
def monday(monkeypatch):
    monkeypatch.setattr(codes, "today", lambda: datetime.date(2027, 1, 4))


def run(player, moves):
    for move in moves:
        player.perform(move)
    player.key("f", "end")
    player.settle(5)


def win(player):
    run(player, player.game.baselines.moves)
    player.key("f")


def losing_answers(level):
    answers = level.goal.answers(level, colors=False)
    lines = ([Choose(*pick) for pick in answer.items()] for answer in answers)
    return [moves for moves in lines if level.score(Attempt(level, moves).position)]


def test_winning_two_days_makes_a_streak_and_tomorrow_is_shut(play):
    player = play()
    player.key("l", "d", "right")
    assert not player.has("day.2027-01-05")
    assert not player.has("copy")
    player.key("return")
    assert player.game.level.id == "DAILY-2027-01-04"
    win(player)
    player.key("return")
    assert player.sees("a streak of 1 day")
    player.press("day.2027-01-03")
    player.press("accept")
    win(player)
    again = play()
    again.key("l", "d")
    assert again.sees("a streak of 2 days")
    again.key("pageup")
    assert again.sees("Thursday 31 December 2026")


def test_three_lost_runs_lose_the_day_and_the_result_opens_it_for_a_friend(play):
    player = play("DAILY-2027-01-04")
    for moves in losing_answers(player.game.level)[:3]:
        assert not player.has("copy")
        run(player, moves)
        player.key("escape")
    player.press("copy")
    shared = pygame.scrap.get_text()
    assert "Not solved in 3 runs" in shared
    assert ["○" in line for line in shared.splitlines()[2:]] == [True] * 3
    for keys in (["ctrl+v"], ["l", "s", "ctrl+v", "return"]):
        friend = play("grayville")
        pygame.scrap.put_text(shared)
        friend.key(*keys)
        assert friend.game.level.fingerprint == player.game.level.fingerprint


def test_the_run_that_loses_the_day_says_so(play):
    player, told = play("DAILY-2027-01-04"), []
    for moves in losing_answers(player.game.level)[:3]:
        for move in moves:
            player.perform(move)
        player.key("f", "end")
        told.append(bool(player.sees("this day is lost")))
        player.key("escape")
    assert told == [False, False, True]


def test_an_endless_series_goes_on_where_it_was_left(play):
    player = play()
    player.key("l", "n", "right", "return")
    assert player.game.level.id == "PLOTS-EASY-1"
    win(player)
    player.press("onward")
    run(player, losing_answers(player.game.level)[0])
    again = play()
    assert (again.game.level.id, len(again.game.effort.runs)) == ("PLOTS-EASY-2", 1)
    assert again.game.position.choices == player.game.position.choices
    again.key("l", "n")
    assert again.sees("Solved so far: 1. Next is PLOTS-EASY-2.")


def test_check_takes_a_code(capsys):
    assert commands.main(["check", "hire-easy-3", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["answers"], answer["remarks"]) == (25, [])


def test_a_fresh_town_earns_the_stars_of_a_level_whose_answer_was_seen(play):
    player = play("who-switches")
    original = player.game.level
    assert not player.has("fresh")
    run(player, [])
    player.key("f")
    player.press("fresh")
    fresh = player.game.level
    assert fresh.fingerprint != original.fingerprint
    assert not player.has("fresh")
    assert play().game.level.fingerprint == fresh.fingerprint

    player = play("who-switches")
    player.press("fresh")
    assert player.game.level.fingerprint == fresh.fingerprint
    run(player, [])
    player.key("f", "n")
    level = player.game.level
    assert level.fingerprint not in (original.fingerprint, fresh.fingerprint)
    run(player, [Mark(tuple(switched_houses(level.start, player.game.baselines.best)))])
    player.key("f")
    assert player.ctx.saves.stars("who-switches") == 3
    assert not player.has("fresh")
    assert not play("who-switches").has("fresh")


def test_the_level_screen_opens_on_the_last_level_or_past_it(play):
    player = play("towers")
    player.key("l", "return")
    assert player.game.level.id == "towers"
    player.ctx.saves.award("towers", 1)
    player.key("l", "return")
    ids = [level.id for level in campaign()]
    assert player.game.level.id == ids[ids.index("towers") + 1]


def test_arrows_reach_every_level_and_keep_it_in_view(play):
    player = play(size=(960, 600))
    player.ctx.preferences.change("text_size", 150)
    player.key("l")
    for level in campaign():
        card = player.ctx.controls.focused
        assert card.id == f"level.{level.id}"
        assert card.visible.h >= card.rect.h - 1
        player.key("right")
    player.key("2", "pageup", "return")
    assert player.game.level.id == "grayville"


def test_a_lecturer_can_follow_the_lesson_path_alone(play, monkeypatch):
    levels = tuple(
        replace(level, story=with_fields(level.story, core=level.id != "dispatcher"))
        for level in campaign()
    )
    monkeypatch.setattr(levels_scene, "campaign", lambda: levels)
    monkeypatch.setattr("game.files.campaign.campaign", lambda: levels)
    player = play("grayville")
    player.key("l")
    assert player.has("level.dispatcher")
    player.press("lesson path")
    assert not player.has("level.dispatcher")
    again = play("grayville")
    again.key("f")
    again.press("onward")
    assert again.game.level.id == "driver"
