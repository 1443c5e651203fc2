"""The ways into homework: a pack's file, a kept pack, one of its levels, and a class's hand-ins."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

import msgspec

from game.engine.errors import BadInput
from game.engine.tasks import Task, finish, stage
from game.files.atomic import writing
from game.files.homework.hand_in_file import holds_hand_in
from game.files.homework.inbox import Found, in_text, inbox
from game.files.homework.kept import KeptPack, assigning, keep, kept_packs, reading_kept
from game.files.homework.pack_file import PackFile, pack_path, reading_pack, ready_packs
from game.files.homework.sorting import kind_of
from game.files.saves import Saves
from game.rules.homework.grading import Gradebook, Submission, grading
from game.rules.homework.pack import Pack, tidied
from game.ui.dialogs.export import save_as
from game.ui.dialogs.message import Message, Working
from game.ui.scene import Context
from game.ui.session import Bookmark, Session

_LOOKED_AT = 2**16  # characters of a pasted text


def open_homework(ctx: Context, sources: Sequence[str]) -> None:
    """A pack, or hand-ins, or hand-ins together with their pack."""

    def sorting() -> Task[tuple[PackFile | None, list[Path]]]:
        file, others = None, []
        for done, source in enumerate(sources):
            yield done / len(sources)
            kind = kind_of(source)
            if kind == "pack" or (kind == "town" and len(sources) == 1):
                file = yield from reading_pack(source)
            else:
                others.append(pack_path(source))
        return file, others

    def enter(found: tuple[PackFile | None, list[Path]]) -> None:
        file, hand_ins = found
        kept = file and keep(ctx.saves, file)
        if hand_ins:
            show_class(ctx, inbox(hand_ins), file.pack if file else None)
        elif file and kept:
            _show_pack(ctx, (kept, file))

    Working.on(ctx, "Opening", sorting(), enter, partial(_refuse, ctx, "That pack did not open"))


def open_pack(ctx: Context, key: str) -> None:
    """One of `kept_packs`."""
    Working.on(ctx, "Opening", reading_kept(ctx.saves, key), partial(_show_pack, ctx))


def check_at_once(source: str) -> None:
    """A bad pack that is named on the command line is refused there, before any window."""
    if kind_of(source) != "hand-ins":
        finish(reading_pack(source))


def is_hand_in(text: str) -> bool:
    return holds_hand_in(text[:_LOOKED_AT].encode(errors="replace"))


def open_pasted_hand_ins(ctx: Context, text: str) -> None:
    show_class(ctx, in_text("pasted", text))


def save_pack(ctx: Context, file: PackFile) -> None:
    save_as(ctx, file.pack.title, ".zip", lambda path: writing(path, [(file.as_zip(), 1.0)]))


def open_exercise(ctx: Context, bookmark: Bookmark) -> None:
    def enter(session: Session) -> None:
        ctx.go.once_saved(partial(ctx.go.play, session))

    refused = partial(_refuse, ctx, "That level did not open")
    Working.on(ctx, "Opening", _dealing(ctx.saves, bookmark), enter, refused)


def _dealing(saves: Saves, bookmark: Bookmark) -> Task[Session]:
    kept, file = yield from stage(reading_kept(saves, bookmark.source), 0, 0.2)
    dealt = yield from stage(assigning(saves, kept, file.pack, bookmark.exercise or 0), 0.2, 1)
    return Session(dealt.game, bookmark, assignment=dealt)


def show_class(ctx: Context, coming: Iterable[Found | float], pack: Pack | None = None) -> None:
    """They join the class that is on show, if they are for its pack."""
    task = _grading(ctx.saves, coming, pack, ctx.go.class_on_show())
    Working.on(ctx, "Grading", task, ctx.go.classroom, partial(_refuse, ctx, "No class to show"))


def _grading(
    saves: Saves, coming: Iterable[Found | float], pack: Pack | None, shown: Gradebook | None
) -> Task[Gradebook]:
    found: list[Found] = []
    for item in coming:
        if isinstance(item, float):
            yield item / 10
        else:
            found.append(item)
    if not (pack or any(isinstance(item, Submission) for item in found)) and shown:
        pack = shown.pack
    pack = pack or (yield from stage(_finding_pack(saves, found), 0.1, 0.1))
    if shown and shown.pack.version == pack.version:
        found = list({msgspec.json.encode(item): item for item in shown.inbox + found}.values())
    paced = (step for at, item in enumerate(found) for step in (at / len(found), item))
    book = yield from stage(grading(pack, paced), 0.1, 1)
    if not book.students:
        raise _nobody(book.rejected)
    return book


def _finding_pack(saves: Saves, found: list[Found]) -> Task[Pack]:
    """The one that most of them are for."""
    hand_ins = [item.hand_in for item in found if isinstance(item, Submission)]
    if not hand_ins:
        raise _nobody(found)
    versions, titles = (
        Counter(getattr(one, key) for one in hand_ins) for key in ("version", "pack")
    )

    def votes(kept: KeptPack) -> tuple[int, int]:
        """Those for another edition count too."""
        return max(titles[kept.title], versions[kept.version]), versions[kept.version]

    kept = max(reversed(kept_packs(saves)), key=votes, default=None)
    most = votes(kept)[0] if kept else 0
    for name in ready_packs() if most < len(hand_ins) / 2 else ():
        if versions[(pack := (yield from reading_pack(name)).pack).version] > most:
            return pack
    if kept and most:
        return (yield from reading_kept(saves, kept.key))[1].pack
    ((title, _),) = titles.most_common(1)
    raise BadInput(f"These hand-ins are for “{tidied(title)}”. Open that pack first.")


def _nobody(found: Sequence[Found]) -> BadInput:
    reasons = (f"{file}: {why}" for file, why in found[:5])
    return BadInput("\n".join(["There is no hand-in here that can be graded.", *reasons]))


def _show_pack(ctx: Context, found: tuple[KeptPack, PackFile]) -> None:
    ctx.go.once_saved(partial(ctx.go.pack, *found))


def _refuse(ctx: Context, title: str, refusal: BadInput) -> None:
    ctx.go.push(Message(ctx, title, refusal.text))
