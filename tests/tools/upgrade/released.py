"""Run in the released version's folder, so these imports are that version's own.

It plays by mouse and keys, then starts again and writes down what it finds.
"""

import json
import os
import sys
from pathlib import Path

import msgspec
import pygame
from views import game_view, level_view

from tests.ui.player import Player

FOLDER = Path(sys.argv[1])
LEVELS = sorted(path.stem for path in Path("levels").glob("*.json"))
TABLES = ["towns/students.csv", "towns/blobs150.csv", "cases/far_north.csv"]


def fiddle(player):
    """Two moves, of which one is left to redo."""
    for truck in (0, 1):
        player.drag(player.truck(truck), (300, 300), player.house(truck * 3))
    player.key("ctrl+z")


def win(level):
    player = Player(level)
    for move in player.visit.level.solution:
        player.perform(move)
    player.key("f", "end", "f")
    assert player.visit.stars == 3, level
    player.quit()
    player = Player(level)
    fiddle(player)
    player.quit()


def play_own(player):
    while player.screen != "PlayScene":
        player.key("escape")
    fiddle(player)
    player.key("d")
    source = player.visit.place.source
    player.quit()
    return source


def from_levels(*keys):
    player = Player(LEVELS[0])
    player.key("l", *keys)
    return player


def draw(name, goal=None):
    player = from_levels("e")
    if player.has("Keep it for later"):
        player.press("Keep it for later")
    for x, y in [(4, 4), (6, 9), (9, 3), (30, 20), (33, 26), (36, 21), (20, 9), (len(name), 25)]:
        player.click(player.spot(x, y))
    player.press("Orders: more")
    player.press("Set orders")
    player.click(player.house(0))
    player.press("Assign")
    player.click(player.house(2))
    player.press("Town name")
    player.type(name)
    if goal:
        player.press("Choose the goal")
        player.press(f"Goal: {goal}")
        player.key("return")
    return player


def save_drawn(name, goal=None):
    player, path = draw(name, goal), FOLDER / f"{len(name)}.json"
    player.press("Save")
    player.type(str(path))
    player.key("return")
    player.drop(path)
    return play_own(player)


def paste():
    player = from_levels()
    pygame.scrap.put_text("name,x,y,orders\nÉcole,1,2,3\nB,3,4,1\nC,9,9,2\nD,8,1,1\nE,5,5,1")
    player.key("ctrl+v")
    return play_own(player)


def found(source):
    player = Player(source)
    visit = player.visit
    view = game_view(visit, visit.record and visit.record.plan)
    player.quit()
    return view


for level in LEVELS:
    win(level)
tables = [str(Path("tests/data", table).resolve()) for table in TABLES]
own = [play_own(Player(table)) for table in tables]
own += [paste(), play_own(from_levels("s", "return")), play_own(from_levels("d"))]
own += [save_drawn("=Café"), save_drawn("Pick a start", "Choose the start")]
seen = {"towns": {source: found(source) for source in [*LEVELS, *own]}, "drafts": []}
for name, goal in (("Left open", None), ("Never saved", "Choose the start")):
    player = draw(name, goal)
    seen["drafts"].insert(0, level_view(player.scene.draft.level()))
    player.quit()

player = Player(tables[0])
while player.screen != "PlayScene":
    player.key("escape")
player.key("o")
player.press("Trucks: more")
player.press("Play with that many")
player.key("o", "x")
fiddle(player)
player.key("f2")
for choice in ("Theme: Dark", "Animation: Fast", "Volume: less", "Mute", "Reduced motion"):
    player.press(choice)
player.press("Text size: 125%")
seen["settings"] = msgspec.to_builtins(player.app.settings)
seen["recent"] = [place.source for place in player.app.opener._recent]
seen["last"] = game_view(player.visit, player.visit.record and player.visit.record.plan)
(FOLDER / "seen.json").write_text(json.dumps(seen), "utf-8")
# It is never closed, so its latest saves are left in the write-ahead log, as after a crash.
os._exit(0)
