"""Values by key in one SQLite file."""

import os
import sqlite3
from contextlib import closing, suppress
from functools import reduce
from itertools import count
from pathlib import Path

from game.files.store import VERSION, Store

_PAGE = 4096
_SET_UP = f"""
    PRAGMA page_size = {_PAGE};
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS progress (key TEXT PRIMARY KEY, value BLOB);
    PRAGMA user_version = {VERSION};
    COMMIT;
"""
_LOGS = ("-journal", "-wal", "-shm")
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class _Damaged(Exception):
    pass


class _Newer(Exception):
    pass


class SqliteStore(Store):
    def __init__(self, path: Path, deferred: bool = False) -> None:
        super().__init__(deferred)
        self._path = path
        self._db: sqlite3.Connection | None = None
        self._open()

    def close(self) -> None:
        with self._lock:
            self.flush()
            if self._db is not None:
                self._db.close()
            self._db = None

    def _kept(self, key: str) -> bytes | None:
        try:
            return self._read(key)
        except sqlite3.Error as error:
            self._warn_unsaved(error)
            return None

    def _kept_keys(self, prefix: str) -> set[str]:
        query = "SELECT key FROM progress WHERE key GLOB ? AND value IS NOT NULL"
        with suppress(sqlite3.Error):  # the next write reports it
            return {
                key for (key,) in (self._db.execute(query, (f"{prefix}*",)) if self._db else ())
            }
        return set()

    def _keep(self) -> None:
        """All or nothing."""
        try:
            if self._db is not None:
                self._write(self._db)
        except sqlite3.Error as error:
            self._warn_unsaved(error)

    def _read(self, key: str) -> bytes | None:
        query = "SELECT CAST(value AS BLOB) FROM progress WHERE key = ?"
        row = self._db and self._db.execute(query, (key,)).fetchone()
        return row[0] if row else None

    def _write(self, db: sqlite3.Connection) -> None:
        with db:
            db.execute("BEGIN IMMEDIATE")
            for key, (changes, _) in self._unsaved.items():
                value = reduce(lambda value, change: change(value), changes, self._read(key))
                if value is None:
                    db.execute("DELETE FROM progress WHERE key = ?", (key,))
                else:
                    db.execute("REPLACE INTO progress VALUES (?, ?)", (key, value))
        self._unsaved.clear()

    def _open(self) -> None:
        try:
            try:
                self._connect()
            except _Damaged:
                self.close()
                aside = self._set_aside()
                self.warn(
                    f"Your progress file was damaged. It is kept as {aside}; play starts anew."
                )
                self._connect()
        except _Newer:
            self.close()
            self.warn(
                f"{self._path} is from a newer Grayville and is left alone. Update to save again."
            )
        except (OSError, sqlite3.Error, _Damaged) as error:
            self.close()
            self._warn_unsaved(error)
            with suppress(sqlite3.Error):  # what a read-only folder holds can still be shown
                uri = f"{self._path.absolute().as_uri()}?immutable=1"
                self._db = sqlite3.connect(uri, uri=True, check_same_thread=False)

    def _connect(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if not self._path.exists():
            self._create()
        size = self._path.stat().st_size if self._path.exists() else None
        if size == 0:
            self.warn(f"Your progress file, {self._path}, was empty; play starts anew.")
        logged = any(Path(f"{self._path}{log}").exists() for log in _LOGS)
        if size and size % _PAGE and not logged:
            raise _Damaged  # with no log to mend it, SQLite would read the lost end as zeros
        self._db = db = sqlite3.connect(
            self._path, timeout=2, isolation_level=None, check_same_thread=False
        )
        try:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise _Newer
            if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise _Damaged
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode in _DAMAGE:
                raise _Damaged from error
            raise
        if version < VERSION:
            db.executescript(_SET_UP)
        # Format 1 had a write-ahead log, which does not work in a folder on a network.
        with suppress(sqlite3.OperationalError):  # another window has the file open
            db.execute("PRAGMA journal_mode = DELETE")
        db.execute("PRAGMA synchronous = NORMAL")

    def _create(self) -> None:
        """Whole before it has its name, so that another window never finds it empty."""
        unfinished = self._path.with_suffix(f".{os.urandom(6).hex()}.tmp")
        try:
            with closing(sqlite3.connect(unfinished)) as db:
                db.executescript(_SET_UP)
            # Another window may be first, or this disk may have no links.
            with suppress(OSError, NotImplementedError):
                self._path.hardlink_to(unfinished)
        finally:
            unfinished.unlink(missing_ok=True)

    def _set_aside(self) -> Path:
        names = (self._path.with_stem(f"{self._path.stem}-damaged-{n}") for n in count(1))
        aside = next(name for name in names if not name.exists())
        for log in _LOGS:
            with suppress(FileNotFoundError):
                Path(f"{self._path}{log}").rename(f"{aside}{log}")
        return self._path.rename(aside)

    def _warn_unsaved(self, error: Exception) -> None:
        cause = getattr(error, "strerror", None) or error
        with self._warnings_lock:
            warned = any(message.startswith("Progress cannot") for message in self._warnings)
        if not warned:
            self.warn(
                f"Progress cannot be saved in {self._path.parent} ({cause}). "
                "It lasts until you quit."
            )
