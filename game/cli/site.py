"""`grayville site`: the game as a folder for any web host."""

import re
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from game.cli.terminal import progress, remark
from game.cli.website.folder import check_folder, write_site
from game.cli.website.packages import check_programs
from game.cli.website.parts import make_parts
from game.engine.errors import BadInput
from game.engine.tasks import finish
from game.files.campaign import level_ids
from game.files.homework.pack_file import pack_path, reading_pack
from game.rules.generator.codes import code_in


def run(args: Namespace) -> None:
    folder: Path = args.folder
    try:
        check_folder(folder)
        packs = _read_packs(args.pack)
        check_programs()
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory() as scratch, progress("Building") as report:
            write_site(folder, make_parts(Path(scratch), packs, report))
    except OSError as error:
        raise BadInput(f"Cannot build the site in {folder}: {error.strerror or error}.") from error
    remark(
        f"Wrote {folder}. Copy it to any web host. To try it here, run",
        f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"',
        "and open http://localhost:8000",
        *(f"A link to the pack ends in #{name}" for name in packs),
    )


def _read_packs(sources: list[str]) -> dict[str, bytes]:
    """Each as a zip, by the name in its link."""
    packs = {}
    for source in sources:
        data, path = finish(reading_pack(source)).as_zip(), pack_path(source).resolve()
        name = "-".join(
            re.findall("[a-z0-9]+", (path.name if path.is_dir() else path.stem).lower())
        )
        if not name or name in packs or name in level_ids() or code_in(name):
            why = f"#{name} is taken" if name else "its name has no letter from a to z, or digit"
            raise BadInput(f"{source} cannot have a link, since {why}. Rename it.")
        packs[name] = data
    return packs
