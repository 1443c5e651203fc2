"""PyInstaller's part: Python, the libraries and the game in one folder."""

import shutil
import sys
from importlib import metadata
from pathlib import Path

import font_source_sans_pro
import pygame
from PyInstaller.__main__ import run

from game.cli import double_click
from game.cli.arguments import COMMANDS
from game.cli.website.parts import WEIGHTS
from game.files.paths import ASSETS, LEVELS
from game.ui.platform.desktop.painter import rasterized
from tests.tools.bundle.licences import ROOT, libraries

# Never used. Each would bring a large library, or one with a licence of its own to carry.
UNUSED = "ssl _ssl _hashlib _uuid tkinter readline curses PIL._avif PIL._imagingft PIL._imagingcms"


def freeze(scratch):
    """Gives the folder to hand out, and the program in it."""
    # PyInstaller cannot see the modules that are imported by name.
    named = [f"game.cli.{name}" for name in COMMANDS if (ROOT / f"game/cli/{name}.py").exists()]
    fonts = [font_source_sans_pro.font_files_otf[f"SourceSansPro{weight}"] for weight in WEIGHTS]
    data = {ASSETS: "assets", LEVELS: "levels"} | dict.fromkeys(fonts, "font_source_sans_pro/files")
    run(
        [
            double_click.__file__,
            *("--name=Grayville", "--windowed", "--noupx", "--log-level=WARN", f"--paths={ROOT}"),
            *(f"--{place}path={scratch / place}" for place in ("spec", "work", "dist")),
            *[f"--icon={_icon(scratch)}"] * (sys.platform != "linux"),  # whose programs have none
            *(f"--hidden-import={module}" for module in [*named, "game.api.functions"]),
            *(f"--exclude-module={module}" for module in [*UNUSED.split(), *_strangers()]),
            *(f"--add-data={source}:{inside}" for source, inside in data.items()),
            "--collect-all=chardet",
        ]
    )
    built = scratch / "dist/Grayville"
    # Every Linux has these, and a newer one's graphics driver cannot load beside older copies.
    for library in ("libstdc++.so.6", "libgcc_s.so.1"):
        (built / "_internal" / library).unlink(missing_ok=True)
    if sys.platform == "darwin":  # the app holds its own copy of that folder
        shutil.rmtree(built)
        built.mkdir()
        app = shutil.move(built.with_suffix(".app"), built)
        return built, Path(app, "Contents/MacOS/Grayville")
    return built, built / ("Grayville.exe" if sys.platform == "win32" else "Grayville")


def _strangers():
    """Whatever else is installed. Left out, it can add neither weight nor an unlisted licence."""
    wanted = {"grayville", "pyinstaller", *(library.name for library in libraries())}
    return [
        module
        for module, owners in metadata.packages_distributions().items()
        if wanted.isdisjoint(owners)
        and module.isidentifier()
        and module not in sys.stdlib_module_names
    ]


def _icon(scratch):
    """PyInstaller turns it into the system's format, in every size."""
    path = scratch / "icon.png"
    pygame.image.save(
        rasterized((ASSETS / "icon.svg").read_text("utf-8"), (1024, 1024), False), path
    )
    return path
