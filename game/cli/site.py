"""`grayville site`: the game as a folder for any web host."""

from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from game.cli.terminal import progress, remark
from game.cli.website.folder import check_folder, write_site
from game.cli.website.packages import check_programs
from game.cli.website.parts import make_parts
from game.engine.errors import BadInput


def run(args: Namespace) -> None:
    folder: Path = args.folder
    try:
        check_folder(folder)
        check_programs()
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory() as scratch, progress("Building") as report:
            write_site(folder, make_parts(Path(scratch), report))
    except OSError as error:
        raise BadInput(f"Cannot build the site in {folder}: {error.strerror or error}.") from error
    remark(
        f"Built {folder}. Copy it to any web host. To try it here, run",
        f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"',
        "and open http://localhost:8000",
    )
