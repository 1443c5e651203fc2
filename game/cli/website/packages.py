"""Pyodide and the libraries that run under it, at pinned versions, fetched by npm and pip."""

import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile

from game.engine.errors import BadInput

PYODIDE = "314.0.8"
_PYTHON, _PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
LIBRARIES = ("numpy==2.6.0", "msgspec==0.23.0", "platformdirs==4.16.0")
READERS = ("chardet==7.8.0", "python-calamine==0.12.0", "xlrd==2.0.2")
_LAST_LINES = 6  # of a failed program's complaint


def check_programs() -> None:
    if missing := [name for name in ("node", "npm") if not shutil.which(name)]:
        raise BadInput(
            f"Building the site needs {' and '.join(missing)}, for Pyodide. "
            "Install Node.js 20 or later, which has both."
        )


def fetch_pyodide(folder: Path) -> Path:
    """Into a new folder inside that one, which it returns."""
    _run("fetch Pyodide", ["npm", "pack", f"pyodide@{PYODIDE}"], folder)
    pyodide = folder / "pyodide"
    pyodide.mkdir()
    with tarfile.open(folder / f"pyodide-{PYODIDE}.tgz") as archive:
        for member in archive:
            if file := archive.extractfile(member):
                (pyodide / Path(member.name).name).write_bytes(file.read())
    return pyodide


def fetch_wheels(requirements: Iterable[str], folder: Path) -> None:
    """And unpack them there."""
    folder.mkdir()
    target = ["--python-version", _PYTHON, "--platform", _PLATFORM, "--only-binary", ":all:"]
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", *target, *requirements]
    _run("fetch the libraries with pip", pip, folder)
    for wheel in list(folder.glob("*.whl")):
        with ZipFile(wheel) as archive:
            archive.extractall(folder)
        wheel.unlink()


def pyodide_command(pyodide: Path, folder: Path, script: str, *arguments: str) -> list[str]:
    """Runs a script under Pyodide, in that folder, which is all that it sees of the disk."""
    runner = Path(__file__).with_name("python.mjs")
    return ["node", *map(str, (runner, pyodide, folder)), script, *arguments]


def compile_all(pyodide: Path, folder: Path) -> None:
    """To bytecode, which only Pyodide's own Python can write. A browser would take seconds."""
    script = Path(__file__).with_name("to_bytecode.py").read_text("utf-8")
    _run("run Pyodide under Node.js", pyodide_command(pyodide, folder, script), folder)


def _run(purpose: str, command: list[str], folder: Path) -> None:
    program = shutil.which(command[0]) or command[0]  # on Windows, npm is npm.cmd
    done = subprocess.run(
        [program, *command[1:]], cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        said = (done.stderr or done.stdout).strip().splitlines()[-_LAST_LINES:]
        raise BadInput("\n".join([f"Could not {purpose}:", *said]))
