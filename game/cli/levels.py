"""`grayville levels`: the campaign or a pack, with the player's stars."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import PurePosixPath

from game.cli.results import Answer, print_answer
from game.cli.tables import table
from game.cli.terminal import remark
from game.engine.tasks import finish
from game.files.campaign import campaign
from game.files.homework.kept import entry_for
from game.files.homework.pack_file import reading_pack, towns_of
from game.files.saves import Saves

_KEYS = ("id", "name", "stars", "chapter", "core")


def run(args: Namespace) -> None:
    with closing(Saves()) as saved:
        answer = _about_pack(saved, args.pack) if args.pack else _about_campaign(saved)
        remark(*saved.take_warnings())
    print_answer(args, answer, _lines(answer))


def _about_campaign(saved: Saves) -> Answer:
    rows = (
        (one.id, one.town.name, saved.stars(one.id or ""), one.story.chapter, one.story.core)
        for one in campaign()
    )
    return {"levels": [dict(zip(_KEYS, row, strict=True)) for row in rows]}


def _about_pack(saved: Saves, source: str) -> Answer:
    file = finish(reading_pack(source))
    pack, stars = file.pack, entry_for(saved, file).stars(saved)
    rows = (
        (PurePosixPath(towns_of(entry)[0]).stem, exercise.name, earned, pack.title, False)
        for entry, exercise, earned in zip(file.manifest.levels, pack.exercises, stars, strict=True)
    )
    return {"levels": [dict(zip(_KEYS, row, strict=True)) for row in rows]}


def _lines(answer: Answer) -> Iterator[str]:
    rows = [
        (
            ("*" * level["stars"]).ljust(3, "."),
            level["id"],
            level["name"],
            level["chapter"],
            "lesson" * level["core"],
        )
        for level in answer["levels"]
    ]
    yield from table(("Stars", "Id", "Name", "Chapter", "Path"), rows, words=None)
