"""The game in a window: a stack of scenes, the events that go in and the frames that come out."""

from collections.abc import Sequence

import pygame
from msgspec.structs import replace
from pygame import FRect, Vector2

from game.engine.errors import BadInput
from game.files.saves import Saves
from game.ui import chrome
from game.ui.art import Easel
from game.ui.dialogs.help import HelpDialog
from game.ui.dialogs.message import Message
from game.ui.dialogs.settings import SettingsDialog
from game.ui.jobs import Jobs
from game.ui.kit import keys
from game.ui.kit.clock import Clock
from game.ui.kit.controls import Action, Controls
from game.ui.kit.motion import thinned
from game.ui.kit.router import Router
from game.ui.kit.ui import Ui
from game.ui.opener import Opener
from game.ui.scene import Scene
from game.ui.settings import Settings
from game.ui.sound import Speaker
from game.ui.theme import DARK, LIGHT

DESIGNED_SIZE = (1280, 720)  # larger windows draw the same layout, larger
_LEAST_ROOM = (640, 400)  # points; the layout never gets less, whatever the window
_LEAST_SCALE = 0.1  # in a window too small for that, there is nothing to see
_PRESENTER_SCALE = 1.4
_FADE_SECONDS = 0.16
_NEW_SPRITES = 2  # in one frame
# These need the controls as they now are. A wheel does not, and turns many times in a frame.
_AIMED = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN)


