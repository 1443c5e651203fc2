"""The longest frame of each thing that a player can do, in a city with names, in degrees."""

import os
import time
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pygame
from pygame import Event, Vector2

from tests.benchmarks.frames import as_the_game_does, open_town
from tests.benchmarks.measuring import table
from tests.support.player import motions
from tests.support.towns import write_city

SIZES = (100_000, 1_000_000)
EVENTS = 8  # in each frame, as a fast mouse or a trackpad sends them
FRAMES = 30
MIDDLE = Vector2(430, 350)


def report():
    as_the_game_does()
    columns = []
    for size in SIZES:
        with TemporaryDirectory() as folder:
            os.environ["GRAYVILLE_HOME"] = folder
            columns.append(dict(actions(open_town(write_city(Path(folder), size)))))
    rows = ((name, *(column[name] for column in columns)) for name in columns[0])
    title = f"Frames in ms, usual and longest, with {EVENTS} pointer events in each"
    table(title, ["Action", *(f"{size:,} houses" for size in SIZES)], rows)


def actions(player):
    def frames(*bursts, wait=False):
        """Each burst of events comes in one frame. Then what it has started plays out."""
        seconds = []
        for burst in chain(bursts, [[]] * 5, while_busy() if wait else ()):
            began = time.perf_counter()
            player.take(burst) if isinstance(burst, list) else burst()
            player.frame(0.1)
            seconds.append(time.perf_counter() - began)
        player.ctx.jobs.cancel()
        player.ctx.jobs.wait()
        return f"{1000 * np.median(seconds):.0f}, {1000 * max(seconds):.0f}"

    def while_busy():
        while player.ctx.jobs.busy:
            yield []
            time.sleep(0.01)

    def moving(start, held=True):
        turns = np.linspace(0, 6, FRAMES * EVENTS)
        path = start + np.column_stack([np.sin(turns), np.sin(2 * turns)]) * 130
        events = motions(map(player.pixel, path), held)
        return [events[first : first + EVENTS] for first in range(0, len(events), EVENTS)]

    def stroke(start):
        return frames(lambda: player.down(start), *moving(start), lambda: player.up(start))

    def click(point):
        return frames(lambda: player.down(point), lambda: player.up(point))

    def keys(*strokes, wait=False):
        return frames(
            *(lambda stroke=stroke: player.strike(stroke) for stroke in strokes), wait=wait
        )

    def house():
        view = player.scene.view
        spots = map(Vector2, view.houses.spots[len(view.houses.spots) // 3 :].tolist())
        return next(at for at in spots if view.room.collidepoint(at) and view.trucks.at(at) is None)

    yield "Hover", frames(*moving(MIDDLE, held=False))
    turn = Event(pygame.MOUSEWHEEL, precise_x=0, precise_y=0.05)
    yield "Zoom", frames(*[[turn] * EVENTS] * FRAMES)
    player.key("0")
    yield "Pass on a house", click(house())
    yield "Drag a truck", stroke(Vector2(player.truck(0)))
    player.key("1")
    yield "Sweep", stroke(house())
    player.key("escape")
    yield "Undo and redo", keys("ctrl+z", "ctrl+y")
    yield "Dispatcher", frames(player.control("dispatch").action)
    yield "Driver", frames(player.control("mean").action)
    yield "Hint", keys("h", wait=True)
    yield "Call the consultant", keys("c", "right", "right", "right", "escape")
    yield "Hand in", keys("f", "escape")
    yield "Standardise under the elbow", keys("o", "k", "x", wait=True)
    player.key("escape")
    yield "Open the editor", keys("o", "e")
    player.settle()
    player.key("3")
    yield "Editor: move a truck", stroke(Vector2(player.truck(1)))
    yield "Editor: move a house", stroke(house())
    for key, nib in (("2", "spray"), ("4", "erase"), ("5", "set orders")):
        player.key(key)
        yield f"Editor: {nib}", stroke(house())
    yield "Editor: undo, and keep the draft safe", keys("ctrl+z", wait=True)
    player.quit()
