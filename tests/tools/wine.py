"""Run the tests on Windows's Python, under Wine: python -m tests.tools.wine [PYTEST ARGUMENTS]

`--python ARGUMENTS` runs that Python itself, as in `--python main.py`. The first run sets it up in
the user's cache folder, or in $GRAYVILLE_WINE. Deleting that folder undoes everything.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from platformdirs import user_cache_path

ROOT = Path(__file__).parents[2]
SCRATCH = Path(os.environ.get("GRAYVILLE_WINE") or user_cache_path("grayville-wine")).resolve()
PYTHON, PREFIX = SCRATCH / "python", SCRATCH / "prefix"
VERSION = "3.11"  # 3.12 does not start on Wine 8
TOOLS = {
    "wine": "Debian's wine, wine64 and fonts-wine",
    "x86_64-w64-mingw32-ld": "Debian's binutils-mingw-w64-x86-64",
    "micromamba": "micromamba, which fetches Python for Windows",
}
# pip reads environment markers for the system that it runs on, and so would leave these out.
ONLY_ON_WINDOWS = ["colorama", "tzdata", "pefile", "pywin32-ctypes"]
ENVIRONMENT = {
    "WINEPREFIX": str(PREFIX),
    "WINEPATH": f"Z:{PYTHON / 'Library/bin'}",
    "WINEDEBUG": "-all",
    # No offers to install Mono or Gecko, no menu entries, no debugger; and Microsoft's C library.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b",
    "LANG": "C.UTF-8",
}


def call(*command):
    subprocess.run(command, env=os.environ | ENVIRONMENT, stdin=subprocess.DEVNULL, check=True)


def install_python():
    shutil.rmtree(PYTHON, ignore_errors=True)
    where = "--platform", "win-64", "--prefix", PYTHON, "--channel", "conda-forge"
    call("micromamba", "create", "--yes", "--quiet", *where, f"python={VERSION}")
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # Wine would take it for Lib


def install_packages(*requirements):
    target = "--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:"
    into = "--upgrade", "--no-compile", "--target", PYTHON / "Lib/site-packages"
    call(sys.executable, "-m", "pip", "install", "--quiet", *target, *into, *requirements)


def make_prefix():
    call("wine", "wineboot", "--init")
    call("wine", "winecfg", "-v", "win10")
    for folder in filter(Path.is_symlink, PREFIX.glob("drive_c/users/*/*")):
        folder.unlink()  # Wine's Documents and Desktop lead to the user's own
        folder.mkdir()
    system = PREFIX / "drive_c/windows/system32"
    (system / "ucrtbase.dll").unlink(missing_ok=True)
    shutil.copy(PYTHON / "ucrtbase.dll", system)  # a bundle does not start with Wine's
    # Calamine takes random numbers from a library that Wine 8 lacks. This one only forwards.
    exports, empty = SCRATCH / "forward.def", SCRATCH / "empty.o"
    exports.write_text(
        "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
    )
    call("x86_64-w64-mingw32-as", os.devnull, "-o", empty)
    library = system / "bcryptprimitives.dll"
    call("x86_64-w64-mingw32-ld", "--shared", "-e", "0", empty, exports, "-o", library)


def requirements():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"][
        "optional-dependencies"
    ]
    to_play = (ROOT / "requirements.txt").read_text().split()
    return [*to_play, *extras["test"], *extras["bundle"], *ONLY_ON_WINDOWS]


def once(step, *arguments):
    """A step is done again only if it did not finish, or its arguments have changed."""
    stamp = SCRATCH / f"{step.__name__}.done"
    if not stamp.exists() or stamp.read_text() != repr(arguments):
        print(f"In {SCRATCH}: {step.__name__.replace('_', ' ')}", file=sys.stderr)
        step(*arguments)
        stamp.write_text(repr(arguments))


def set_up():
    if missing := [source for tool, source in TOOLS.items() if not shutil.which(tool)]:
        sys.exit("\n  ".join(["To test under Wine, first install:", *missing]))
    SCRATCH.mkdir(parents=True, exist_ok=True)
    try:
        once(install_python)
        once(install_packages, *requirements())
        once(make_prefix)
    except subprocess.CalledProcessError as failure:
        sys.exit(f"Setting up stopped, since {failure.cmd[0]} failed. Its reason is above.")


def run_python(arguments):
    """Under Wine, Python cannot start with its output in a file, so that goes through a pipe."""
    with subprocess.Popen(
        ["wine", PYTHON / "python.exe", *arguments],
        env=os.environ | ENVIRONMENT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as python:
        python.stdin.close()
        while printed := python.stdout.read1():
            sys.stdout.buffer.write(printed)
            sys.stdout.flush()
    return python.returncode


if __name__ == "__main__":
    set_up()
    words = sys.argv[1:]
    sys.exit(run_python(words[1:] if words[:1] == ["--python"] else ["-m", "pytest", *words]))
