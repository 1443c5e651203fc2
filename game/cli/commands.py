"""The commands that work on one town. Any other is the `run` of the module that has its name.

Each imports what it needs when it runs, so that a small town is solved at once.
"""

from __future__ import annotations

import atexit
import gc
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.arguments import parse
from game.cli.terminal import prepare, progress, remark
from game.engine.errors import BadInput
from game.engine.tasks import finish

if TYPE_CHECKING:
    from game.cli.results import Answer
    from game.engine.plan import Plan
    from game.engine.restarts import RunOptions
    from game.files.exports.formats import Export
    from game.files.load import Loaded
    from game.files.readers.options import ReadOptions
    from game.rules.level import Level

BAD_INPUT, INTERRUPTED = 2, 130
GC_THRESHOLD = 50_000  # a table is millions of short-lived lists, and none is a cycle


def main(words: Sequence[str] | None = None) -> int:
    prepare()
    _tune_process()
    here = {run.__name__: run for run in (play, lecture, solve, best, elbow, render)}
    try:
        args = parse(sys.argv[1:] if words is None else words)
        args.interrupted = False
        run = here.get(args.command) or import_module(f"game.cli.{args.command}").run
        run(args)
    except BadInput as refusal:
        remark(*f"grayville: {refusal}".split("\n"))
        return BAD_INPUT
    except MemoryError:
        remark("grayville: There is not enough memory. Close other programs, or use fewer houses.")
        return BAD_INPUT
    except KeyboardInterrupt:
        remark("Interrupted.")
        return INTERRUPTED
    except BrokenPipeError:  # `head` has seen enough
        return 0
    return INTERRUPTED if args.interrupted else 0


def _tune_process() -> None:
    """For a program only: a notebook's process is not ours to tune."""
    gc.set_threshold(GC_THRESHOLD)
    atexit.register(gc.freeze)  # or Python spends a tenth of a short run on its last collections
    # Our matrices are small, and OpenBLAS's idle threads spin on the cores that we need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def play(args: Namespace) -> None:
    from game.ui.launch import open_window

    open_window(args.town, read_options(args), args.fullscreen, args.mute)


def lecture(args: Namespace) -> None:
    from game.files.readers.options import DEFAULTS
    from game.ui.launch import open_window
    from game.ui.opening import LECTURE

    open_window(LECTURE, DEFAULTS, args.fullscreen, args.mute)


def solve(args: Namespace) -> None:
    from game.cli import results, tables
    from game.engine.consultant import consult
    from game.files.exports.run_log import RunLog

    options = _run_options(args)
    loaded = load_town(args)
    level = loaded.level
    if args.explain:
        from game.cli import explaining

        explaining.check_size(level)
    start = _lowest_start(args, level, options)
    run = consult(level.town, start, options.center, options.max_steps, options.tolerance)
    log = RunLog(next(run), level.truck_names, options.center)
    with progress("Consulting") as report, _until_ctrl_c(args):
        for half in run:
            log.take(half)
            report(detail=f"step {half.step}")
    if args.steps_out:
        from game.files.exports.csv_files import writing_step_rows

        finish(writing_step_rows(args.steps_out, log.rows))
    plan = log.last.plan
    answer = _conclude(args, loaded, plan, "the consultant's plan") | results.about_run(log)
    lines = chain(tables.solved(answer, level.town), tables.classes(level, plan))
    if args.explain:
        halves = explaining.replay(level.town, start, options, log.last.step)
        explaining.add_to_steps(answer["steps"], halves)
        lines = chain(lines, explaining.working(level, halves, options))
    _print(args, answer, lines)
    remark(*tables.remarks_on_plan(answer), *tables.remarks_on_run(log, options))


def best(args: Namespace) -> None:
    from game.cli import tables
    from game.engine.best import search
    from game.rules.wording import amount

    loaded = load_town(args)
    town, trucks = loaded.level.town, len(loaded.level.truck_names)
    finds = search(
        town, trucks, args.cost, driveways=args.driveways, seed=args.seed, seconds=args.seconds
    )
    found = next(finds)
    with progress("Searching") as report, _until_ctrl_c(args):
        for found in finds:
            report(found.progress, f"{args.cost} {amount(found.cost)}")
    terms = {"proven": found.proven, "cost": args.cost, "driveways": args.driveways}
    title = f"{'proven best' if found.proven else 'best found'} for {args.cost}"
    answer = _conclude(args, loaded, found.plan, title) | terms
    _print(args, answer, chain(tables.best(answer, town), tables.classes(loaded.level, found.plan)))
    remark(*tables.remarks_on_plan(answer))


