"""What the player has set."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.files.saves import Saves
from game.ui.clock import Clock
from game.ui.platform.window import Window
from game.ui.sound import Speaker

Percent = Literal[0, 20, 40, 60, 80, 100]


class Settings(Struct, frozen=True):
    """The preferences that are stored."""

    dark: bool = False
    text_size: Literal[100, 125, 150] = 100
    reduced_motion: bool = False
    speed: Literal[50, 100, 200] = 100
    volume: Percent = 60
    muted: bool = False
    music: bool = True


class Preferences:
    def __init__(
        self, saves: Saves, window: Window, clock: Clock, speaker: Speaker, muted: bool
    ) -> None:
        """`muted` holds for this run only."""
        self._saves, self._window, self._clock, self._speaker = saves, window, clock, speaker
        self.presenting = self.fullscreen = False
        stored = saves.setting("settings", Settings, Settings())
        self._apply(replace(stored, muted=stored.muted or muted))

    def change(self, name: str, value: object) -> None:
        def changed(settings: Settings) -> Settings:
            return replace(settings, **{name: value})

        self._saves.change_setting("settings", Settings, Settings(), changed)
        self._apply(changed(self.settings))

    def set_fullscreen(self, on: bool) -> None:
        self.fullscreen = on
        self._window.set_fullscreen(on)

    def set_presenting(self, on: bool) -> None:
        self.presenting = on

    def _apply(self, settings: Settings) -> None:
        self.settings = settings
        self._clock.speed = settings.speed / 100
        self._clock.reduced_motion = settings.reduced_motion
        self._speaker.volume = 0 if settings.muted else settings.volume / 100
