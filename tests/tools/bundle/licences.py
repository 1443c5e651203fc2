"""The credit and the terms of everything in a bundle, as one text."""

import platform
import re
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from tests.tools.bundle.native_terms import native_terms

ROOT = Path(__file__).parents[3]
LICENCE_FILE = re.compile(r"(?i)licen[cs]e|copying|lgpl")
IRELAND = """\
Ireland's towns and populations are from GeoNames, https://www.geonames.org/, under CC BY 4.0,
https://creativecommons.org/licenses/by/4.0/. They are an extract, with suburbs left out."""
NATIVE = """\
These came unchanged with Python, with the libraries above, or from the system that built this
bundle. Each is a file of its own that can be replaced, and is under its makers' licence.

Where no library above carries its terms, they follow, as Debian records them, with the place of
its source. The source of pygame-ce, with the scripts that build its libraries, is at
https://github.com/pygame-community/pygame-ce. This software is based in part on the work of the
FreeType Team and of the Independent JPEG Group.
"""


def libraries():
    """Those that the game needs in order to run. None of them needs another."""
    names = re.findall(r"(?m)^[\w-]+", (ROOT / "requirements.txt").read_text())
    return [metadata.distribution(name) for name in names]


def licences(built):
    parts = {
        "Grayville": _text(ROOT / "LICENSE"),
        "Data sets": f"{IRELAND}\n\n{_text(ROOT / 'assets/data/README.md')}",
        f"Python {platform.python_version()}": _text(_pythons_licence()),
        **{f"{library.name} {library.version}": _terms(library) for library in libraries()},
    }
    index, texts = native_terms(built.rglob("*"), parts)
    parts |= {"Native libraries": f"{NATIVE}\n{index}", **texts}
    return "\n\n\n".join(f"{title}\n{'=' * 79}\n\n{text}" for title, text in parts.items()) + "\n"


def _terms(library):
    files = [
        file for file in library.files if LICENCE_FILE.search(file.name) and file.suffix != ".pyc"
    ]
    if not files:
        sys.exit(f"{library.name} was installed without its licence, so it cannot be handed on.")
    return "\n\n".join(f"--- {file}\n\n{_text(file.locate())}" for file in files)


def _pythons_licence():
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*.txt"):
            return path
    sys.exit("This Python was installed without its licence, so it cannot be handed on.")


def _text(path):
    return Path(path).read_text("utf-8", errors="replace").strip()
