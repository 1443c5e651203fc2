"""`solve --explain`: the working of every step, for a town small enough to follow."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from textwrap import wrap

import numpy as np

from game.cli.results import Answer
from game.cli.tables import table
from game.engine.arrays import Floats, Points
from game.engine.centers import Center
from game.engine.consultant import HalfStep, consult
from game.engine.errors import BadInput
from game.engine.plan import Plan
from game.engine.restarts import RunOptions
from game.engine.starts import Start, place_trucks
from game.engine.town import Town
from game.engine.working import distances, next_draw, silhouette_of
from game.files.positions import in_file_units, locations
from game.rules.arithmetic import decimals_for, figure, percent
from game.rules.level import Level
from game.rules.wording import counted, shortened
from game.rules.written_working import (
    axis_names,
    decimals_by_axis,
    decimals_for_nearest,
    decimals_in,
    drive,
    point,
)

MOST_DISTANCES = 3_000  # in one step
_WIDTH = 100


def check_size(level: Level) -> None:
    houses, trucks = len(level.town), len(level.truck_names)
    if houses * trucks > MOST_DISTANCES:
        raise BadInput(
            f"--explain shows every distance, up to {MOST_DISTANCES:,} a step, and "
            f"{counted(houses, 'house')} with {counted(trucks, 'truck')} have {houses * trucks:,}. "
            "Use a part of the town, or leave the flag out."
        )


def replay(town: Town, start: Plan, options: RunOptions, last_step: int) -> list[HalfStep]:
    """The run once more, since its log keeps no plans."""
    run = consult(town, start, options.center, options.max_steps, options.tolerance)
    return list(takewhile(lambda half: half.step <= last_step, run))


def add_to_steps(steps: Sequence[Answer], halves: Sequence[HalfStep]) -> None:
    for step, half in zip(steps, (half for half in halves if half.action != "move"), strict=False):
        step["trucks"] = in_file_units(half.town, half.plan.trucks)
        step["distances"] = distances(half.town, half.plan.trucks)
        step["assignment"] = half.plan.assignment


def working(level: Level, halves: Sequence[HalfStep], options: RunOptions) -> Iterator[str]:
    town, names = level.town, [shortened(name) for name in level.truck_names]
    sections = [_standardizing(town)]
    if start := _how_drawn(level, halves[0].plan, options):
        sections.append(_draws(town, halves[0].plan, names, start))
    for before, half in pairwise(halves):
        if half.action == "move":
            sections.append(_drives(before.plan, half, names, options.center))
        else:
            sections.append(_reassignment(before.plan, half, names))
    sections.append(_silhouettes(town, halves[-1].plan, names))
    for lines in filter(None, map(list, sections)):
        yield from ("", *lines)


def _standardizing(town: Town) -> Iterator[str]:
    if town.components:
        yield from wrap(town.components.description, _WIDTH)
        weights = zip(town.components.columns, town.components.loadings.T, strict=True)
        rows = [(shortened(name, 40), *(f"{w:.3f}" for w in both)) for name, both in weights]
        yield from ("", *table(("Weight of", *town.components.axes), rows, words=0))
    if town.is_standardized:
        yield "Standardise: take each axis's mean from it, and divide by its deviation"
        for name, values in zip(axis_names(town), town.raw.houses.T, strict=False):
            decimals = decimals_for(values.std())
            mean, deviation = figure(values.mean(), decimals), figure(values.std(), decimals)
            left = "" if np.ptp(values) else ", so it is left as it is"
            yield f"  {name} has mean {mean} and deviation {deviation}{left}."


def _how_drawn(level: Level, start: Plan, options: RunOptions) -> Start | None:
    """None if the start is the file's own."""
    drawn = place_trucks(level.town, len(start.trucks), seed=options.seed)
    if start is not level.start or np.array_equal(drawn, start.trucks):
        return options.start or "kmeans++"
    return None


