"""Every way into a town: a level, a file, a drop, a paste or a code."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from msgspec.structs import replace as with_fields

from game.engine.arrays import Floats
from game.engine.errors import BadInput
from game.engine.tasks import Task, finish
from game.files.campaign import level_ids
from game.files.load import SUFFIXES, Loaded, loading, loading_pasted
from game.files.progress_file import holds_progress
from game.files.readers.options import DEFAULTS, ReadOptions
from game.files.readers.preview import Preview, Question
from game.files.saves import Saves
from game.files.town_file import encoding_town
from game.rules.generator.codes import code_in
from game.rules.generator.fresh import freshening
from game.rules.generator.surprise import surprise
from game.rules.level import Level
from game.rules.outliers import remarks_on_strays
from game.rules.playthrough import Playthrough
from game.rules.wording import shortened
from game.ui.dialogs.columns import ColumnsDialog
from game.ui.dialogs.message import Message, Working
from game.ui.dialogs.picker import OpenPicker
from game.ui.moving_progress import add_progress
from game.ui.platform import clipboard
from game.ui.plotted import Plotted
from game.ui.scene import Context
from game.ui.scheduler import single_step
from game.ui.session import Bookmark, Session, SourceFile, version_of
from game.ui.widgets.ui import Button

FIRST_LEVEL, LECTURE = "grayville", "lecture"
_QUICK_BYTES = 300_000  # a file this small is read before the window opens
_RECENT_FILES = 6
_LOPSIDED = 20  # one named axis this many times wider than the other is in other units

Reader = Callable[[ReadOptions], Task[Loaded]]


@dataclass(frozen=True)
class Opened:
    loaded: Loaded
    session: Session
    # Worked out while reading, since a city takes several frames.
    strays: list[str]
    spreads: Floats  # the deviation of each axis


class _Opening(Working):
    unique = True


def open_at_once(saves: Saves, bookmark: Bookmark) -> Opened | None:
    """Read a level or a small file. None if it needs the window: for progress, or to ask."""
    source = bookmark.source
    if source == LECTURE or holds_progress(source):
        return None
    if _is_homework(bookmark):
        from game.ui.homework import check_at_once

        check_at_once(source)
        return None
    with suppress(OSError, ValueError):
        if source not in level_ids() and Path(source).stat().st_size > _QUICK_BYTES:
            return None
    with suppress(Question):
        return finish(_opened(saves, loading(source, bookmark.options), bookmark))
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
        _enter(ctx, opened, resuming, partial(loading, bookmark.source), bookmark)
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
    elif holds_progress(bookmark.source):
        add_progress(ctx, partial(begin, ctx), Path(bookmark.source))
    elif _is_homework(bookmark):
        _open_homework(ctx, [bookmark.source])
    else:
        _read(ctx, partial(loading, bookmark.source), bookmark, bookmark.options, resuming)


def open_file(ctx: Context, path: Path | str) -> None:
    open_town(ctx, Bookmark(str(path)))


def open_files(ctx: Context, paths: Sequence[str]) -> None:
    """Of several towns, only the last."""
    if len(paths) > 1 and any(_is_homework(Bookmark(path)) for path in paths):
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
        _read(ctx, partial(loading_pasted, text))


def open_code(ctx: Context, code: str) -> None:
    if puzzle := code_in(code):
        open_file(ctx, puzzle)
    else:
        _read(ctx, lambda _: single_step(lambda: Loaded(surprise(code), "")))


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
    ctx.go.push(OpenPicker(ctx, (*SUFFIXES, ".zip"), partial(open_file, ctx), recent, rows))


def remember(saves: Saves, bookmark: Bookmark) -> None:
    """Put a file at the top of the recent ones."""

    def on_top(recent: list[Bookmark]) -> list[Bookmark]:
        return [bookmark, *(b for b in recent if b.source != bookmark.source)][:_RECENT_FILES]

    saves.change_setting("recent towns", list[Bookmark], list[Bookmark](), on_top)


def vary(ctx: Context, session: Session, trucks: int, standardize: bool) -> None:
    """Play the same houses with another number of trucks, or on other axes."""

    def varied() -> Session:
        attempt = ctx.saves.attempt(session.origin.varied(trucks, standardize))
        game = Playthrough(attempt, ctx.saves, session.game.resumable)
        variant = trucks, standardize
        bookmark = session.bookmark and with_fields(session.bookmark, variant=variant, fresh=0)
        return Session(game, bookmark, session.source, session.origin)

    def enter(new: Session) -> None:
        new.view.morph_from(session.level.town, ctx.clock.now)
        new.original, new.show_columns = session.original, session.show_columns
        new.plotted = session.plotted
        ctx.go.play_instead(session, new)

    Working.on(ctx, "Moving house", single_step(varied), enter)


def _is_homework(bookmark: Bookmark) -> bool:
    """A pack, or hand-ins. Their modules are imported late, so that a level opens at once."""
    if bookmark.exercise is not None or bookmark.source in level_ids():
        return False
    from game.files.homework.sorting import is_homework

    return is_homework(bookmark.source)


def _open_homework(ctx: Context, sources: Sequence[str]) -> None:
    from game.ui.homework import open_homework

    open_homework(ctx, sources)


def _read(
    ctx: Context,
    read: Reader,
    bookmark: Bookmark | None = None,
    options: ReadOptions = DEFAULTS,
    resuming: bool = False,
    only_show: bool = False,
) -> None:
    def refused(refusal: BadInput) -> None:
        if isinstance(refusal, Question):
            _show_columns(ctx, read, bookmark, options, refusal.preview, refusal.text)
        else:
            ctx.go.push(Message(ctx, "That town did not open", refusal.text))

    def enter(opened: Opened) -> None:
        if only_show and opened.loaded.preview:
            _show_columns(ctx, read, bookmark, options, opened.loaded.preview)
        else:
            ctx.go.once_saved(partial(_enter, ctx, opened, resuming, read, place))

    place = bookmark and with_fields(bookmark, options=options)
    task = _opened(ctx.saves, read(options), place)
    _Opening.on(ctx, "Opening", task, enter, refused)


def _replot(
    ctx: Context, read: Reader, bookmark: Bookmark, level: Level, options: ReadOptions
) -> None:
    """Other columns of the same table, with as many trucks and on the same kind of axes."""
    standardized = level.town.is_standardized and not options.all_columns
    place = with_fields(bookmark, variant=(len(level.truck_names), standardized))
    _read(ctx, read, place, options, resuming=True)


def _show_columns(
    ctx: Context,
    read: Reader,
    bookmark: Bookmark | None,
    options: ReadOptions,
    preview: Preview,
    why: str = "",
) -> None:
    def reread(chosen: ReadOptions, only_show: bool) -> None:
        _read(ctx, read, bookmark, chosen, only_show=only_show)

    ctx.go.push(ColumnsDialog(ctx, preview, options, reread, why))


def _opened(saves: Saves, reading: Task[Loaded], bookmark: Bookmark | None) -> Task[Opened]:
    """A town with no bookmark, such as a pasted one, is given a file of its own."""
    if bookmark and bookmark.exercise is not None:
        from game.ui.homework import opening_exercise

        session = yield from opening_exercise(saves, bookmark)
        return Opened(Loaded(session.level, ""), session, [], np.ones(2))
    loaded = yield from reading
    if bookmark is None:
        kept = saves.keep_town((yield from encoding_town(loaded.level)))
        loaded, bookmark = replace(loaded, source=kept, is_town_file=True), Bookmark(str(kept))
    source = None
    if path := loaded.source:  # in full, since the game may next be started from another folder
        bookmark = with_fields(bookmark, source=str(path.resolve()))
        source = SourceFile(path, loaded.is_town_file, version_of(path))
    level = loaded.level.varied(*bookmark.variant) if bookmark.variant else loaded.level
    if bookmark.fresh:  # it has no file, and the editor must not save it over the level's
        level, source = (yield from freshening(level, bookmark.fresh)), None
    yield 1.0
    session = Session(Playthrough(saves.attempt(level), saves), bookmark, source, loaded.level)
    strays = [] if level.id else remarks_on_strays(level.town)
    return Opened(loaded, session, strays, np.array([axis.std() for axis in level.town.houses.T]))


def _enter(
    ctx: Context, opened: Opened, resuming: bool, read: Reader, bookmark: Bookmark | None
) -> None:
    """`read` and `bookmark` are the way to read the same table again."""
    loaded, session = opened.loaded, opened.session
    session.original = loaded.original
    if loaded.preview:
        options = bookmark.options if bookmark else DEFAULTS
        session.show_columns = partial(_show_columns, ctx, read, bookmark, options, loaded.preview)
        if bookmark and Plotted.is_offered(loaded.preview):
            session.plotted = Plotted(
                loaded.preview, options, partial(_replot, ctx, read, bookmark)
            )
    ctx.go.play(session)
    if not session.level.id and (not resuming or session.plotted):
        _offer_to_standardize(ctx, session, opened.spreads, quietly=resuming)
    if loaded.credit and not resuming:
        ctx.notices.add(f"{loaded.summary} {loaded.credit}", passing=True)
    if not (session.source and session.bookmark):
        return
    remember(ctx.saves, session.bookmark)
    strays = [] if resuming else opened.strays
    if loaded.remarks and not resuming:
        report = "\n".join([loaded.summary, *loaded.remarks, *strays])
        ctx.go.push(Message(ctx, "About this file", report))
    elif loaded.summary:
        ctx.notices.add(" ".join([loaded.summary, *strays]), passing=True)


def _offer_to_standardize(ctx: Context, session: Session, spreads: Floats, quietly: bool) -> None:
    level = session.level
    if (
        level.town.axes
        and not level.town.components
        and spreads.max() > _LOPSIDED * spreads.min() > 0
    ):
        wide, narrow = (shortened(level.town.axes[axis]) for axis in (-spreads).argsort())
        text = (
            f"{wide} spreads {spreads.max() / spreads.min():,.0f} times as far as {narrow}, "
            "so it alone would decide the groups. Standardising gives both the same say."
        )
        if quietly:
            ctx.notices.add(f"{text} It is under More.", passing=True)
            return
        standardize = partial(vary, ctx, session, len(level.truck_names), True)
        choices = [Button("standardize", "Standardise", standardize)]
        ctx.go.push(Message(ctx, "Standardise the axes?", text, choices))
