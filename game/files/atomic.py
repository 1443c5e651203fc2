"""Writing a file so that it is either whole or as it was."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from game.engine.errors import BadInput
from game.engine.tasks import Task, finish

Pieces = Iterable[tuple[bytes, float]]  # of a file, each with the share that is then done


class InUse(BadInput):
    """Another program holds the file, so the same write can work once that lets go."""


def write_atomically(path: str | Path, data: bytes) -> None:
    finish(writing(path, [(data, 1.0)]))


def writing(path: str | Path, pieces: Pieces) -> Task[None]:
    """Dropped midway, it leaves no trace."""
    try:
        is_pipe = Path(path).exists() and not Path(path).is_file()  # which cannot be replaced
        with Path(path).open("wb") if is_pipe else _replacing(Path(os.path.realpath(path))) as file:
            for piece, done in pieces:
                file.write(piece)
                yield done
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _refusal(path, error) from error


def refuse_to_overwrite(source: Path | None, out: Path) -> None:
    with suppress(OSError):  # a file that is not there yet is not the source
        if source is not None and source.samefile(out):
            raise BadInput(f"{out} is the town's own file. Choose another name for the export.")


def check_destinations(source: Path | None, *outs: Path) -> None:
    """Before long work, what can already be told about the files that it will end in."""
    if len(set(map(_identity, outs))) < len(outs):
        raise BadInput("Two exports name the same file. Give each its own.")
    for out in outs:
        refuse_to_overwrite(source, out)
        try:
            if out.is_dir() or not out.parent.is_dir():
                raise BadInput(f"Cannot write {out}: give a file's name in a folder that exists.")
            if out.is_file():
                out.open("r+b").close()
        except OSError as error:
            raise _refusal(out, error) from error


def _identity(path: Path) -> str:
    """On Windows and on a Mac, capitals do not tell files apart."""
    real = os.path.realpath(path)
    return real.lower() if sys.platform in ("win32", "darwin") else real


def _refusal(path: str | Path, error: OSError) -> BadInput:
    # Windows denies a file that is in use just as it does one that is marked read-only.
    denied = sys.platform == "win32" and isinstance(error, PermissionError)
    if denied and os.path.isfile(path) and os.access(path, os.W_OK):  # noqa: PTH113
        return InUse(
            f"Cannot write {path}: it seems to be open in Excel or another program. "
            "Close it there, and try again."
        )
    return BadInput(
        f"Cannot write {path}: {error.strerror or error}. Choose another place or name."
    )


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    mode = None
    if target.exists():
        target.open("r+b").close()  # a rename would slip past a file's write protection
        mode = target.stat().st_mode
    unfinished = target.with_name(f".grayville-{os.urandom(6).hex()}.tmp")
    try:
        with unfinished.open("xb") as file:
            if mode is not None:
                unfinished.chmod(mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(target)
    finally:
        with suppress(OSError):
            unfinished.unlink()
