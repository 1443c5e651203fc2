"""Add to a pack: which pack, what it offers, and where in it the town goes."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace as with_fields

from game.files.homework.authoring import adding
from game.files.homework.kept import entry_for, keep_own, kept_packs, reading_kept
from game.files.homework.pack_file import MOST_TOWNS, Entry, Manifest, PackFile, reading_pack
from game.rules.homework.pack import LONGEST_NAME, tidied
from game.rules.level import Level
from game.rules.wording import counted, shortened
from game.ui import homework
from game.ui.dialogs.dialog import Dialog
from game.ui.dialogs.message import Message, Working
from game.ui.dialogs.picker import OpenPicker
from game.ui.scene import Context
from game.ui.theme import BODY, BOLD, GAP, SMALL, SMALL_BOLD, TARGET, TIGHT
from game.ui.widgets.controls import Action
from game.ui.widgets.field import Field
from game.ui.widgets.layout import Column, cut_right
from game.ui.widgets.ui import Button, Ui

_LAST_PACK = "last pack made"
_NEW = ""  # the key of a pack that is not made yet
_OTHERS = (0, 1, 3, 7, 11, MOST_TOWNS - 1)
_SWITCHES = {
    "variants": ("Each student gets a variant", "The same town, turned and renumbered by name"),
    "hints": ("Offer hints", "Hand-ins count them"),
    "answers": ("Offer answers", "A student who looks earns no more stars in that level"),
}

Row = tuple[str, Entry | None]  # a level's name and entry; None is the town that is being added


class PackDialog(Dialog):
    width = 540

    def __init__(self, ctx: Context, level: Level, added: Action) -> None:
        super().__init__(ctx, "Add to a pack")
        self._level, self._added, self._others = level, added, 0
        self._name = level.town.name
        self._titles = {kept.key: kept.title for kept in kept_packs(ctx.saves) if kept.is_own}
        self._title = Field("pack title", submit=self._add)
        self._title.longest, self.focus = LONGEST_NAME, self._title.id
        self._take(_NEW, None)

    def open(self) -> None:
        """On the pack that was added to last."""
        self.ctx.go.push(self)
        if (last := self.ctx.saves.setting(_LAST_PACK, str, _NEW)) in self._titles:
            self._choose(last)

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        if self._titles:
            titles = {_NEW: "A new pack", **self._titles}
            row, show = ui.labelled(rows, "Pack", 0.8), lambda key: shortened(titles[key], 36)
            ui.stepper(row, "pack", self._key, list(titles), self._choose, show)
        self._title.draw(ui, ui.labelled(rows, "Title", 0.8), "Such as Week 3")
        for key, (label, tip) in _SWITCHES.items():
            on, flip = getattr(self._manifest, key), partial(self._set, key)
            ui.switch(rows.take(TARGET, TIGHT), key, label, on, flip, tip=tip)
        row = ui.labelled(rows, "Other towns like it, to deal out", 0.36)
        ui.stepper(row, "others", self._others, _OTHERS, partial(setattr, self, "_others"))
        if self._namesake is not None:
            label = "Replace the level of this name"
            ui.switch(rows.take(TARGET), "replace", label, self._replaces, self._place)
        ui.text("Its levels", rows.take(SMALL.line, TIGHT), SMALL_BOLD, ui.theme.muted)
        for at in range(len(self._rows)):
            self._draw_level(ui, rows, at)

    def buttons(self) -> list[Button]:
        tip, ready = "Add to a zip or folder that you made before", bool(tidied(self._title.text))
        return [
            Button("open", "Open a pack", self._browse, tip=tip),
            Button("accept", "Add", self._add, ("return",), look="primary", enabled=ready),
        ]

    def _draw_level(self, ui: Ui, rows: Column, at: int) -> None:
        (name, entry), (row, out) = self._rows[at], cut_right(rows.take(TARGET, 2), TARGET, 2)
        words, up = cut_right(row, TARGET, GAP)
        note = "" if entry else " (this town)"
        ui.text(f"{at + 1}  {tidied(name)}{note}", words, BODY if entry else BOLD, elide=True)
        earlier, remove = partial(self._move_up, at), partial(self._rows.pop, at)
        ui.button(
            up, Button(f"up.{at + 1}", "Earlier", earlier, look="quiet", icon="up", enabled=at > 0)
        )
        if entry:
            ui.button(
                out, Button(f"out.{at + 1}", "Take it out", remove, look="quiet", icon="close")
            )

    def _take(self, key: str, file: PackFile | None) -> None:
        self._key, self._files = key, file.files if file else {}
        self._manifest = file.manifest if file else Manifest(variants=True)
        self._title.reset(self._manifest.title)
        names = [exercise.name for exercise in file.pack.exercises] if file else []
        self._old: list[Row] = list(zip(names, self._manifest.levels, strict=True))
        self._namesake = names.index(self._name) if self._name in names else None
        self._place(replaces=False)

    def _place(self, replaces: bool) -> None:
        at = self._namesake if replaces and self._namesake is not None else len(self._old)
        self._rows = [*self._old[:at], (self._name, None), *self._old[at + 1 :]]
        self._replaces = replaces

    def _choose(self, key: str) -> None:
        if key == _NEW:
            self._take(key, None)
        else:
            task = reading_kept(self.ctx.saves, key)
            Working.on(self.ctx, "Opening", task, lambda found: self._take(key, found[1]))

    def _browse(self) -> None:
        def take(file: PackFile) -> None:
            key = entry_for(self.ctx.saves, file).key
            self._titles[key] = file.pack.title
            self._take(key, file)

        def read(path: Path) -> None:
            picker.close()
            Working.on(self.ctx, "Opening", reading_pack(path), take)

        picker = OpenPicker(
            self.ctx, (".zip", ".json"), read, {}, title="Open a pack", takes_folders=True
        )
        self.ctx.go.push(picker)

    def _set(self, key: str, value: bool) -> None:
        self._manifest = with_fields(self._manifest, **{key: value})

    def _move_up(self, at: int) -> None:
        self._rows.insert(at - 1, self._rows.pop(at))

    def _add(self) -> None:
        if title := tidied(self._title.text):
            entries = [entry for _, entry in self._rows]
            manifest = with_fields(self._manifest, title=title, levels=tuple(filter(None, entries)))
            task = adding(manifest, self._files, entries.index(None), self._level, self._others)
            Working.on(self.ctx, "Adding", task, self._keep)

    def _keep(self, file: PackFile) -> None:
        ctx = self.ctx
        kept = keep_own(ctx.saves, file, self._key)
        ctx.saves.set_setting(_LAST_PACK, kept.key)
        self.close()
        self._added()
        text = (
            f"“{kept.title}” now has {counted(len(kept.exercises), 'level')}, and is on the level "
            "screen. When it is complete, save it as a zip for your students."
        )
        choices = [
            Button("zip", "Save as zip", partial(homework.save_pack, ctx, file)),
            Button("pack", "Open the pack", partial(homework.open_pack, ctx, kept.key)),
        ]
        ctx.go.push(_Added(ctx, "Added", text, choices))


class _Added(Message):
    def buttons(self) -> list[Button]:
        stay = Button("cancel", "Keep drawing", self.close, ("return",), look="primary")
        return [*map(self.closing, self._choices), stay]
