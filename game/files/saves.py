"""What the game remembers: best scores, stars, attempts, settings and the editor's draft."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from msgspec import Struct, msgpack
from platformdirs import user_data_path

from game.engine.arrays import Points
from game.engine.errors import BadInput
from game.engine.plan import Plan
from game.files.atomic import write_atomically
from game.files.store import Store
from game.files.town_file import encode_town
from game.rules.attempt import Attempt
from game.rules.goals import Predict
from game.rules.level import Level
from game.rules.moves import Move
from game.rules.position import Position
from game.rules.referee import IllegalMove
from game.rules.routes import is_free_play

T = TypeVar("T")

_NOISE = 1e-8  # km or deviations; what is left of 0 after a trip through the file's units


@dataclass(frozen=True, eq=False)
class Record:
    score: float
    plan: Plan
    truck_names: tuple[str, ...]
    marks: frozenset[int]


class _SavedRecord(Struct):
    score: float
    trucks: list[tuple[float, float]]
    assignment: bytes
    truck_names: tuple[str, ...]
    marks: frozenset[int]


class _SavedAttempt(Struct):
    moves: list[Move]
    cursor: int


def data_folder() -> Path:
    chosen = os.environ.get("GRAYVILLE_HOME")
    return Path(chosen) if chosen else user_data_path("grayville", appauthor=False)


class Saves:
    """Usable from any thread, and beside other windows. Trouble is a warning, never an error."""

    def __init__(self) -> None:
        self.folder = data_folder()
        self._store = Store(self.folder / "progress.sqlite3")

    def take_warnings(self) -> list[str]:
        return self._store.take_warnings()

    def close(self) -> None:
        self._store.close()

    def best(self, level: Level) -> Record | None:
        saved = self._find("best", _contests(level), _SavedRecord, None)
        if saved is None or len(saved.assignment) != len(level.town):
            return None
        plan = Plan(saved.trucks, np.frombuffer(saved.assignment, np.uint8))
        return Record(saved.score, plan, saved.truck_names, saved.marks)

    def record(self, level: Level, position: Position, score: float) -> bool:
        """Keep the position if it is the player's own and their best yet, and say if it was."""

        def keep_the_better(old: bytes | None) -> bytes | None:
            best = _decoded(old, _SavedRecord, None)
            if best is not None and not level.goal.beats(score, best.score):
                return old
            trucks, assignment = position.plan.trucks.tolist(), position.plan.assignment.tobytes()
            return msgpack.encode(
                _SavedRecord(float(score), trucks, assignment, position.truck_names, position.marks)
            )

        if position.assisted:
            return False
        return self._store.update(f"best/{_contests(level)[0]}", keep_the_better)

    def stars(self, level_id: str) -> int:
        return self._get(f"stars/{level_id}", int, 0)

    def award(self, level_id: str, stars: int) -> None:
        self._store.update(
            f"stars/{level_id}", lambda old: msgpack.encode(max(stars, _decoded(old, int, 0)))
        )

    def attempt(self, level: Level) -> Attempt:
        """The attempt saved from this very start, or a fresh one."""
        saved = self._find("attempt", _openings(level), _SavedAttempt, None)
        if saved is not None:
            with suppress(IllegalMove):  # the level's tools have changed since
                return Attempt(level, saved.moves, saved.cursor)
        return Attempt(level)

    def save_attempt(self, attempt: Attempt) -> None:
        saved = _SavedAttempt(attempt.moves, attempt.cursor)
        self._put(f"attempt/{_openings(attempt.level)[0]}", saved)

    def committed(self, level: Level) -> bool:
        return self._find("committed", _openings(level), bool, False)

    def commit(self, level: Level) -> None:
        self._put(f"committed/{_openings(level)[0]}", True)

    def setting(self, name: str, type: Any, default: T) -> T:
        value: T = self._get(f"setting/{name}", type, default)
        return value

    def set_setting(self, name: str, value: object) -> None:
        with suppress(UnicodeEncodeError, OverflowError):  # such as a path that is no text
            self._put(f"setting/{name}", value)

    def drafts(self) -> list[str]:
        """The names of the unsaved towns. Each editor has its own, since windows share the file."""
        return [key.removeprefix("draft") for key in self._store.keys("draft")]

    def draft(self, name: str = "") -> bytes | None:
        return self._store.get(f"draft{name}")

    def save_draft(self, data: bytes | None, name: str = "") -> None:
        self._store.update(f"draft{name}", lambda _: data)

    def keep_town(self, level: Level) -> Path:
        """Give a pasted or generated town a file, so that it can be opened again."""
        data = encode_town(level)
        path = self.folder / "towns" / f"town-{hashlib.sha256(data).hexdigest()[:12]}.json"
        with suppress(OSError):  # the write then fails too, and says why
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            write_atomically(path, data)
        except BadInput:
            self._store.warn(f"This town could not be kept in {path.parent} for next time.")
        return path

    def _get(self, key: str, shape: type[T], default: Any) -> T | Any:
        return _decoded(self._store.get(key), shape, default)

    def _find(self, kind: str, keys: list[str], shape: type[T], default: Any) -> T | Any:
        stored = (self._store.get(f"{kind}/{key}") for key in keys)
        return _decoded(next(filter(None, stored), None), shape, default)

    def _put(self, key: str, value: object) -> None:
        data = msgpack.encode(value, enc_hook=_plain)
        self._store.update(key, lambda _: data)


def _decoded(data: bytes | None, shape: type[T], default: Any) -> T | Any:
    try:
        return default if data is None else msgpack.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return default


def _plain(number: np.generic) -> object:
    """Moves made with the pointer may hold NumPy's numbers."""
    return number.item()


def _contests(level: Level) -> list[str]:
    """Equal for levels whose scores compete. The start matters if the player cannot leave it."""
    if not level.id and not is_free_play(level):  # a copy of a town may have other tools
        return [f"{key}/{','.join(sorted(level.tools))}" for key in _openings(level)]
    if level.goal.budget or isinstance(level.goal, Predict):
        return _openings(level)
    return [f"{level.id or ''}/{level.fingerprint}"]


def _openings(level: Level) -> list[str]:
    """The key of a level's start, then any other under which version 0.1.0 stored it."""
    units, offsets = level.town.units, level.start.trucks - level.town.houses[0]
    noise = (np.abs(offsets) < _NOISE) & (offsets != 0) & bool(units.distance)
    if not noise.any():
        return [_opening(level, offsets)]
    return [_opening(level, np.where(noise, 0.0, offsets)), _opening(level, offsets)]


def _opening(level: Level, offsets: Points) -> str:
    # Single precision forgives the rounding of a truck that was saved in degrees and read back.
    shape = (offsets / (np.abs(offsets).max() or 1)).astype("<f4")
    size = f"{np.abs(offsets).max():.6g}".encode()
    start = hashlib.sha256(size + shape.tobytes() + level.start.assignment.tobytes())
    return f"{level.id or ''}/{level.fingerprint}/{start.hexdigest()[:16]}"
