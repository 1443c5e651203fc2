"""Looking round the disk for a file to open, or a place to save one."""

import os
import stat
import sys
from pathlib import Path
from string import ascii_uppercase


def contents(folder: Path, suffixes: tuple[str, ...]) -> list[tuple[str, bool]]:
    """Its folders and then its files of those kinds, each with whether it is a file."""
    with os.scandir(folder) as scan:
        found = [(entry.name, not entry.is_dir()) for entry in scan if not _is_hidden(entry)]
    wanted = (item for item in found if not item[1] or item[0].lower().endswith(suffixes))
    return sorted(wanted, key=lambda item: (item[1], item[0].casefold()))


def other_drives(folder: Path) -> list[Path]:
    """Windows has no folder above its drives, so the top of each leads to the others."""
    if sys.platform == "win32" and folder == folder.parent:
        import ctypes

        letters = ctypes.windll.kernel32.GetLogicalDrives()  # a bit for each; it wakes no disk
        tops = (Path(f"{name}:/") for bit, name in enumerate(ascii_uppercase) if letters >> bit & 1)
        return [top for top in tops if top != folder]
    return []


def typed_path(folder: Path, typed: str) -> tuple[Path, bool]:
    """What the player means by it, and whether that is a folder."""
    # Unlike pathlib's, these never raise on an odd name.
    path = os.path.abspath(folder / os.path.expanduser(typed.strip().strip('"')))  # noqa: PTH100, PTH111
    return Path(path), os.path.isdir(path)  # noqa: PTH112


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    marked = 0
    if sys.platform == "win32":
        marked = entry.stat(follow_symlinks=False).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN
    return bool(marked) or entry.name.startswith(".")