class App:
    def __init__(self, window: pygame.Window, saves: Saves, muted: bool = False) -> None:
        self.window, self.saves = window, saves
        self.clock, self.controls, self.speaker = Clock(), Controls(), Speaker()
        self.jobs = Jobs(self.show_refusal)
        self.opener = Opener(self)
        self.notices = chrome.Notices()
        self.scenes: list[Scene] = []
        self.running = True
        self.presenting = self.fullscreen = self.minimized = False
        self.silenced = muted  # for this run only
        self.settings = saves.setting("settings", Settings, Settings())
        self._router = Router(self.controls, self._activate)
        self._tooltip = chrome.Tooltip()
        self._fade: tuple[pygame.Surface, float] | None = None
        self._stale = True  # the controls are those of a state that has since changed
        self.change_settings()

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    def push(self, scene: Scene) -> None:
        if self.scenes:
            self.scene.interrupt()
            self.scene.focus = self.controls.focus
        self.scenes.append(scene)
        self._scene_changed()

    def close(self, scene: Scene) -> None:
        if scene in self.scenes:
            self.jobs.cancel(scene)
            self.scenes.remove(scene)
            self._scene_changed()

    def start_over(self, scene: Scene) -> None:
        self.scenes = [scene]
        self._scene_changed()

    def once_saved(self, action: Action) -> None:
        """Do something that leaves the present scenes, asking first if that would lose work."""
        unsaved = next((scene for scene in self.scenes if scene.unsaved), None)
        if unsaved:
            unsaved.ask_to_leave(action)
        else:
            action()

    def say(self, text: str) -> None:
        self.notices.add(text, self.clock)

    def change_settings(self, **changes: object) -> None:
        if changes:
            self.settings = replace(self.settings, **changes)
            self.saves.set_setting("settings", self.settings)
            self.silenced &= "muted" not in changes
        self.clock.speed = self.settings.speed / 100
        self.clock.reduced_motion = self.settings.reduced_motion
        self.speaker.volume = 0 if self.muted else self.settings.volume / 100

    @property
    def muted(self) -> bool:
        return self.silenced or self.settings.muted

    def set_fullscreen(self, on: bool) -> None:
        self.fullscreen = on
        if on:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def set_presenting(self, on: bool) -> None:
        self.presenting = on

    def show_refusal(self, refusal: BadInput) -> None:
        self.push(Message(self, "That did not work", str(refusal)))

    def show_help(self) -> None:
        self._show_once(HelpDialog(self))

    def show_settings(self) -> None:
        self._show_once(SettingsDialog(self))

    def take(self, events: Sequence[pygame.Event]) -> None:
        """Handle one frame's events."""
        for event in thinned(events):
            self.handle(event)

    def handle(self, event: pygame.Event) -> None:
        if self._stale and event.type in _AIMED:
            self.draw()
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            self.notices.make_way()
        router = self._router
        match event.type:
            case pygame.MOUSEMOTION:
                if self.controls.held and not any(event.buttons):
                    router.let_go()
                router.point(self._point(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                router.press(self._point(event.pos), event.button)
            case pygame.MOUSEBUTTONUP:
                router.release(self._point(event.pos), event.button)
            case pygame.MOUSEWHEEL:
                router.wheel(Vector2(event.precise_x, event.precise_y))
            case pygame.KEYDOWN:
                router.key(keys.stroke(event), self.scene.stroke)
            case pygame.TEXTINPUT:
                router.write(event.text)
            case pygame.WINDOWLEAVE:
                router.point(None)
            case pygame.WINDOWFOCUSLOST:
                router.let_go()
                self.scene.interrupt()
            case pygame.WINDOWMINIMIZED | pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED:
                self.minimized = event.type == pygame.WINDOWMINIMIZED
            case pygame.DROPFILE:
                self.opener.open_dropped(event.file)
            case pygame.DROPTEXT:
                self.opener.open_text(event.text)
            case pygame.QUIT:
                self.once_saved(self._quit)
        if event.type in (*_AIMED, pygame.MOUSEWHEEL, pygame.MOUSEMOTION):
            self.clock.last_input = self.clock.now
        self._stale |= event.type != pygame.MOUSEMOTION
        self.clock.wake()

    def update(self, seconds: float) -> None:
        self.clock.advance(seconds)
        if self.jobs.deliver():
            self._stale = True
            self.clock.wake()
        for warning in self.saves.take_warnings():
            self.say(warning)

    def draw(self) -> Ui:
        self.clock.begin_frame()
        self._stale = False
        theme = DARK if self.settings.dark else LIGHT
        ui = Ui(self.window.get_surface(), self._scale, theme, self.clock, self.controls)
        ui.easel = Easel(_NEW_SPRITES)
        ui.surface.set_clip(None)
        ui.surface.fill(theme.page)
        lowest = max((at for at, scene in enumerate(self.scenes) if scene.covers), default=0)
        for scene in self.scenes[lowest:] if ui.scale >= _LEAST_SCALE else ():
            self.controls.clear()
            ui.lettering.clear()
            self._offer_shortcuts(ui)
            scene.draw(ui)
        self._draw_fade(ui)
        chrome.draw_focus(ui)
        self.notices.draw(ui)
        self._tooltip.draw(ui)
        if ui.easel.unfinished:
            self.clock.wake()
        if self.jobs.busy:
            self.clock.wake(self.clock.now + 0.1)
        return ui

    @property
    def _density(self) -> float:
        """Pixels for each unit that the window and the pointer are measured in."""
        return self.window.get_surface().width / max(1, self.window.size[0])

    @property
    def _scale(self) -> float:
        pixels = FRect((0, 0), self.window.get_surface().size)
        scale = max(self._density, min(pixels.w / DESIGNED_SIZE[0], pixels.h / DESIGNED_SIZE[1]))
        scale *= self.settings.text_size / 100 * (_PRESENTER_SCALE if self.presenting else 1)
        return min(scale, max(1, pixels.w) / _LEAST_ROOM[0], max(1, pixels.h) / _LEAST_ROOM[1])

    def _point(self, position: tuple[int, int]) -> Vector2:
        return Vector2(position) * self._density / self._scale

    def _activate(self, action: Action) -> None:
        self.scene.interrupt()
        action()

    def _offer_shortcuts(self, ui: Ui) -> None:
        ui.shortcut(self.show_help, "f1")
        ui.shortcut(self.show_settings, "f2")
        ui.shortcut(lambda: self.set_presenting(not self.presenting), "f5", "shift+f5")
        ui.shortcut(lambda: self.set_fullscreen(not self.fullscreen), "f11")
        ui.shortcut(lambda: self.once_saved(self._quit), "ctrl+q")
        if self.scene.covers:
            ui.shortcut(self._toggle_mute, "m")
            ui.shortcut(self.opener.browse, "ctrl+o")
            ui.shortcut(self.opener.paste, "ctrl+v")

    def _toggle_mute(self) -> None:
        self.change_settings(muted=not self.muted)
        self.say("Sound off" if self.muted else "Sound on")

    def _show_once(self, dialog: Scene) -> None:
        if not any(type(scene) is type(dialog) for scene in self.scenes):
            self.push(dialog)

    def _quit(self) -> None:
        self.running = False

    def _scene_changed(self) -> None:
        self.controls.held, self.controls.focus = None, self.scene.focus
        self._router.point(None)
        if self.clock.now and not self.clock.reduced_motion:
            self._fade = (self.window.get_surface().copy(), self.clock.now)
        self._stale = True
        self.clock.wake()

    def _draw_fade(self, ui: Ui) -> None:
        if self._fade:
            picture, since = self._fade
            share = self.clock.progress(since, _FADE_SECONDS)
            if share < 1 and picture.size == ui.surface.size:
                picture.set_alpha(round(254 * (1 - share)))  # at 255, SDL takes 15 times as long
                ui.surface.blit(picture, (0, 0))
            else:
                self._fade = None
