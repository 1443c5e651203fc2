"""Values by key. Changes wait in memory until the place where they are kept has taken them."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from msgspec import msgpack

T = TypeVar("T")

VERSION = 2  # saves.py reads the keys of 1 as they are

Change = Callable[[bytes | None], bytes | None]  # the old value to the new one; None is no value


class Store(ABC):
    def __init__(self, deferred: bool = False) -> None:
        """If `deferred`, changes wait for `flush`, so that the caller never waits for the disk."""
        self._deferred = deferred
        self._lock = threading.RLock()
        self._unsaved: dict[str, tuple[list[Change], bytes | None]] = {}  # each with its outcome
        self.flush_due = False
        self._warnings: dict[str, bool] = {}  # each with whether it has been taken
        self._warnings_lock = threading.Lock()  # frames ask for them, and must not wait for a write

    def get(self, key: str) -> bytes | None:
        with self._lock:
            return self._unsaved[key][1] if key in self._unsaved else self._kept(key)

    def keys(self, prefix: str) -> list[str]:
        """Those that start like this and have a value, in order."""
        with self._lock:
            found = self._kept_keys(prefix)
            unsaved = {
                key: value for key, (_, value) in self._unsaved.items() if key.startswith(prefix)
            }
            return sorted(key for key in found | set(unsaved) if unsaved.get(key, b"") is not None)

    def update(self, key: str, change: Change) -> bool:
        """Says whether the value now differs. A flush makes the change again, to the value that
        the file then has, and so respects what another window has saved meanwhile."""
        with self._lock:
            old = self.get(key)
            if (new := change(old)) != old:
                earlier = self._unsaved[key][0] if key in self._unsaved else []
                self._note(key, [*earlier, change], new)
            return new != old

    def put(self, key: str, value: bytes | None) -> None:
        with self._lock:
            self._note(key, [lambda _: value], value)

    def refused(self, key: str) -> bool:
        """Whether this value alone found no room. What it was to replace must then stay."""
        return False

    def flush(self) -> None:
        with self._lock:
            self.flush_due = False
            if self._unsaved:
                self._keep()

    def close(self) -> None:
        self.flush()

    def warn(self, message: str) -> None:
        with self._warnings_lock:
            self._warnings.setdefault(message, False)

    def take_warnings(self) -> list[str]:
        with self._warnings_lock:
            new = [message for message, taken in self._warnings.items() if not taken]
            self._warnings.update(dict.fromkeys(new, True))
            return new

    def _note(self, key: str, changes: list[Change], outcome: bytes | None) -> None:
        self._unsaved[key], self.flush_due = (changes, outcome), True
        if not self._deferred:
            self.flush()

    @abstractmethod
    def _kept(self, key: str) -> bytes | None: ...

    @abstractmethod
    def _kept_keys(self, prefix: str) -> set[str]: ...

    @abstractmethod
    def _keep(self) -> None:
        """Store what is unsaved and forget it, or warn."""


def decoded(data: bytes | None, shape: type[T], default: Any) -> T | Any:
    try:
        return default if data is None else msgpack.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return default
