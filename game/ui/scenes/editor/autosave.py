"""Keeps the editor's unsaved town among the player's progress, in case of a crash."""

import threading
import time

from game.engine.tasks import Task, finish
from game.files.drafts import decoding_draft, encoding_draft
from game.rules.town_editor import Draft
from game.ui.scene import Context

_INSTANT = 2000  # houses; a draft this small is stored before the next frame
_PAUSE_SECONDS = 0.5  # a larger one waits this long for the next edit


class Autosave:
    def __init__(self, ctx: Context) -> None:
        self._saves, self._jobs = ctx.saves, ctx.jobs
        self._name = f"/{time.time_ns()}"  # its own, since windows share the progress
        self._latest: Draft | None = None
        self._writing = threading.Lock()

    def taking_over(self, name: str) -> Task[Draft]:
        """Another editor's draft. That editor may still be open, and then stores its own again."""
        draft = yield from decoding_draft(self._saves.draft(name) or b"")
        self._name = self._saves.rename_draft(name, self._name)
        return draft

    def store(self, draft: Draft | None, at_once: bool = False) -> None:
        self._latest = draft
        self._jobs.cancel(self)
        if draft and len(draft.houses) > _INSTANT and not at_once:
            self._jobs.run(self, self._storing(draft), lambda _: None, delay=_PAUSE_SECONDS)
        else:
            self._write(draft, finish(encoding_draft(draft)) if draft else None)

    def _storing(self, draft: Draft) -> Task[None]:
        self._write(draft, (yield from encoding_draft(draft)))

    def _write(self, draft: Draft | None, data: bytes | None) -> None:
        with self._writing:
            if draft is self._latest:  # or a later edit, save or discard has the last word
                self._saves.save_draft(data, self._name)
