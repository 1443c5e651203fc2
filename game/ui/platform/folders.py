"""Looking round the disk for a file to open, or a place to save one."""

import os
from pathlib import Path


def contents(folder: Path, suffixes: tuple[str, ...]) -> list[tuple[str, bool]]:
    """Its folders and then its files of those kinds, each with whether it is a file."""
    with os.scandir(folder) as scan:
        found = [(entry.name, not entry.is_dir()) for entry in scan if entry.name[0] != "."]
    wanted = (item for item in found if not item[1] or item[0].lower().endswith(suffixes))
    return sorted(wanted, key=lambda item: (item[1], item[0].casefold()))


def typed_path(folder: Path, typed: str) -> tuple[Path, bool]:
    """What the player means by it, and whether that is a folder."""
    # Unlike pathlib's, these never raise on an odd name.
    path = os.path.abspath(folder / os.path.expanduser(typed.strip().strip('"')))  # noqa: PTH100, PTH111
    return Path(path), os.path.isdir(path)  # noqa: PTH112
