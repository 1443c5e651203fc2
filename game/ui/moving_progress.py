"""Saving the player's progress to a file, and loading it from one."""

from functools import partial
from pathlib import Path

from game.files.progress_file import merging_progress, writing_progress
from game.ui import opening
from game.ui.dialogs.message import Working
from game.ui.dialogs.picker import OpenPicker, SavePicker, already_exists
from game.ui.scene import Context


def save_progress(ctx: Context) -> None:
    def write(path: Path) -> None:
        task = writing_progress(ctx.saves, path)
        Working.on(ctx, "Saving", task, lambda _: ctx.say(f"Saved {path.name}."))

    ctx.go.push(SavePicker(ctx, "grayville progress", ".json", write, already_exists))


def load_progress(ctx: Context) -> None:
    def loaded(added: bool) -> None:
        ctx.say("Added to your progress." if added else "You have all of that progress already.")
        ctx.go.close(picker)
        if added:  # the open town does not know of its new best, or its new moves
            ctx.go.once_saved(partial(opening.begin, ctx))

    def read(path: Path) -> None:
        Working.on(ctx, "Loading", merging_progress(ctx.saves, path), loaded)

    picker = OpenPicker(ctx, (".json",), read, {}, title="Load progress")
    ctx.go.push(picker)
