"""A file picker drawn in the game. The system's own would need Tk, which crashes beside SDL."""

import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.files.load import SUFFIXES
from game.ui.dialogs.dialog import Dialog
from game.ui.dialogs.message import Message
from game.ui.kit.controls import Action, Control
from game.ui.kit.field import Field
from game.ui.kit.layout import Column, cut_left
from game.ui.kit.ui import Button, Ui
from game.ui.settings import Bookmark
from game.ui.theme import BOLD, BUTTON, GAP, TARGET

if TYPE_CHECKING:
    from game.ui.app import App

_MOST_LISTED = 3000  # anything beyond can be typed


class _Entry(NamedTuple):
    label: str
    icon: str
    pick: Action


class Picker(Dialog):
    width = 620

    @classmethod
    def to_open(cls, app: "App", recent: Sequence[Bookmark]) -> "Picker":
        picker = cls(
            app, "Open a town", "Open", SUFFIXES, lambda path: app.opener.open(Bookmark(str(path)))
        )
        picker._recent = [
            _Entry(
                f"{Path(place.source).name}  ·  recent", "restart", partial(app.opener.open, place)
            )
            for place in recent
        ]
        picker._extra = [
            Button("Paste rows", app.opener.paste, tip="Rows copied from a spreadsheet")
        ]
        return picker

    @classmethod
    def to_save(
        cls,
        app: "App",
        suggestion: Path | str,
        suffix: str,
        write: Callable[[Path], object],
        own: Path | None = None,
    ) -> "Picker":
        """`suggestion` is a path, or a name to make one from. Only `own` is replaced unasked."""

        def save(path: Path) -> None:
            path = path if path.suffix.lower() == suffix else path.with_name(path.name + suffix)

            def go_ahead() -> None:
                picker.close()
                write(path)

            if os.path.lexists(path) and path != own:
                app.push(
                    Message(
                        app,
                        "Replace the file?",
                        f"{path.name} already exists.",
                        {"Replace": go_ahead},
                    )
                )
            else:
                go_ahead()

        picker = cls(app, "Save as", "Save", (suffix,), save)
        if isinstance(suggestion, Path):
            picker._enter(suggestion.parent)
            picker._field.reset(suggestion.name)
        else:
            picker._field.reset(
                (re.sub(r"\W+", "-", suggestion).strip("-").lower()[:60] or "town") + suffix
            )
        picker._saving = True
        return picker

    def __init__(
        self,
        app: "App",
        title: str,
        verb: str,
        suffixes: tuple[str, ...],
        accept: Callable[[Path], object],
    ) -> None:
        super().__init__(app, title)
        self._verb, self._suffixes, self._accept = verb, suffixes, accept
        self._field = Field("File name", submit=self._submit)
        self.focus = self._field.name
        self._saving = False
        self._extra: list[Button] = []
        self.folder = Path.cwd()
        self._entries: list[_Entry] = []
        self._enter(Path(app.saves.setting("folder", str, str(self.folder))), quietly=True)

    def draw_fixed(self, ui: Ui, column: Column) -> None:
        up, row = cut_left(column.take(TARGET), BUTTON)
        home, row = cut_left(row, 64)
        ui.button(
            up,
            Button(
                "Up one folder", partial(self._enter, self.folder.parent), ("alt+up",), icon="up"
            ),
        )
        ui.button(home, Button("Home", partial(self._enter, Path.home())))
        parts = self.folder.parts
        tails = (str(Path(*parts[first:])) for first in range(len(parts)))
        ui.text(
            next((tail for tail in tails if ui.width(tail, BOLD) <= row.w), parts[-1]),
            row,
            BOLD,
            elide=True,
        )
        self._field.draw(ui, column.take_bottom(BUTTON), "A file's name, or a whole path")

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        for at, entry in enumerate([*self._recent, *self._entries]):
            row = rows.take(TARGET, 0)
            if self.scroll.near_view(row):
                ui.plate(Control(f"{at}: {entry.label}", row, entry.pick), "quiet")
                icon, label = cut_left(row.inflate(-2 * GAP, 0), 20)
                ui.sprite(f"icons/{entry.icon}", icon.center, 20, ui.theme.muted)
                ui.text(entry.label, label, elide=True)
        if not self._entries:
            ui.text("No folders or towns here.", rows.take(TARGET, 0), color=ui.theme.muted)
        rows.top = max(rows.top, rows.bottom - 2)  # the card keeps its height in every folder

    def buttons(self) -> list[Button]:
        ready = bool(self._field.text.strip())
        return [
            *self._extra,
            Button(self._verb, self._submit, ("return",), look="primary", enabled=ready),
        ]

    def _enter(self, folder: Path, quietly: bool = False) -> None:
        self._recent: list[_Entry] = []
        try:
            with os.scandir(folder) as scan:
                found = [
                    (not entry.is_dir(), entry.name)
                    for entry in scan
                    if not entry.name.startswith(".")
                ]
        except OSError as error:
            if not quietly:
                self.app.say(f"Cannot look into {folder.name}: {error.strerror}.")
            elif folder != self.folder:
                self._enter(self.folder, quietly)
            return
        found.sort(key=lambda item: (item[0], item[1].casefold()))
        wanted = [
            (is_file, name)
            for is_file, name in found
            if not is_file or name.lower().endswith(self._suffixes)
        ]
        self.folder, self.scroll.offset = folder, 0
        self._entries = [
            _Entry(
                name,
                "file" if is_file else "folder",
                partial(self._pick if is_file else self._enter, folder / name),
            )
            for is_file, name in wanted[:_MOST_LISTED]
        ]

    def _pick(self, path: Path) -> None:
        self._field.reset(path.name)
        if not self._saving:
            self._submit()

    def _submit(self) -> None:
        typed = self._field.text.strip().strip('"')
        path = Path(os.path.abspath(self.folder / os.path.expanduser(typed)))  # noqa: PTH100, PTH111
        if os.path.isdir(path):  # noqa: PTH112 - unlike Path's, these never raise on an odd name
            self._enter(path)
            self._field.reset("")
        else:
            self.app.saves.set_setting("folder", str(path.parent))
            self._accept(path)
