"""Where a player can go on to from a town: the next level or puzzle, or a fresh town."""

from dataclasses import replace
from functools import partial
from itertools import count

from msgspec.structs import replace as with_fields

from game.engine.tasks import Task
from game.files.campaign import campaign, next_level
from game.files.saves import Saves
from game.rules import daily
from game.rules.effort import Effort
from game.rules.generator.codes import PuzzleCode
from game.rules.generator.fresh import freshening
from game.rules.playthrough import Playthrough
from game.ui.dialogs.message import Working
from game.ui.opening import open_file, open_town
from game.ui.platform import clipboard
from game.ui.scene import Context
from game.ui.session import Bookmark, Session
from game.ui.widgets.ui import Button

LESSON_PATH = "lesson path"  # the setting that leaves out all but the core levels
_ICONS = {"onward": "forward", "fresh": "dice", "copy": "file"}


def open_pack(ctx: Context, key: str) -> None:
    """One of `kept_packs`. The modules of homework are imported only when they are needed."""
    from game.ui import homework

    homework.open_pack(ctx, key)


def next_button(ctx: Context, session: Session) -> Button | None:
    if (dealt := session.assignment) and dealt.is_last:
        return Button("onward", "Back to the pack", partial(open_pack, ctx, dealt.kept.key))
    if dealt:
        after = Bookmark(dealt.kept.key, exercise=dealt.number + 1)
        return Button("onward", "Next level", partial(open_town, ctx, after))
    if (code := session.code) and not code.day:
        return _next_puzzle(ctx, code)
    if following := next_level(session.level, ctx.saves.setting(LESSON_PATH, bool, False)):
        return Button("onward", "Next level", partial(open_file, ctx, following))
    if session.level.id == campaign()[-1].id:
        return Button("onward", "The ending", ctx.go.ending)
    return None


def offers(ctx: Context, session: Session) -> list[Button]:
    """What there is to do once the answer has been seen, or the day is decided."""
    game, bookmark = session.game, session.bookmark
    if code := session.code:
        shareable = daily.can_be_shared(code, game.effort)
        return [copy_button(ctx, code, game.effort)] if shareable else []
    if not (bookmark and game.answer_seen and game.stars < 3) or bookmark.variant or game.terms:
        return []
    tip = "Try again for the stars, in another town of this kind"
    return [Button("fresh", "Fresh town", partial(_open_fresh_town, ctx, session), ("n",), tip)]


def header_offers(ctx: Context, session: Session, cramped: bool) -> list[Button]:
    """The one that matters most, since a header has room for no more."""
    if (code := session.code) and not code.day and session.game.answer_seen:
        buttons = [_next_puzzle(ctx, code)]
    else:
        buttons = offers(ctx, session)
    return [replace(b, look="primary", icon=_ICONS[b.id] if cramped else "") for b in buttons]


def tell_if_day_is_lost(ctx: Context, session: Session) -> None:
    """After a run: said of the one that used up the day."""
    code, effort = session.code, session.game.effort
    if code and code.day and len(effort.runs) == daily.RUNS and not effort.solved:
        ctx.say(f"That was run {daily.RUNS}, so this day is lost. You may still solve it.")


def copy_button(ctx: Context, code: PuzzleCode, effort: Effort) -> Button:
    def copy() -> None:
        clipboard.copy(daily.shared(code, effort))
        ctx.say("Your result is copied. A friend can paste it into Grayville to play.")

    return Button("copy", "Copy result", copy, ("ctrl+c",), "It gives nothing away")


def open_next_puzzle(ctx: Context, after: PuzzleCode) -> None:
    open_file(ctx, str(daily.next_in_series(ctx.saves.efforts(after.series), after)))


def _next_puzzle(ctx: Context, code: PuzzleCode) -> Button:
    return Button("onward", "Next puzzle", partial(open_next_puzzle, ctx, code), ("n",))


def _open_fresh_town(ctx: Context, session: Session) -> None:
    def enter(number: int) -> None:
        assert session.bookmark
        open_town(ctx, with_fields(session.bookmark, fresh=number))

    Working.on(ctx, "Finding a town", _first_unseen(ctx.saves, session), enter)


def _first_unseen(saves: Saves, session: Session) -> Task[int]:
    """One that was begun is taken up again, so that its runs and hints still count."""
    setting = f"fresh town/{session.origin.fingerprint}"
    for number in count(saves.setting(setting, int, 1)):
        level = yield from freshening(session.origin, number)
        if not Playthrough(saves.attempt(level), saves).answer_seen:
            break
    saves.set_setting(setting, number)
    return number
