"""Each command's answer as lines of text, and the remarks that go with it."""

from collections.abc import Callable, Iterator, Sequence

from game.cli.results import Answer
from game.engine.plan import Plan
from game.engine.restarts import RunOptions
from game.engine.town import Town
from game.files.exports.run_log import RunLog
from game.files.positions import position_writer
from game.rules.cross_table import cross_table_cells, cross_table_verdict
from game.rules.level import Level
from game.rules.wording import amount, counted, elbow_cells, listed, quantity, shortened

_UNITS = {"km": "; distances in km", "sd": "; axes standardised, distances in deviations"}
LONGEST_NAME = 40


def solved(answer: Answer, town: Town) -> Iterator[str]:
    yield from _title(answer)
    yield from table(
        ("Step", "What happens", "Switched", "Gas", "Inertia"),
        [
            (
                str(row["step"]),
                row["action"],
                f"{row['switched']:,}" if row["step"] else "",
                amount(row["gas"]),
                amount(row["inertia"]),
            )
            for row in answer["steps"]
        ],
        words=1,
    )
    yield ""
    yield from _trucks(answer, town)


def best(answer: Answer, town: Town) -> Iterator[str]:
    yield from _title(answer)
    standing = "Proven best" if answer["proven"] else "Best found"
    rule = ", parking only at houses" if answer["driveways"] else ""
    yield (
        f"{standing} for {answer['cost']}{rule}: "
        f"gas {amount(answer['gas'])}, inertia {amount(answer['inertia'])}"
    )
    yield ""
    yield from _trucks(answer, town)


def elbow(answer: Answer) -> Iterator[str]:
    yield from _title(answer)
    rows, before = [], 0.0
    for row in answer["rows"]:
        cells = elbow_cells(row["inertia"], before, row["silhouette"], row["sizes"])
        rows.append((str(row["trucks"]), amount(row["inertia"]), *cells))
        before = row["inertia"]
    yield from table(("Trucks", "Inertia", "Drop", "Silhouette", "Sizes"), rows, words=4)
    yield ""
    proven = all(row["proven"] for row in answer["rows"])
    yield f"Inertia is the {'proven least' if proven else 'least found'} for each number."
    if sample := answer["silhouette_sample"]:
        yield f"Silhouettes are from a seeded sample of {counted(sample, 'house')}."
    yield f"Suggested: {counted(answer['suggested'], 'truck')}. {answer['reason']}"


def classes(level: Level, plan: Plan) -> Iterator[str]:
    if level.town.classes:
        crossed = level.town.classes.against(plan.assignment, len(plan.trucks))
        head, *rows = cross_table_cells(crossed, level.truck_names)
        yield from ("", *table(head, rows, words=0), "", cross_table_verdict(crossed))


def remarks_on_run(log: RunLog, options: RunOptions) -> Iterator[str]:
    if log.rises:
        first, *later = log.rises
        also = f" It rose in {counted(len(later), 'later step')} too." if later else ""
        yield f"When the trucks moved in step {first}: {log.why_gas_rose}{also}"
    step = log.last.step
    yield {
        "settled": "The consultant has settled. That is a resting point: a cheaper plan may exist.",
        "cap": f"Stopped by the cap of {counted(step, 'step')} before coming to rest.",
        "tolerance": f"Stopped at step {step}: no truck moved more than the tolerance of "
        f"{quantity(options.tolerance)}.",
        None: f"Interrupted at step {step}, before coming to rest.",
    }[log.last.ending]


def remarks_on_plan(answer: Answer) -> Iterator[str]:
    idle = [shortened(answer["trucks"][truck]["name"]) for truck in answer["idle"]]
    if idle:
        who = f": {listed(idle)}" if len(idle) <= 6 else ""
        verb = "are" if idle[1:] else "is"
        yield f"{counted(len(idle), 'truck')} {verb} idle, with no orders{who}."


def _title(answer: Answer) -> Iterator[str]:
    trucks = f", {counted(len(answer['trucks']), 'truck')}" if "trucks" in answer else ""
    name = shortened(answer["name"], 2 * LONGEST_NAME)
    yield f"{name}: {counted(answer['houses'], 'house')}{trucks}{_UNITS.get(answer['units'], '')}"
    yield ""


def _trucks(answer: Answer, town: Town) -> Iterator[str]:
    axes = ("lat", "lon") if town.units.geographic else town.axes or ("x", "y")
    write = position_writer([(truck["x"], truck["y"]) for truck in answer["trucks"]], town)
    rows = [
        (shortened(truck["name"], LONGEST_NAME), *_place(truck, write), f"{truck['houses']:,}")
        for truck in answer["trucks"]
    ]
    yield from table(("Truck", *map(shortened, axes), "Houses"), rows, words=0)
    if house := answer.get("new_house"):
        where = ", ".join(
            f"{axis} {at}" for axis, at in zip(axes, _place(house, write), strict=True)
        )
        away = " ".join(filter(None, (amount(house["distance"]), answer["units"])))
        yield ""
        yield f"A new house at {where} would order from {house['name']}, {away} away."


def _place(thing: Answer, write: Callable[[float], str]) -> tuple[str, str]:
    x, y = write(thing["x"]), write(thing["y"])
    return (y, x) if "lat" in thing else (x, y)


def table(
    head: Sequence[str], rows: Sequence[Sequence[str]], words: int | tuple[int, ...] | None
) -> Iterator[str]:
    """Numbers line up on the right. `words` are the columns that hold none, or None for all."""
    worded = range(len(head)) if words is None else (words,) if isinstance(words, int) else words
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
    for row in (head, *rows):
        cells = (
            cell.ljust(width) if column in worded else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        yield "  ".join(cells).rstrip()
