"""Every way in: a level, a file, a drop, a paste or a code, and what each turns out to be."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.engine.errors import BadInput
from game.engine.tasks import finish
from game.files.campaign import level_ids
from game.files.load import SUFFIXES, Loaded, loading, loading_pasted
from game.files.progress_file import holds_progress
from game.files.readers.preview import Question
from game.files.saves import Saves
from game.rules.generator.codes import code_in
from game.rules.generator.surprise import surprise
from game.ui.dialogs.picker import OpenPicker
from game.ui.moving_progress import add_progress
from game.ui.platform import clipboard
from game.ui.reading import Opened, enter_town, opened_town, read_town
from game.ui.scene import Context
from game.ui.scheduler import single_step
from game.ui.session import Bookmark, Reader
from game.ui.widgets.ui import Button

FIRST_LEVEL, LECTURE = "grayville", "lecture"
_QUICK_BYTES = 300_000  # a file this small is read before the window opens


def open_at_once(saves: Saves, bookmark: Bookmark) -> Opened | None:
    """Read a level or a small file. None if it needs the window: for progress, or to ask."""
    source = bookmark.source
    if source == LECTURE or bookmark.exercise is not None or holds_progress(source):
        return None
    if _is_homework(source):
        from game.ui.homework import check_at_once

        check_at_once(source)
        return None
    with suppress(OSError, ValueError):
        if source not in level_ids() and Path(source).stat().st_size > _QUICK_BYTES:
            return None
    with suppress(Question):
        return finish(opened_town(saves, _reader(bookmark)))
    return None


def begin(ctx: Context, bookmark: Bookmark | None = None, opened: Opened | None = None) -> None:
    """The first scene: the town asked for, or else where the player left off."""
    resuming = bookmark is None
    is_new = resuming and not ctx.saves.setting("last town", Bookmark, None)
    if bookmark is None:
        bookmark = ctx.saves.setting("last town", Bookmark, Bookmark(FIRST_LEVEL))
        try:
            opened = open_at_once(ctx.saves, bookmark)
        except BadInput as refusal:
            ctx.say(f"Your last town did not open. {refusal.text}")
            opened = open_at_once(ctx.saves, Bookmark(FIRST_LEVEL))
    if opened:
        enter_town(ctx, opened, resuming)
        if is_new:
            ctx.go.welcome(opened.session)
    else:
        ctx.go.levels()
        open_town(ctx, bookmark, resuming)
    if ctx.saves.drafts():
        ctx.say("Your unsaved town is waiting: Levels, Draw a town.")


def open_town(ctx: Context, bookmark: Bookmark, resuming: bool = False) -> None:
    if bookmark.source == LECTURE:
        ctx.go.lecture()
    elif bookmark.exercise is not None:
        from game.ui.homework import open_exercise

        open_exercise(ctx, bookmark)
    elif holds_progress(bookmark.source):
        add_progress(ctx, partial(begin, ctx), Path(bookmark.source))
    elif _is_homework(bookmark.source):
        _open_homework(ctx, [bookmark.source])
    else:
        read_town(ctx, _reader(bookmark), resuming)


def open_file(ctx: Context, path: Path | str) -> None:
    open_town(ctx, Bookmark(str(path)))


def open_files(ctx: Context, paths: Sequence[str]) -> None:
    """Of several towns, only the last."""
    if len(paths) > 1 and any(map(_is_homework, paths)):
        _open_homework(ctx, paths)
    else:
        open_file(ctx, paths[-1])


def open_text(ctx: Context, text: str) -> None:
    from game.ui import homework

    if text.startswith("file://"):
        open_files(ctx, text.strip().splitlines())
    elif homework.is_hand_in(text):
        homework.open_pasted_hand_ins(ctx, text)
    elif code := code_in(text):
        open_file(ctx, code)
    else:
        read_town(ctx, Reader(partial(loading_pasted, text)))


def open_code(ctx: Context, code: str) -> None:
    if puzzle := code_in(code):
        open_file(ctx, puzzle)
    else:
        read_town(ctx, Reader(lambda _: single_step(lambda: Loaded(surprise(code), ""))))


def paste(ctx: Context) -> None:
    def take(text: str) -> None:
        if text:
            open_text(ctx, text)
        else:
            ctx.say("Copy some rows from a spreadsheet first.")

    clipboard.paste(take)


def browse(ctx: Context) -> None:
    recent = {
        Path(bookmark.source): partial(open_town, ctx, bookmark)
        for bookmark in ctx.saves.setting("recent towns", list[Bookmark], list[Bookmark]())
    }
    rows = Button("paste", "Paste rows", partial(paste, ctx), tip="Rows copied from a spreadsheet")
    suffixes, read = (*SUFFIXES, ".zip"), partial(open_file, ctx)
    ctx.go.push(OpenPicker(ctx, suffixes, read, recent, rows, takes_folders=True))


def _reader(bookmark: Bookmark) -> Reader:
    return Reader(partial(loading, bookmark.source), bookmark, bookmark.options)


def _is_homework(source: str) -> bool:
    """A pack, or hand-ins. Their modules are imported late, so that a level opens at once."""
    if source in level_ids():
        return False
    from game.files.homework.sorting import is_homework

    return is_homework(source)


def _open_homework(ctx: Context, sources: Sequence[str]) -> None:
    from game.ui.homework import open_homework

    open_homework(ctx, sources)
