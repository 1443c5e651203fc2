"""Exports from the window: the same files that the command line writes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from game.engine.consultant import HalfStep
from game.engine.plan import Plan
from game.engine.restarts import RunOptions, run
from game.engine.tasks import finish
from game.engine.town import Town
from game.files.atomic import refuse_to_overwrite
from game.files.exports.csv_files import writing_steps
from game.files.exports.plans import HOUSES
from game.files.exports.result import Result
from game.rules.fleet import name_trucks
from game.ui.dialogs.dialog import Dialog
from game.ui.dialogs.message import Working
from game.ui.dialogs.picker import Picker
from game.ui.jobs import Job
from game.ui.kit.layout import Column
from game.ui.kit.ui import Button, Ui
from game.ui.pictures import write_picture
from game.ui.theme import BUTTON
from game.ui.visit import Visit


@dataclass(frozen=True)
class Subject:
    """The plan on screen, and the consultant's run that goes with it."""

    town: Town
    plan: Plan
    truck_names: tuple[str, ...]
    start: Plan | None  # None where the level keeps the consultant's run a secret
    briefing: RunOptions


def export_position(visit: Visit) -> None:
    level, position = visit.level, visit.position
    start = level.start if "consultant" in visit.tools else None
    subject = Subject(
        level.town, position.plan, position.truck_names, start, level.goal.run_options
    )
    visit.app.push(ExportDialog(visit, subject))


class ExportDialog(Dialog):
    def __init__(self, visit: Visit, subject: Subject) -> None:
        super().__init__(visit.app, "Export")
        self._visit, self._subject = visit, subject

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        has_run = self._subject.start is not None
        exports = (
            ("Each house with its truck, as CSV", "houses", ".csv", self._write_houses, True),
            ("The consultant's table, as CSV", "steps", ".csv", self._write_steps, has_run),
            (
                "The consultant's map and table, as PNG",
                "result",
                ".png",
                self._write_picture,
                has_run,
            ),
            ("The consultant's whole run, as GIF", "run", ".gif", self._write_picture, has_run),
        )
        for label, stem, suffix, write, enabled in exports:
            ui.button(
                rows.take(BUTTON),
                Button(label, partial(self._ask, stem, suffix, write), enabled=enabled),
            )

    def _ask(self, stem: str, suffix: str, write: Callable[[Path, Job], None]) -> None:
        app, source = self.app, self._visit.source

        def export(path: Path) -> None:
            def work(job: Job) -> Iterator[Path]:
                refuse_to_overwrite(source, path)
                write(path, job)
                yield path

            Working.on(app, "Exporting", work, lambda path: app.say(f"Saved {path.name}."))

        self.close()
        app.push(Picker.to_save(app, f"{self._subject.town.name} {stem}", suffix, export))

    def _run(self, job: Job) -> Iterator[HalfStep]:
        subject = self._subject
        assert subject.start is not None
        for half_step in run(subject.town, subject.start, subject.briefing, job.report):
            job.report(job.progress)
            yield half_step

    def _write_houses(self, path: Path, job: Job) -> None:
        subject = self._subject
        finish(
            HOUSES.writing(path, Result(subject.town, subject.plan, subject.truck_names)),
            job.report,
        )

    def _write_steps(self, path: Path, job: Job) -> None:
        finish(writing_steps(path, self._run(job)))

    def _write_picture(self, path: Path, job: Job) -> None:
        half_steps = list(self._run(job))
        names = name_trucks(len(half_steps[0].plan.trucks), self._subject.truck_names)
        write_picture(
            path,
            replace(self._visit.level, truck_names=names),
            half_steps,
            job.report,
            self._subject.briefing.center,
        )
