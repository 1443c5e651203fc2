"""The exports, as the window and the command line both list them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from game.engine.consultant import HalfStep
from game.engine.plan import Plan
from game.engine.restarts import RunOptions, run
from game.engine.tasks import Stream, Task
from game.engine.town import Town
from game.files.exports.tables import writing_houses, writing_steps
from game.rules.story import Scenery


@dataclass(frozen=True)
class Subject:
    """A plan, and the consultant's run that goes with it."""

    town: Town
    plan: Plan
    truck_names: tuple[str, ...]
    start: Plan | None  # None where the level keeps the consultant's run a secret
    options: RunOptions
    scenery: tuple[Scenery, ...] = ()

    def run(self) -> Stream[HalfStep]:
        assert self.start is not None
        return run(self.town, self.start, self.options)


class Export(NamedTuple):
    stem: str
    suffix: str
    label: str
    writing: Callable[[Path, Subject], Task[None]]
    of_the_run: bool = False


EXPORTS = (
    Export(
        "houses",
        ".csv",
        "Each house with its truck, as CSV",
        lambda path, s: writing_houses(path, s.town, s.plan, s.truck_names),
    ),
    Export(
        "steps",
        ".csv",
        "The consultant's table, as CSV",
        lambda path, s: writing_steps(path, s.run()),
        of_the_run=True,
    ),
)
