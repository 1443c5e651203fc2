"""Input with no plan behind it."""

from collections import Counter

import numpy as np
import pygame

from game.ui.events import Drop
from game.ui.platform.browser.touch import Fingers
from tests.support.player import motions

KEYS = [
    *"abcdefghijklmnopqrstuvwxyz0123456789=-",
    *["escape", "return", "tab", "left", "right", "up", "down"] * 4,
    *["space", "backspace", "delete", "home", "end", "pageup", "pagedown", "f1", "f2", "f5"],
    *["shift+d", "shift+tab", "shift+left", "ctrl+up", *(f"ctrl+{key}" for key in "aczyvoes")],
]
TEXTS = ["a", "3, 7", "1e999 nan", "é🍕", "\0", "=1+1", "x" * 300, "x,y\n1,2\n3,4", " "]
SIZES = [(960, 600), (960, 600), (1280, 720), (640, 400), (480, 300), (480, 300), (1500, 90)]
_SIGNALS = [pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE] * 8 + [pygame.QUIT]
_FULL_SCREEN = ("fullscreen", "f11")  # there is no screen to fill
_WAYS_OUT = ("back", "close", "cancel", "my plan", "escape")
_NEW, _STALE = (
    25,
    50,
)  # antics in one kind of scene, before which it stays and after which it leaves
_STROKES = {"plus": "=", "minus": "-"}


class Antics:
    def __init__(self, monkey):
        self._monkey, self._dice = monkey, monkey.dice
        self._tried, self._spent = Counter(), Counter()
        self._weights = {
            self._press_a_control: 22,
            self._use_a_shortcut: 8,
            self._drag: 20,
            self._touch: 8,
            self._strike: 22,
            self._hold_a_key: 1,
            self._point_about: 7,
            self._turn_the_wheel: 4,
            self._type: 4,
            self._signal: 1.5,
            self._resize: 1,
            self._drop_files: 0.5,
            self._hand_over_text: 0.5,
        }

    def act(self):
        player = self._monkey.player
        player.look()
        self._spent[type(player.scene)] += 1
        is_stale = not player.scene.covers and self._spent[type(player.scene)] > _STALE
        if is_stale and self._dice.random() < 0.2:
            player.strike("escape")
            return
        (antic,) = self._dice.choices(list(self._weights), list(self._weights.values()))
        antic(player)

    def point(self):
        """Often a house, a truck or a bay."""
        player, dice = self._monkey.player, self._dice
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

    def _least_tried(self, player, names):
        """Or nearly so. That leads to the corners of the game."""
        tried, here = self._tried, type(player.scene)
        shunned = _WAYS_OUT * (self._spent[here] < _NEW)
        weights = [(1 + tried[here, n] + tried[n] / 2 + 20 * (n in shunned)) ** -2 for n in names]
        (name,) = self._dice.choices(list(names), weights)
        tried.update([name, (here, name)])
        return name

    def _a_control(self, player):
        spots = {
            control.id: control.visible.center
            for control in player.ctx.controls.all
            if control.visible and control.id not in _FULL_SCREEN
        }
        return spots[self._least_tried(player, spots)] if spots else self.point()

    def _press_a_control(self, player):
        self._click(player, [self._a_control(player)])

    def _use_a_shortcut(self, player):
        if keys := sorted(player.ctx.controls.shortcuts.keys() - {*_FULL_SCREEN, "ctrl+q"}):
            *held, key = self._least_tried(player, keys).split("+")
            player.strike("+".join([*held, _STROKES.get(key, key)]))

    def _drag(self, player):
        self._click(player, self._path(self._dice.choice([1, 1, 2, 5])))

    def _click(self, player, path):
        dice = self._dice
        button = dice.choice([1] * 8 + [2, 3])
        player.down(path[0], button)
        if len(path) > 2 and dice.random() < 0.3:  # all within one frame
            stroke = motions(map(player.pixel, path), held=True)
            player.receive(*player.app.window.translate(stroke))
        else:
            for point in path[1:]:
                player.move(point, held=True)
        if dice.random() < 0.93:
            player.up(path[-1], button)

    def _touch(self, player):
        """Fingers land, slide and lift in any order."""
        dice, fingers, down, now = self._dice, Fingers(), [], 0.0

        def feel(events):
            for event in events:
                player.receive(event)

        for finger in range(dice.choice([1, 1, 2, 2, 3])):
            spot = self._a_control(player) if dice.random() < 0.4 else self.point()
            down.append(finger)
            feel(fingers.land(finger, player.pixel(spot), now))
            for point in self._path(dice.choice([0, 0, 1, 3])):
                feel(fingers.slide(dice.choice(down), player.pixel(point), 1))
        if dice.random() < 0.05:
            feel(fingers.lose())
        for finger in dice.sample(down, len(down)):
            feel(fingers.lift(finger, now + dice.choice([0.1, 0.1, 1])))

    def _strike(self, player):
        player.strike(self._dice.choice(KEYS))

    def _hold_a_key(self, player):
        player.strike(self._dice.choice(KEYS), repeats=self._dice.randint(1, 6))

    def _point_about(self, player):
        player.move(self.point(), held=self._dice.random() < 0.3)
        player.frame()

    def _turn_the_wheel(self, player):
        dice = self._dice
        if dice.random() < 0.15:
            player.wheel_sideways(dice.uniform(-6, 6))
        else:
            across = dice.choice([0, 0, 2.5])
            player.send(pygame.MOUSEWHEEL, precise_x=across, precise_y=dice.uniform(-6, 6))

    def _type(self, player):
        player.send(pygame.TEXTINPUT, text=self._dice.choice(TEXTS))

    def _signal(self, player):
        if self._dice.random() < 0.1:
            player.receive("left full screen")  # only a page reports it
        else:
            player.send(self._dice.choice(_SIGNALS))

    def _resize(self, player):
        player.window.size = self._dice.choice(SIZES)
        player.send(pygame.WINDOWSIZECHANGED)

    def _drop_files(self, player):
        files = self._dice.choices(self._monkey.things.sources, k=self._dice.choice([1, 1, 1, 3]))
        player.receive(*(Drop(str(file), is_file=True) for file in files))

    def _hand_over_text(self, player):
        """By a drop, or for a later paste."""
        text = self._dice.choice([*TEXTS, *self._monkey.things.texts]).strip("\0")
        if self._dice.random() < 0.5:
            pygame.scrap.put_text(text)
        else:
            lines = [pygame.Event(pygame.DROPTEXT, text=line) for line in text.splitlines()]
            player.take([*lines, pygame.Event(pygame.DROPCOMPLETE)])

    def _path(self, points):
        return [self.point() for _ in range(points)]
