"""Plays the game as a person would: through pygame's input events, reading what is drawn."""

from itertools import pairwise

import numpy as np
import pygame
from pygame import Event, Vector2

from game.files.readers.options import ReadOptions
from game.files.saves import Saves
from game.rules.moves import Choose, Dispatch, Drag, Drive, Fire, Hire, Mark, Reassign
from game.ui.app import App
from game.ui.opening import begin, open_at_once
from game.ui.platform.window import Window
from game.ui.scenes.game_scene import GameScene
from game.ui.session import Bookmark
from tests.support.choosing import choose

MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}


def motions(path, held=False):
    """The events of a pointer that follows these pixels, for `Player.take`."""
    return [
        Event(pygame.MOUSEMOTION, pos=to, rel=Vector2(to) - was, buttons=(int(held), 0, 0))
        for was, to in pairwise(path)
    ]


class Player:
    def __init__(self, town=None, size=(1280, 720), window=None, first_time=False, **options):
        pygame.display.init()
        self.window = window or pygame.Window("Grayville", size)
        self.app = self.new_app()
        self.ctx = self.app.ctx
        if not first_time:
            self.ctx.saves.change_setting("last town", Bookmark, Bookmark("grayville"), lambda b: b)
        bookmark = Bookmark(str(town), ReadOptions(**options)) if town else None
        begin(self.ctx, bookmark, bookmark and open_at_once(self.ctx.saves, bookmark))
        self.settle()

    def new_app(self):
        return App(Window(self.window), Saves(deferred=True))

    def quit(self):
        self.stop_jobs()
        self.ctx.saves.close()
        self.window.destroy()

    def frame(self, seconds=1 / 60):
        self.app.tick(seconds)
        self.ui = self.app.frame()

    def stop_jobs(self):
        self.ctx.jobs.cancel()
        self.ctx.jobs.wait()

    def finish_jobs(self):
        while self.ctx.jobs.busy or self.ctx.saves.flush_due:
            self.ctx.jobs.wait()
            self.app.tick(0)

    def settle(self, seconds=1.0):
        """Let background work end, and let that much time pass."""
        for elapsed in (0, seconds, 0):
            self.finish_jobs()
            self.frame(elapsed)
        self.ctx.saves.flush()

    def wait(self, seconds):
        for _ in range(round(seconds * 5)):
            self.frame(0.2)

    def send(self, kind, **details):
        self.take([Event(kind, **details)])

    def take(self, events):
        self.app.take(self.app.window.translate(events))

    @property
    def scene(self):
        return self.app.scene

    @property
    def screen(self):
        return type(self.scene).__name__

    @property
    def session(self):
        return next(s.session for s in reversed(self.ctx.go.scenes) if isinstance(s, GameScene))

    @property
    def game(self):
        return self.session.game

    @property
    def plan(self):
        return self.game.position.plan

    @property
    def texts(self):
        return [
            letters.text for letters in self.ui.lettering if letters.rect.colliderect(letters.clip)
        ]

    def sees(self, words):
        return any(words in text for text in self.texts)

    def figure(self, label):
        """The large figure under a label."""
        return self.texts[self.texts.index(label) + 1]

    def control(self, id):
        found = [control for control in self.ctx.controls.all if control.id == id]
        assert found, f"no {id!r} among {[control.id for control in self.ctx.controls.all]}"
        return found[0]

    def has(self, id):
        return any(control.id == id and control.enabled for control in self.ctx.controls.all)

    def pixel(self, point):
        density = self.window.get_surface().width / self.window.size[0]
        return tuple(round(value * self.ui.scale / density) for value in point)

    def move(self, point, held=False):
        self.send(pygame.MOUSEMOTION, pos=self.pixel(point), rel=(0, 0), buttons=(int(held), 0, 0))

    def down(self, point, button=1):
        self.move(point)
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.pixel(point), button=button)

    def up(self, point, button=1):
        self.send(pygame.MOUSEBUTTONUP, pos=self.pixel(point), button=button)

    def click(self, point):
        self.down(point)
        self.up(point)
        self.settle()

    def drag(self, *path, release=True):
        self.down(path[0])
        for point in path[1:]:
            self.move(point, held=True)
        if release:
            self.up(path[-1])
        self.settle()

    def wheel(self, point, up, across=0):
        self.move(point)
        self.send(pygame.MOUSEWHEEL, precise_x=across, precise_y=up)
        self.frame()

    def press(self, id):
        """Click a control, scrolling to it first if need be."""
        for _ in range(30):
            control = self.control(id)
            if control.visible.h >= control.rect.h - 1:
                break
            area = self.ctx.controls.wheels[-1][0]
            self.wheel(area.center, 1 if control.rect.top < area.top else -1)
        assert control.enabled, f"{id!r} is disabled"
        self.click(control.visible.center)

    def strike(self, stroke, repeats=0):
        *held, name = stroke.split("+")
        key = pygame.key.key_code({"pageup": "page up", "pagedown": "page down"}.get(name, name))
        mod = sum(MODIFIERS[modifier] for modifier in held)
        for _ in range(1 + repeats):
            self.send(pygame.KEYDOWN, key=key, mod=mod, scancode=0, unicode=name * (len(name) == 1))
        self.send(pygame.KEYUP, key=key)

    def key(self, *strokes):
        for stroke in strokes:
            self.strike(stroke)
            self.settle()

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)
        self.settle()

    def drop(self, path):
        self.send(pygame.DROPFILE, file=str(path))
        self.settle()

    def resize(self, size):
        self.window.size = size
        self.send(pygame.WINDOWSIZECHANGED)
        self.settle()

    def spot(self, x, y):
        return self.scene.view.camera.spot(np.array([x, y]))

    def house(self, house):
        names = self.scene.view.town.house_names
        return self.scene.view.house_spot(
            list(names).index(house) if isinstance(house, str) else house
        )

    def truck(self, truck):
        return self.scene.view.trucks.center(truck)

    def drag_truck(self, truck, x, y, release=True):
        grip = self.spot(*self.plan.trucks[truck])
        self.drag(grip, grip + Vector2(9, 9), self.spot(x, y), release=release)

    def perform(self, move):
        """Make a stored move with the mouse."""
        match move:
            case Drag():
                if move.dispatch != self.scene.input.dispatching:
                    self.press("dispatching")
                self.drag_truck(move.truck, move.x, move.y)
            case Reassign():
                self.press(f"truck.{move.truck}")
                for house in move.houses:
                    self.click(self.house(house))
                self.press(f"truck.{move.truck}")
            case Mark():
                for house in move.houses:
                    self.click(self.house(house))
            case Choose():
                choose(self, move)
            case Dispatch():
                self.press("dispatch")
            case Drive():
                self.press(move.center)
            case Hire():
                self.press("hire")
                self.click(self.spot(move.x, move.y))
            case Fire():
                self.press("fire")
                self.click(self.truck(move.truck))

    def finish_art(self):
        while self.ui.sprites.exceeded:
            self.frame(0)

    def photograph(self, path):
        self.finish_art()
        pygame.image.save(self.window.get_surface(), path)
