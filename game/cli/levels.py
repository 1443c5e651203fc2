"""`grayville levels`: the campaign, with the player's stars."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing

from game.cli.results import Answer, print_answer
from game.cli.tables import table
from game.cli.terminal import remark
from game.files.campaign import campaign
from game.files.saves import Saves
from game.rules.level import Level


def run(args: Namespace) -> None:
    with closing(Saves()) as saved:
        answer = _about([(one, saved.stars(one.id or "")) for one in campaign()])
        remark(*saved.take_warnings())
    print_answer(args, answer, _lines(answer))


def _about(starred: Sequence[tuple[Level, int]]) -> Answer:
    return {
        "levels": [
            {
                "id": level.id,
                "name": level.town.name,
                "stars": stars,
                "chapter": level.story.chapter,
                "core": level.story.core,
            }
            for level, stars in starred
        ]
    }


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
