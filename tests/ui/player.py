"""Plays the game as a person would: through pygame's input events, reading what is drawn."""

from itertools import pairwise

import numpy as np
import pygame
from pygame import Event, Vector2

from game.files.readers.options import ReadOptions
from game.files.saves import Saves
from game.rules.moves import Dispatch, Drag, Drive, Fire, Hire, Mark, Reassign
from game.ui.app import App
from game.ui.opener import open_at_once
from game.ui.scenes.play import PlayScene
from game.ui.settings import Bookmark

MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
TOOL_BUTTONS = {"mean": "Driver", "median": "Median", "medoid": "Driveway"}


def motions(path, held=False):
    """The events of a pointer that follows these pixels, for `App.take`."""
    return [
        Event(pygame.MOUSEMOTION, pos=to, rel=Vector2(to) - was, buttons=(int(held), 0, 0))
        for was, to in pairwise(path)
    ]


class Player:
    def __init__(self, town=None, size=(1280, 720), window=None, **options):
        pygame.display.init()
        self.window = window or pygame.Window("Grayville", size)
        self.app = App(self.window, Saves())
        place = Bookmark(str(town), ReadOptions(**options)) if town else None
        self.app.opener.begin(place, place and open_at_once(place, self.app.saves))
        self.settle()

    def quit(self):
        self.app.jobs.cancel()
        self.app.jobs.wait()
        self.app.saves.close()
        self.window.destroy()

    def frame(self, seconds=1 / 60):
        self.app.update(seconds)
        self.ui = self.app.draw()

    def finish_jobs(self):
        while self.app.jobs.busy:
            self.app.jobs.wait()
            self.app.update(0)

    def settle(self, seconds=1.0):
        """Let background work end, and let that much time pass."""
        self.finish_jobs()
        for elapsed in (0, seconds, 0):
            self.frame(elapsed)

    def wait(self, seconds):
        for _ in range(round(seconds * 5)):
            self.frame(0.2)

    def send(self, kind, **details):
        self.app.handle(Event(kind, **details))

    @property
    def scene(self):
        return self.app.scene

    @property
    def screen(self):
        return type(self.scene).__name__

    @property
    def visit(self):
        return next(s.visit for s in reversed(self.app.scenes) if isinstance(s, PlayScene))

    @property
    def plan(self):
        return self.visit.position.plan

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

    def control(self, name):
        found = [control for control in self.app.controls.all if control.name == name]
        assert found, f"no {name!r} among {[control.name for control in self.app.controls.all]}"
        return found[0]

    def has(self, name):
        return any(control.name == name and control.enabled for control in self.app.controls.all)

    def pixel(self, point):
        density = self.window.get_surface().width / self.window.size[0]
        return tuple(round(value * self.ui.scale / density) for value in point)

    def move(self, point, held=False):
        self.send(pygame.MOUSEMOTION, pos=self.pixel(point), buttons=(int(held), 0, 0))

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

    def press(self, name):
        """Click a control, scrolling to it first if need be."""
        for _ in range(30):
            control = self.control(name)
            if control.visible.h >= control.rect.h - 1:
                break
            area = self.app.controls.wheels[-1][0]
            self.wheel(area.center, 1 if control.rect.top < area.top else -1)
        assert control.enabled, f"{name!r} is disabled"
        self.click(control.visible.center)

    def strike(self, stroke):
        *held, name = stroke.split("+")
        key = pygame.key.key_code({"pageup": "page up", "pagedown": "page down"}.get(name, name))
        mod = sum(MODIFIERS[modifier] for modifier in held)
        self.send(pygame.KEYDOWN, key=key, mod=mod, scancode=0, unicode=name * (len(name) == 1))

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
                if move.dispatch != self.scene.hands.dispatching:
                    self.press("Dispatch while dragging")
                self.drag_truck(move.truck, move.x, move.y)
            case Reassign():
                self.press(f"Truck {move.truck + 1}")
                for house in move.houses:
                    self.click(self.house(house))
                self.press(f"Truck {move.truck + 1}")
            case Mark():
                for house in move.houses:
                    self.click(self.house(house))
            case Dispatch():
                self.press("Dispatcher")
            case Drive():
                self.press(TOOL_BUTTONS[move.center])
            case Hire():
                self.press("Hire")
                self.click(self.spot(move.x, move.y))
            case Fire():
                self.press("Fire")
                self.click(self.truck(move.truck))

    def finish_art(self):
        while self.ui.easel.unfinished:
            self.frame(0)

    def photograph(self, path):
        self.finish_art()
        pygame.image.save(self.window.get_surface(), path)
