"""`grayville check`: how hard and how fair a level is."""

from argparse import Namespace
from collections.abc import Iterator

import msgspec

from game.cli.results import Answer, print_answer
from game.cli.tables import LONGEST_NAME
from game.cli.terminal import progress, remark
from game.engine.tasks import finish
from game.files.load import loading
from game.rules.census import Census
from game.rules.level import Level
from game.rules.wording import counted, shortened


def run(args: Namespace) -> None:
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
