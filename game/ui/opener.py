"""Every way into a town: a level, a file, a drop, a paste, a code or the editor."""

import dataclasses
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pygame
from msgspec.structs import replace

from game.engine.arrays import Floats
from game.engine.errors import BadInput
from game.engine.tasks import Report, finish
from game.files.campaign import level_ids
from game.files.load import Loaded, load, loading, loading_pasted
from game.files.readers.options import DEFAULTS, ReadOptions
from game.files.readers.preview import Question
from game.files.saves import Saves
from game.rules.attempt import Attempt
from game.rules.level import Level
from game.rules.strays import remarks_on_strays
from game.rules.surprise import surprise
from game.rules.wording import shortened
from game.ui.dialogs.columns import ColumnChooser
from game.ui.dialogs.message import Message, Working
from game.ui.dialogs.picker import Picker
from game.ui.jobs import Job
from game.ui.scenes.levels import LevelsScene
from game.ui.scenes.play import PlayScene
from game.ui.settings import Place
from game.ui.visit import Visit

if TYPE_CHECKING:
    from game.ui.app import App

FIRST_LEVEL = "grayville"
_QUICK_BYTES = 300_000  # a file this small is read before the window opens
_RECENT_FILES = 6
_LOPSIDED = 20  # one named axis this many times wider than the other is in other units

Reader = Callable[[ReadOptions, Report], Loaded]


@dataclasses.dataclass(frozen=True)
class Opened:
    loaded: Loaded
    attempt: Attempt
    place: Place
    # Worked out while reading, since a city takes several frames.
    strays: list[str]
    spreads: Floats  # the deviation of each axis


def open_at_once(place: Place, progress: Saves) -> Opened | None:
    """Read a level or a small file. None if it needs the window: for progress, or to ask."""
    with suppress(OSError, ValueError):
        if place.source not in level_ids() and Path(place.source).stat().st_size > _QUICK_BYTES:
            return None
    try:
        return _opened(load(place.source, place.options), place, progress)
    except Question:
        return None


