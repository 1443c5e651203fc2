"""The site's folder: the page, the service worker, and the rest under a name for this build.

That name changes with the content, so no cache can ever mix two builds.
"""

import hashlib
import json
import shutil
from pathlib import Path
from string import Template

from game import __version__
from game.cli.website.parts import WEIGHTS, Parts
from game.cli.website.picture import town_picture
from game.engine.errors import BadInput
from game.files.atomic import write_atomically
from game.files.paths import ASSETS
from game.ui import platform
from game.ui.platform.pixels import hexed
from game.ui.theme import LIGHT

_PAGE = Path(platform.__file__).parent / "browser/page"
_TOP = ("offline.js", "index.html")  # written in this order, once all that they name is there
_LARGEST_FILE = 32 * 2**20  # bytes that the page will read; a tablet has little memory
_BUILDS = "grayville-" + "[0-9a-f]" * 12


def check_folder(folder: Path) -> None:
    """Before the long work. Only an earlier build of the site is ever replaced."""
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder} is a file. Name a folder for the site.")
    for path in (folder / name for name in _TOP):
        if path.exists() and not any(b.name.encode() in path.read_bytes() for b in _builds(folder)):
            raise BadInput(f"{path} is not Grayville's, and would be lost. Name a new folder.")


def write_site(folder: Path, parts: Parts) -> None:
    files = {path.name: path.read_bytes() for path in _PAGE.iterdir() if path.name not in _TOP}
    files = dict(sorted((files | parts.files).items()))
    files["icon.svg"] = (ASSETS / "icon.svg").read_bytes()
    digest = hashlib.sha256(b"".join(name.encode() + data for name, data in files.items()))
    build = folder / f"grayville-{digest.hexdigest()[:12]}"
    build.mkdir(exist_ok=True)
    for name, data in files.items():
        write_atomically(build / name, data)
    sizes = {name[:-4]: len(data) for name, data in files.items() if name.endswith(".bin")}
    contents = {
        "version": __version__,
        "sizes": sizes,
        "weights": WEIGHTS,
        "largestFile": _LARGEST_FILE,
        "lock": parts.lock,
    }
    blanks = {
        "folder": build.name,
        "files": json.dumps([f"{build.name}/{name}" for name in files]),
        "contents": json.dumps(contents),
        "picture": town_picture(),
    } | {color: hexed(getattr(LIGHT, color)) for color in ("page", "ink", "control")}
    for name in _TOP:
        filled = Template((_PAGE / name).read_text("utf-8")).substitute(blanks)
        write_atomically(folder / name, filled.encode())
    for earlier in set(_builds(folder)) - {build}:
        shutil.rmtree(earlier)


def _builds(folder: Path) -> list[Path]:
    return [path for path in folder.glob(_BUILDS) if (path / "python.bin").is_file()]
