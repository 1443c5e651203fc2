"""Input with a purpose, which reaches what chance seldom would. Random play goes on from there."""

from itertools import chain, cycle

import numpy as np

from game.files.campaign import campaign
from game.ui.scenes.game_scene import GameScene

_PUZZLE_TOOLS = "bbbbltttaaekv134478"


class Errands:
    def __init__(self, monkey):
        self._monkey, self._dice, self._things = monkey, monkey.dice, monkey.things
        self._point = monkey.antics.point
        self.saved = []
        errands = self._in_turn(
            self._edit_a_town,
            self._make_a_puzzle,
            self._play_a_puzzle,
            self._win_a_level,
            self._do_homework,
            self._see_the_class,
            self._travel,
            self._hire_and_fire,
            self._watch_the_consultant,
            self._look_deeper,
            self._look_deeper,
            self._travel,
            self._open_anything,
        )
        self._errands = chain([self._edit_a_town], errands)  # whose town the others can open
        self._ways = self._in_turn(
            "notebook", "ending", "classroom", "daily", "endless", "code", "yours", "draw"
        )
        self._aids = self._in_turn("best", "elbow", "starts", "newcomer", "export", "columns")

    def run_one(self):
        next(self._errands)()

    def _in_turn(self, *things):
        return cycle(self._dice.sample(things, len(things)))

    def _start_again(self, towns):
        """At a town's own screen, in text that is small enough for every button to be on it."""
        player = self._monkey.start_again(self._dice.choice(towns))
        for _ in player.ctx.go.scenes[1:]:
            if not isinstance(player.scene, GameScene):
                player.key("escape")
        if not isinstance(player.scene, GameScene):  # random play has saved over its file
            player = self._monkey.start_again("grayville")
        if player.ctx.preferences.settings.text_size != 100:
            player.key("f2")
            player.press("text_size.100")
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

    def _open_anything(self):
        player, things = self._start_again(self._things.small), self._things
        player.drop(self._dice.choice(self._dice.choice([things.sources, ["lecture"]])))

    def _play_a_puzzle(self):
        player, dice = self._start_again([*self._things.puzzles, *self.saved]), self._dice
        for _ in range(dice.randrange(8)):
            if player.screen == "PuzzleScene":
                stops = player.scene.input.stops() or [self._point()]
                player.drag(*dice.choices(stops, k=dice.choice([1, 1, 2])))
        player.strike("f")

    def _win_a_level(self):
        player = self._start_again(self._things.levels)
        player.key("r")
        for move in player.game.level.solution[:12]:
            player.perform(move)
        player.key("f")
        if self._dice.random() < 0.7:
            player.key("end", "f")

    def _watch_the_consultant(self):
        player = self._start_again([*self._things.editable, *self._things.small, *self.saved])
        player.key("c")
        if player.screen == "RivalScene" and self._dice.random() < 0.7:
            player.key("o")
            for _ in range(3):
                options = [id for id in _ids(player, "") if "." in id and player.has(id)]
                player.press(self._dice.choice(options))
            player.key("return")

    def _hire_and_fire(self):
        player = self._start_again([level.id for level in campaign() if "hire" in level.tools])
        for tool in self._dice.choices(["hire", "fire"], k=3):
            if player.has(tool):
                player.press(tool)
                player.click(player.truck(0) if tool == "fire" else self._point())

    def _travel(self):
        player, way = self._start_again(self._things.small), next(self._ways)
        player.key("l")
        if player.has(way):
            player.press(way)

    def _look_deeper(self):
        player, aid = self._start_again([*self._things.data_sets, "grayville"]), next(self._aids)
        player.key("o")
        if player.has(aid):
            player.press(aid)

    def _see_the_class(self):
        player = self._start_again(self._things.small)
        player.drop(self._things.hand_ins)
        assert player.screen == "ClassScene"
        if (students := _ids(player, "student.")) and self._dice.random() < 0.5:
            player.press(self._dice.choice(students))
            player.key("return")

    def _do_homework(self):
        """Whatever is played, the replay of its hand-in earns the stars that the window gave."""
        dice, path = self._dice, self._monkey.folder / f"hand-in-{self._monkey.events}.json"
        player, pack = self._start_again(self._things.small), dice.choice(self._things.packs)
        player.drop(pack)
        if player.screen == "NameDialog":
            player.type(dice.choice(["Ada", "=Bert", "Пип"]))
            player.key("return")
        player.press(dice.choice(_ids(player, "level.")))
        for _ in range(dice.randrange(12)):
            stops = player.scene.pointer.stops() if isinstance(player.scene, GameScene) else []
            player.drag(dice.choice(stops or [self._point()]), self._point())
        player.key("f")
        player = self._start_again(self._things.small)
        player.drop(pack)
        if player.has("hand in"):
            stars = player.texts[1].split()[0]  # the pack's tally, beside its title
            player.press("hand in")
            assert player.sees(f"Hand in {stars} of")
            player.press("save")
            player.type(str(path))
            player.key("return")
            if dice.random() < 0.5:
                player.drop(path)

    def _make_a_puzzle(self):
        player = self._open_the_editor([*self._things.puzzles, *self._things.small])
        dice = self._dice
        player.key("g")
        player.press("goal.wishes")
        for rule in dice.sample(_ids(player, "extras", "notch", "fleet"), dice.randrange(3)):
            if player.has(rule):
                player.press(rule)
        player.press("accept")
        for _ in range(dice.randrange(4, 24)):
            tool = dice.choice(_PUZZLE_TOOLS)
            player.strike(tool)
            for _ in range(1 + (tool in "taek3")):
                player.look()
                anywhere = tool in "bl17" and player.has("map")
                point = self._on_the_map(player) if anywhere else self._point()
                player.down(point)
                player.up(point)
            if player.screen != "EditorScene" and dice.random() < 0.2:
                return
            for _ in range(3):
                if player.screen != "EditorScene" or player.scene.stroke:
                    player.strike("escape")
            if player.screen != "EditorScene":
                return
        self._finish_drawing(player)

    def _edit_a_town(self):
        player, dice = self._open_the_editor([*self.saved, *self._things.editable]), self._dice
        for _ in range(dice.randrange(1, 8)):
            player.strike(dice.choice("1234567z"))
            player.look()
            player.drag(*[self._on_the_map(player) for _ in range(dice.choice([1, 3]))])
        self._finish_drawing(player)

    def _finish_drawing(self, player):
        roll = self._dice.random()
        if roll < 0.5 or not self.saved:
            self._save_and_reopen(player)
        elif roll < 0.75:
            player.key("ctrl+p")
            if player.screen == "PackDialog":
                player.type("Drawn")
                player.key("return")

    def _save_and_reopen(self, player):
        drawn = player.scene.draft
        path = self._monkey.folder / f"drawn-{self._dice.randrange(3)}.json"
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

    def _on_the_map(self, player):
        room, dice = player.control("map").rect, self._dice
        return dice.uniform(room.left, room.right), dice.uniform(room.top, room.bottom)


def _ids(player, *beginnings):
    return [control.id for control in player.ctx.controls.all if control.id.startswith(beginnings)]
