"""The settings. Each change applies, and is saved, at once."""

from functools import partial
from typing import get_args

from game.ui.dialogs.dialog import Dialog
from game.ui.moving_progress import load_progress, save_progress
from game.ui.opening import begin
from game.ui.preferences import Percent
from game.ui.scene import Context
from game.ui.theme import TARGET, TIGHT
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui

_CHOICES: dict[str, tuple[str, dict[int, str]]] = {
    "dark": ("Theme", {False: "Light", True: "Dark"}),
    "text_size": ("Text size", {100: "100%", 125: "125%", 150: "150%"}),
    "speed": ("Animation", {50: "Slow", 100: "Normal", 200: "Fast"}),
}


class SettingsDialog(Dialog):
    unique = True

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx, "Settings")

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        prefs, settings = self.ctx.preferences, self.ctx.preferences.settings
        for name, (label, options) in _CHOICES.items():
            change = partial(self._change, name)
            ui.choice(ui.labelled(rows, label), name, options, getattr(settings, name), change)
        rect, change = ui.labelled(rows, "Volume"), partial(self._change, "volume")
        ui.stepper(rect, "volume", settings.volume, get_args(Percent), change, "{}%".format)
        calm = partial(self._change, "reduced_motion")
        for id, label, on, flip, keys in (
            ("music", "Music", settings.music, partial(self._change, "music"), ()),
            ("muted", "Mute", settings.muted, partial(self._change, "muted"), ("m",)),
            ("reduced_motion", "Reduced motion", settings.reduced_motion, calm, ()),
            ("fullscreen", "Full screen", prefs.fullscreen, prefs.set_fullscreen, ("f11",)),
            ("presenting", "Presenter mode", prefs.presenting, prefs.set_presenting, ("f5",)),
        ):
            ui.switch(rows.take(TARGET + TIGHT, TIGHT), id, label, on, flip, keys)

    def buttons(self) -> list[Button]:
        tip = "As a file, for another computer or browser"
        save = partial(save_progress, self.ctx)
        load = partial(load_progress, self.ctx, partial(begin, self.ctx))
        return [
            self.closing(Button("save progress", "Save progress", save, tip=tip)),
            self.closing(
                Button("load progress", "Load progress", load, tip="It is added to yours")
            ),
        ]

    def _change(self, name: str, value: object) -> None:
        self.ctx.preferences.change(name, value)
        self.ctx.speaker.play("flip")
