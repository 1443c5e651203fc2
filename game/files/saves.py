"""What the game remembers: best scores, stars, attempts, settings and the editor's draft."""

import hashlib
import os
import time
from collections.abc import Callable, Iterable, Sized
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

import numpy as np
from msgspec import Struct, msgpack
from platformdirs import user_data_path

from game.engine.errors import BadInput
from game.engine.plan import Plan
from game.files.atomic import write_atomically
from game.files.merging import FROM_ELSEWHERE, merge
from game.files.progress_keys import contest_key, opening_key, tools_key
from game.files.sqlite_store import SqliteStore
from game.files.store import Store, decoded
from game.rules.attempt import Attempt
from game.rules.effort import Effort
from game.rules.level import Level
from game.rules.moves import AnyMove, IllegalMove, Move, Restart
from game.rules.playthrough import Record, betters
from game.rules.position import Part, Position

T = TypeVar("T")


class _SavedRecord(Struct):
    score: float
    trucks: list[tuple[float, float]]
    assignment: bytes
    truck_names: tuple[str, ...]
    marks: frozenset[int]
    choices: dict[Part, tuple[int, ...]] = {}
    moves: tuple[AnyMove, ...] = ()


class _SavedAttempt(Struct):
    moves: list[AnyMove]
    cursor: int
    saved_at: float = 0.0  # format 1 has no time, and no window's name after the key
    tools: str | None = None  # nor these


def data_folder() -> Path:
    chosen = os.environ.get("GRAYVILLE_HOME")
    return Path(chosen) if chosen else user_data_path("grayville", appauthor=False)


