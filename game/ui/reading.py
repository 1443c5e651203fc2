"""Reading a town, and what the player is asked or told on the way in."""

from functools import partial

import numpy as np
from msgspec import Struct
from msgspec.structs import replace as with_fields

from game.engine.arrays import Floats
from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.files.load import Loaded
from game.files.readers.options import ReadOptions
from game.files.readers.preview import Preview, Question
from game.files.saves import Saves
from game.files.town_file import encoding_town
from game.rules.generator.fresh import freshening
from game.rules.playthrough import Playthrough
from game.rules.wording import shortened
from game.ui.dialogs.columns import ColumnsDialog
from game.ui.dialogs.message import Message, Working
from game.ui.plotted import Plotted
from game.ui.scene import Context
from game.ui.scheduler import single_step
from game.ui.session import Bookmark, Reader, Session, SourceFile, SourceTable, version_of
from game.ui.widgets.ui import Button

_RECENT_FILES = 6
_LOPSIDED = 20  # one named axis this many times wider than the other is in other units


class Opened(Struct, frozen=True):
    loaded: Loaded
    session: Session
    spreads: Floats  # each axis's deviation, found while reading since a city takes several frames


class _Opening(Working):
    unique = True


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
        return Session(
            game, bookmark, session.source, session.origin, session.table, session.is_test_play
        )

    def enter(new: Session) -> None:
        new.view.morph_from(session.level.town, ctx.clock.now)
        ctx.go.play_instead(session, new)

    Working.on(ctx, "Moving house", single_step(varied), enter)


def read_town(
    ctx: Context, reader: Reader, resuming: bool = False, only_show: bool = False
) -> None:
    def refused(refusal: BadInput) -> None:
        if isinstance(refusal, Question):
            show_columns(ctx, reader, refusal.preview, refusal.text)
        else:
            ctx.go.push(Message(ctx, "That town did not open", refusal.text))

    def enter(opened: Opened) -> None:
        if only_show and opened.loaded.preview:
            show_columns(ctx, reader, opened.loaded.preview)
        else:
            ctx.go.once_saved(partial(enter_town, ctx, opened, resuming))

    _Opening.on(ctx, "Opening", opened_town(ctx.saves, reader), enter, refused)


def replot(ctx: Context, session: Session, pair: tuple[int, int] | None) -> None:
    """That pair of columns, or all, with as many trucks and on the same kind of axes."""
    level, table = session.level, session.table
    assert table and table.reader.bookmark
    options = table.preview.plotting(pair, table.reader.options)
    standardized = level.town.is_standardized and not options.all_columns
    bookmark = with_fields(table.reader.bookmark, variant=(len(level.truck_names), standardized))
    read_town(ctx, Reader(table.reader.load, bookmark, options), resuming=True)


def show_columns(ctx: Context, reader: Reader, preview: Preview, why: str = "") -> None:
    def reread(chosen: ReadOptions, only_show: bool) -> None:
        read_town(ctx, with_fields(reader, options=chosen), only_show=only_show)

    ctx.go.push(ColumnsDialog(ctx, preview, reader.options, reread, why))


def opened_town(saves: Saves, reader: Reader) -> Task[Opened]:
    """A town with no bookmark, such as a pasted one, is given a file of its own."""
    loaded = yield from reader.load(reader.options)
    bookmark = reader.bookmark and with_fields(reader.bookmark, options=reader.options)
    if bookmark is None:
        kept = saves.keep_town((yield from encoding_town(loaded.level)))
        loaded, bookmark = with_fields(loaded, source=kept, is_town_file=True), Bookmark(str(kept))
    source = table = None
    if preview := loaded.preview:
        plotted = Plotted(preview) if reader.bookmark and Plotted.is_offered(preview) else None
        table = SourceTable(reader, preview, loaded.original, plotted)
    if path := loaded.source:  # in full, since the game may next be started from another folder
        bookmark = with_fields(bookmark, source=str(path.resolve()))
        source = SourceFile(path, loaded.is_town_file, version_of(path))
    level = loaded.level.varied(*bookmark.variant) if bookmark.variant else loaded.level
    if bookmark.fresh:  # it has no file, and the editor must not save it over the level's
        level, source = (yield from freshening(level, bookmark.fresh)), None
    yield 1.0
    game = Playthrough(saves.attempt(level), saves)
    session = Session(game, bookmark, source, loaded.level, table)
    return Opened(loaded, session, np.array([axis.std() for axis in level.town.houses.T]))


def enter_town(ctx: Context, opened: Opened, resuming: bool) -> None:
    loaded, session = opened.loaded, opened.session
    ctx.go.play(session)
    if not session.level.id and (not resuming or (session.table and session.table.plotted)):
        _offer_to_standardize(ctx, session, opened.spreads, quietly=resuming)
    if loaded.credit and not resuming:
        ctx.notices.add(f"{loaded.summary} {loaded.credit}", passing=True)
    if not (session.source and session.bookmark):
        return
    remember(ctx.saves, session.bookmark)
    strays = [session.strays.remark] if session.strays and not resuming else []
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
