"""The functions that docs/commands.md describes. Each refuses at the call, even if it is lazy."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from reprlib import repr as brief
from typing import Any, Literal

from numpy.typing import ArrayLike

from game.api import pictures  # noqa: F401 (it registers the drawings)
from game.api.arguments import (
    as_choice,
    as_count,
    as_flag,
    as_number,
    as_plan,
    as_positions,
    as_seed,
    as_town,
    as_trucks,
    as_whole,
    told,
)
from game.api.runs import Elbow, Run
from game.api.student.calling import Step, as_step
from game.api.student.checking import check_step as check_step
from game.api.student.watching import watched_run
from game.engine import best, consultant, costs, starts
from game.engine import elbow as elbows
from game.engine import plan as plans
from game.engine.arrays import Points
from game.engine.best import Best
from game.engine.centers import Center, OfferedCenter
from game.engine.classes import CrossTable
from game.engine.consultant import MAX_STEPS, HalfStep
from game.engine.elbow import ElbowRow, Suggestion
from game.engine.errors import BadInput
from game.engine.plan import Plan
from game.engine.restarts import RunOptions
from game.engine.town import Town
from game.files import load as files
from game.files import positions
from game.files.drawing.player import Frame
from game.files.readers.options import ReadOptions
from game.rules.level import Level
from game.rules.narration import narrate
from game.rules.truck_names import name_trucks

TownLike = Town | Level | ArrayLike
PlanLike = Plan | HalfStep | Run | Best | ElbowRow | Level | ArrayLike


def load(source: str | PathLike[str] | ArrayLike, **flags: Any) -> Level:
    """A level: by its id, from a file, or from a DataFrame or an array.

    The keywords are the command line's flags.
    """
    if unknown := [name for name in flags if name not in ReadOptions.__struct_fields__]:
        known = ", ".join(ReadOptions.__struct_fields__)
        raise BadInput(f"There is no keyword {unknown[0]!r} for loading. There are {known}.")
    given = {name: _flag(name, value) for name, value in flags.items() if value is not None}
    if isinstance(source, str | PathLike):
        loaded = files.load(
            source if isinstance(source, str) else Path(source), ReadOptions(**given)
        )
    else:
        loaded = files.load_array(source, ReadOptions(**given))
    level = told(loaded, stacklevel=3)
    return replace(level, start=Plan(level.start.trucks, level.start.stored, level.town))


load_level = load


def place_trucks(town: TownLike, count: int, start: str = "kmeans++", seed: int = 0) -> Points:
    """Starting positions for this many trucks, by "kmeans++" or "random"."""
    kind = as_choice("start", start, starts.Start)
    return starts.place_trucks(as_town(town), as_count(count), kind, as_seed(seed))


def nearest_plan(town: TownLike, trucks: PlanLike) -> Plan:
    """Every house with its nearest truck; of equally near ones, the first."""
    return plans.nearest_plan(as_town(town), as_trucks(trucks))


def consult(
    town: TownLike,
    plan: PlanLike,
    center: str = "mean",
    max_steps: int = MAX_STEPS,
    tolerance: float = 0.0,
) -> Run:
    """Every half-step of k-means from this plan. The centre is "mean", "median" or "medoid"."""
    terms = _run(town, plan, center, max_steps, tolerance)
    start, kind = terms[1:3]
    names = _truck_names(town, start)
    return Run(
        partial(consultant.consult, *terms),
        names,
        lambda before, half: Frame(half, before, narrate(before, half, names, kind)),
    )


def settle(
    town: TownLike,
    plan: PlanLike,
    center: str = "mean",
    max_steps: int = MAX_STEPS,
    tolerance: float = 0.0,
) -> HalfStep:
    """The last half-step of `consult`."""
    return consultant.settle(*_run(town, plan, center, max_steps, tolerance))


def watch(
    step: Step, town: TownLike | None = None, plan: PlanLike | None = None, max_steps: int = 30
) -> Run:
    """The run in which `step(houses, trucks)` moves the trucks; by default, in Grayville."""
    step, town = as_step(step), load("grayville") if town is None else town
    if plan is None:
        if not isinstance(town, Level):
            raise BadInput("Say where the trucks start: watch(step, town, trucks).")
        plan = town.start
    streets, start, _, cap, _ = _run(town, plan, "mean", max_steps, 0)
    return watched_run(step, streets, start, _truck_names(town, start), cap)


def best_plan(
    town: TownLike,
    trucks: int,
    cost: str = "gas",
    driveways: bool = False,
    seed: int = 0,
    seconds: float | None = None,
) -> Best:
    """The plan with the least "gas" or "inertia" that the search finds, and if it is proven."""
    return best.best_plan(
        as_town(town),
        as_count(trucks),
        as_choice("cost", cost, costs.Cost),
        driveways=as_flag("driveways", driveways),
        seed=as_seed(seed),
        seconds=None if seconds is None else as_number("time in seconds", seconds),
    )


def elbow(town: TownLike, max_trucks: int = 8, seed: int = 0) -> Elbow:
    """A row for each number of trucks from 1 up, with its least inertia and its silhouette."""
    town = as_town(town)
    return Elbow(town, elbows.elbow(town, as_count(max_trucks), as_seed(seed)))


def suggest(rows: Iterable[ElbowRow]) -> Suggestion:
    """How many trucks the rows of `elbow` call for, and why."""
    rows = rows.rows if isinstance(rows, Elbow) else rows
    listed = list(rows) if isinstance(rows, Iterable) else []
    numbers = [row.trucks if isinstance(row, ElbowRow) else None for row in listed]
    if not listed or numbers != list(range(1, len(listed) + 1)):
        raise BadInput("suggest takes elbow(town), or all the rows of elbow from one truck up.")
    return elbows.suggest(listed)


def gas(town: TownLike, plan: PlanLike) -> float:
    """The sum of orders × distance to the house's truck."""
    town = as_town(town)
    return costs.gas(town, as_plan(town, plan))