class Opener:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._loading: Working | None = None

    def begin(self, place: Place | None = None, opened: Opened | None = None) -> None:
        """The first scene: the town asked for, or else where the player left off."""
        app, resuming = self._app, place is None
        if place is None:
            place = app.saves.setting("last town", Place, Place(FIRST_LEVEL))
            try:
                opened = open_at_once(place, app.saves)
            except BadInput as refusal:
                app.say(f"Your last town did not open. {refusal}")
                opened = open_at_once(Place(FIRST_LEVEL), app.saves)
        if opened:
            self._enter(opened, resuming)
        else:
            app.start_over(LevelsScene(app))
            self.open(place, resuming)
        if app.saves.drafts():
            app.say("Your unsaved town is waiting: Levels, Draw a town.")

    def open(self, place: Place, resuming: bool = False) -> None:
        def read(options: ReadOptions, report: Report) -> Loaded:
            return finish(loading(place.source, options), report)

        self._read(read, place, place.options, resuming)

    def open_dropped(self, name: str) -> None:
        self.open(Place(name))

    def open_text(self, text: str) -> None:
        if text.startswith("file://"):
            self.open_dropped(text.splitlines()[0])
        else:
            self._read(lambda options, report: finish(loading_pasted(text, options), report))

    def paste(self) -> None:
        if text := pygame.scrap.get_text():
            self.open_text(text)
        else:
            self._app.say("Copy some rows from a spreadsheet first.")

    def open_code(self, code: str) -> None:
        self._read(lambda *_: Loaded(surprise(code), ""))

    def browse(self) -> None:
        self._app.push(Picker.to_open(self._app, self._recent))

    def remember(self, place: Place) -> None:
        """Put a file at the top of the recent ones."""
        others = [other for other in self._recent if other.source != place.source]
        self._app.saves.set_setting("recent towns", [place, *others][:_RECENT_FILES])

    def vary(self, visit: Visit, trucks: int, standardize: bool) -> None:
        """Play the same houses with another number of trucks, or on other axes."""
        app, origin = self._app, visit.origin

        def work(job: Job) -> Iterator[Attempt]:
            yield app.saves.attempt(origin.varied(trucks, standardize))

        def enter(attempt: Attempt) -> None:
            place = visit.place and replace(visit.place, variant=(trucks, standardize))
            varied = Visit(app, attempt, place, visit.source, origin)
            varied.morph_from(visit.level.town)
            first = next(
                at
                for at, s in enumerate(app.scenes)
                if isinstance(s, PlayScene) and s.visit is visit
            )
            left = app.scenes[first:]
            app.push(PlayScene(varied))
            for scene in left:
                scene.close()

        Working.on(app, "Moving house", work, enter)

    def try_out(self, level: Level, source: Path | None) -> None:
        """Play the editor's town over the editor."""
        self._app.push(PlayScene(Visit(self._app, Attempt(level), source=source)))

    @property
    def _recent(self) -> list[Place]:
        return self._app.saves.setting("recent towns", list[Place], [])

    def _read(
        self,
        read: Reader,
        place: Place | None = None,
        options: ReadOptions = DEFAULTS,
        resuming: bool = False,
    ) -> None:
        """A town with no place, such as a pasted one, is given a file of its own."""
        app = self._app

        def work(job: Job) -> Iterator[Opened]:
            loaded = read(options, job.report)
            if place:
                yield _opened(loaded, replace(place, options=options), app.saves)
            else:
                kept = app.saves.keep_town(loaded.level)
                yield _opened(dataclasses.replace(loaded, source=kept), Place(str(kept)), app.saves)

        def again(chosen: ReadOptions) -> None:
            self._read(read, place, chosen)

        def refused(refusal: BadInput) -> None:
            if isinstance(refusal, Question) and "--decimal" not in refusal.flags:
                app.push(ColumnChooser(app, refusal.preview, options, again))
            elif isinstance(refusal, Question):
                marks = {
                    mark.capitalize(): partial(again, replace(options, decimal=mark))
                    for mark in ("comma", "point")
                }
                app.push(Message(app, "Which is the decimal mark?", refusal.text, marks))
            else:
                app.push(Message(app, "That town did not open", refusal.text))

        def enter(opened: Opened) -> None:
            app.once_saved(partial(self._enter, opened, resuming))

        if self._loading:
            self._loading.close()
        self._loading = Working.on(app, "Opening", work, enter, refused)

    def _enter(self, opened: Opened, resuming: bool = False) -> None:
        app, loaded = self._app, opened.loaded
        app.jobs.cancel()
        visit = Visit(app, opened.attempt, opened.place, loaded.source, loaded.level)
        app.start_over(PlayScene(visit))
        if not resuming and not visit.level.id:
            self._offer_to_standardize(visit, opened.spreads)
        if loaded.source:
            self.remember(opened.place)
        strays = [] if resuming else opened.strays
        if loaded.skipped and not resuming:
            report = "\n".join([loaded.summary, *loaded.remarks, *strays])
            app.push(Message(app, "Some rows were skipped", report))
        elif loaded.summary and opened.place.source not in level_ids():
            app.notices.add(" ".join([loaded.summary, *strays]), app.clock, passing=True)

    def _offer_to_standardize(self, visit: Visit, spreads: Floats) -> None:
        town = visit.level.town
        if town.axes and spreads.max() > _LOPSIDED * spreads.min() > 0:
            wide, narrow = (shortened(town.axes[axis]) for axis in (-spreads).argsort())
            text = (
                f"{wide} spreads {spreads.max() / spreads.min():,.0f} times as far as {narrow}, "
                "so it alone would decide the groups. Standardising gives both the same say."
            )
            choices = {"Standardise": partial(self.vary, visit, len(visit.level.truck_names), True)}
            self._app.push(Message(self._app, "Standardise the axes?", text, choices))


def _opened(loaded: Loaded, place: Place, progress: Saves) -> Opened:
    if loaded.source:  # the game may next be started from another folder
        place = replace(place, source=str(loaded.source.resolve()))
    level = loaded.level.varied(*place.variant) if place.variant else loaded.level
    strays = [] if level.id else remarks_on_strays(level.town)
    spreads = np.array([axis.std() for axis in level.town.houses.T])
    return Opened(loaded, progress.attempt(level), place, strays, spreads)
