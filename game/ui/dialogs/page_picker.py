"""File pickers for a browser, which has its own chooser, and saves by downloading."""

from collections.abc import Callable, Mapping
from pathlib import Path

from game.ui.dialogs.dialog import Dialog
from game.ui.dialogs.picking import draw_entry, file_name, recent_buttons, with_suffix
from game.ui.platform.browser import files
from game.ui.scene import Context
from game.ui.theme import BUTTON, TARGET
from game.ui.widgets.controls import Action
from game.ui.widgets.field import Field
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui


class OpenPicker(Dialog):
    def __init__(
        self,
        ctx: Context,
        suffixes: tuple[str, ...],
        read: Callable[[Path], object],
        recent: Mapping[Path, Action],
        alternative: Button | None = None,
        title: str = "Open a town",
        takes_folders: bool = False,
    ) -> None:
        """A browser's chooser gives only files, so here a folder has to come as a zip."""
        super().__init__(ctx, title)
        self._suffixes, self._read, self._alternative = suffixes, read, alternative
        self._recent = recent_buttons(recent)

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        ui.write(rows, "The file is read on this device, and is sent nowhere.")
        for entry in self._recent:
            draw_entry(ui, rows.take(TARGET, 0), entry)

    def buttons(self) -> list[Button]:
        choose = Button("accept", "Choose a file", self._choose, ("return",), look="primary")
        return [*filter(None, [self._alternative]), choose]

    def _choose(self) -> None:
        files.choose(self._suffixes, self._read)


class SavePicker(Dialog):
    def __init__(
        self,
        ctx: Context,
        suggestion: Path | str,
        suffix: str,
        write: Callable[[Path], object],
        objection: Callable[[Path], str],
    ) -> None:
        """A download replaces none of the player's files, so there is nothing to object to."""
        super().__init__(ctx, "Save as")
        self._suffix, self._write = suffix, write
        self._field = Field("file name", file_name(suggestion, suffix), self._submit)
        self.focus = self._field.id

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        self._field.draw(ui, rows.take(BUTTON), "The file's name")

    def buttons(self) -> list[Button]:
        ready = bool(files.plain_name(self._field.text))
        return [
            Button("accept", "Download", self._submit, ("return",), look="primary", enabled=ready)
        ]

    def _submit(self) -> None:
        if name := files.plain_name(self._field.text):
            self.close()
            self._write(with_suffix(files.DOWNLOADS / name, self._suffix))
