"""Saving the player's progress to a file, and loading it from one."""

from functools import partial
from pathlib import Path

from game.files.progress_file import merging_progress, writing_progress
from game.ui.dialogs.message import Working
from game.ui.dialogs.picker import OpenPicker, SavePicker, already_exists
from game.ui.scene import Context
from game.ui.widgets.controls import Action


def save_progress(ctx: Context) -> None:
    def write(path: Path) -> None:
        task = writing_progress(ctx.saves, path)
        Working.on(ctx, "Saving", task, lambda _: ctx.say(f"Saved {path.name}."))

    ctx.go.push(SavePicker(ctx, "grayville progress", ".json", write, already_exists))


def load_progress(ctx: Context, begin_again: Action) -> None:
    read = partial(add_progress, ctx, begin_again)
    ctx.go.push(OpenPicker(ctx, (".json",), read, {}, title="Load progress"))


def add_progress(ctx: Context, begin_again: Action, path: Path) -> None:
    """The open town does not know of its new best or its new moves, and so it is opened again."""

    def loaded(added: bool) -> None:
        ctx.say("Added to your progress." if added else "You have all of that progress already.")
        ctx.go.once_saved(begin_again)

    Working.on(ctx, "Loading", merging_progress(ctx.saves, path), loaded)
