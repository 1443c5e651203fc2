"""Seeded random play, checked after every event.

python -m tests.tools.monkey EVENTS [SEED]
"""

import os
import random
import sys
import tempfile
from collections import Counter
from itertools import cycle, takewhile
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pygame

from game.engine.tasks import finish
from game.files.campaign import level_ids
from game.files.drafts import decoding_draft, encoding_draft
from game.files.homework.kept import kept_packs
from game.rules.attempt import Attempt
from game.rules.goals.puzzle import Puzzle
from game.rules.goals.wish_kinds import house_called, houses_named
from game.rules.moves import Adopt, Restart
from game.ui.dialogs.disk_picker import Picker
from game.ui.scenes.editor.scene import EditorScene
from game.ui.scenes.game_scene import GameScene
from tests.support.player import Player
from tests.ui.test_touch import touch

DATA = Path(__file__).parents[1] / "data"
FILES = sorted([*DATA.glob("cases/*"), *DATA.glob("towns/*"), DATA / "missing.csv", DATA])
PUZZLES = sorted(DATA.glob("puzzles/*"))
TOWNS = [
    "iris",
    "penguins",
    "lecture",
    *FILES,
    *PUZZLES * 4,
    *sorted(level_ids()) * 2,
    *["iris", "penguins", "lecture"] * 3,
]
PACKS = ["first-homework", DATA / "formats/pack-1.zip"]
TOWNS_TO_EDIT = [*sorted(DATA.glob("towns/*")), DATA / "cases/far_north.csv", "campus", "ring-road"]
SMALL_TOWNS = [
    "grayville",
    "stuck",
    DATA / "cases/far_north.csv",
    DATA / "cases/all_on_one_spot.csv",
]
PUZZLE_TOOLS = "bbbbltttaaekv134478"
KEYS = [
    *"abcdefghiklnoprstuvwxyz0123456789=-",
    *["escape", "return", "tab", "left", "right", "up", "down"] * 4,
    *["space", "backspace", "delete", "end", "pageup", "pagedown", "f1", "f2", "f5", "shift+d"],
    *[
        "shift+tab",
        "shift+left",
        "ctrl+up",
        "ctrl+z",
        "ctrl+y",
        "ctrl+v",
        "ctrl+o",
        "ctrl+e",
        "ctrl+s",
    ],
]
TEXTS = ["a", "3, 7", "1e999 nan", "é🍕", "\0", "=1+1", "x" * 300, "x,y\n1,2\n3,4", " "]
SIZES = [(960, 600), (960, 600), (1280, 720), (640, 400), (480, 300), (480, 300), (1500, 90)]


