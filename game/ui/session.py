"""A town that is open in the window: its playthrough, its map, and where it came from."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakSet

from msgspec import Struct, field

from game.engine.tasks import Task
from game.files.loaded import Loaded
from game.files.original import Original
from game.files.readers.options import DEFAULTS, ReadOptions
from game.files.readers.preview import Preview
from game.rules.baselines import baselines
from game.rules.generator.codes import read_code
from game.rules.level import Level
from game.rules.outliers import strays_of
from game.rules.playthrough import Outcome, Playthrough
from game.rules.position import Position
from game.ui.map.view import MapView
from game.ui.plotted import Plotted
from game.ui.scheduler import Job, Scheduler

if TYPE_CHECKING:  # most games never need it
    from game.files.homework.kept import Assignment

_VILLAGE = 30  # houses; in a larger town, the squares are shown only on request


class Bookmark(Struct, frozen=True):
    """How to open a town again: a level's id, a code or a file's path, and how to read it."""

    source: str
    options: ReadOptions = field(default_factory=ReadOptions)
    variant: tuple[int, bool] | None = None  # trucks and standardising, as changed in the window
    fresh: int = 0  # which of the fresh towns stands in for it, if any
    exercise: int | None = None  # with this, `source` is a kept pack's key


class SourceFile(Struct, frozen=True):
    path: Path
    is_town_file: bool
    version: tuple[int, ...] | None  # when it was read or written


class Reader(Struct, frozen=True):
    """How to read a town, at first or again with other options."""

    load: Callable[[ReadOptions], Task[Loaded]]
    bookmark: Bookmark | None = None  # a pasted town has none yet
    options: ReadOptions = DEFAULTS


class SourceTable(Struct, frozen=True):
    reader: Reader
    preview: Preview
    original: Original | None
    plotted: Plotted | None  # if it has more to plot


def version_of(path: Path) -> tuple[int, ...] | None:
    """Differs once the file has been written again."""
    with suppress(OSError, ValueError):
        about = path.stat()
        return about.st_mtime_ns, about.st_size, about.st_ino
    return None


class Session:
    def __init__(
        self,
        game: Playthrough,
        bookmark: Bookmark | None = None,
        source: SourceFile | None = None,
        origin: Level | None = None,
        table: SourceTable | None = None,
        is_test_play: bool = False,
        assignment: "Assignment | None" = None,  # if the town is in a pack
    ) -> None:
        """`origin` is the level that this one varies or stands in for."""
        self.game, self.level = game, game.level
        self.bookmark, self.source, self.origin = bookmark, source, origin or game.level
        self.table, self.assignment, self.is_test_play = table, assignment, is_test_play
        self.code = read_code(self.level.id or "")  # of a generated puzzle
        self.view = MapView(self.level.town, self.level.start.trucks, self.level.scenery)
        self.view.answers_shown = game.committed
        self.view.shows_pizzas = game.goal.scores_every_move
        self.view.shows_squares = game.goal.cost == "inertia" and len(game.level.town) <= _VILLAGE
        self.view.trucks.clamped = "reassign" in game.tools and not game.level.trucks_can_move
        self.strays = strays_of(self.level.town)
        if self.strays:
            self.view.camera.close_in(self.strays.bulk)
        self.tried: WeakSet[Position] = WeakSet()  # whose score the player has been shown
        self.search: Job | None = None

    @property
    def searching(self) -> bool:
        return self.search is None or self.search.running

    def start_search(self, jobs: Scheduler) -> None:
        found = self.assignment.variant.baselines() if self.assignment else baselines(self.level)
        self.search = jobs.stream(self, found, self.game.take_baselines)

    def commit(self) -> Outcome:
        self.view.answers_shown = True
        self.tried.add(self.game.position)
        return self.game.commit()
