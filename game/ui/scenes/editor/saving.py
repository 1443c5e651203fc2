"""Saving the editor's town to a file, without replacing anything unasked."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.engine.errors import BadInput
from game.engine.tasks import Task, stage
from game.files.atomic import write_atomically
from game.files.town_file import decoding_town, encoding_town
from game.rules.attempt import Attempt
from game.rules.level import Level
from game.rules.moves import Move
from game.rules.playthrough import Playthrough
from game.rules.town_editor import Draft
from game.ui.dialogs.message import Message, Working
from game.ui.dialogs.picker import SavePicker, already_exists
from game.ui.reading import remember
from game.ui.scene import Context
from game.ui.scenes.editor.pack_dialog import PackDialog
from game.ui.scheduler import single_step
from game.ui.session import Bookmark, Session, SourceFile, version_of


class _Writing(Working):
    def close(self) -> None:
        """It cannot be cancelled, since the file may already have been replaced."""


class Saver:
    def __init__(self, ctx: Context, source: SourceFile | None) -> None:
        self._ctx, self._opened = ctx, source
        self._written: SourceFile | None = None

    def save(self, draft: Draft, saved: Callable[[], object]) -> None:
        ctx = self._ctx

        def done(session: Session) -> None:
            assert session.source and session.bookmark
            self._written = session.source
            remember(ctx.saves, session.bookmark)
            ctx.go.town_saved(session)
            ctx.say(f"Saved {session.source.path.name}.")
            saved()

        def write(path: Path) -> None:
            def go_on(built: tuple[bytes, Level]) -> None:
                _Writing.on(ctx, "Saving", single_step(partial(self._write, path, *built)), done)

            Working.on(ctx, "Saving", _built(draft), go_on)

        if self._is_finished(draft, "Not ready to save"):
            ctx.go.push(SavePicker(ctx, self._suggestion(draft), ".json", write, self._objection))

    def add_to_pack(self, draft: Draft, added: Callable[[], object]) -> None:
        def ask(built: tuple[bytes, Level]) -> None:
            PackDialog(self._ctx, built[1], added).open()

        if self._is_finished(draft, "Not ready for a pack"):
            Working.on(self._ctx, "Building", _built(draft), ask)

    def test_play(self, draft: Draft, moves: tuple[Move, ...] = ()) -> None:
        """`moves` are an answer to show, which then sets no best score."""
        ctx = self._ctx

        def enter(built: tuple[bytes, Level]) -> None:
            game = Playthrough(Attempt(built[1], moves), ctx.saves, resumable=False)
            if moves:
                game.see_answer()
            ctx.go.test_play(Session(game, source=self._written or self._opened, is_test_play=True))

        if self._is_finished(draft, "Not ready to play"):
            Working.on(ctx, "Building", _built(draft), enter)

    def _is_finished(self, draft: Draft, title: str) -> bool:
        if fault := draft.fault:
            text = f"{fault}\nMeanwhile, your work is kept as a draft."
            self._ctx.go.push(Message(self._ctx, title, text))
        return not fault

    def _write(self, path: Path, data: bytes, level: Level) -> Session:
        write_atomically(path, data)
        game = Playthrough(self._ctx.saves.attempt(level), self._ctx.saves)
        return Session(
            game, Bookmark(str(path.resolve())), SourceFile(path, True, version_of(path))
        )

    def _suggestion(self, draft: Draft) -> Path | str:
        source = self._written or self._opened
        if source is None or source.path.suffix.lower() != ".json":
            return draft.name
        if not source.is_town_file:
            return source.path.with_stem(f"{source.path.stem}-town")
        is_the_games_copy = source is self._opened and source.path.parent == self._ctx.saves.towns
        return draft.name if is_the_games_copy else source.path

    def _objection(self, path: Path) -> str:
        for source in filter(None, (self._written, self._opened)):
            if os.path.lexists(path) and path.resolve() == source.path.resolve():
                if not source.is_town_file:
                    raise BadInput(
                        f"{path.name} is not a town file, and saving over it would lose what "
                        "else it holds. Choose another name."
                    )
                if version_of(path) != source.version:
                    return f"{path.name} has changed on disk since it was opened here."
                return "" if source is self._written else already_exists(path)
        return already_exists(path)


def _built(draft: Draft) -> Task[tuple[bytes, Level]]:
    """The town's file, and the very level that it gives. What would not open is refused here."""
    data = yield from stage(encoding_town(draft.level()), 0, 0.6)
    return data, (yield from stage(decoding_town(data, draft.name), 0.6, 1))
