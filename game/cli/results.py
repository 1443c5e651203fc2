"""What each command found, as the object that --json prints. The tables are made from it too."""

import json
from argparse import Namespace
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from game.cli.terminal import show
from game.engine.costs import gas, idle_trucks, inertia, sizes
from game.engine.errors import BadInput
from game.engine.limits import MAX_COORDINATE, MAX_REACH_KM
from game.engine.plan import Plan, nearest_plan
from game.engine.town import Town
from game.engine.units import Geographic
from game.files.exports.run_log import RunLog
from game.files.load import Loaded
from game.files.positions import in_file_units
from game.files.readers.degrees import within_degrees

if TYPE_CHECKING:
    from game.engine.elbow import ElbowRow

Answer = dict[str, Any]
Spot = tuple[float, float]


def about_town(loaded: Loaded) -> Answer:
    town = loaded.level.town
    answer: Answer = {
        "name": town.name,
        "houses": len(town),
        "skipped": loaded.skipped,
        "units": town.units.distance or None,
    }
    if made := town.components:
        figures = {"shares": made.shares, "kept": made.kept, "loadings": made.loadings}
        answer["components"] = {"columns": made.columns} | figures
    return answer


def about_plan(loaded: Loaded, plan: Plan, new_house: Spot | None) -> Answer:
    town, names = loaded.level.town, loaded.level.truck_names
    fleet = zip(names, in_file_units(town, plan.trucks).tolist(), sizes(plan).tolist(), strict=True)
    answer = about_town(loaded) | {
        "trucks": [{"name": name, **_place(town, spot), "houses": n} for name, spot, n in fleet],
        "idle": idle_trucks(town, plan),
        "assignment": plan.assignment,
        "gas": gas(town, plan),
        "inertia": inertia(town, plan),
    }
    if town.classes:
        crossed = town.classes.against(plan.assignment, len(names))
        answer["classes"], answer["cross_table"] = crossed.classes, crossed.counts
        answer["adjusted_rand_index"] = crossed.adjusted_rand_index
    if new_house:
        newcomer = as_newcomer(town, new_house)
        truck = int(nearest_plan(newcomer, plan.trucks).assignment[0])
        distance = float(np.abs(town.units.trips(plan.spots[[truck]], newcomer.spots))[0])
        served = {"truck": truck, "name": names[truck], "distance": distance}
        answer["new_house"] = _place(town, new_house) | served
    return answer


def about_run(log: RunLog) -> Answer:
    steps = [row._asdict() for row in log.rows]
    return {"steps": steps, "ending": log.last.ending or "interrupted"}


def about_elbow(rows: Sequence["ElbowRow"]) -> Answer:
    from game.engine.elbow import suggest

    suggestion = suggest(rows)
    sampled = [len(r.silhouettes.houses) for r in rows if r.silhouettes and r.silhouettes.sampled]
    return {
        "rows": [row.figures() for row in rows],
        "suggested": suggestion.trucks,
        "reason": suggestion.reason,
        "silhouette_sample": max(sampled, default=None),
    }


def print_answer(args: Namespace, answer: Answer, lines: Iterable[str]) -> None:
    show([as_json(answer | {"interrupted": args.interrupted})] if args.json else lines)


def as_json(answer: Answer) -> str:
    """ASCII only, so that every console and pipe carries it unharmed."""

    def as_list(many: Any) -> Any:
        if isinstance(many, np.ndarray | np.generic):
            return many.tolist()
        return [skipped._asdict() for skipped in many]

    return json.dumps(answer, default=as_list, allow_nan=False)


def as_newcomer(town: Town, spot: Spot) -> Town:
    """A town of one new house, on this town's map."""
    given = np.array([spot])
    if not (np.abs(given) <= MAX_COORDINATE).all():
        raise BadInput(f"--new-house needs two numbers within ±{MAX_COORDINATE:g}.")
    if isinstance(units := town.raw.units, Geographic):
        reach = units.reach(units.to_map(given))[0]
        if reach > MAX_REACH_KM or not within_degrees(*given.T).all():
            raise BadInput(
                f"--new-house is over {MAX_REACH_KM:,} km from the town. "
                "X,Y is the longitude, then the latitude."
            )
    return Town(given, units=town.units)


def _place(town: Town, spot: Sequence[float]) -> Answer:
    x, y = spot
    return {"x": x, "y": y} | ({"lat": y, "lon": x} if town.units.geographic else {})
