"""What the page downloads: Python, the libraries, the game and its fonts, less what is unused."""

import gzip
import io
import json
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_type_hints
from zipfile import ZipFile, ZipInfo

import font_source_sans_pro

import game
from game.cli.website import packages
from game.engine.tasks import Report
from game.files.paths import ASSETS, LEVELS
from game.ui.theme import Type

WEIGHTS: tuple[str, ...] = get_args(get_type_hints(Type)["weight"])
_GAME = Path(game.__file__).parent
_UNUSED = {  # by the part's name, patterns of what it can do without
    "stdlib": "_pydatetime.py _pyio.py _pyrepl bdb.py cProfile.py difflib.py doctest.py email "
    "ftplib.py http imaplib.py mailbox.py modulefinder.py multiprocessing optparse.py pdb.py "
    "pickletools.py plistlib.py poplib.py profile.py pstats.py pydoc.py smtplib.py socketserver.py "
    "tarfile.py tomllib trace.py unittest urllib/request.py wave.py wsgiref xml/dom xmlrpc",
    "libraries": "numpy/**/tests numpy/**/*.a numpy/_core/include numpy/f2py numpy/fft "
    "numpy/linalg/lapack_lite* numpy/polynomial numpy/random/_examples numpy/testing",
    "game": "game/cli game/ui/launch.py game/ui/platform/desktop game/ui/platform/browser/page",
    "*": "*.dist-info *.data **/*.pyi **/*.pxd **/__pycache__",
}
_PYODIDE_NOTICE = (
    f"Pyodide {packages.PYODIDE} is under the Mozilla Public License 2.0, and its source is at\n"
    "https://github.com/pyodide/pyodide. Its Python is under the PSF License."
)


class Parts(NamedTuple):
    files: dict[str, bytes]  # by name in the site's folder
    lock: dict[str, Any]  # Pyodide's description of itself


def make_parts(scratch: Path, packs: Mapping[str, bytes], report: Report) -> Parts:
    """`packs` are zips, by the names that link to them."""
    pyodide, trees = packages.fetch_pyodide(scratch), scratch / "trees"
    report(0.1)
    shutil.unpack_archive(pyodide / "python_stdlib.zip", trees / "stdlib")
    packages.fetch_wheels(packages.LIBRARIES, trees / "libraries")
    packages.fetch_wheels(packages.READERS, trees / "readers")
    report(0.3)
    for folder in (_GAME, ASSETS, LEVELS):  # laid out as in a wheel
        inside = "" if folder == _GAME else folder.name
        shutil.copytree(folder, trees / "game/game" / inside, dirs_exist_ok=True)
    licences = "\n\n\n".join(_licences(trees))
    for pattern in (f"{part}/{one}" for part, some in _UNUSED.items() for one in some.split()):
        for unused in list(trees.glob(pattern)):
            shutil.rmtree(unused) if unused.is_dir() else unused.unlink(missing_ok=True)
    packages.compile_all(pyodide, trees)
    report(0.8)
    packed = {tree.name: _zipped(tree) for tree in trees.iterdir()}
    packed["python"] = (pyodide / "pyodide.asm.wasm").read_bytes()
    packed |= {f"font{weight}": _font(weight).read_bytes() for weight in WEIGHTS}
    packed |= {f"pack-{name}": data for name, data in packs.items()}
    files = {f"{name}.bin": gzip.compress(data, 8, mtime=0) for name, data in packed.items()}
    # Some hosts do not know that .mjs is JavaScript.
    for name in ("pyodide", "pyodide.asm"):
        files[f"{name}.js"] = (pyodide / f"{name}.mjs").read_bytes()
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return Parts(files | {"licences.txt": licences.encode()}, lock)


def _font(weight: str) -> Path:
    return Path(font_source_sans_pro.font_files_otf[f"SourceSansPro{weight}"])


def _zipped(tree: Path) -> bytes:
    """Not compressed, since gzip does better on the whole; and undated, so that builds repeat."""
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for path in sorted(filter(Path.is_file, tree.rglob("*"))):
            archive.writestr(ZipInfo(path.relative_to(tree).as_posix()), path.read_bytes())
    return file.getvalue()


def _licences(trees: Path) -> Iterator[str]:
    yield _PYODIDE_NOTICE
    yield f"Source Sans Pro\n\n{_font('').with_name('LICENSE.txt').read_text('utf-8')}"
    for path in sorted(filter(Path.is_file, trees.glob("*/*.dist-info/**/LICENSE*"))):
        name = "/".join(path.relative_to(trees).parts[1:])
        yield f"{name}\n\n{path.read_text('utf-8', errors='replace')}"
