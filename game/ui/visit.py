"""A stay in one town: the attempt, its baselines and the record, kept in step and saved."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from game.engine.arrays import Floats
from game.engine.town import Town
from game.engine.units import Standardized
from game.files.saves import Record
from game.rules.attempt import Attempt
from game.rules.level import Level, Par, Tool
from game.rules.moves import Move
from game.rules.par import Baselines, baselines, beaten
from game.rules.position import Position
from game.rules.referee import IllegalMove, tools_for
from game.rules.stars import stars_for
from game.ui.jobs import Job
from game.ui.map.view import MapView
from game.ui.settings import Bookmark

if TYPE_CHECKING:
    from game.ui.app import App


class Visit:
    def __init__(
        self,
        app: "App",
        attempt: Attempt,
        place: Bookmark | None = None,
        source: Path | None = None,
        origin: Level | None = None,
    ) -> None:
        """`origin` is the level that this one varies. Without a place, this is a test-play."""
        self.app, self.attempt, self.level = app, attempt, attempt.level
        self.place, self.source, self.origin = place, source, origin or attempt.level
        level, progress = self.level, app.saves
        self.view = MapView(level.town, level.start.trucks, level.scenery)
        self.record: Record | None = progress.best(level)
        self.committed = self.view.answers_shown = progress.committed(level)
        self.used: set[Tool] = {tool for move in attempt.moves for tool in tools_for(move)}
        self.baselines: Baselines | None = None
        self._scores: WeakKeyDictionary[Position, float] = WeakKeyDictionary()
        self.search = self.start_search()
        self._awarded = progress.stars(level.id) if level.id else 0
        if level.id:
            progress.award(level.id, self.stars)
        if place:
            progress.set_setting("last town", place)

    @property
    def position(self) -> Position:
        return self.attempt.position

    @property
    def tools(self) -> frozenset[Tool]:
        return self.level.tools | self.level.later_tools if self.committed else self.level.tools

    @property
    def par(self) -> Par | None:
        """None until the search has finished, since it may still move the stars."""
        if self.baselines is None:
            return self.level.par
        return None if self.baselines.progress < 1 else self.baselines.par

    @property
    def stars(self) -> int:
        """A campaign level's never fall, even if it has been retuned since."""
        return max(self._awarded, self.stars_for(self.record.score) if self.record else 0)

    @property
    def ahead(self) -> bool:
        """Whether the player's record beats the consultant."""
        par = self.baselines.par if self.baselines else self.level.par
        if not (self.record and par and par.consultant is not None and self.level.goal.live):
            return False
        return self.level.goal.beats(self.record.score, par.consultant)

    def score(self, position: Position) -> float:
        if position not in self._scores:
            self._scores[position] = self.level.score(position)
        return self._scores[position]

    def stars_for(self, score: float) -> int:
        return stars_for(self.level.goal, self.par, score) if self.par else 0

    def start_search(self) -> Job:
        def work(job: Job) -> Iterator[Baselines]:
            return baselines(self.level)

        self.search = self.app.jobs.start(self, work, self._take_rivals)
        return self.search

    def make(self, move: Move, after: Position | None = None) -> bool:
        """Play and save a move, and say whether it counted. A refusal is shown to the player."""
        try:
            counted = self.attempt.make(move, after)
        except IllegalMove as refusal:
            self.refuse(refusal)
            return False
        self.used |= tools_for(move)
        if counted:
            self.save()
            if self.level.goal.live:
                self.bank(self.position, self.score(self.position))
        return counted

    def refuse(self, refusal: IllegalMove) -> None:
        self.app.say(str(refusal))
        self.app.speaker.play("no")

    def save(self) -> None:
        if self.place:
            self.app.saves.save_attempt(self.attempt)

    def bank(self, position: Position, score: float) -> None:
        """Keep a score if it is the player's best."""
        level, progress = self.level, self.app.saves
        # Where the bill is live, a plan that is no better than the start is nobody's best.
        start = self.score(level.opening) if level.goal.live else None
        to_beat = self.record.score if self.record else start
        if position.assisted or (to_beat is not None and not level.goal.beats(score, to_beat)):
            return
        progress.record(level, position, score)
        self.record = Record(score, position.plan, position.truck_names, position.marks)
        if level.id:
            progress.award(level.id, self.stars)
        if self._outdo_search():
            self.app.say("You beat the best plan that the search found. Yours replaces it.")

    def commit(self) -> None:
        self.committed = self.view.answers_shown = True
        self.app.saves.commit(self.level)

    def morph_from(self, town: Town) -> None:
        """Let the map ease into shape from the way that those same houses were measured."""
        self.view.morph_from(stretch(town, self.level.town), self.app.clock.now)

    def _take_rivals(self, found: Baselines) -> None:
        self.baselines = found
        self._outdo_search()

    def _outdo_search(self) -> bool:
        record = self.record
        if not (record and self.baselines and self.par):
            return False
        position = Position(record.plan, record.truck_names, record.marks)
        better = beaten(self.level, self.baselines, position, record.score)
        self.baselines = better or self.baselines
        return better is not None


def stretch(old: Town, new: Town) -> Floats:
    """How the new town's axes have to be stretched for it to look like the old one."""
    was, now = (
        town.units.deviation if isinstance(town.units, Standardized) else np.ones(2)
        for town in (old, new)
    )
    return now / was
