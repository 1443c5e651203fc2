"""Where a bundle starts. It has no console, so what would be said there is shown in a box."""

import io
import os
import sys
from contextlib import redirect_stderr, suppress
from pathlib import Path
from typing import NoReturn

from platformdirs import user_documents_dir

from game.cli import commands
from game.cli.arguments import COMMANDS


def main(words: list[str]) -> NoReturn:
    """`words` are nothing, a file that was dropped on the program's icon, or a command."""
    match words:
        case []:  # the pickers start here, and the bundle's own folder is no place for exports
            for folder in (Path.home(), user_documents_dir()):
                with suppress(OSError):
                    os.chdir(folder)
        case ["site", *_]:
            sys.exit("grayville: Building the site needs Python and the game's source.")
        case [command, *_] if command in COMMANDS and command not in ("play", "lecture"):
            sys.exit(commands.main(words))
    said = io.StringIO()
    try:
        with redirect_stderr(said):
            sys.exit(commands.main(words))
    except SystemExit as stop:
        if stop.code:
            _tell(stop.code if isinstance(stop.code, str) else said.getvalue().strip())
        sys.exit(stop.code if isinstance(stop.code, int) else 1)


def _tell(trouble: str) -> None:
    from game.ui.platform.desktop.alert import alert

    print(trouble, file=sys.stderr)
    alert(trouble.removeprefix("grayville: "))


if __name__ == "__main__":
    main(sys.argv[1:])
