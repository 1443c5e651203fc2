"""Results go to standard output; remarks, and progress on a terminal, go to standard error."""

import errno
import io
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from game.engine.errors import BadInput
from game.rules.wording import printable

_PATIENCE = 0.2  # seconds between two showings of progress, and before the first


def prepare() -> None:
    """A console that cannot show a letter shows a question mark."""
    # Windows would give a pipe or a file its local code page, which holds only one alphabet.
    encoding = "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")


def show(lines: Iterable[str]) -> None:
    try:
        print(*map(printable, lines), sep="\n", flush=True)
    except OSError as error:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # a closed pipe; the second on Windows
            raise BrokenPipeError from error
        raise BadInput(f"Cannot write the result: {error.strerror}.") from error


def remark(*lines: str) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)


@contextmanager
def progress(doing: str) -> Iterator[Callable[..., None]]:
    """Yields a report. The line that it keeps up to date is wiped at the end."""
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    shown, last = "", time.monotonic()

    def report(done: float | None = None, detail: str = "") -> None:
        nonlocal shown, last
        if on_terminal and time.monotonic() - last >= _PATIENCE:
            share = "" if done is None else f" {done:.0%}"
            shown, last = f"{doing}{share} {detail}".ljust(len(shown)), time.monotonic()
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if shown:
            print(f"\r{' ' * (len(shown) + 2)}\r", end="", file=sys.stderr, flush=True)
