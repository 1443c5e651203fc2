"""Runs tests under the Pyodide that the site uses: by default, the engine's and the rules'.

python -m tests.tools.under_pyodide [PYTEST ARGUMENT...]
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from game.cli.website import packages

ROOT = Path(__file__).parents[2]
TOOLS = ("pytest", "pluggy", "iniconfig", "packaging", "pygments", "hypothesis", "sortedcontainers")
SCRIPT = """
import sys
sys.path[:0] = ["/folder", "/folder/libraries"]
import pytest
words = ["--capture=sys", "-p", "no:faulthandler", "-p", "tests.tools.without_peers", *sys.argv[1:]]
sys.exit(pytest.main(words))
"""


def main(words):
    packages.check_programs()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        pyodide = packages.fetch_pyodide(scratch)
        for folder in ("game", "assets", "levels", "tests", "docs"):
            shutil.copytree(ROOT / folder, scratch / folder)
        shutil.copy(ROOT / "pyproject.toml", scratch)
        wanted = (*packages.LIBRARIES, *packages.READERS, *TOOLS)
        packages.fetch_wheels(wanted, scratch / "libraries")
        words = words or ["-q", "tests/engine", "tests/rules"]
        return subprocess.call(packages.pyodide_command(pyodide, scratch, SCRIPT, *words))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
