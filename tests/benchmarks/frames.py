"""The window: frame times, stalls, launch and memory. Frames are drawn but sent to no screen."""

import gc
import math
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import numpy as np
import pygame
from pygame import Vector2

from game.cli.commands import GC_THRESHOLD
from game.engine.restarts import RunOptions
from game.files.campaign import level_ids
from game.files.readers.options import ReadOptions
from game.rules.goals.puzzle import Puzzle
from game.rules.moves import Drag, Reassign
from game.ui import opening
from game.ui.frame_loop import FrameLoop
from game.ui.launch import keep_pauses_short
from game.ui.platform import sprites
from game.ui.session import Bookmark
from tests.benchmarks.measuring import metered
from tests.support.player import Player
from tests.support.towns import SHAPES, make_town, write_city

FRAMES = 60
ROOT = Path(__file__).parents[2]
BARE_WINDOW = """
import numpy, pygame
pygame.display.init()
window = pygame.Window("bare", (1280, 720))
window.get_surface().fill("white")
window.flip()
"""
OUR_WINDOW = """
import os, pygame
from game.cli.commands import main
class FirstFrameOnly(pygame.Window):
    def flip(self):
        super().flip()
        os._exit(0)
pygame.Window = FirstFrameOnly
main([])
"""


def as_the_game_does():
    keep_pauses_short()
    gc.set_threshold(GC_THRESHOLD)


def report():
    as_the_game_does()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["GRAYVILLE_HOME"] = str(folder / "home")
        launch, journey = launch_row(), journey_row()
        print("\n### Frame time in ms, 95th percentile, 1280×720, 12 trucks in the large towns\n")
        print("| Town | Drag | Pan | Zoom | Animate | A circle and a line each | Faster by |")
        print("|---|---|---|---|---|---|---|")
        rows = [calmer(folder, partial(Player, level)) for level in level_ids()]
        print_frames("Campaign, the median level", np.median(rows, axis=0))
        slowest = level_ids()[np.max(rows, axis=1).argmax()]
        print_frames(f"Campaign, the slowest of each (of all: `{slowest}`)", np.max(rows, axis=0))
        for count in (100_000, 1_000_000):
            towns = (partial(open_town, write_town(folder, shape, count)) for shape in SHAPES)
            rows = [calmer(folder, town, baseline=not at) for at, town in enumerate(towns)]
            print_frames(f"{count:,} houses, the slowest shape", np.max(rows, axis=0))
        city = write_city(folder, 1_000_000)
        print(
            "\n### The window, on a city with names, in degrees\n\n| What | Measured |\n|---|---|"
        )
        print(launch)
        print(journey)
        for what, seconds in stalls(city, folder):
            print(f"| Longest frame during {what}, 1,000,000 houses | {1000 * seconds:.0f} ms |")
        command = f"from tests.benchmarks.frames import long_game; long_game({str(city)!r})"
        _, peak = metered("-c", f"import sys; sys.path.append({str(ROOT)!r}); {command}")
        print(f"| Peak memory after 300 steps and 300 moves, 1,000,000 houses | {peak:.0f} MB |")
        small, large = (spray_seconds(folder, count) for count in (10_000, 100_000))
        print(
            f"| The editor's spray, in a town ten times the size | {large / small:.1f}× the time |"
        )


def write_town(folder, shape, count):
    path = folder / f"{shape}-{count}.csv"
    if not path.exists():
        town = make_town(shape, count, seed=31, orders=True)
        orders = town.orders if shape in ("blobs", "streets") else np.ones(count)
        rows = np.column_stack([town.houses, orders])
        np.savetxt(path, rows, "%.2f,%.2f,%d", header="x,y,orders", comments="")
    return path


def open_town(path):
    """With the search for stars stopped: it has a row of its own among the stalls."""
    player = Player("grayville")
    opening.open_town(player.ctx, Bookmark(str(path), ReadOptions(trucks=12)))
    while player.game.level.id:
        time.sleep(0.01)
        player.app.tick(0)
    player.ctx.jobs.cancel()
    player.ctx.jobs.wait()
    player.settle(30)
    return player


def timed(player, act):
    seconds = []
    for frame in range(FRAMES):
        began = time.perf_counter()
        act(frame)
        player.frame()
        seconds.append(time.perf_counter() - began)
    return 1000 * np.percentile(seconds, 95)


def calmer(folder, start, baseline=False):
    """The lower of two runs, since other processes only ever add time. Each draws its art anew."""
    runs = []
    for _ in range(2):
        os.environ["GRAYVILLE_HOME"] = tempfile.mkdtemp(dir=folder)
        sprites.drawn.cache_clear()
        runs.append(frame_times(start(), baseline))
    return np.min(runs, axis=0)