class Saves:
    """Usable from any thread, and beside other windows. Trouble is a warning, never an error."""

    def __init__(self, deferred: bool = False, store: Store | None = None) -> None:
        """If `deferred`, nothing reaches the disk before `flush` or `close`."""
        self.folder = data_folder()
        self.towns = self.folder / "towns"  # pasted and generated ones
        self.store = store or SqliteStore(self.folder / "progress.sqlite3", deferred)
        self._window = os.urandom(6).hex()
        # For each attempt that was resumed, the rows that it took in.
        self._resumed: WeakKeyDictionary[Attempt, dict[str, bytes | None]] = WeakKeyDictionary()

    @property
    def flush_due(self) -> bool:
        return self.store.flush_due

    def flush(self) -> None:
        self.store.flush()

    def take_warnings(self) -> list[str]:
        return self.store.take_warnings()

    def close(self) -> None:
        self.store.close()

    def best(self, level: Level) -> Record | None:
        key, saved = f"best/{contest_key(level)}", None
        for place in (key, *self.store.keys(key + FROM_ELSEWHERE)):
            other = self._get(place, _SavedRecord, None)
            if other and _betters(level, other.score, other.moves, saved):
                saved = other
        if saved is None or len(saved.assignment) != len(level.town):
            return None
        plan = Plan(saved.trucks, np.frombuffer(saved.assignment, np.uint8))
        position = Position(plan, saved.truck_names, saved.marks, choices=saved.choices)
        return Record(saved.score, position, saved.moves)

    def record(
        self, level: Level, position: Position, score: float, moves: tuple[Move, ...] = ()
    ) -> bool:
        """Keep the position if it is the player's own and their best yet, and say if it was."""

        def keep_the_better(old: bytes | None) -> bytes | None:
            if not _betters(level, score, moves, decoded(old, _SavedRecord, None)):
                return old
            trucks, assignment = position.plan.trucks.tolist(), position.plan.assignment.tobytes()
            return msgpack.encode(
                _SavedRecord(
                    float(score),
                    trucks,
                    assignment,
                    position.truck_names,
                    position.marks,
                    dict(position.choices),
                    cast(tuple[AnyMove, ...], moves),
                ),
                enc_hook=_plain,
            )

        if position.assisted or not _betters(level, score, moves, self.best(level)):
            return False
        return self.store.update(f"best/{contest_key(level)}", keep_the_better)

    def stars(self, level_id: str) -> int:
        return self._get(f"stars/{level_id}", int, 0)

    def award(self, level_id: str, stars: int) -> None:
        self.store.update(
            f"stars/{level_id}", lambda old: msgpack.encode(max(stars, decoded(old, int, 0)))
        )

    def attempt(self, level: Level) -> Attempt:
        """What has been saved from this very start. Each window saves an attempt of its own.

        Several are joined with a restart between them, so that undo reaches them all.
        """
        rows = {
            key: self.store.get(key) for key in self.store.keys(f"attempt/{opening_key(level)}")
        }
        found = {
            key: saved
            for key, row in rows.items()
            if (saved := decoded(row, _SavedAttempt, None))
            and saved.tools in (None, tools_key(level))
        }
        if not (attempt := _joined(level, found.values())):  # its rules have changed since
            found = {key: saved for key, saved in found.items() if _joined(level, [saved])}
            attempt = _joined(level, found.values()) or Attempt(level)
        self._resumed[attempt] = {key: rows[key] for key in found}
        return attempt

    def save_attempt(self, attempt: Attempt) -> None:
        tools, moves = tools_key(attempt.level), cast(list[AnyMove], attempt.moves)
        key = f"attempt/{opening_key(attempt.level)}/{self._window}{tools}"
        self._put(key, _SavedAttempt(moves, attempt.cursor, time.time(), tools))
        if not self.store.refused(key):
            for old, row in self._resumed.pop(attempt, {}).items():
                self.store.update(old, partial(_dropped_if_still, row))

    def committed(self, level: Level) -> bool:
        return self._get(f"committed/{opening_key(level)}", bool, False)

    def commit(self, level: Level) -> None:
        self._put(f"committed/{opening_key(level)}", True)

    def effort(self, level: Level) -> Effort:
        return self._get(f"effort/{opening_key(level)}", Effort, Effort())

    def spend(self, level: Level, change: Callable[[Effort], Effort]) -> Effort:
        """Change the stored effort, to which another window may have added, and give the result."""
        key = f"effort/{opening_key(level)}"

        def changed(old: bytes | None) -> bytes | None:
            effort = change(decoded(old, Effort, Effort()))
            return None if effort == Effort() else msgpack.encode(effort)

        self.store.update(key, changed)
        return self.effort(level)

    def hand_over(self, level_id: str, to: str) -> None:
        """File a level's progress under another id, beside whatever that has of its own."""
        for kind in ("best", "stars", "attempt", "committed", "effort"):
            for key in self.store.keys(f"{kind}/{level_id}"):
                if level_id != to and (value := self.store.get(key)):
                    merge(self.store, key.replace(level_id, to, 1), value, moved_from=key)

    def efforts(self, id_prefix: str) -> dict[str, Effort]:
        """By level, for those whose ids start like this, with no need to make the levels."""
        keys = self.store.keys(f"effort/{id_prefix}")
        return {key.split("/")[1]: self._get(key, Effort, Effort()) for key in keys}

    def setting(self, name: str, type: Any, default: T) -> T:
        value: T = self._get(f"setting/{name}", type, default)
        return value

    def set_setting(self, name: str, value: object) -> None:
        self.change_setting(name, Any, None, lambda _: value)

    def change_setting(self, name: str, type: Any, default: T, change: Callable[[T], T]) -> None:
        """Change the stored value, which another window may have changed since it was read."""
        with suppress(UnicodeEncodeError, OverflowError):  # such as a path that is no text
            self.store.update(
                f"setting/{name}", lambda old: msgpack.encode(change(decoded(old, type, default)))
            )

    def drafts(self) -> list[str]:
        """The names of the unsaved towns. Each editor has its own, since windows share the file."""
        return [key.removeprefix("draft") for key in self.store.keys("draft")]

    def draft(self, name: str = "") -> bytes | None:
        return self.store.get(f"draft{name}")

    def save_draft(self, data: bytes | None, name: str = "") -> None:
        self.store.put(f"draft{name}", data)

    def rename_draft(self, name: str, to: str) -> str:
        """Gives the name that it then has, which is the old one if there is no room."""
        self.save_draft(self.draft(name), to)
        kept, dropped = (name, to) if self.store.refused(f"draft{to}") else (to, name)
        self.save_draft(None, dropped)
        return kept

    def keep_town(self, data: bytes) -> Path:
        """Give a pasted or generated town a file. One that the player has edited is left alone."""
        digest = hashlib.sha256(data).hexdigest()[:12]
        for copy in count():
            path = self.towns / f"town-{digest}{f'-{copy}' if copy else ''}.json"
            with suppress(OSError):
                if path.read_bytes() == data:
                    return path
            if not os.path.lexists(path):
                break
        with suppress(OSError):  # the write then fails too, and says why
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            write_atomically(path, data)
        except BadInput:
            self.store.warn(f"This town could not be kept in {path.parent} for next time.")
        return path

    def _get(self, key: str, shape: type[T], default: Any) -> T | Any:
        return decoded(self.store.get(key), shape, default)

    def _put(self, key: str, value: object) -> None:
        self.store.put(key, msgpack.encode(value, enc_hook=_plain))


def _plain(number: np.generic) -> object:
    """Moves made with the pointer may hold NumPy's numbers."""
    return number.item()


def _dropped_if_still(row: bytes | None, now: bytes | None) -> bytes | None:
    return None if now == row else now


def _betters(level: Level, score: float, moves: Sized, best: Record | _SavedRecord | None) -> bool:
    return best is None or betters(level.goal, score, moves, best.score, best.moves)


def _joined(level: Level, found: Iterable[_SavedAttempt]) -> Attempt | None:
    """All their moves, if they are legal. One that a later one carries on is left out."""
    attempts = sorted(found, key=lambda saved: (saved.cursor > 0, saved.saved_at))
    moves: list[Move] = []
    cursor = 0
    for at, saved in enumerate(attempts, 1):
        if not any(later.moves[: len(saved.moves)] == saved.moves for later in attempts[at:]):
            moves += [Restart()] if moves else []
            cursor = len(moves) + saved.cursor
            moves += saved.moves
    with suppress(IllegalMove):
        return Attempt(level, moves, cursor)
    return None
