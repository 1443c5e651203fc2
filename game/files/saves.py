"""What the game remembers: best scores, stars, attempts, settings and the editor's draft."""

import hashlib
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

import msgspec
import numpy as np
from msgspec import Struct, msgpack
from platformdirs import user_data_path

from game.engine.errors import BadInput
from game.engine.plan import Plan
from game.files.atomic import write_atomically
from game.files.sqlite_store import SqliteStore
from game.files.store import Store
from game.rules.attempt import Attempt
from game.rules.effort import Effort
from game.rules.level import Level
from game.rules.moves import AnyMove, IllegalMove, Move, Restart
from game.rules.playthrough import Record, betters
from game.rules.position import Part, Position

T = TypeVar("T")

FROM_ELSEWHERE = "+"  # in a key: loaded from a file, and kept beside the value that was here
_NOISE = 1e-8  # km or deviations; what is left of 0 after a trip through the file's units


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
        key, saved = f"best/{_contest(level)}", None
        for place in (key, *self.store.keys(key + FROM_ELSEWHERE)):
            other = self._get(place, _SavedRecord, None)
            if other and (saved is None or level.goal.beats(other.score, saved.score)):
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
            best = decoded(old, _SavedRecord, None)
            if best is not None and not betters(level.goal, score, moves, best.score, best.moves):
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

        best = self.best(level)
        if position.assisted or (
            best and not betters(level.goal, score, moves, best.score, best.moves)
        ):
            return False
        return self.store.update(f"best/{_contest(level)}", keep_the_better)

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
        start = f"attempt/{_opening(level)}"
        rows = {key: self.store.get(key) for key in self.store.keys(start)}
        found = filter(None, (decoded(row, _SavedAttempt, None) for row in rows.values()))
        attempts = sorted(found, key=lambda saved: (saved.cursor > 0, saved.saved_at))
        try:
            attempt = Attempt(level, *_joined(attempts))
        except IllegalMove:  # the level's tools have changed since
            attempt = Attempt(level)
        self._resumed[attempt] = rows
        return attempt

    def save_attempt(self, attempt: Attempt) -> None:
        start = f"attempt/{_opening(attempt.level)}"
        saved = {"moves": attempt.moves, "cursor": attempt.cursor, "saved_at": time.time()}
        self._put(f"{start}/{self._window}", saved)
        for key, row in self._resumed.pop(attempt, {}).items():
            self.store.update(key, partial(_dropped_if_still, row))

    def committed(self, level: Level) -> bool:
        return self._get(f"committed/{_opening(level)}", bool, False)

    def commit(self, level: Level) -> None:
        self._put(f"committed/{_opening(level)}", True)

    def spend(self, level: Level, change: Callable[[Effort], Effort]) -> Effort:
        """Change the stored effort, to which another window may have added, and give the result."""
        key = f"effort/{_opening(level)}"

        def changed(old: bytes | None) -> bytes | None:
            effort = change(decoded(old, Effort, Effort()))
            return None if effort == Effort() else msgpack.encode(effort)

        self.store.update(key, changed)
        return self._get(key, Effort, Effort())

    def hand_over(self, level_id: str, to: str) -> None:
        """File a level's progress under another id, which keeps whatever it has of its own."""
        for kind in ("best", "stars", "attempt", "committed", "effort"):
            for key in self.store.keys(f"{kind}/{level_id}"):
                if self.store.get(new := key.replace(level_id, to, 1)) is None:
                    self.store.put(new, self.store.get(key))
                self.store.put(key, None)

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


def decoded(data: bytes | None, shape: type[T], default: Any) -> T | Any:
    try:
        return default if data is None else msgpack.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return default


def _plain(number: np.generic) -> object:
    """Moves made with the pointer may hold NumPy's numbers."""
    return number.item()


def _dropped_if_still(row: bytes | None, now: bytes | None) -> bytes | None:
    return None if now == row else now


def _joined(attempts: list[_SavedAttempt]) -> tuple[list[Move], int]:
    """All their moves, and the last one's cursor. One that a later one carries on is left out."""
    moves: list[Move] = []
    cursor = 0
    for at, saved in enumerate(attempts, 1):
        if not any(later.moves[: len(saved.moves)] == saved.moves for later in attempts[at:]):
            moves += [Restart()] if moves else []
            cursor = len(moves) + saved.cursor
            moves += saved.moves
    return moves, cursor


def _contest(level: Level) -> str:
    """Equal for levels whose scores compete. The start matters if the player cannot leave it."""
    if not level.id and not level.is_free_play:  # a copy of a town may have other tools
        return f"{_opening(level)}/{','.join(sorted(level.tools))}"
    return _opening(level) if level.goal.start_matters else f"{level.id or ''}/{level.fingerprint}"


def _opening(level: Level) -> str:
    return f"{level.id or ''}/{start_key(level)}"


def start_key(level: Level) -> str:
    """Equal for the same houses and goal from the same start."""
    offsets = level.start.trucks - level.town.houses[0]
    if level.town.units.distance:
        offsets[(np.abs(offsets) < _NOISE) & (offsets != 0)] = 0
    # Single precision forgives the rounding of a truck that was saved in degrees and read back.
    shape = (offsets / (np.abs(offsets).max() or 1)).astype("<f4")
    size = f"{np.abs(offsets).max():.6g}".encode()
    start = hashlib.sha256(size + shape.tobytes() + level.start.assignment.tobytes())
    return f"{level.fingerprint}/{start.hexdigest()[:16]}"
