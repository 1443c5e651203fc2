import argparse
import platform
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import game
from tests.tools import bundle

SYSTEM = {"win32": "windows", "darwin": "mac"}.get(sys.platform, sys.platform)
NAME = f"grayville-{game.__version__}-{SYSTEM}-{platform.machine().lower()}"


def main():
    parser = argparse.ArgumentParser("python -m tests.tools.bundle", description=bundle.__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default="dist", help="(default: dist)")
    folder = parser.parse_args().folder.resolve()
    if not find_spec("PyInstaller"):
        sys.exit('A bundle needs PyInstaller. Run: pip install -e ".[bundle]"')

    from tests.tools.bundle.freezing import freeze
    from tests.tools.bundle.licences import licences
    from tests.tools.bundle.trial import try_out

    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        built, program = freeze(Path(scratch))
        (built / "Licences.txt").write_text(licences(built), "utf-8")
        try_out(program, Path(scratch))
        kind = "zip" if SYSTEM == "windows" else "gztar"  # which keeps links and the right to run
        archive = Path(shutil.make_archive(folder / NAME, kind, built.parent, built.name))
    print(f"Built {archive} ({archive.stat().st_size / 1e6:.0f} MB).")


main()