def _draws(town: Town, plan: Plan, names: Sequence[str], start: Start) -> Iterator[str]:
    rule = "orders × distance² to the nearest truck so far" if start == "kmeans++" else "orders"
    yield "Start: draw a house with no truck for each truck in turn"
    yield f"  A house's chance goes with its {rule}."
    columns = [_house_names(town)]
    head = ["House"]
    for truck, name in enumerate(names):
        draw = next_draw(town, plan.trucks[:truck], start)
        if draw.gaps is not None and start == "kmeans++":
            head.append("Distance²")
            columns.append(_column(draw.gaps))
        at_the_truck = (town.houses == plan.trucks[truck]).all(axis=1) & (draw.chances > 0)
        marks = zip(draw.chances.tolist(), at_the_truck, strict=True)
        head.append(f"Chance of {name} ")
        columns.append([percent(chance) + " *"[int(drawn)] for chance, drawn in marks])
    yield from ("", *table(head, list(zip(*columns, strict=True)), words=0), "* drawn")


def _drives(before: Plan, half: HalfStep, names: Sequence[str], center: Center) -> Iterator[str]:
    yield f"Step {half.step}: move every truck"
    for truck, name in enumerate(names):
        said, *sums = drive(half.town, before, half.plan, truck, center)
        for line, indent in ((f"{name} {said}", 2), *((line, 4) for line in sums)):
            yield from wrap(line, _WIDTH, initial_indent=" " * indent, subsequent_indent=" " * 8)


def _reassignment(before: Plan, half: HalfStep, names: Sequence[str]) -> Iterator[str]:
    town, plan = half.town, half.plan
    yield f"Step {half.step}: send every house to its nearest truck"
    places = zip(names, _places(town, plan.trucks), strict=True)
    yield from (f"  {name} stands at {place}" for name, place in places)
    rows, fewest = [], decimals_in(town.houses)
    houses = zip(_house_names(town), _places(town, town.houses), strict=True)
    for house, rides, was, now in zip(
        houses, distances(town, plan.trucks), before.assignment, plan.assignment, strict=True
    ):
        decimals = decimals_for_nearest(rides, fewest)
        tie = ", the first of a tie" * int(np.count_nonzero(rides == rides[now]) > 1)
        switch = f"; was {names[was]}" * int(was != now)
        rows.append(
            (*house, *(f"{ride:,.{decimals}f}" for ride in rides), names[now] + tie + switch)
        )
    head = ("House", "At", *(f"To {name}" for name in names), "Nearest")
    yield from ("", *table(head, rows, words=(0, 1, len(head) - 1)))


def _silhouettes(town: Town, plan: Plan, names: Sequence[str]) -> Iterator[str]:
    rows, decimals = [], decimals_in(town.houses)
    for house, name in enumerate(_house_names(town)):
        if found := silhouette_of(town, plan, house):
            own = "alone" if found.own is None else f"{found.own:,.{decimals}f}"
            other = f"{found.other:,.{decimals}f}"
            rows.append((name, own, other, names[found.neighbor], f"{found.value:.3f}"))
    if rows:
        yield "Silhouettes: (b − a) / the larger, where a is a house's mean distance to the rest of"
        yield "its own group, and b that to the nearest other group"
        yield from ("", *table(("House", "a", "b", "Other group", "Silhouette"), rows, (0, 3)))


def _places(town: Town, points: Points) -> list[str]:
    """As the file has them; then, if they are standardised, as they are measured."""
    if town.units.geographic:
        places = locations(town, points)
    else:
        decimals = decimals_by_axis(town.surveyed)
        places = [point(spot, decimals) for spot in town.units.to_file(points).tolist()]
    if not town.is_standardized:
        return places
    return [
        f"{at} -> {point(spot, (2, 2))}" for at, spot in zip(places, points.tolist(), strict=True)
    ]


def _house_names(town: Town) -> list[str]:
    return [shortened(town.house_name(house)) for house in range(len(town))]


def _column(values: Floats) -> list[str]:
    decimals = decimals_for(values.max())
    return [f"{value:,.{decimals}f}" for value in values]
