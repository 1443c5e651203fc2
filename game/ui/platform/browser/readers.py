"""The libraries for workbooks and odd encodings, which arrive after play starts.

Each is unpacked when it is first imported.
"""

import io
from importlib.machinery import ModuleSpec, PathFinder
from tempfile import mkdtemp
from zipfile import ZipFile

from game.engine.errors import BadInput
from game.ui.platform.browser.bridge import page

_NAMES = ("chardet", "python_calamine", "xlrd")


class ReaderFinder:
    """For the end of `sys.meta_path`."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in _NAMES:
            return None
        if not (fetched := page.readers()):
            raise BadInput("Its reader has not arrived. Check the connection, and try again.")
        with ZipFile(io.BytesIO(fetched.to_bytes())) as archive:
            members = [member for member in archive.namelist() if member.startswith(f"{name}/")]
            archive.extractall(folder := mkdtemp(), members)
        return PathFinder.find_spec(name, [folder])
