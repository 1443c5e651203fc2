"""The game in a window: events go in, and frames come out."""

from collections.abc import Iterable
from functools import partial

from game.engine.errors import BadInput
from game.files.saves import Saves
from game.ui import opening, overlays
from game.ui.clock import Clock
from game.ui.dialogs.message import Message
from game.ui.events import Click, Drop, Event, Key, Motion, Pinch, Pixel, Text, Wheel
from game.ui.music import Music
from game.ui.navigation import Navigation
from game.ui.places import NOWHERE, Place
from game.ui.platform.geometry import Vector2
from game.ui.platform.sprites import SpriteBudget
from game.ui.platform.window import Window
from game.ui.preferences import Preferences
from game.ui.scene import Context, Scene
from game.ui.scheduler import Job, Scheduler, single_step
from game.ui.sound import Speaker
from game.ui.theme import themed
from game.ui.widgets import keys
from game.ui.widgets.controls import Action, Controls
from game.ui.widgets.motion import thinned
from game.ui.widgets.router import Router
from game.ui.widgets.ui import Ui

DESIGNED_SIZE = (1280, 720)  # larger windows draw the same layout, larger
_LEAST_ROOM = (640, 400)  # points; the layout never gets less, whatever the window
_LEAST_SCALE = 0.1  # in a window too small for that, there is nothing to see
_PRESENTER_SCALE = 1.4
_NEW_SPRITES = 2  # in one frame


