"""`grayville check`: how hard and how fair a level is, or every level of a pack."""

from argparse import Namespace
from collections.abc import Iterator

import msgspec

from game.cli.results import Answer, print_answer
from game.cli.tables import LONGEST_NAME, table
from game.cli.terminal import progress, remark
from game.engine.tasks import finish
from game.files.homework.pack_file import reading_pack, towns_of
from game.files.homework.sorting import is_homework
from game.files.load import loading
from game.rules.census import Census
from game.rules.homework.review import reviewing
from game.rules.level import Level
from game.rules.wording import counted, shortened


def run(args: Namespace) -> None:
    (_check_pack if is_homework(args.town) else _check_level)(args)


def _check_pack(args: Namespace) -> None:
    with progress("Checking") as report:
        file = finish(reading_pack(args.town), report)
        found = finish(reviewing(file.pack), report)
    pack, names = file.pack, [name for entry in file.manifest.levels for name in towns_of(entry)]
    levels: list[Answer] = [
        _about(one.level, one.census) | {"number": one.number, "file": name, "remarks": one.remarks}
        for name, one in zip(names, found, strict=True)
    ]
    remarks = [f"{one['file']}: {doubt}" for one in levels for doubt in one["remarks"]]
    remarks += [f"{name} is not among the manifest's levels." for name in file.unused]
    about = {"name": pack.title, "version": pack.version, "variants": pack.variants}
    answer = about | msgspec.structs.asdict(pack.terms) | {"levels": levels, "remarks": remarks}
    print_answer(args, answer, _pack_lines(answer))
    remark(*remarks)


def _pack_lines(answer: Answer) -> Iterator[str]:
    levels = answer["levels"]
    terms = (f"{key} {'on' if answer[key] else 'off'}" for key in ("hints", "answers", "variants"))
    size = counted(levels[-1]["number"], "level")
    yield f"{answer['name']}: {size}, version {answer['version']}; {', '.join(terms)}"
    yield ""
    rows = [
        (
            str(one["number"]),
            shortened(one["file"], LONGEST_NAME),
            shortened(one["name"], LONGEST_NAME),
            one["goal"],
            f"{one['winning']:,} of {one['answers']:,}" if one["answers"] else "",
        )
        for one in levels
    ]
    yield from table(("Level", "Town", "Name", "Goal", "Answers that win"), rows, words=None)


def _check_level(args: Namespace) -> None:
    with progress("Checking") as report:
        level = finish(loading(args.town), report).level
        census = finish(level.goal.census(level), report)
    print_answer(args, _about(level, census), _lines(level, census))
    remark(*census.doubts)


def _about(level: Level, census: Census) -> Answer:
    keys = ("answers", "winning", "steps", "clearance", "tempting", "tempting_and_winning")
    about = {"name": level.town.name, "houses": len(level.town), "goal": level.goal.kind()}
    solution = msgspec.to_builtins(census.solution)
    figures = {key: getattr(census, key) for key in keys}
    return about | figures | {"solution": solution, "remarks": census.doubts}


def _lines(level: Level, found: Census) -> Iterator[str]:
    yield f"{shortened(level.town.name, 2 * LONGEST_NAME)}: {level.goal.summary}"
    yield ""
    yield found.verdict
    if found.steps and found.clearance is not None:
        yield (
            f"The one that is easiest to foresee takes {counted(found.steps, 'step')}, and is "
            f"clear by {found.clearance:.1f} pixels in the smallest window."
        )
    if found.tempting is not None:
        yield (
            f"Answers that look right before a truck moves: {found.tempting:,}. "
            f"Those of them that win: {found.tempting_and_winning:,}."
        )
