"""Choosing a file to open, or a name to save one under."""

import os
import sys
from pathlib import Path

if sys.platform == "emscripten":
    from game.ui.dialogs.page_picker import OpenPicker, SavePicker
else:
    from game.ui.dialogs.disk_picker import OpenPicker, SavePicker

__all__ = ["OpenPicker", "SavePicker", "already_exists"]


def already_exists(path: Path) -> str:
    return f"{path.name} already exists." if os.path.lexists(path) else ""
