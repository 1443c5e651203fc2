"""The settings. Each change applies, and is saved, at once."""

from collections.abc import Callable
from typing import TYPE_CHECKING, get_args

from game.ui.dialogs.dialog import Dialog
from game.ui.kit.layout import Column
from game.ui.kit.ui import Ui
from game.ui.settings import Percent
from game.ui.theme import TARGET, TIGHT

if TYPE_CHECKING:
    from game.ui.app import App


class SettingsDialog(Dialog):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "Settings")

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        app, settings = self.app, self.app.settings

        def change(name: str) -> Callable[[object], None]:
            def apply(value: object) -> None:
                app.change_settings(**{name: value})
                app.speaker.play("flip")

            return apply

        sizes, speeds = (
            {100: "100%", 125: "125%", 150: "150%"},
            {50: "Slow", 100: "Normal", 200: "Fast"},
        )
        ui.choice(
            ui.labelled(rows, "Theme"),
            "Theme",
            {False: "Light", True: "Dark"},
            settings.dark,
            change("dark"),
        )
        ui.choice(
            ui.labelled(rows, "Text size"),
            "Text size",
            sizes,
            settings.text_size,
            change("text_size"),
        )
        ui.choice(
            ui.labelled(rows, "Animation"), "Animation", speeds, settings.speed, change("speed")
        )
        ui.stepper(
            ui.labelled(rows, "Volume"),
            "Volume",
            settings.volume,
            get_args(Percent),
            change("volume"),
            "{}%".format,
        )
        switches = (
            ("Mute", app.muted, change("muted"), ("m",)),
            ("Reduced motion", settings.reduced_motion, change("reduced_motion"), ()),
            ("Full screen", app.fullscreen, app.set_fullscreen, ("f11",)),
            ("Presenter mode", app.presenting, app.set_presenting, ("f5",)),
        )
        for label, on, flip, shortcuts in switches:
            ui.switch(rows.take(TARGET + TIGHT, TIGHT), label, on, flip, shortcuts)
