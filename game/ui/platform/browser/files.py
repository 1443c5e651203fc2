"""The player's files, which `page/files.js` carries in and out of Pyodide's memory."""

import re
from collections.abc import Callable
from pathlib import Path

from game.files.saves import data_folder
from game.ui.platform.browser.bridge import page, waiting

DOWNLOADS = data_folder() / "downloads"  # the page hands over whatever is written here


def choose(suffixes: tuple[str, ...], read: Callable[[Path], object]) -> None:
    waiting["chosen"] = lambda path: read(Path(path))
    page.choose_file(",".join(suffixes))


def plain_name(typed: str) -> str:
    """With no folder in it, and no dot in front: the page takes such a file to be unfinished."""
    return re.sub(r"[/\\]", "-", typed).strip(" .")[:100]