class Monkey:
    def __init__(self, seed, folder):
        """It saves files only in `folder`, which has to be the working folder."""
        self.random, self.folder = random.Random(seed), Path(folder).resolve()
        self.player = Player(size=SIZES[0], first_time=True)
        self.screens = Counter()
        self.events = 0
        self._bests = {}
        self._record = self._draft = self._census = None
        self.saved = []
        # In turn, so that even a short run does each of them.
        errands = [self._edit_a_town, self._make_a_puzzle, self._play_a_puzzle]
        self._errands = cycle([*errands, self._do_homework, self._travel])

    @patch(
        "game.rules.goals.wishes._MOST_WORK", 40_000
    )  # a random puzzle can take a minute to count
    def run(self, events):
        while self.events < events:
            next(self._errands)() if self.random.random() < 0.02 else self._act()

    def _start_again(self, towns):
        self.player.quit()
        player = self.player = Player(self.random.choice(towns), size=SIZES[0])
        while not isinstance(player.scene, GameScene):
            player.key("escape")
        return player

    def _open_the_editor(self, towns):
        player = self._start_again(towns)
        player.key("o", "e")
        if player.sees("Show the answer?"):
            player.press("accept")
        if player.has("discard"):
            player.press("discard")
        return player

    def _play_a_puzzle(self):
        player, dice = self._start_again([*PUZZLES, *self.saved]), self.random
        for _ in range(dice.randrange(8)):
            if player.screen == "PuzzleScene":
                stops = player.scene.input.stops() or [self._point()]
                self._send(player.drag, *dice.choices(stops, k=dice.choice([1, 1, 2])))
        self._send(player.strike, "f")

    def _travel(self):
        player = self._start_again(SMALL_TOWNS)
        player.key("l")
        self._send(player.press, self.random.choice(["notebook", "ending", "classroom", "daily"]))

    def _do_homework(self):
        """Whatever is played, the replay of its hand-in earns the stars that the window gave."""
        dice, path = self.random, self.folder / f"hand-in-{self.events}.json"
        player, pack = self._start_again(SMALL_TOWNS), dice.choice(PACKS)
        player.drop(pack)
        if player.screen == "NameDialog":
            player.type(dice.choice(["Ada", "=Bert", "Пип"]))
            player.key("return")
        levels = [c.id for c in player.ctx.controls.all if c.id.startswith("level.")]
        player.press(dice.choice(levels))
        for _ in range(dice.randrange(12)):
            stops = player.scene.pointer.stops() if isinstance(player.scene, GameScene) else []
            self._send(player.drag, dice.choice(stops or [self._point()]), self._point())
        self._send(player.strike, "f")
        player = self._start_again(SMALL_TOWNS)
        player.drop(pack)
        (kept,) = (kept for kept in kept_packs(player.ctx.saves) if player.sees(kept.title))
        if player.has("hand in"):
            player.press("hand in")
            assert player.sees(f"Hand in {sum(kept.stars(player.ctx.saves))} of")
            player.press("save")
            player.type(str(path))
            player.key("return")
            self._send(player.drop, path)

    def _make_a_puzzle(self):
        player, dice = self._open_the_editor([*PUZZLES, *SMALL_TOWNS]), self.random
        player.key("g")
        player.press("goal.wishes")
        rules = [
            c.id for c in player.ctx.controls.all if c.id.startswith(("extras", "notch", "fleet"))
        ]
        for rule in dice.sample(rules, dice.randrange(3)):
            if player.has(rule):
                player.press(rule)
        player.press("accept")
        for _ in range(dice.randrange(4, 24)):
            tool = dice.choice(PUZZLE_TOOLS)
            self._send(player.strike, tool)
            on_things = tool not in "bl17"
            for _ in range(1 + (tool in "taek3")):
                point = self._point() if on_things or not player.has("map") else self._on_the_map()
                self._send(player.down, point)
                self._send(player.up, point)
            for _ in range(3):
                if player.screen != "EditorScene" or player.scene.stroke:
                    self._send(player.strike, "escape")
            if player.screen != "EditorScene":
                return
        if dice.random() < 0.5:
            self._save_and_reopen()

    def _edit_a_town(self):
        player, dice = self._open_the_editor([*self.saved, *TOWNS_TO_EDIT]), self.random
        for _ in range(dice.randrange(1, 8)):
            self._send(player.strike, dice.choice("1234567z"))
            path = [self._on_the_map() for _ in range(dice.choice([1, 3]))]
            self._send(player.drag, *path)
        self._save_and_reopen()

    def _save_and_reopen(self):
        player, dice = self.player, self.random
        drawn, path = player.scene.draft, self.folder / f"drawn-{dice.randrange(3)}.json"
        player.key("ctrl+s")
        if drawn.fault:
            assert drawn.is_blank or player.sees(drawn.fault)
            return
        player.type(str(path))
        player.key("return")
        if player.has("replace"):
            player.press("replace")
        player.key("escape")
        self.saved.append(path)
        on_screen = player.game.level
        player.drop(path)
        for level in (on_screen, player.game.level):
            assert np.array_equal(level.town.surveyed, drawn.surveyed)
            assert np.array_equal(level.town.orders, drawn.orders)
            # Standardised anew, untied houses go to their nearest truck on the new scale.
            rescaled = level.town.is_standardized and '"truck":' not in path.read_text("utf-8")
            assert rescaled or np.array_equal(level.start.assignment, drawn.plan.assignment)
            trucks = drawn.units.to_file(drawn.plan.trucks)
            assert np.allclose(level.town.units.to_file(level.start.trucks), trucks)
            assert (level.truck_names, level.goal) == (drawn.truck_names, drawn.goal)

    def _send(self, event, *arguments, **details):
        player = self.player
        event(*arguments, **details)
        self.events += 1
        self.screens[player.screen] += 1
        if self.random.random() < 0.1:
            player.finish_jobs()
        picker = next((s for s in player.ctx.go.scenes if isinstance(s, Picker)), None)
        if picker and not picker.folder.is_relative_to(self.folder):
            picker.close()  # it has climbed out of its pen
        player.frame(self.random.choice([0.016, 0.016, 0.3, 2]))
        self._check()

    def _point(self):
        player, dice = self.player, self.random
        view = getattr(player.scene, "view", None)
        if view and dice.random() < 0.6:
            things = [
                *view.houses.spots[:50].tolist(),
                *view.landmark_spots[-20:].tolist(),
                *[box.center for box in view.trucks.boxes()] * 4,
            ]
            if things:
                return np.clip(dice.choice(things), -3000, 3000).tolist()
        area = player.ui.area
        return dice.uniform(-30, area.w + 30), dice.uniform(-30, area.h + 30)

    def _on_the_map(self):
        room, dice = self.player.control("map").rect, self.random
        return dice.uniform(room.left, room.right), dice.uniform(room.top, room.bottom)

    def _act(self):
        player, dice, roll = self.player, self.random, self.random.random()
        if roll < 0.45:
            controls = [c for c in player.ctx.controls.all if c.visible and c.id != "fullscreen"]
            point = (
                dice.choice(controls).visible.center if controls and roll < 0.25 else self._point()
            )
            button = dice.choice([1] * 8 + [2, 3])
            self._send(player.down, point, button)
            for _ in range(dice.choice([0, 0, 1, 4]) * (roll > 0.25)):
                point = self._point()
                self._send(player.move, point, held=True)
            if dice.random() < 0.93:
                self._send(player.up, point, button)
        elif roll < 0.5:
            fingers = dice.choice([1, 1, 2])
            moments = [[self._point() for _ in range(fingers)] for _ in range(dice.randint(1, 3))]
            self._send(touch, player, *moments, seconds=dice.choice([0.1, 1]))
        elif roll < 0.82:
            self._send(player.strike, dice.choice(KEYS))
        elif roll < 0.89:
            self._send(player.move, self._point(), held=dice.random() < 0.3)
        elif roll < 0.93:
            turn = {"precise_x": dice.choice([0, 0, 2.5]), "precise_y": dice.uniform(-6, 6)}
            self._send(player.send, pygame.MOUSEWHEEL, **turn)
        elif roll < 0.97:
            pygame.scrap.put_text(dice.choice(TEXTS).strip("\0"))
            self._send(player.send, pygame.TEXTINPUT, text=dice.choice(TEXTS))
        elif roll < 0.985:
            self._send(player.send, dice.choice([pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE]))
        elif roll < 0.995:
            player.window.size = dice.choice(SIZES)
            self._send(player.send, pygame.WINDOWSIZECHANGED)
        else:
            self._send(player.send, pygame.DROPFILE, file=str(dice.choice(TOWNS)))

    def _check(self):
        player = self.player
        if isinstance(player.scene, EditorScene):
            self._check_draft(player.scene)
        if not any(isinstance(scene, GameScene) for scene in player.ctx.go.scenes):
            return
        game = player.game
        level, attempt, goal = game.level, game.attempt, game.level.goal
        assert goal.budget is None or attempt.position.spent <= goal.budget
        if goal.scores_every_move and player.screen in ("PlayScene", "WelcomeScene"):
            assert player.figure(goal.price_name) in spellings(level, player.scene.shown.plan)
        if player.screen == "RivalScene" and player.scene.table.cost == goal.cost:
            playback = player.scene.playback
            label, shown, *_ = player.scene.figures()[1]
            assert shown in player.texts
            if label not in ("Trucks placed", "The axes"):  # which come before the first bill
                assert shown in spellings(level, playback.plan), (level.town, label, shown)
        if isinstance(goal, Puzzle) and player.screen == "PuzzleRun":
            won = all(goal.judge(level.town, attempt.position).granted)
            assert not player.has("finish") or won
            assert game.effort.solved or not won
        if game.record and game.record is not self._record:
            self._record = game.record
            self._check_record(game)
        if self.events % 100 == 0:
            self._check_undo(attempt)

    def _check_draft(self, editor):
        """No wish is left about something that has gone, and a crash would lose nothing."""
        draft, census = editor.draft, editor.verdict.census
        if draft is not self._draft and len(draft.houses) < 500:
            self._draft = draft
            for wish in draft.wishes:
                assert wish.truck in ("", *draft.truck_names)
                for name in houses_named(wish):
                    house_called(draft.town, name)
            kept = finish(decoding_draft(finish(encoding_draft(draft))))
            assert (kept.goal, kept.story, kept.fault) == (draft.goal, draft.story, draft.fault)
            assert np.array_equal(kept.surveyed, draft.surveyed)
        if draft.wishes and census and census.solution and census is not self._census:
            self._census, level = census, draft.level()
            assert level.score(Attempt(level, census.solution).position) == 0

    def _check_record(self, game):
        level, record = game.level, game.record
        contest = (level.id, level.fingerprint, level.start.trucks.tobytes())
        if contest in self._bests:
            assert not level.goal.beats(self._bests[contest], record.score)
        makers = [
            position for position in game.attempt.history if position.plan is record.position.plan
        ]
        if makers:  # going by the moves themselves, not by the game's own flag
            moves = game.attempt.moves[: game.attempt.history.index(makers[0])]
            own = takewhile(lambda move: not isinstance(move, Restart), reversed(moves))
            assert not any(isinstance(move, Adopt) or move.tools - level.tools for move in own)
        self._bests[contest] = record.score

    def _check_undo(self, attempt):
        replayed = Attempt(attempt.level, attempt.moves, attempt.cursor)
        assert np.array_equal(replayed.position.plan.trucks, attempt.position.plan.trucks)
        assert np.array_equal(replayed.position.plan.assignment, attempt.position.plan.assignment)
        player, moves = self.player, attempt.cursor
        if isinstance(player.scene, GameScene) and not player.ctx.controls.held and moves < 30:
            for _ in range(moves):
                player.strike("ctrl+z")
            assert attempt.position is attempt.level.opening
            for _ in range(moves):
                player.strike("ctrl+y")
            assert attempt.cursor == moves
            player.frame()


def spellings(level, plan):
    """The bill worked out from scratch, as it may be written give or take the last bit."""
    town, goal = level.town, level.goal
    distances = np.linalg.norm(town.houses - plan.trucks[plan.assignment], axis=1)
    bill = town.orders @ distances ** (1 if goal.cost == "gas" else 2) + goal.rent * len(
        plan.trucks
    )
    return {goal.show(bill * (1 + slip)) for slip in (-1e-12, 0, 1e-12)}


def main(events, seed=0):
    import resource

    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", GRAYVILLE_HOME=folder, HOME=folder
        )
        os.chdir(folder)
        monkey = Monkey(seed, folder)
        for tenth in range(1, 11):
            monkey.run(events * tenth // 10)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
            print(f"{monkey.events:,} events, peak memory {peak} MB", flush=True)
        print(dict(monkey.screens.most_common()))
        monkey.player.quit()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
