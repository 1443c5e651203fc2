"""File pickers drawn in the game. The system's own would need Tk, which crashes beside SDL."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from game.engine.errors import BadInput
from game.ui.dialogs.dialog import Dialog
from game.ui.dialogs.message import Message
from game.ui.dialogs.picking import draw_entry, file_name, recent_buttons, with_suffix
from game.ui.platform import folders
from game.ui.scene import Context
from game.ui.theme import BOLD, BUTTON, TARGET
from game.ui.widgets.controls import Action
from game.ui.widgets.field import Field
from game.ui.widgets.layout import Column, cut_left
from game.ui.widgets.ui import Button, Ui

_MOST_LISTED = 3000  # anything beyond can be typed


class Picker(Dialog):
    width = 620
    verb: str

    def __init__(self, ctx: Context, title: str, suffixes: tuple[str, ...]) -> None:
        super().__init__(ctx, title)
        self._suffixes = suffixes
        self._field = Field("file name", submit=self._submit)
        self.focus = self._field.id
        self.folder = Path.cwd()
        self._entries: list[Button] = []
        for folder in (self.folder, Path(ctx.saves.setting("folder", str, str(self.folder)))):
            self._enter(folder, quietly=True)

    def accept(self, path: Path) -> None:
        raise NotImplementedError

    def draw_fixed(self, ui: Ui, column: Column) -> None:
        up, row = cut_left(column.take(TARGET), BUTTON)
        home, row = cut_left(row, 64)
        climb = partial(self._enter, self.folder.parent)
        ui.button(up, Button("up", "Up one folder", climb, ("alt+up",), icon="up"))
        ui.button(home, Button("home", "Home", partial(self._enter, Path.home())))
        parts = self.folder.parts
        tails = (str(Path(*parts[first:])) for first in range(len(parts)))
        fitting = next((tail for tail in tails if ui.width(tail, BOLD) <= row.w), parts[-1])
        ui.text(fitting, row, BOLD, elide=True)
        self._field.draw(ui, column.take_bottom(BUTTON), "A file's name, or a whole path")

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        for entry in self._entries:
            row = rows.take(TARGET, 0)
            if self.scroll.near_view(row):
                draw_entry(ui, row, entry)
        if not self._entries:
            ui.text("Nothing to choose from here.", rows.take(TARGET, 0), color=ui.theme.muted)
        rows.top = max(rows.top, rows.bottom - 2)  # the card keeps its height in every folder

    def buttons(self) -> list[Button]:
        ready = bool(self._field.text.strip())
        return [
            Button("accept", self.verb, self._submit, ("return",), "", "primary", enabled=ready)
        ]

    def _enter(self, folder: Path, quietly: bool = False) -> None:
        try:
            found = folders.contents(folder, self._suffixes)
        except OSError as error:
            if not quietly:
                self.ctx.say(f"Cannot look into {folder.name or folder}: {error.strerror}.")
            return
        self.folder, self.scroll.offset = folder, 0
        self._entries = [
            Button(
                f"drive.{top.drive}", f"Drive {top.drive}", partial(self._enter, top), icon="folder"
            )
            for top in folders.other_drives(folder)
        ]
        self._entries += [
            Button(f"file.{name}", name, partial(self._pick, name), icon="file")
            if is_file
            else Button(f"folder.{name}", name, partial(self._enter, folder / name), icon="folder")
            for name, is_file in found[:_MOST_LISTED]
        ]

    def _pick(self, name: str) -> None:
        self._field.reset(name)

    def _submit(self) -> None:
        path, is_folder = folders.typed_path(self.folder, self._field.text)
        if is_folder:
            self._enter(path)
            self._field.reset("")
        else:
            self.ctx.saves.set_setting("folder", str(path.parent))
            self.accept(path)


class OpenPicker(Picker):
    verb = "Open"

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
        super().__init__(ctx, title, suffixes)
        self._read, self._alternative, self._takes_folders = read, alternative, takes_folders
        self._entries[:0] = recent_buttons(recent)

    def accept(self, path: Path) -> None:
        self._read(path)

    def buttons(self) -> list[Button]:
        whole = Button("whole folder", "Open this folder", partial(self.accept, self.folder))
        others = [self._alternative, whole if self._takes_folders else None]
        return [*filter(None, others), *super().buttons()]

    def _pick(self, name: str) -> None:
        super()._pick(name)
        self._submit()


class SavePicker(Picker):
    verb = "Save"

    def __init__(
        self,
        ctx: Context,
        suggestion: Path | str,
        suffix: str,
        write: Callable[[Path], object],
        objection: Callable[[Path], str],
    ) -> None:
        """`suggestion` is a path, or a name to make one from.

        `objection` gives a reason to ask before writing there, or raises BadInput to forbid it.
        """
        super().__init__(ctx, "Save as", (suffix,))
        self._write, self._objection = write, objection
        if isinstance(suggestion, Path):
            self._enter(suggestion.parent)
        self._field.reset(file_name(suggestion, suffix))

    def accept(self, path: Path) -> None:
        path = with_suffix(path, *self._suffixes)
        save = self.closing(Button("replace", "Replace", partial(self._write, path)))
        try:
            if objection := self._objection(path):
                self.ctx.go.push(Message(self.ctx, "Replace the file?", objection, [save]))
            else:
                save.action()
        except BadInput as refusal:
            self.ctx.go.push(Message.refusal(self.ctx, refusal))