def elbow(args: Namespace) -> None:
    from game.cli import results, tables
    from game.engine.elbow import elbow_stream
    from game.engine.tasks import results as without_progress

    loaded = load_town(args)
    with progress("Comparing") as report:
        coming = without_progress(
            elbow_stream(loaded.level.town, args.max_trucks, args.seed), report
        )
        rows = [next(coming)]
        with _until_ctrl_c(args):
            rows.extend(coming)
    answer = results.about_town(loaded) | results.about_elbow(rows)
    _print(args, answer, tables.elbow(answer))


def render(args: Namespace) -> None:
    from game.engine.tasks import finish
    from game.files.exports.formats import Subject
    from game.ui.image_export import PICTURES

    options = _run_options(args)
    export = next(
        (e for e in PICTURES if e.of_the_run and e.suffix == args.picture.suffix.lower()), None
    )
    if export is None:
        raise BadInput(f"End {args.picture} with .png for the result, or .gif for the whole run.")
    level = load_town(args).level
    start, names = level.start, level.truck_names
    with progress("Drawing") as report:
        subject = Subject(level.town, start, names, start, options, level.scenery)
        finish(export.writing(args.picture, subject), report)
    remark(f"Wrote {args.picture}.")


def read_options(args: Namespace) -> ReadOptions:
    from game.files.readers.options import ReadOptions

    given = {name: getattr(args, name) for name in ReadOptions.__struct_fields__}
    given["without"] = tuple(given["without"] or ())
    for role in ("y", "orders", "name", "label", "served_by"):
        if given[role] == "none":
            given[role] = ""
    return ReadOptions(**given)


def _run_options(args: Namespace) -> RunOptions:
    from game.engine.restarts import RunOptions

    return RunOptions(
        args.start, args.restarts, args.seed, args.center, args.max_steps, args.tolerance
    )


def load_town(args: Namespace) -> Loaded:
    """The town, once it is clear that the work on it will not be in vain."""
    from game.cli.results import as_newcomer
    from game.files.atomic import check_destinations
    from game.files.load import loading

    with progress("Reading") as report:
        loaded = finish(loading(args.town, read_options(args)), report)
    flags = ("out", "trucks_out", "steps_out", "picture")
    outs = [out for flag in flags if (out := getattr(args, flag, None))]
    if getattr(args, "out", None):
        _export_for(args.out)
    check_destinations(loaded.source, *outs)
    if getattr(args, "new_house", None):
        as_newcomer(loaded.level.town, args.new_house)
    if loaded.source or loaded.credit:
        remark(*filter(None, (loaded.summary, loaded.credit)), *map(str, loaded.notes))
    return loaded


def _lowest_start(args: Namespace, level: Level, options: RunOptions) -> Plan:
    from game.engine.restarts import leading_starts
    from game.engine.tasks import results

    with progress("Trying starts") as report:
        leaders = results(leading_starts(level.town, level.start, options), report)
        lowest = next(leaders)
        with _until_ctrl_c(args):
            for start in leaders:
                lowest = start
    return lowest


@contextmanager
def _until_ctrl_c(args: Namespace) -> Iterator[None]:
    """Ctrl-C ends the work inside, and the command goes on to print what it has."""
    try:
        yield
    except KeyboardInterrupt:
        args.interrupted = True


def _export_for(out: Path) -> Export:
    from game.files.exports.formats import EXPORTS, export_for

    if out.suffix.lower() == ".png":  # only this one needs pygame
        from game.ui.image_export import PICTURES

        return export_for(out, PICTURES)
    return export_for(out, EXPORTS)


def _conclude(args: Namespace, loaded: Loaded, plan: Plan, title: str) -> Answer:
    from game.cli.results import about_plan

    if args.out or args.trucks_out:
        from game.files.exports.formats import TRUCKS, Subject

        town, names = loaded.level.town, loaded.level.truck_names
        subject = Subject(town, plan, names, original=loaded.original, title=title)
        with progress("Writing") as report:
            if args.out:
                finish(_export_for(args.out).writing(args.out, subject), report)
            if args.trucks_out:
                finish(TRUCKS.writing(args.trucks_out, subject), report)
    return about_plan(loaded, plan, args.new_house)


def _print(args: Namespace, answer: Answer, lines: Iterable[str]) -> None:
    from game.cli.results import print_answer

    print_answer(args, answer, lines)
    if args.interrupted:
        remark("Stopped by Ctrl-C: this is the best so far.")