def inertia(town: TownLike, plan: PlanLike) -> float:
    """The sum of orders × distance² to the house's truck."""
    town = as_town(town)
    return costs.inertia(town, as_plan(town, plan))


def cross_table(town: TownLike, plan: PlanLike) -> CrossTable:
    """The houses counted by class and truck, with the adjusted Rand index."""
    town = as_town(town)
    if town.classes is None:
        raise BadInput(
            "This town has no classes. Name their column, as in load(table, label='species'), "
            "or give them to Town(houses, classes=...)."
        )
    plan = as_plan(town, plan)
    return town.classes.against(plan.assignment, len(plan.trucks))


def in_file_units(town: TownLike, trucks: PlanLike) -> Points:
    """Positions as the town's file would give them; for degrees, longitude first."""
    return positions.in_file_units(as_town(town), as_positions(trucks))


def _run(
    town: TownLike, plan: PlanLike, center: str, max_steps: int, tolerance: float
) -> tuple[Town, Plan, Center, int, float]:
    town = as_town(town)
    options = RunOptions(
        center=as_choice("centre", center, OfferedCenter),
        max_steps=as_whole("cap on steps", max_steps),
        tolerance=as_number("tolerance", tolerance),
    )
    return town, as_plan(town, plan), options.center, options.max_steps, options.tolerance


def _truck_names(town: TownLike, plan: Plan) -> tuple[str, ...]:
    return name_trucks(len(plan.trucks), town.truck_names if isinstance(town, Level) else ())


def _flag(name: str, value: Any) -> Any:
    """A keyword of `load`, as the command line would have parsed it."""
    match name:
        case "trucks":
            return as_count(value)
        case "seed":
            return as_seed(value)
        case "standardize" | "lon_first" | "all_columns":
            return as_flag(name, value)
        case "without":
            several = isinstance(value, list | tuple | set)
            return tuple(_flag("x", column) for column in (value if several else [value]))
        case "decimal":
            mark = {".": "point", ",": "comma"}.get(str(value), value)
            return as_choice("decimal mark", mark, Literal["point", "comma"])
        case _ if isinstance(value, str):
            return value
        case "encoding":
            raise BadInput(f"The encoding must be a name such as 'cp1250', not {brief(value)}.")
        case _:
            return str(as_whole(f"column for {name}, if it is not a heading,", value))
