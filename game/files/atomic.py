"""Writing a file so that it is either whole or as it was."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from game.engine.errors import BadInput


def write_atomically(path: str | Path, data: bytes | Iterable[bytes]) -> None:
    chunks = [data] if isinstance(data, bytes) else data
    try:
        if Path(path).exists() and not Path(path).is_file():
            with Path(path).open("wb") as pipe:  # such as /dev/stdout, which cannot be replaced
                pipe.writelines(chunks)
        else:
            _replace(Path(os.path.realpath(path)), chunks)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(
            f"Cannot write {path}: {error.strerror or error}. Choose another place or name."
        ) from error


def refuse_to_overwrite(source: Path | None, out: Path) -> None:
    with suppress(OSError):  # a file that is not there yet is not the source
        if source is not None and source.samefile(out):
            raise BadInput(f"{out} is the town's own file. Choose another name for the export.")


def check_destination(source: Path | None, out: Path) -> None:
    """Before long work, what can already be told about the file that it will end in."""
    refuse_to_overwrite(source, out)
    with suppress(OSError):  # the write itself will say what is wrong
        if out.is_dir() or not out.parent.is_dir():
            raise BadInput(f"Cannot write {out}: give a file's name in a folder that exists.")


def _replace(target: Path, chunks: Iterable[bytes]) -> None:
    mode = None
    if target.exists():
        target.open("r+b").close()  # a rename would slip past a file's write protection
        mode = target.stat().st_mode
    unfinished = target.with_name(f".grayville-{os.urandom(6).hex()}.tmp")
    try:
        with unfinished.open("xb") as file:
            if mode is not None:
                unfinished.chmod(mode)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(target)
    finally:
        with suppress(OSError):
            unfinished.unlink()