class App:
    def __init__(self, window: Window, saves: Saves, muted: bool = False) -> None:
        clock, speaker, controls = Clock(), Speaker(), Controls()
        jobs, notices = Scheduler(clock, self._show_refusal), overlays.Notices(clock)
        preferences = Preferences(saves, window, clock, speaker, muted)
        context = partial(Context, saves, clock, jobs, speaker, notices, preferences, controls)
        self.window, self.ctx = window, Navigation(context, self._scene_changed).ctx
        self.running = True
        self._router = Router(controls, self._activate)
        self._tooltip, self._fade = overlays.Tooltip(clock, controls), overlays.Fade(clock)
        self._music = Music(jobs)
        self._saving: Job | None = None
        self._stale = True  # the controls are those of a state that has since changed

    @property
    def scene(self) -> Scene:
        return self.ctx.go.scenes[-1]

    def tick(self, seconds: float) -> None:
        """Let time pass, whether or not a frame is due."""
        ctx = self.ctx
        ctx.clock.advance(seconds)
        if ctx.saves.flush_due and not (self._saving and self._saving.running):
            self._saving = ctx.jobs.run(self, single_step(ctx.saves.flush), lambda _: None)
        if ctx.jobs.tick():
            self._stale = True
            ctx.clock.wake()
        for warning in ctx.saves.take_warnings():
            ctx.say(warning)

    def take(self, events: Iterable[Event]) -> None:
        """Handle one frame's events."""
        files = []
        for event in thinned(events):
            if isinstance(event, Drop) and event.is_file:
                files.append(event.content)
            elif not (isinstance(event, Key) and event.repeated and not keys.repeats(event.stroke)):
                self._handle(event)
        if files:  # those that are dropped together are opened together
            opening.open_files(self.ctx, files)
            self.ctx.clock.wake()

    def frame(self) -> Ui:
        self.update()
        return self.draw()

    def update(self) -> None:
        ctx = self.ctx
        ctx.clock.begin_frame()
        for scene in self._visible_scenes:
            scene.update()
        for overlay in (ctx.notices, self._tooltip, self._fade):
            overlay.update()
        hushed = ctx.preferences.presenting or not ctx.preferences.settings.music
        self._music.play(self._place.tune, 0 if hushed else ctx.speaker.volume)
        if ctx.jobs.busy:  # for its progress bar
            ctx.clock.wake(ctx.clock.now + 0.1)

    def draw(self) -> Ui:
        ctx, self._stale = self.ctx, False
        theme = themed(self._place, ctx.preferences.settings.dark)
        ui = Ui(self.window.picture, self.scale, theme, ctx.clock, ctx.controls)
        ui.sprites, ui.presenting = SpriteBudget(_NEW_SPRITES), ctx.preferences.presenting
        ui.clear()
        for scene in self._visible_scenes if ui.scale >= _LEAST_SCALE else ():
            ctx.controls.clear()
            ui.lettering.clear()
            self._offer_shortcuts(ui)
            scene.draw(ui)
        self._fade.draw(ui)
        overlays.draw_focus(ui)
        ctx.notices.draw(ui)
        self._tooltip.draw(ui)
        if ui.sprites.exceeded:
            ctx.clock.wake()
        return ui

    def _handle(self, event: Event) -> None:
        ctx, router = self.ctx, self._router
        # These need the controls as they now are. A wheel does not, and turns many times a frame.
        if self._stale and isinstance(event, Click | Key):
            self.frame()
        match event:
            case Motion():
                if ctx.controls.held and not event.held:
                    router.let_go()
                router.point(self._point(event.end))
            case Click(down=True):
                ctx.notices.make_way()
                router.press(self._point(event.at), event.button, event.by_finger)
            case Click():
                router.release(self._point(event.at), event.button)
            case Pinch():
                self.scene.interrupt()
                router.pinch(self._point(event.at), self._point(event.by), event.factor)
            case Wheel():
                router.wheel(event)
            case Key():
                ctx.notices.make_way()
                router.key(event.stroke, self.scene.stroke)
            case Text():
                router.write(event.text)
            case Drop():
                opening.open_text(ctx, event.content)
            case "pointer left":
                router.point(None)
            case "focus lost":
                router.let_go()
                self.scene.interrupt()
            case "left full screen":
                ctx.preferences.fullscreen = False
            case "quit":
                self._quit()
        if isinstance(event, Motion | Click | Pinch | Wheel | Key):
            ctx.clock.last_input = ctx.clock.now
        self._stale |= not isinstance(event, Motion)
        ctx.clock.wake()

    @property
    def _visible_scenes(self) -> list[Scene]:
        scenes = self.ctx.go.scenes
        return scenes[max((at for at, scene in enumerate(scenes) if scene.covers), default=0) :]

    @property
    def _place(self) -> Place:
        return next((s.place for s in reversed(self.ctx.go.scenes) if s.place), NOWHERE)

    @property
    def scale(self) -> float:
        """Pixels for each point."""
        (width, height), preferences = self.window.picture.size, self.ctx.preferences
        scale = max(self.window.density, min(width / DESIGNED_SIZE[0], height / DESIGNED_SIZE[1]))
        scale *= preferences.settings.text_size / 100
        scale *= _PRESENTER_SCALE if preferences.presenting else 1
        return min(scale, max(1, width) / _LEAST_ROOM[0], max(1, height) / _LEAST_ROOM[1])

    def _point(self, pixel: Pixel) -> Vector2:
        return Vector2(pixel) / self.scale

    def _activate(self, action: Action) -> None:
        self.scene.interrupt()
        action()

    def _offer_shortcuts(self, ui: Ui) -> None:
        ctx, prefs = self.ctx, self.ctx.preferences
        ui.shortcut(ctx.go.help, "f1")
        ui.shortcut(ctx.go.settings, "f2")
        ui.shortcut(partial(prefs.set_presenting, not prefs.presenting), "f5", "shift+f5")
        ui.shortcut(partial(prefs.set_fullscreen, not prefs.fullscreen), "f11")
        ui.shortcut(self._quit, "ctrl+q")
        if self.scene.covers:
            ui.shortcut(self._toggle_mute, "m")
            ui.shortcut(partial(opening.browse, ctx), "ctrl+o")
            ui.shortcut(partial(opening.paste, ctx), "ctrl+v")

    def _toggle_mute(self) -> None:
        muted = not self.ctx.preferences.settings.muted
        self.ctx.preferences.change("muted", muted)
        self.ctx.say("Sound off" if muted else "Sound on")

    def _show_refusal(self, refusal: BadInput) -> None:
        self.ctx.go.push(Message.refusal(self.ctx, refusal))

    def _quit(self) -> None:
        self.ctx.go.once_saved(partial(setattr, self, "running", False))

    def _scene_changed(self) -> None:
        self.ctx.controls.held, self.ctx.controls.focus = None, self.scene.focus
        self._router.point(None)
        self._fade.start(self.window.picture)
        self._stale = True
        self.ctx.clock.wake()