def frame_times(player, baseline=False):
    def circling(start):
        def act(frame):
            player.move(
                start + Vector2(math.sin(frame / 9), 1 - math.cos(frame / 9)) * 80, held=True
            )

        player.down(start)
        milliseconds = timed(player, act)
        player.up(start)
        return milliseconds

    if isinstance(player.game.goal, Puzzle):  # some have no trucks, or no run, until set up
        for move in player.game.level.solution:
            player.perform(move)
    if player.has("dispatching"):
        player.strike("shift+d")
    drag = circling(Vector2(player.truck(0)))
    player.strike("f" if not player.game.level.goal.scores_every_move else "c")
    player.settle(0)
    animate = timed(player, lambda frame: player.app.tick(0.06))
    if player.screen == "RivalScene" and player.scene.playback.playing:
        player.strike("space")
    pan = circling(Vector2(60, 130))
    turn = {"precise_x": 0, "precise_y": 0.3}
    player.move((400, 350))
    zoom = timed(player, lambda frame: player.send(pygame.MOUSEWHEEL, **turn))
    player.scene.view.fit()
    naive = naive_frame(player) if baseline else 0
    player.quit()
    return drag, pan, zoom, animate, naive


def naive_frame(player):
    camera, plan, surface = player.scene.view.camera, player.plan, player.ui.surface
    trucks = camera.to_screen(plan.trucks).tolist()
    houses = zip(
        camera.to_screen(player.game.level.town.houses).tolist(),
        plan.assignment.tolist(),
        strict=True,
    )
    began = time.perf_counter()
    for spot, truck in houses:
        pygame.draw.line(surface, (200, 0, 0), spot, trucks[truck])
        pygame.draw.circle(surface, (200, 0, 0), spot, 3)
    return 1000 * (time.perf_counter() - began)


def print_frames(name, row):
    *ours, naive = row
    ratio = f"{naive:.0f} | {naive / max(ours):.1f}×" if naive else " | "
    print(f"| {name} | {' | '.join(f'{ms:.1f}' for ms in ours)} | {ratio} |", flush=True)


def stalls(city, folder):
    player = Player("grayville")

    def longest_frame(*strokes, until=lambda: not player.ctx.jobs.busy):
        longest, waiting = 0, list(strokes)
        while waiting or not until():
            began = time.perf_counter()
            if waiting:
                step = waiting.pop(0)
                step() if callable(step) else player.strike(step)
            player.frame()
            time.sleep(0.002)
            longest = max(longest, time.perf_counter() - began)
        return longest

    def export(button, name):
        def name_it():
            player.send(pygame.TEXTINPUT, text=str(folder / name))

        return longest_frame("ctrl+e", lambda: player.control(button).action(), name_it, "return")

    place = Bookmark(str(city), ReadOptions(trucks=12))
    yield (
        "loading",
        longest_frame(
            lambda: opening.open_town(player.ctx, place), until=lambda: not player.game.level.id
        ),
    )
    yield "the search", longest_frame("o", "b")
    yield "the elbow", longest_frame("escape", "o", "k")
    yield (
        "a CSV export",
        max(longest_frame("escape"), export("houses.csv", "a.csv")),
    )
    yield "a GIF export", export("run.gif", "a.gif")
    player.quit()


def long_game(city):
    player = Player(city, trucks=12)
    player.strike("c")
    player.scene.run_with(RunOptions(max_steps=300, start="random", seed=1), False)
    player.key("end", "escape")
    random = np.random.default_rng(0)
    for move in range(300):
        if move % 2:
            spot = random.choice(player.game.level.town.houses).tolist()
            player.scene.make(Drag(move % 12, *spot, dispatch=True))
        else:
            player.scene.make(Reassign(tuple(random.integers(10**6, size=50).tolist()), move % 12))
        player.frame()


def spray_seconds(folder, count):
    player = open_town(write_town(folder, "uniform", count))
    player.key("o", "e", "2")
    began = time.perf_counter()
    player.down((100, 300))
    for step in range(30):
        player.move((120 + 20 * step, 300), held=True)
        player.frame()
    seconds = time.perf_counter() - began
    player.quit()
    return seconds


def journey_row():
    player = Player("grayville")
    FrameLoop(player.app)  # which reads the levels, a second after the launch
    player.settle()
    began = time.perf_counter()
    player.ctx.go.levels()
    player.frame()
    first = 1000 * (time.perf_counter() - began)
    player.settle()
    hover = timed(player, lambda frame: player.move((40 + 20 * frame, 400)))
    player.quit()
    return f"| The journey's first frame, and later ones | {first:.0f} ms, {hover:.1f} ms |"


def launch_row():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the libraries come compiled, too

    def seconds(program):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True, capture_output=True)
        return time.perf_counter() - began

    ours, bare = np.min(
        [(seconds(OUR_WINDOW), seconds(BARE_WINDOW + "import os; os._exit(0)")) for _ in range(7)],
        axis=0,
    )
    ratio = f"{ours / bare:.2f}× a bare pygame and NumPy window"
    return f"| Launch to first frame | {1000 * ours:.0f} ms, {ratio} |"
