"""Every kind of goal in a town of thousands, with the real search."""

import json
import threading

import numpy as np
import pygame
import pytest

GOALS = {
    "cut": {"kind": "cut"},
    "budget": {"kind": "cut", "budget": 2},
    "driveways": {"kind": "cut", "driveways": True, "cost": "inertia"},
    "rent": {"kind": "cut", "rent": 150_000},
    "start": {"kind": "start"},
    "worst start": {"kind": "start", "aim": "highest", "budget": 1},
    "predict": {"kind": "predict"},
    "standardised": {"kind": "predict", "standardize": True},
}


def write_town(path, goal, houses):
    spots = np.random.default_rng(0).uniform(0, (300, 100), (houses, 2)).round(2).tolist()
    trucks = [{"x": x, "y": 50} for x in (1, 2, 3)]
    town = {"goal": goal, "trucks": trucks, "houses": [{"x": x, "y": y} for x, y in spots]}
    path.write_text(json.dumps(town))
    return path


@pytest.mark.parametrize("goal", GOALS)
def test_every_goal_is_played_to_its_closing_card(goal, play, tmp_path, monkeypatch):
    monkeypatch.setattr("game.rules.goals.solver._MOST_TRIES", 4)
    player = play(write_town(tmp_path / "town.json", GOALS[goal], 4000))
    player.key("h", "f")
    if player.screen != "ResultCard":
        player.key("end", "f")
    assert player.screen == "ResultCard"
    assert (
        player.sees("The next star") or player.sees("No better plan") or player.sees("Every star")
    )
    if GOALS[goal]["kind"] == "predict":
        assert any(text.startswith("The next star allowed 1,") for text in player.texts)


def test_hints_use_the_search_that_set_the_stars(play, tmp_path, monkeypatch):
    monkeypatch.setattr("game.rules.goals.solver._MOST_TRIES", 4)
    player = play(write_town(tmp_path / "town.json", GOALS["budget"], 600))
    monkeypatch.setattr("game.engine.best.Best", pytest.fail)  # every search makes one
    player.key("h", "h", "h", "h")
    assert player.sees("Drag ")


@pytest.mark.parametrize("kind", ["result.png", "run.gif", "map.png"])
def test_pictures_are_lettered_on_the_frame_loop(kind, play, tmp_path):
    player, threads = play(), set()

    def watch(frame, event, called):
        if event == "c_call" and isinstance(getattr(called, "__self__", None), pygame.font.Font):
            threads.add(threading.current_thread())

    player.key("ctrl+e")
    player.press(kind)
    player.type(str(tmp_path / "picture"))
    threading.setprofile(watch)
    try:
        player.key("return")
    finally:
        threading.setprofile(None)
    assert list(tmp_path.glob("picture.*"))
    assert not threads
